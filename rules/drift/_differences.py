"""Shows a comparison as a finding."""

from memlint.api import Block, Document, Finding, Place, Related, count
from memlint.language.comparison import Comparison

_MOST_SHOWN = 20


def differences(
    copy: Document, original: Document, comparison: Comparison, lead: str, advice: str, home: Place | None = None
) -> Finding:
    """It stands at the copy's first differing statement, or at `home` if the copy only lacks some."""
    changed, (added, lacking) = comparison.changed, comparison.only
    shown = []
    for ours, theirs in changed[:_MOST_SHOWN]:
        here, there = _edit(copy, ours, theirs), _edit(original, theirs, ours)
        shown += [Related(here, "this differs"), Related(there, f"{original.path} has this instead")]
    shown += [Related(copy.place(s.start, s.end), f"not in {original.path}") for s in added[:_MOST_SHOWN]]
    place = shown.pop(0).place if shown else home or Place(copy.path)
    missing = [Related(original.place(s.start, s.end), f"not in {copy.path}") for s in lacking[:_MOST_SHOWN]]
    related = [*shown[:1], *missing[:1], *shown[1:], *missing[1:]]
    if not changed and not lacking:
        related.insert(0, Related(Place(original.path), "the other copy"))
    kinds = ((changed, "changed"), (added, "only here"), (lacking, "only there"))
    tally = ", ".join(f"{len(found):,} {label}" for found, label in kinds if found)
    message = f"{lead} in {count(comparison.size, 'statement')} ({tally})"
    return Finding(place, message, advice, tuple(related), subject=original.path, size=comparison.size)


def _edit(document: Document, statement: Block, other: Block) -> Place:
    """The part of a statement between what it starts and ends with in common with the other."""
    text = statement.text
    start = shared_start(text, other.text)
    end = len(text) - shared_start(text[start:][::-1], other.text[start:][::-1])
    while start and (start >= end or _splits_word(text, start)):
        start -= 1
    while end < len(text) and (end <= start or _splits_word(text, end)):
        end += 1
    return document.place(statement.start + start, statement.start + end)


def shared_start(first: str, second: str) -> int:
    """How many characters two texts have in common at the start."""
    unlike = (at for at, (ours, theirs) in enumerate(zip(first, second, strict=False)) if ours != theirs)
    return next(unlike, min(len(first), len(second)))


def _splits_word(text: str, at: int) -> bool:
    return (pair := text[at - 1 : at + 1]).isascii() and pair.isalnum()
