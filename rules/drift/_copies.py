"""Finds the files that are copies of each other."""

from collections import Counter
from collections.abc import Iterator

from memlint.agents.roles import INSTRUCTIONS
from memlint.api import Document, Repo, Source, is_outside, name_of
from memlint.drift.audience import is_boilerplate
from memlint.drift.comparison import Comparison, Text, compare

# Of several copies, the one with the first of these names is taken for the original.
_ORIGINALS = ("AGENTS.md", "CLAUDE.md")
# A scoped rule may well repeat a part of a longer file.
_LEAST_SHARE_OF_RULE = 0.6
_MOST_CANDIDATES, _LONGEST_SIGNPOST = 6, 5


def rivals(repo: Repo) -> list[list[Source]]:
    """For each folder where several agents have files, the shared files, likely originals first."""
    folders: dict[str, list[Source]] = {}
    for source in repo.instructions:
        folders.setdefault(source.folder, []).append(source)
    return [
        sorted((source for source in sources if _is_shared(repo, source)), key=_rank)
        for sources in folders.values()
        if len({source.owner for source in sources}) > 1
    ]


def _is_shared(repo: Repo, source: Source) -> bool:
    path = source.path
    return not (is_outside(path) or ".local." in path or ".override." in path or repo.files.is_personal(path))


def _rank(source: Source) -> tuple[int, bool, str]:
    ranks = [_ORIGINALS.index(name) for name in map(name_of, source.names) if name in _ORIGINALS]
    return min(ranks, default=len(_ORIGINALS)), source.role != INSTRUCTIONS, source.path


def imported(repo: Repo) -> dict[str, dict[str, Document]]:
    """For each file, all that it brings in."""
    found: dict[str, dict[str, Document]] = {}
    for entry in (entry for context in repo.contexts for entry in context.imports):
        if document := repo.document(entry.target):
            for path in entry.chain:
                found.setdefault(path, {})[document.path] = document
    return found


def are_joined(repo: Repo, first: str, second: str) -> bool:
    brought = repo.shared(imported)
    return second in brought.get(first, ()) or first in brought.get(second, ())


def copies(repo: Repo) -> list[tuple[Source, Source, Comparison]]:
    """Each copy once, with its original."""
    return [found for sources in repo.shared(rivals) for found in _copies_among(repo, sources)]


def _copies_among(repo: Repo, sources: list[Source]) -> Iterator[tuple[Source, Source, Comparison]]:
    texts: dict[str, Text] = {}

    def text_of(source: Source) -> Text:
        if source.path not in texts:
            # What one agent gets in a single file, another may get from its rules or through imports.
            own = [s.document for s in sources if s.owner == source.owner] if source.role == INSTRUCTIONS else []
            besides = [*own, *repo.shared(imported).get(source.path, {}).values()]
            texts[source.path] = Text(source.document, besides=(d for d in besides if d is not source.document))
        return texts[source.path]

    for copy, candidates in _candidates(sources):
        for original in candidates:
            if original.owner == copy.owner or are_joined(repo, copy.path, original.path):
                continue
            smaller, larger = sorted((text_of(copy), text_of(original)), key=lambda text: len(text.statements))
            if _is_signpost(larger) or not larger.holdings.may_hold_some(smaller.statements):
                continue
            comparison = compare(text_of(copy), text_of(original))
            are_whole = copy.role == original.role == INSTRUCTIONS
            if comparison.are_copies and (are_whole or min(comparison.shares) >= _LEAST_SHARE_OF_RULE):
                yield copy, original, comparison
                break


def _is_signpost(text: Text) -> bool:
    """Short files that send their agents to the original are alike without being copies."""
    return 0 < len(text.statements) <= _LONGEST_SIGNPOST and any(
        name in statement.text and name != name_of(text.document.path) and not is_boilerplate(statement)
        for name in _ORIGINALS
        for statement in text.statements[:2]
    )


def _candidates(sources: list[Source]) -> Iterator[tuple[Source, list[Source]]]:
    """The earlier files that each may be a copy of. Rules can be many, so they are matched through their lines."""
    first_with: dict[str, int] = {}
    for at, source in enumerate(sources):
        lines = {line.strip(" -*+") for line in source.document.lines if len(line) > 15}
        if source.role == INSTRUCTIONS:
            yield source, sources[: min(at, _MOST_CANDIDATES)]
        else:
            shared = Counter(first_with[line] for line in lines if line in first_with)
            likely = sorted(other for other, number in shared.items() if number * 4 >= len(lines))
            yield source, [sources[other] for other in likely]
        first_with |= {line: at for line in lines if line not in first_with}
