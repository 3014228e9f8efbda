"""GitLab's Code Quality report."""

from memlint.findings import ERROR, HINT, WARNING, Report
from memlint.report.json import dump, fingerprints
from memlint.report.text import in_one_line

_SEVERITIES = {ERROR: "major", WARNING: "minor", HINT: "info"}


def render(report: Report) -> str:
    return dump(
        [
            {
                "description": in_one_line(finding),
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[finding.severity],
                "location": {"path": finding.place.path, "lines": {"begin": finding.place.line}},
            }
            for finding, fingerprint in zip(report.findings, fingerprints(report.findings), strict=True)
        ]
    )
