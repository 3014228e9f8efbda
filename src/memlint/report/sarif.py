"""SARIF 2.1.0, as GitHub's code scanning reads it."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from memlint import __version__
from memlint.findings import ERROR, HINT, WARNING, Finding, Place, Report
from memlint.report.json import dump, fingerprints
from memlint.report.text import in_one_line
from memlint.view.rule import Rule
from memlint.workspace.paths import is_outside

Json = dict[str, Any]
_LEVELS = {ERROR: "error", WARNING: "warning", HINT: "note"}
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(report: Report, rules: Mapping[str, Rule]) -> str:
    ids = sorted({finding.rule for finding in report.findings})
    pairs = zip(report.findings, fingerprints(report.findings), strict=True)
    notes = [{"level": "error", "message": _message(failure)} for failure in report.failures]
    notes += [{"level": "warning", "message": _message(note)} for note in report.notes]
    run = {
        "tool": {"driver": {"name": "memlint", "version": __version__, "rules": [_rule(rules[id]) for id in ids]}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not report.failures, "toolExecutionNotifications": notes}],
        "results": [_result(finding, ids.index(finding.rule), fingerprint) for finding, fingerprint in pairs],
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Json:
    description = " ".join(rule.page.partition("\n\nBad:")[0].split())
    return {
        "id": rule.id,
        "shortDescription": {"text": _braces_doubled(rule.summary[:1000])},
        "fullDescription": {"text": _braces_doubled(description[:1000])},
        "help": dict.fromkeys(("text", "markdown"), _braces_doubled(rule.page)),
        "defaultConfiguration": {"level": _LEVELS[rule.level]},
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> Json:
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(in_one_line(finding)),
        "locations": [_location(finding.place)],
        "relatedLocations": [
            {"id": number, **_location(other.place), "message": _message(other.message)}
            for number, other in enumerate(finding.related, 1)
        ],
        "partialFingerprints": {"memlint/v1": fingerprint},
    }


def _message(text: str) -> Json:
    """Braces would make a placeholder (SARIF 2.1.0, 3.11.5), and brackets a link (3.11.6)."""
    text = _braces_doubled(text)
    return {"text": text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _braces_doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _location(place: Place) -> Json:
    uri = quote(os.fsencode(place.path))
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place[1:5], strict=True))
    artifact = {"uri": f"file:///{uri.lstrip('/')}" if is_outside(place.path) else uri}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}
