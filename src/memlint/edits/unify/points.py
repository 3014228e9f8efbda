"""Words the points on which files differ."""

import re
from collections import Counter

from memlint.drift.differing import differing_part
from memlint.edits.tree import ROOT, STEPS, Node
from memlint.edits.unify.matching import MOVED, OTHER_STEPS, REDEFINED, REWORDED, Matching, Point
from memlint.findings import ERROR, Finding, Place, Related
from memlint.markdown.blocks import HEADING
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.wording import clip, count, series


def described(point: Point, matching: Matching, repo: Repo, help: str) -> Finding:
    """Shown in the target's form, so that the same point in a third file can join it."""
    ours, theirs = point.pairs[0]
    message, notes = "say this differently", []
    if point.kind == MOVED:
        others = len(point.pairs) - 1
        message = "have this" + f" and {count(others, 'more statement')}" * bool(others) + " in different places"
        notes = [_under(node, matching) for node in (ours, theirs)]
    elif point.kind == OTHER_STEPS:
        message = "have different steps from here on"
        unlike = (pair for pair in zip(ours.children, theirs.children, strict=False) if pair[0].text != pair[1].text)
        ours, theirs = next(unlike)
    elif point.kind == REDEFINED:
        message = "give this label different meanings"
    elif ours.kind == HEADING:
        message = "head this section differently"
    related = Related(_place(theirs, ours, repo), f"here it stands {notes[1]}, not {notes[0]}" if notes else "")
    swap = _swap(ours, theirs) if point.kind == REWORDED else ""
    return Finding(_place(ours, theirs, repo), message, help, (related,), subject=swap, rule="unify", severity=ERROR)


def one_for_each_point(findings: list[Finding]) -> list[Finding]:
    """Joins those about one line, and those that swap the same words. Each names its files."""
    by_line: dict[tuple[str, int], Finding] = {}
    for finding in findings:
        first = by_line.setdefault(finding.place[:2], finding)
        by_line[finding.place[:2]] = first._replace(related=tuple(dict.fromkeys(first.related + finding.related)))
    swaps: dict[object, list[Finding]] = {}
    for line, finding in sorted(by_line.items()):
        swaps.setdefault((finding.paths, finding.subject) if finding.subject else line, []).append(finding)
    joined = []
    for first, *others in swaps.values():
        lines = series([str(other.place.line) for other in others], 12)
        help = f"{first.place.path} differs in the same way at line {lines}" if others else first.help
        joined.append(first._replace(message=f"{series(sorted(first.paths))} {first.message}", help=help))
    return joined


def _swap(ours: Node, theirs: Node) -> str:
    """The words and marks that one of the two has more of."""
    one, other = (Counter(re.findall(r"[a-z0-9]+|\S", node.text.lower())) for node in (ours, theirs))
    return f"{sorted(one - other)} {sorted(other - one)}"


def _under(node: Node, matching: Matching) -> str:
    above = [f'"{clip(a.text, 40)}"' for a in matching.above(node) if a.kind not in (ROOT, STEPS)]
    return f"under {' > '.join(reversed(above))}" if above else "at the top"


def _place(node: Node, other: Node, repo: Repo) -> Place:
    """The part that differs; in code, the first line that does."""
    document: Document | None = repo.document(node.first_line.path)
    assert document
    if node.text == other.text:
        return document.place(node.block.start, node.block.end)
    if "\n" not in node.text and node.block.text != other.block.text:
        return differing_part(document, node.block, other.block)
    pairs = zip(node.lines, other.lines, strict=False)
    return document.line_place(next((a for a, b in pairs if a.text != b.text), node.lines[-1]).number)
