"""Front matter that the agent drops or misreads.

A rule whose scope is lost applies always or never, and a skill without its description is not chosen. Each agent has
its own key for a scope: `paths` for Claude Code, `globs` for Cursor, `applyTo` for Copilot. Cursor's unquoted `globs`
is valid. Skills are held to the Agent Skills specification, and a fault that the agent tolerates is a hint.

Bad:

    ==> .claude/rules/sql.md <==
    ---
    globs: "db/*.sql"
    ---
    Name every constraint.
    ==> db/schema.sql <==

Good:

    ==> .claude/rules/sql.md <==
    ---
    paths: "db/*.sql"
    ---
    Name every constraint.
    ==> db/schema.sql <==
"""

import re
from collections.abc import Iterator

from memlint.agents import claude_text
from memlint.agents.roles import RULE, SKILL
from memlint.api import WARNING, Finding, Options, Repo, Source, folder_of, name_of

from ._rule_front import displaced, rule_faults
from ._skill_front import skill_faults

ID = "load-front-matter"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.texts:
        document = source.document
        parts = {name: repo.file_roles[name] for name in source.names if name in repo.file_roles}
        rule_agents = {file_role.owner for file_role in parts.values() if file_role.role == RULE}.intersection(
            repo.agents
        )
        skills = [name for name, file_role in parts.items() if file_role.role == SKILL]
        if (skills or rule_agents) and (finding := displaced(document)):
            yield finding
            continue
        for agent in sorted(filter(None, rule_agents)):
            yield from rule_faults(document, agent)
        if skills:
            for_claude = all(parts[name].owner == "claude" for name in skills)
            yield from skill_faults(document, name_of(folder_of(skills[0])), for_claude)
        elif "claude" in source.agents:
            yield from _swallowed(source)


def _swallowed(source: Source) -> Iterator[Finding]:
    """Claude Code drops everything between a ruler on line 1 and the next, whatever it is."""
    start, end, _ = claude_text.front_extent(source.document)
    lost = source.document.text[start:end]
    if lost.strip() and not re.match(r"(?:\s*+#.*+)*+\s*+[\w-]+:", lost):
        message = f"Claude Code takes lines 1 to {source.document.line_at(end)} for front matter and does not send them"
        yield Finding(source.document.line_place(1), message, "remove the `---` on line 1")
