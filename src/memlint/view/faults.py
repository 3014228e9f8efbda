"""What keeps agents from loading things, as rules ask for it. An analysis is imported only if it has work to do."""

from collections.abc import Iterator

from memlint.agents.roles import COMMAND, RULE, SKILL, SUBAGENT
from memlint.findings import Finding
from memlint.view.repo import Repo


def front_matter_faults(repo: Repo) -> Iterator[Finding]:
    """For rules, skills, subagents and commands, and for any other text that opens with `---`."""
    # A file may be a rule only by the name of a link to it.
    names = {name for name, file_role in repo.file_roles.items() if file_role.role in (RULE, SKILL, SUBAGENT, COMMAND)}
    sources = [
        source
        for source in repo.sources
        if not names.isdisjoint(source.names) or (source.agents and source.document.text[:3] == "---")
    ]
    if sources:
        from memlint.view.front_matter import faults_in

        for source in sources:
            for finding in faults_in(repo, source):
                is_left_alone = source.not_edited and not finding.doubtful
                yield finding._replace(doubtful=True, reason=source.not_edited) if is_left_alone else finding


def settings_faults(repo: Repo) -> Iterator[Finding]:
    """For the settings that concern instructions and memory, and for hooks and MCP servers."""
    for reading in repo.settings_readings:
        yield from reading.findings()
