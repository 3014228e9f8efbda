"""The report for people."""

from collections.abc import Iterator

from memlint.findings import HINT, Finding, Place, Report
from memlint.report.text import Screen, head, inert, notes, tail, tally, width

# Past these a report gets one line for each finding, and then only a count.
_IN_FULL, _IN_BRIEF = 40, 250


def render(report: Report, screen: Screen) -> str:
    # Hints come last, so that they never push out what fails the run.
    findings = sorted(report.findings, key=lambda finding: finding.severity == HINT)
    lines = [line for finding in findings[:_IN_FULL] for line in _in_full(finding, screen)]
    lines += [head(brief(finding), 240) for finding in findings[_IN_FULL:_IN_BRIEF]]
    if len(findings) > _IN_BRIEF:
        lines.append(f"… and {len(findings) - _IN_BRIEF:,} more; name a path to narrow them, or use `--format json`.")
    if len(findings) > _IN_FULL:
        lines.append("")
    fixable = sum(bool(finding.fix) and finding.severity != HINT for finding in findings)
    offer = f" `memlint --fix` repairs {fixable:,}." if fixable else ""
    unfinished = " The check is incomplete." if report.failures else ""
    return "\n".join(
        [*lines, screen.paint("strong" if findings else "good", tally(report) + ".") + offer + unfinished, ""]
    )


def brief(finding: Finding) -> str:
    return inert(f"{finding.severity}[{finding.rule}] {_where(finding.place)}: {finding.message}")


def _where(place: Place) -> str:
    return place.path if place == Place(place.path) else f"{place.path}:{place.line}:{place.column}"


def _in_full(finding: Finding, screen: Screen) -> Iterator[str]:
    related = finding.related[:4]
    margin = max(len(str(place.line)) for place in (finding.place, *(other.place for other in related)))
    title = screen.paint(finding.severity, f"{finding.severity}[{finding.rule}]")
    yield f"{title}: {screen.paint('strong', head(inert(finding.message), 400))}"
    yield from _snippet(finding.place, "^", "", finding.severity, margin, screen)
    for other in related:
        yield from _snippet(other.place, "-", inert(other.message), "frame", margin, screen)
    for label, note in notes(finding):
        first, *rest = _wrapped(head(inert(note), 600), screen.columns - margin - 9)
        yield f"{' ' * margin} {screen.paint('frame', '=')} {screen.paint('strong', label)}: {first}"
        # The bar keeps a line that starts with `::` from being a command to a CI runner.
        yield from (f"{' ' * margin} {screen.paint('frame', '|')}       {line}" for line in rest)
    yield ""


def _wrapped(text: str, columns: int) -> list[str]:
    if len(text) <= columns:
        return [text]
    from textwrap import wrap

    return wrap(text, columns, break_long_words=False, break_on_hyphens=False) or [""]


def _snippet(place: Place, mark: str, label: str, style: str, margin: int, screen: Screen) -> Iterator[str]:
    arrow = f"{' ' * margin}{screen.paint('frame', '-->')} {inert(_where(place))}"
    if not place.excerpt:
        yield f"{arrow}: {label}" if label else arrow
        return
    room = screen.columns - margin - 3
    before, marked, after = map(inert, place.excerpt)
    before = tail(before, max(room // 3, room - width(marked) - min(width(after), 10)))
    line = head(inert(before + marked + after), room)
    marks = mark * max(1, min(width(marked), room - width(before)))
    fits = width(before) + len(marks) + 1 + width(label) <= room
    bar = screen.paint("frame", f"{' ' * margin} |")
    yield arrow if fits or not label else f"{arrow}: {label}"
    yield f"{screen.paint('frame', f'{place.line:>{margin}} |')} {line}".rstrip()
    yield f"{bar} {' ' * width(before)}{screen.paint(style, f'{marks} {label}' if label and fits else marks)}"
