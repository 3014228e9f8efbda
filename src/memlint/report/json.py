"""The report for programs."""

import json
from collections import Counter
from hashlib import sha256
from typing import Any

from memlint.findings import HINT, Finding, Place, Report


def render(report: Report) -> str:
    findings = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            **_place(finding.place),
            "message": finding.message,
            "help": finding.help,
            "reason": finding.reason if finding.severity == HINT else "",
            "related": [{**_place(other.place), "message": other.message} for other in finding.related],
            "fixable": bool(finding.fix),
            "caused_by_change": finding.caused_by_change,
        }
        for finding in report.findings
    ]
    rest = {"files_checked": report.files_checked, "known": report.known, "failures": report.failures}
    return dump({"findings": findings, **rest, "notes": report.notes})


def _place(place: Place) -> dict[str, Any]:
    return dict(zip(Place._fields[:5], place, strict=False))


def dump(value: object) -> str:
    """ASCII suits every console. `##[` would be a command in a CI log, so it is escaped."""
    return json.dumps(value, indent=2).replace("##[", "##\\u005b") + "\n"


def fingerprints(findings: tuple[Finding, ...]) -> list[str]:
    """One for each finding: unique, and the same after its line has moved."""
    seen, found = Counter[object](), []
    for finding in findings:
        key = finding.rule, finding.place.path, finding.subject
        seen[key] += 1
        found.append(sha256(json.dumps([*key, seen[key]]).encode()).hexdigest()[:32])
    return found
