"""Names the manifests that do not parse, once each, whichever kinds of reference they kept from being checked."""

from collections.abc import Iterable, Iterator

from memlint.findings import Finding, Place, Related
from memlint.references.reference import Reference
from memlint.view.repo import Source


def unparsed_manifests(unchecked: dict[str, tuple[Source, Reference]]) -> Iterator[Finding]:
    """From the path of each to one reference that relies on it."""
    for path, (source, reference) in unchecked.items():
        yield Finding(
            Place(path),
            "this manifest does not parse, so the instructions that rely on it were not checked",
            "fix its syntax",
            (Related(reference.place, f"one such {reference.kind}"),),
            doubtful=bool(source.not_edited),
            reason=source.not_edited,
            subject="",
            unread=True,
        )


def one_for_each_manifest(findings: Iterable[Finding]) -> Iterable[Finding]:
    """Of the findings that `unparsed_manifests` made; a warning comes before a hint."""
    unparsed = sorted((finding for finding in findings if finding.unread), key=lambda finding: not finding.doubtful)
    return {finding.place: finding for finding in unparsed}.values()
