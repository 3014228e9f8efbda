"""What a split means for the other files that hold the same text."""

from memlint.edits.fixing import edited
from memlint.edits.unify.groups import groups_of
from memlint.findings import Edit, Finding
from memlint.markdown.document import Document, normalised
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import folder_of


def exact_copies(repo: Repo, source: Source) -> list[Document]:
    """The files beside it with the same text, which get the same change."""
    text = normalised(source.document.data)
    beside = (other for other in repo.instructions if folder_of(other.path) == folder_of(source.path))
    return [other.document for other in beside if other is not source and normalised(other.document.data) == text]


def as_copy(copy: Document, source: Document, new: bytes) -> bytes:
    """The source's new text, with the copy's own BOM and line ends."""
    return new if copy.data == source.data else edited(copy, [Edit(copy.place(0, len(copy.text)), normalised(new))])


def renewed_mirrors(findings: list[Finding], repo: Repo) -> dict[str, bytes]:
    """What `--fix` would write for these findings in generated mirrors."""
    edits: dict[str, list[Edit]] = {}
    for edit in (edit for finding in findings if finding.rule == "drift-mirror" for edit in finding.fix):
        edits.setdefault(edit.place.path, []).append(edit)
    documents = filter(None, map(repo.document, edits))
    return {mirror.path: edited(mirror, edits[mirror.path]) for mirror in documents if mirror.not_utf8_at is None}


def drift_advice(repo: Repo, path: str, drift: Finding) -> str:
    """Which other file has the same text, and how to be rid of it."""
    other = min(drift.paths - {path}, default=path)
    problem = f"{other} repeats {path}, so the move would make them differ."
    for group in groups_of(repo):
        if {path, other} <= {group.target, *(donor.document.path for donor in group.donors)}:
            return f"{problem} Run `memlint unify --write`, then `memlint split {group.target}`."
    if drift.rule == "drift-mirror":
        return f"{problem} Remove the generated text, split, then generate it again."
    return f"{problem} Keep the shared text in one of them, make the other import or link to it, then split again."
