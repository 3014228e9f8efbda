"""Makes findings fit to leave the engine: adds excerpts, and keeps secrets out of all that a finding holds."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from memlint.agents.reader import Reader
from memlint.findings import Edit, Finding, Place, Related
from memlint.markdown.document import Document, normalised
from memlint.secrets import MASK, is_settings_file, mask_tokens, mask_unconfirmed, masker, unconfirmed_secrets

if TYPE_CHECKING:
    from memlint.secrets.withholding import Withheld

_CONTEXT, _LONGEST_MARK = 120, 200
Conceal = Callable[[str], str]


def concealer(*readers: Reader) -> Conceal:
    """A document masks its own secrets. This masks the same values anywhere else, and tokens in the names of files."""
    documents = (document for reader in readers for document in reader.documents.values() if document)
    mask_repeats = masker({value for document in documents for value in _hidden_values(document)})
    return cache(lambda text: mask_repeats(mask_tokens(text)))


def _hidden_values(document: Document) -> Iterator[str]:
    yield from document.secret_values
    if document.secrets or _is_undecodable(document):
        from memlint.secrets.suspects import is_unmistakable, suspects_in, suspects_near

        text = normalised(document.data)
        spans = [(secret.start, secret.end) for secret in document.secrets]
        suspects = suspects_in(text) if _is_undecodable(document) else suspects_near(text, spans)
        yield from filter(is_unmistakable, (text[start:end] for start, end in suspects))


def _is_undecodable(document: Document) -> bool:
    return "\ufffd" in document.text and not document.garbled and document.not_utf8_at is not None


class _Redactor:
    """What may be shown of one document."""

    def __init__(self, document: Document, conceal: Conceal) -> None:
        self._document, self._conceal = document, conceal
        self._is_settings = is_settings_file(document.path)
        self._shown_lines: dict[int, str] = {}
        self._unconfirmed: dict[int, list[str]] = {}

    @cached_property
    def _withheld_lines(self) -> range | set[int]:
        """The numbers of the lines that may hold a secret."""
        document = self._document
        if self._is_settings or _is_undecodable(document):
            return range(1, len(document.lines) + 1)
        if not document.secrets:
            return set()
        from memlint.secrets.suspects import lines_near

        return lines_near(document.lines, ((secret.start, secret.end) for secret in document.secrets))

    @cached_property
    def _withheld(self) -> "Withheld":
        from memlint.secrets.withholding import Withheld, setting_values

        document = self._document
        # A rule quotes the masked text, or a value that it has parsed from the file itself.
        versions = [document.lines, *([normalised(document.data).split("\n")] if MASK in document.text else [])]
        lines = [version[number - 1] for version in versions for number in self._withheld_lines]
        return Withheld(setting_values(lines) if self._is_settings else lines)

    def unconfirmed(self, place: Place) -> list[str]:
        """The words on the place's line that may be a secret, although none was found there."""
        if place.line not in self._unconfirmed:
            self._unconfirmed[place.line] = unconfirmed_secrets(self._line(place))
        return self._unconfirmed[place.line]

    def _line(self, place: Place) -> str:
        return "".join(self._document.lines[place.line - 1 : place.line])

    def needed(self, place: Place) -> str:
        """The marked stretch, if it is short enough to be shown on a line that may hold a secret."""
        if not self._withheld_lines:
            return ""
        from memlint.secrets.withholding import is_short

        stretch, line = self._document.text_at(place), self._line(place)
        is_whole_line = len(line) < 1000 and not any(map(str.isalpha, line.replace(stretch, "", 1)))
        return stretch if is_short(stretch, is_whole_line=is_whole_line) else ""

    def without_quotations(self, message: str, needed: str) -> str:
        return self._withheld.hide(message, needed) if self._withheld_lines else message

    def excerpt(self, place: Place) -> tuple[str, str, str] | None:
        if place == Place(place.path) or place.line > len(self._document.lines):
            return None
        if place.line not in self._shown_lines:
            is_withheld = place.line in self._withheld_lines
            hide = self._withheld.hide_suspects if is_withheld else mask_unconfirmed
            self._shown_lines[place.line] = self._conceal(hide(self._line(place)))
        line = self._shown_lines[place.line]
        start, end = place.column - 1, place.end_column - 1 if place.end_line == place.line else len(line)
        if place.line not in self._withheld_lines:
            return _cropped(line, start, min(end, start + _LONGEST_MARK))
        if not self.needed(place):
            return None
        return "… " * bool(line[:start].strip()), line[start:end], " …" * bool(line[end:].strip())


def published(findings: list[Finding], reader: Reader) -> list[Finding]:
    """Paths are spelled for the user from here on."""
    documents = {path: reader.document(path) for finding in findings for path in finding.paths}
    paths = {path: mask_tokens(reader.files.shown(path)) for path in documents}
    conceal = concealer(reader)
    redactors = {path: _Redactor(document, conceal) for path, document in documents.items() if document}

    def shown(place: Place) -> Place:
        excerpt = redactors[place.path].excerpt(place) if place.path in redactors else None
        return place._replace(path=paths[place.path], excerpt=excerpt)

    def redacted(finding: Finding) -> Finding:
        places = [at for at in (finding.place, *(other.place for other in finding.related)) if at.path in redactors]
        needed = "\n".join(redactors[place.path].needed(place) for place in places)
        mask_guesses = masker(word for place in places for word in redactors[place.path].unconfirmed(place))

        def without_secrets(text: str) -> str:
            for path in dict.fromkeys(place.path for place in places):
                text = redactors[path].without_quotations(text, needed)
            return conceal(text)

        def safe(text: str) -> str:
            return mask_guesses(without_secrets(text))

        return finding._replace(
            place=shown(finding.place),
            message=safe(finding.message),
            help=safe(finding.help),
            reason=safe(finding.reason),
            related=tuple(Related(shown(other.place), safe(other.message)) for other in finding.related),
            fix=tuple(Edit(edit.place, conceal(edit.text)) for edit in finding.fix),
            # Baselines match on it, so a mere guess must not change it.
            subject=without_secrets(finding.subject or ""),
        )

    return list(map(redacted, findings))


def _cropped(line: str, start: int, end: int) -> tuple[str, str, str]:
    before = ("…" if start > _CONTEXT else "") + line[max(0, start - _CONTEXT) : start]
    return before, line[start:end], line[end : end + _CONTEXT] + ("…" if len(line) > end + _CONTEXT else "")
