"""Drops the findings that another explains or that a comment silences."""

from collections import defaultdict
from collections.abc import Mapping

from memlint.findings import HINT, Finding
from memlint.markdown.suppressions import Suppression
from memlint.view.rule import Rule

# This rule reports every ignore comment; those that prove to be needed are taken back here.
_UNUSED = "suppression-unused"


def unexplained(findings: list[Finding], rules: Mapping[str, Rule]) -> list[Finding]:
    """One cause, one finding. A hint explains only hints."""
    causes: set[tuple[str, bool, object]] = set()
    for finding in findings:
        rule, place = rules[finding.rule], finding.place
        spots: list[tuple[str, object]] = [(other, (place.path, place.line)) for other in rule.explains_on_line]
        # A finding about files A and B, reported in A, explains those about the same two and those about A alone.
        # A finding about A alone explains all that are reported in A.
        covered = finding.paths, frozenset([place.path]), place.path if len(finding.paths) == 1 else None
        spots += [(other, spot) for other in rule.explains for spot in covered]
        causes.update((other, is_hint, spot) for other, spot in spots for is_hint in (True, finding.severity == HINT))

    def is_explained(finding: Finding) -> bool:
        spots = (finding.place.path, finding.place.line), finding.paths, finding.place.path
        return any((finding.rule, finding.severity == HINT, spot) in causes for spot in spots)

    return [finding for finding in findings if not is_explained(finding)]


def unsuppressed(
    standing: list[Finding], every: list[Finding], suppressions: list[Suppression], idle: set[str]
) -> list[Finding]:
    """A comment at either end silences a finding. One for a rule that did not run is not called unused."""
    if not suppressions:
        return standing
    whole: dict[tuple[str, str], list[Suppression]] = defaultdict(list)
    by_line: dict[tuple[str, str, int], list[Suppression]] = defaultdict(list)
    # Of several comments for one rule and the same lines, the first stands for all.
    firsts = {(found.rule, found.place.path, found.lines): found for found in reversed(suppressions)}
    for suppression in firsts.values():
        key = suppression.rule, suppression.place.path
        if len(suppression.lines) > 200:
            whole[key].append(suppression)
        else:
            for line in suppression.lines:
                by_line[*key, line].append(suppression)

    def silencers(finding: Finding) -> list[Suppression]:
        return [
            suppression
            for place in (finding.place, *(other.place for other in finding.related))
            for suppression in whole[finding.rule, place.path] + by_line[finding.rule, place.path, place.line]
            if place.line in suppression.lines
        ]

    used = {found for finding in every for found in silencers(finding)}
    needed = {
        (found.place, found.rule)
        for found in suppressions
        if found.rule in idle or firsts[found.rule, found.place.path, found.lines] in used
    }
    return [f for f in standing if not silencers(f) and not (f.rule == _UNUSED and (f.place, f.subject) in needed)]
