"""What a repository has chosen and retired, and the instructions that go against it.

Most repositories record no decision, so each entry point imports its analysis only after a cheap test in `screening`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from memlint.agents.roles import COMMAND, IMPORTED, INSTRUCTIONS, LINKED, MEMORY, NOTE, RULE, SKILL, SUBAGENT
from memlint.decisions import screening
from memlint.markdown.document import Document
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import is_outside

if TYPE_CHECKING:
    from memlint.decisions.choices import Conflict
    from memlint.decisions.citations import RetiredCitation
    from memlint.decisions.expiry import EndDate
    from memlint.decisions.retired import RetiredMention
    from memlint.decisions.tools import ReplacedTool

_ALWAYS_LOADED = (INSTRUCTIONS, RULE, IMPORTED)
_CITING = (*_ALWAYS_LOADED, SKILL, SUBAGENT, COMMAND, MEMORY, NOTE)


def retired_mentions(repo: Repo) -> "Iterator[RetiredMention]":
    """The places that recommend what a recorded decision, or the config, has retired."""
    logs = [source for source in repo.with_role(LINKED) if screening.is_log_file(source.document)]
    sources = [*repo.texts, *logs]
    recording = []
    if any(screening.may_retire(source.document) for source in sources):
        from memlint.decisions.recorded import entries_in

        possible = (source for source in sources if screening.possible_decisions(source.document))
        recording = [(source, entries_in(source.document)) for source in possible]
    if repo.selection.retired or any(
        entry.is_retired or entry.is_switch for _, entries in recording for entry in entries
    ):
        from memlint.decisions import retired

        yield from retired.mentions_of_retired(repo, recording)


def retired_citations(repo: Repo) -> "Iterator[RetiredCitation]":
    """The places that cite a decision record, or link to a document, whose status says that it no longer holds."""
    citing = [source for source in repo.with_role(*_CITING) if not is_outside(source.path)]
    linked = (source.document for source in repo.sources if source.linked_from)
    has_target = any(screening.may_be_retired(document) or screening.is_log_file(document) for document in linked)
    if sources := [s for s in citing if screening.may_cite(s.document) or (has_target and s.role in _ALWAYS_LOADED)]:
        from memlint.decisions import citations

        yield from citations.citations_of_retired(repo, sources)


def replaced_tools(repo: Repo) -> "Iterator[ReplacedTool]":
    """The tools that an instruction names although the repository has a rival in their place."""
    sources = [
        s for s in repo.with_role(*_ALWAYS_LOADED) if not is_outside(s.path) and screening.tools_named(s.document)
    ]
    if sources:
        from memlint.project.toolset import Toolset

        toolset = Toolset(repo.manifests, repo.is_sample)
        for source in sources:
            for tool in screening.tools_named(source.document):
                if replacement := toolset.replacement_of(tool, source.folder):
                    from memlint.decisions import tools

                    yield from tools.replaced_in(repo, source, tool, replacement)


def conflicting_choices(
    repo: Repo, must_agree: Callable[[Source, Source], bool], across_agents: bool = False
) -> "Iterator[Conflict]":
    """Different choices on one fact, in files for the same folder and paths of which `must_agree` holds.

    `across_agents` compares what each file chooses as a whole: an install command then shows its package manager,
    and a file that makes both choices agrees with either.
    """
    for group in repo.shared(_groups_in_dispute):
        from memlint.decisions import choices

        yield from choices.conflicts_in(repo, group, must_agree, across_agents)


def end_dates(document: Document) -> "list[EndDate]":
    """The last day of each statement that says until when it holds."""
    if not screening.possible_end_dates(document):
        return []
    from memlint.decisions import expiry

    return expiry.end_dates_in(document)


def _groups_in_dispute(repo: Repo) -> list[list[Source]]:
    """The files of each folder, with the user's own counted to the root, if they may make different choices."""
    groups: dict[str, list[Source]] = defaultdict(list)
    for source in repo.with_role(*_ALWAYS_LOADED):
        groups["" if is_outside(source.path) else source.folder].append(source)
    return [group for group in groups.values() if any(screening.disputes([source.document for source in group]))]
