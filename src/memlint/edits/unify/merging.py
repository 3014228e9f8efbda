"""Moves what one file says for every agent into another, and settles the points on which they differ."""

import re
from collections.abc import Iterator
from dataclasses import replace

from memlint.edits.tree import ITEM, ITEM_MARK, LABEL, RULE, STEPS, TITLE, TOP, Line, Node, step_number
from memlint.edits.unify.matching import GROWN, MOVED, OTHER_STEPS, Matching, Point
from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import COMMENT, HEADING, PARAGRAPH


def settle(point: Point, matching: Matching, donor_wins: bool) -> list[Node]:
    """Makes the target say what the winner says. Returns the nodes that give way, with their old text."""
    if point.kind == MOVED:
        winners = {node.key for pair in point.pairs for node in matching.above(pair[donor_wins])}
        return [node for pair in point.pairs for node in _remove(pair[not donor_wins], matching, winners)]
    [(ours, theirs)] = point.pairs
    if point.kind == OTHER_STEPS:
        losers = list((ours if donor_wins else theirs).walk())[1:]
        if donor_wins:
            ours.children = [_moved(step, set(), _indent(ours) - _indent(theirs), 0) for step in theirs.children]
        theirs.children = []
        return losers
    if point.kind == GROWN:
        donor_wins = len(theirs.text) > len(ours.text)
    loser = replace(ours, twins=list(ours.twins)) if donor_wins else theirs
    if donor_wins:
        ours.lines, ours.text, ours.block = _like(theirs, ours), theirs.text, theirs.block
        ours.twins = [loser, *ours.twins]
    return [] if point.kind == GROWN else [loser]


def _remove(node: Node, matching: Matching, winners: set[tuple[str, str, bool]]) -> Iterator[Node]:
    """Takes the node out of its tree, and with it what only introduced it."""
    parent = matching.parents[node]
    parent.children.remove(node)
    yield from node.walk()
    is_paired = parent in matching.pairs or parent in matching.pairs.values()
    if parent in matching.parents and not is_paired and all(child.kind == RULE for child in parent.children):
        is_sentence = parent.kind in (PARAGRAPH, ITEM) and not is_lead_in(parent.block)
        if not is_sentence or parent.key in winners:
            yield from _remove(parent, matching, winners)


def graft(target: Node, donor: Node, pairs: dict[Node, Node], staying: set[Node]) -> None:
    """Adds what only the donor's node has under it to the target's, each after the neighbour that it had."""
    positions = {node: at for at, node in enumerate(target.children)}
    first = next((at + 1 for at, node in enumerate(target.children) if node.kind == TITLE), 0)
    shared = {positions[pairs[node]] for node in donor.children if pairs.get(node) in positions}
    at = min(shared, default=len(target.children))
    levels, items = _level_shift(target, donor, pairs), [n for n in target.children if n.kind in (ITEM, STEPS)]
    added: dict[int, list[Node]] = {}
    for node in donor.children:
        if twin := pairs.get(node):
            twin.twins += [node] * bool(node.lines)
            graft(twin, node, pairs, staying)
            at = positions[twin] + 1 if twin in positions else at
            # What both files add at one place comes in the order of the files.
            while at < len(target.children) and target.children[at].kind != COMMENT and at not in shared:
                at += 1
        elif node not in staying and node.kind != TITLE:
            if items and node.kind in (ITEM, STEPS):
                columns = _indent(items[0]) - _indent(node)
            else:
                columns = _text_column(target) - _text_column(donor) if node.block.depth else 0
            new = _moved(node, {*staying, *pairs} if node.children else set(), columns, levels)
            if bullets := [item for item in items[:1] if item.kind == node.kind == ITEM and target.kind != STEPS]:
                new.lines[0] = new.lines[0]._replace(text=_with_mark(new.lines[0].text, bullets[0]))
            if target.kind == STEPS:
                new.lines[0] = _renumbered(new.lines[0], target.children, donor.children.index(node))
            run = added.setdefault(_fitting(target.children, max(at, first), first, new.rank), [])
            run.insert(_fitting(run, len(run), 0, new.rank), new)
    for at in sorted(added, reverse=True):
        target.children[at:at] = added[at]


def _fitting(siblings: list[Node], at: int, first: int, rank: int) -> int:
    """The nearest position at which a node neither comes under a sibling nor takes one over."""
    while at > first and siblings[at - 1].rank > rank and siblings[at - 1].kind != RULE:
        at -= 1
    while at < len(siblings) and siblings[at].rank < rank:
        at += 1
    return at


def _level_shift(target: Node, donor: Node, pairs: dict[Node, Node]) -> int:
    """By how many levels the donor's headings must change to stand beside the target's."""
    ours, theirs = ([node for node in side.children if node.kind == HEADING] for side in (target, donor))
    if paired := [node for node in theirs if node in pairs]:
        shift = paired[0].rank - pairs[paired[0]].rank
    elif ours and theirs:
        shift = theirs[0].rank - ours[0].rank
    else:
        shift = donor.rank - target.rank
    highest = target.rank if target.rank > LABEL else TOP
    return max([shift, *(node.rank - highest + 1 for node in theirs)])


def _moved(node: Node, left_out: set[Node], columns: int, levels: int) -> Node:
    """A copy, indented further by `columns`, and with its headings deeper by `levels`."""
    children = [_moved(child, left_out, columns, levels) for child in node.children if child not in left_out]
    copy = replace(node, children=children, twins=[], lines=[_indented(line, columns) for line in node.lines])
    if node.kind == HEADING and levels:
        copy.rank -= levels
        copy.lines = _as_heading(node, copy.rank)
    return copy


def _like(node: Node, model: Node) -> list[Line]:
    """The node's lines, with the marks and the indentation of the one whose place it takes."""
    if node.kind == HEADING:
        return node.lines if node.rank == model.rank else _as_heading(node, model.rank)
    if node.kind != ITEM:
        return [_indented(line, _indent(model) - _indent(node)) for line in node.lines]
    first, *others = node.lines
    others = [_indented(line, _text_column(model) - _text_column(node)) for line in others]
    return [first._replace(text=model.lines[0].text[: _text_column(model)] + first.text[_text_column(node) :]), *others]


def _as_heading(node: Node, rank: int) -> list[Line]:
    return [node.lines[0]._replace(text=f"{'#' * (TOP - rank)} {' '.join(node.block.text.split())}")]


def _renumbered(line: Line, steps: list[Node], position: int) -> Line:
    """For a step that is added at the end of a list, which may be written with one number throughout."""
    first, last = step_number(steps[0]), step_number(steps[-1])
    number = last if len(steps) > 1 and first == last else last + position + 1 - len(steps)
    return line._replace(text=re.sub(r"\d+", str(number), line.text, count=1))


def _with_mark(text: str, model: Node) -> str:
    return re.sub(r"[-*+]", model.lines[0].text.lstrip()[0], text, count=1)


def _indented(line: Line, columns: int) -> Line:
    if not columns or not line.text.strip():
        return line
    margin = len(line.text) - len(line.text.lstrip(" "))
    return line._replace(text=" " * max(0, margin + columns) + line.text[margin:])


def _indent(node: Node) -> int:
    text = node.first_line.text
    return len(text) - len(text.lstrip(" "))


def _text_column(node: Node) -> int:
    mark = re.match(ITEM_MARK, node.lines[0].text) if node.kind == ITEM else None
    return mark.end() if mark else _indent(node) if node.lines else 0
