"""Findings in the protocol's terms. They are masked already, and no line of a file is added to them."""

from functools import cache

from lsprotocol import types
from pygls.workspace import PositionCodec

from memlint.edits.fixing import is_writable
from memlint.findings import ERROR, HINT, WARNING, Edit, Finding, Place
from memlint.lsp.repository import Repository
from memlint.report.text import notes
from memlint.wording import clip

_SEVERITIES = {
    ERROR: types.DiagnosticSeverity.Error,
    WARNING: types.DiagnosticSeverity.Warning,
    HINT: types.DiagnosticSeverity.Hint,
}


class Translator:
    """It keeps the lines that it has read, so it serves one report."""

    def __init__(self, repository: Repository, codec: PositionCodec) -> None:
        self._uris_of, self._lines_of, self._codec = repository.uris_of, cache(repository.lines_of), codec
        self._is_utf8 = repository.is_utf8

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                types.Location(self._uris_of(other.place.path)[0], self.range(other.place)), other.message
            )
            for other in finding.related
        ]
        return types.Diagnostic(
            self.range(finding.place),
            "\n".join([finding.message, *map(": ".join, notes(finding))]),
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source="memlint",
            related_information=related or None,
        )

    def quick_fix(self, finding: Finding) -> types.CodeAction | None:
        """What `--fix` would do for this finding."""
        is_safe = all(is_writable(edit) and self._is_utf8(edit.place.path) for edit in finding.fix)
        if not finding.fix or finding.severity == HINT or not is_safe:
            return None
        changes: dict[str, list[types.TextEdit]] = {}
        for edit in finding.fix:
            changes.setdefault(self._uris_of(edit.place.path)[0], []).append(self._text_edit(edit))
        new = finding.fix[0].text
        is_one_word = len(finding.fix) == 1 and len(new.split()) == 1
        return types.CodeAction(
            f"Change to `{clip(new)}`" if is_one_word else f"Fix this {finding.rule}",
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(finding)],
            is_preferred=True,
            edit=types.WorkspaceEdit(changes),
        )

    def range(self, place: Place) -> types.Range:
        lines = self._lines_of(place.path)

        def position(line: int, column: int) -> types.Position:
            text = lines[line - 1] if line <= len(lines) else ""
            # Some editors keep the BOM in the buffer, and a finding's columns do not count it.
            before = text[: column - 1 + (line == 1 and text.startswith("\ufeff"))]
            return types.Position(line - 1, self._codec.client_num_units(before))

        return types.Range(position(place.line, place.column), position(place.end_line, place.end_column))

    def _text_edit(self, edit: Edit) -> types.TextEdit:
        line_end = "\r\n" if self._lines_of(edit.place.path)[0].endswith("\r\n") else "\n"
        return types.TextEdit(self.range(edit.place), edit.text.replace("\n", line_end))
