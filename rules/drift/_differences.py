"""Shows a comparison as a finding."""

from memlint.api import Document, Finding, Place, Related, clip, count
from memlint.drift.comparison import Comparison
from memlint.drift.differing import differing_part

_MOST_SHOWN = 20


def differences(
    copy: Document, original: Document, comparison: Comparison, lead: str, advice: str, home: Place | None = None
) -> Finding:
    """It stands at the copy's first differing statement, or at `home` if the copy only lacks some."""
    changed, (added, lacking) = comparison.changed, comparison.only
    shown = []
    for ours, theirs in changed[:_MOST_SHOWN]:
        here, there = differing_part(copy, ours, theirs), differing_part(original, theirs, ours)
        shown += [Related(here, "this differs"), Related(there, f"{original.path} has this instead")]
    for move in comparison.moved[:_MOST_SHOWN]:
        (ours, theirs), frames = move.statements, move.frames
        there_is = f"has it under `{clip(frames[1].text, 40)}`" if frames else "has it in another order or nesting"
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
    message = f"{lead} in {count(comparison.size, 'statement')} ({tally})"
    return Finding(place, message, advice, tuple(related), subject=original.path, size=comparison.size)
