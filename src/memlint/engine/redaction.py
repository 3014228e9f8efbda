"""Makes findings fit to leave the engine: adds excerpts, and masks secrets wherever they are repeated."""

from collections.abc import Callable
from functools import cache

from memlint.agents.reader import Reader
from memlint.findings import Edit, Finding, Place, Related
from memlint.secrets import mask_tokens, masker

_CONTEXT, _LONGEST_MARK = 120, 200


def concealer(*readers: Reader) -> Callable[[str], str]:
    """A document masks its own secrets. This masks the same values anywhere else, and tokens in the names of files."""
    documents = (document for reader in readers for document in reader.documents.values() if document)
    mask_repeats = masker({value for document in documents for value in document.secret_values})
    return cache(lambda text: mask_repeats(mask_tokens(text)))


def published(findings: list[Finding], reader: Reader) -> list[Finding]:
    """Paths are spelled for the user from here on."""
    places = (place for finding in findings for place in (finding.place, *(to.place for to in finding.related)))
    documents = {place.path: reader.document(place.path) for place in places}
    paths = {path: mask_tokens(reader.files.shown(path)) for path in documents}
    conceal = concealer(reader)
    lines: dict[tuple[str, int], str] = {}

    def shown(place: Place) -> Place:
        document, excerpt = documents[place.path], None
        if document and place[1:5] != Place("")[1:5] and place.line <= len(document.lines):
            if place[:2] not in lines:
                lines[place[:2]] = conceal(document.lines[place.line - 1])
            line = lines[place[:2]]
            excerpt = _excerpt(
                line, place.column - 1, place.end_column - 1 if place.end_line == place.line else len(line)
            )
        return place._replace(path=paths[place.path], excerpt=excerpt)

    return [
        finding._replace(
            place=shown(finding.place),
            message=conceal(finding.message),
            help=conceal(finding.help),
            related=tuple(Related(shown(other.place), conceal(other.message)) for other in finding.related),
            fix=tuple(Edit(edit.place, conceal(edit.text)) for edit in finding.fix),
            subject=conceal(finding.subject or ""),
        )
        for finding in findings
    ]


def _excerpt(line: str, start: int, end: int) -> tuple[str, str, str]:
    end = min(end, start + _LONGEST_MARK)
    before = ("…" if start > _CONTEXT else "") + line[max(0, start - _CONTEXT) : start]
    return before, line[start:end], line[end : end + _CONTEXT] + ("…" if len(line) > end + _CONTEXT else "")
