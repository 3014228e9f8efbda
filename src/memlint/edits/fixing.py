"""Works out what `--fix` would write."""

import codecs
import re
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from typing import NamedTuple

from memlint.engine.checking import Checked
from memlint.engine.project import Project
from memlint.findings import HINT, Edit, Finding
from memlint.markdown.document import Document
from memlint.secrets import MASK
from memlint.workspace.paths import is_outside

# A repair can uncover another: a fixed import brings in a file, and a fixed source outdates its mirror.
_PASSES = 10


class Repair(NamedTuple):
    changes: dict[str, bytes]
    fixed: int
    # The repository as it would be afterwards.
    after: Checked


def repair(project: Project, is_wanted: Callable[[Finding], bool]) -> Repair:
    changes: dict[str, bytes] = {}
    shows_hints, project = project.request.hints, project._replace(request=project.request._replace(hints=True))
    checked, fixed = project.check(project.files), 0
    for _ in range(_PASSES):
        edits: dict[str, list[Edit]] = {}
        for finding in project.new_since(checked):
            if _is_sure(finding, checked) and is_wanted(finding) and _is_safe(finding, checked):
                fixed += _claim(finding.fix, edits)
        if not edits:
            break
        for path, wanted in edits.items():
            document = checked.repo.document(path)
            assert document
            changes[document.path] = edited(document, wanted)
        checked = project.check(project.files.with_changes(changes))
    shown = [finding for finding in checked.findings if shows_hints or finding.severity != HINT]
    return Repair(changes, fixed, checked._replace(findings=shown))


def _is_sure(finding: Finding, checked: Checked) -> bool:
    """A stale reference in a skill or a linked document is only a hint, and has a fix only if its rename is sure."""
    if finding.severity != HINT or not finding.fix:
        return bool(finding.fix)
    source = checked.repo.by_path.get(finding.place.path)
    return finding.doubtful and finding.rule.startswith("stale-") and source is not None and not source.not_edited


def _is_safe(finding: Finding, checked: Checked) -> bool:
    """Rules see decoded text, so their places fit only a file that is UTF-8."""
    for edit in finding.fix:
        document = checked.repo.document(edit.place.path)
        if not document or document.not_utf8_at is not None or not is_writable(edit):
            return False
    return True


def is_writable(edit: Edit) -> bool:
    """Text with a mask in it would overwrite the secret."""
    return MASK * 3 not in edit.text and not is_outside(edit.place.path)


def _claim(edits: tuple[Edit, ...], taken: dict[str, list[Edit]]) -> bool:
    """Adds the edits to each file's sorted list, unless one would touch an edit that is there. It waits a pass then."""
    for edit in edits:
        place, others = edit.place, taken.get(edit.place.path, [])
        at = bisect_left(others, edit)
        if any(place[1:3] <= near[3:5] and near[1:3] <= place[3:5] for near, _ in others[max(0, at - 1) : at + 1]):
            return False
    for edit in edits:
        insort(taken.setdefault(edit.place.path, []), edit)
    return True


def edited(document: Document, edits: Iterable[Edit]) -> bytes:
    """The file's bytes with the edits made, which must not overlap. The BOM and every other line end stay."""
    text = document.data.decode("utf-8-sig")
    line_ends = list(re.finditer(r"\r\n?|\n", text))
    starts = [0, *(line_end.end() for line_end in line_ends), len(text)]
    pieces, done = [], 0
    for place, new in sorted(edits):
        start = starts[place.line - 1] + place.column - 1
        line_end = line_ends[min(place.line, len(line_ends)) - 1][0] if line_ends else "\n"
        pieces += [text[done:start], new.replace("\n", line_end)]
        done = starts[place.end_line - 1] + place.end_column - 1
    return codecs.BOM_UTF8 * document.has_bom + "".join([*pieces, text[done:]]).encode()
