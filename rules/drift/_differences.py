"""Shows a comparison as a finding."""

from memlint.api import Comparison, Document, Finding, Place, Related, count, differing_part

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
