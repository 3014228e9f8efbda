"""Shows a comparison as places in the two files."""

from typing import NamedTuple

from memlint.drift.comparison import Comparison
from memlint.drift.differing import differing_part
from memlint.findings import Place, Related
from memlint.markdown.document import Document
from memlint.wording import clip, count

_MOST_SHOWN = 20


class Differences(NamedTuple):
    """`place` is the copy's first differing statement, and `summary` reads as "2 statements (1 changed, ...)"."""

    place: Place
    related: tuple[Related, ...]
    summary: str
    size: int
    # Whether the copy says anything that the original does not, and whether the two disagree on something.
    has_own: bool
    is_disputed: bool


def differences(copy: Document, original: Document, comparison: Comparison, home: Place | None = None) -> Differences:
    """They stand at `home` if the copy only lacks some statements."""
    changed, (added, lacking) = comparison.changed, comparison.only
    shown = []
    for ours, theirs in changed[:_MOST_SHOWN]:
        here, there = differing_part(copy, ours, theirs), differing_part(original, theirs, ours)
        shown += [Related(here, "this differs"), Related(there, f"{original.path} has this instead")]
    for move in comparison.moved[:_MOST_SHOWN]:
        (ours, theirs), ancestors = move.statements, move.ancestors
        there_is = (
            f"has it under `{clip(ancestors[1].text, 40)}`" if ancestors else "has it in another order or nesting"
        )
        shown.append(Related(copy.place(ours.start, ours.end), "this stands elsewhere"))
        shown.append(Related(original.place(theirs.start, theirs.end), f"{original.path} {there_is}"))
    shown += [Related(copy.place(s.start, s.end), f"not in {original.path}") for s in added[:_MOST_SHOWN]]
    place = shown.pop(0).place if shown else home or Place(copy.path)
    missing = [Related(original.place(s.start, s.end), f"not in {copy.path}") for s in lacking[:_MOST_SHOWN]]
    related = [*shown[:1], *missing[:1], *shown[1:], *missing[1:]]
    if not changed and not comparison.moved and not lacking:
        related.insert(0, Related(Place(original.path), "the other copy"))
    kinds = (
        (changed, "changed"),
        (comparison.moved, "in another context"),
        (added, "only here"),
        (lacking, "only there"),
    )
    tally = ", ".join(f"{len(found):,} {label}" for found, label in kinds if found)
    summary = f"{count(comparison.size, 'statement')} ({tally})"
    is_disputed = bool(changed) or not all(move.is_addition for move in comparison.moved)
    return Differences(
        place, tuple(related), summary, comparison.size, bool(changed or comparison.moved or added), is_disputed
    )
