"""Annotations and a job summary for GitHub Actions."""

import re

from memlint.findings import ERROR, HINT, WARNING, Finding, Report
from memlint.report.text import inert, notes, tally

_COMMANDS = {ERROR: "error", WARNING: "warning", HINT: "notice"}
# GitHub drops a summary of over 1 MiB whole.
_SUMMARY_BYTES = 1_000_000


def _worst_first(report: Report) -> list[Finding]:
    """GitHub shows only the first few annotations."""
    return sorted(report.findings, key=lambda finding: list(_COMMANDS).index(finding.severity))


def _details(finding: Finding) -> list[str]:
    related = [f"{other.place.path}:{other.place.line}: {other.message}" for other in finding.related]
    return [inert(line) for line in (finding.message, *related, *map(": ".join, notes(finding)))]


def render(report: Report) -> str:
    unread = (f"::warning title=memlint::{_escaped(inert(note))}\n" for note in report.notes)
    return "".join([*map(_annotation, _worst_first(report)), *unread])


def _annotation(finding: Finding) -> str:
    place = finding.place
    path = inert(_escaped(place.path))
    properties = {"file": path, "line": place.line, "endLine": place.end_line}
    if place.line == place.end_line and place.end_column > place.column:
        properties |= {"col": place.column, "endColumn": place.end_column - 1}
    properties["title"] = inert(_escaped(f"memlint {finding.rule}"))
    listed = ",".join(
        f"{key}={str(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    message = _escaped("\n".join(_details(finding)))
    return f"::{_COMMANDS[finding.severity]} {listed}::{message}\n"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def summary(report: Report) -> str:
    if not report.findings:
        return ""
    lines = ["## memlint", "", f"{tally(report)}.", "", "| Level | Place | Rule | Finding |", "|---|---|---|---|"]
    room = _SUMMARY_BYTES
    for shown, finding in enumerate(_worst_first(report)):
        place = _literal(inert(f"{finding.place.path}:{finding.place.line}"))
        details = "<br>".join(map(_literal, _details(finding)))
        row = f"| {finding.severity} | {place} | {_literal(inert(finding.rule))} | {details} |"
        if (room := room - len(row.encode()) - 1) < 0:
            lines += ["", f"{len(report.findings) - shown:,} more do not fit here; the log has them all."]
            break
        lines.append(row)
    return "\n".join([*lines, ""])


def _literal(text: str) -> str:
    """GitHub makes links of bare addresses and mentions anywhere but in code, so the whole text is set as code."""
    entities = re.sub(r"[^\w\s.,;:/'=()-]|_", lambda mark: f"&#{ord(mark[0])};", text)
    return f"<code>{entities}</code>"
