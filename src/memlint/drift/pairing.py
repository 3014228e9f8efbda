"""Picks the few pairs of files that are worth comparing, without parsing any."""

from collections import Counter
from collections.abc import Iterator

from memlint.agents.roles import INSTRUCTIONS, SKILL
from memlint.drift import reader_of
from memlint.markdown.document import Document
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import name_of

# Of several copies, the one with the first of these names is taken for the original.
ORIGINALS = ("AGENTS.md", "CLAUDE.md")
_MOST_CANDIDATES = 6


def possible_copies(repo: Repo, sources: list[Source]) -> Iterator[tuple[Source, list[Source]]]:
    """Each file with the files for other agents that it may be a copy of. One that imports the other is no copy."""
    for copy, candidates in _candidates(in_order(sources)):
        others = (other for other in candidates if reader_of(other) != reader_of(copy))
        if originals := [other for other in others if not are_joined(repo, copy.path, other.path)]:
            yield copy, originals


def in_order(sources: list[Source]) -> list[Source]:
    """Likely originals first."""

    def rank(source: Source) -> tuple[int, bool, int, str]:
        ranks = [ORIGINALS.index(name) for name in map(name_of, source.names) if name in ORIGINALS]
        return min(ranks, default=len(ORIGINALS)), source.role != INSTRUCTIONS, source.path.count("/"), source.path

    return sorted(sources, key=rank)


def imports_of(repo: Repo, path: str) -> list[Document]:
    """All that a file brings in."""
    return list(repo.shared(_imported).get(path, {}).values())


def _imported(repo: Repo) -> dict[str, dict[str, Document]]:
    found: dict[str, dict[str, Document]] = {}
    for entry in (entry for context in repo.contexts for entry in context.imports):
        if document := repo.document(entry.target):
            for path in entry.chain:
                found.setdefault(path, {})[document.path] = document
    return found


def are_joined(repo: Repo, first: str, second: str) -> bool:
    brought = repo.shared(_imported)
    return second in brought.get(first, ()) or first in brought.get(second, ())


def is_main_file(source: Source) -> bool:
    """Not a rule, nor one of the documents that `include` adds, of which there can be hundreds."""
    return source.role == INSTRUCTIONS and (source.owner is not None or name_of(source.path) == "AGENT.md")


def _candidates(sources: list[Source]) -> Iterator[tuple[Source, list[Source]]]:
    """The few earlier files that each may be a copy of. Rules can be many, so they are matched through their lines."""
    first_with: dict[str, int] = {}
    for at, source in enumerate(sources):
        lines = {line.strip(" -*+") for line in source.document.lines if len(line) > 15}
        if source.role != SKILL and not is_main_file(source):
            shared = Counter(first_with[line] for line in lines if line in first_with).most_common(_MOST_CANDIDATES)
            yield source, [sources[other] for other, number in sorted(shared) if number * 4 >= len(lines)]
        else:
            yield source, sources[: min(at, _MOST_CANDIDATES)]
        first_with |= {line: at for line in lines if line not in first_with}
