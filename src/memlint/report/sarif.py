"""SARIF 2.1.0, as GitHub's code scanning reads it."""

import os
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from memlint import __version__
from memlint.findings import ERROR, HINT, WARNING, Finding, Place, Report
from memlint.report.json import dump, fingerprints
from memlint.view.rule import Rule
from memlint.workspace.paths import is_outside

Json = dict[str, Any]
_LEVELS = {ERROR: "error", WARNING: "warning", HINT: "note"}
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(report: Report, rules: Mapping[str, Rule]) -> str:
    ids = sorted({finding.rule for finding in report.findings})
    pairs = zip(report.findings, fingerprints(report.findings), strict=True)
    notes = [{"level": "error", "message": _message(failure)} for failure in report.failures]
    run = {
        "tool": {"driver": {"name": "memlint", "version": __version__, "rules": [_rule(rules[id]) for id in ids]}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not notes, "toolExecutionNotifications": notes}],
        "results": [_result(finding, ids.index(finding.rule), fingerprint) for finding, fingerprint in pairs],
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Json:
    description = " ".join(rule.page.partition("\n\nBad:")[0].split())
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary[:1024]},
        "fullDescription": {"text": description[:1024]},
        "help": {"text": rule.page, "markdown": rule.page},
        "defaultConfiguration": {"level": _LEVELS[rule.level]},
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> Json:
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message("; ".join(filter(None, [finding.message, finding.help]))),
        "locations": [_location(finding.place)],
        "relatedLocations": [
            {"id": number, **_location(other.place), "message": _message(other.message)}
            for number, other in enumerate(finding.related, 1)
        ],
        "partialFingerprints": {"memlint/v1": fingerprint},
    }


def _message(text: str) -> Json:
    """Brackets would make a link."""
    return {"text": text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _location(place: Place) -> Json:
    uri = quote(os.fsencode(place.path))
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place[1:5], strict=True))
    artifact = {"uri": f"file:///{uri.lstrip('/')}" if is_outside(place.path) else uri}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}
