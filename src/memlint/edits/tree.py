"""A document as a tree of the runs of lines that can move on their own, and the way back to lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from memlint.drift.audience import is_boilerplate, is_import_list
from memlint.edits.links import label_key
from memlint.markdown.ancestry import announces, closed_tags, is_label
from memlint.markdown.blocks import COMMENT, DEFINITION, FENCE, HEADER, HEADING, HTML, INDENTED, PARAGRAPH, ROW, Block
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches

# Kinds of node, besides those of blocks. STEPS has no lines: it holds the items of one numbered list.
ROOT, TITLE, ITEM, STEPS, RULE, QUOTE = "root", "title", "item", "steps", "rule", "quote"
# An element holds what stands between two lines that are only tags. A marked block is a tool's, and is never opened.
ELEMENT, CLOSING_TAG, MARKED = "element", "closing tag", "marked"
# A node stands under the nearest earlier one of a higher rank. A heading has `TOP` less its level.
BODY, LEAD_IN, LABEL, TOP = 0, 1, 2, 9
ITEM_MARK = r"[ \t]*(?:[-*+]|(\d{1,9})[.)])(?:[ \t]+|$)"
_FOOTNOTE = r"(?m)^\[\^[^\]\n]+\]:.*(?:\n(?!\[\^|[#>|<`*+-]|\d+[.)])\S.*|\n+(?:  |\t).*\S.*)*"
_RULE = r" {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*"


class Line(NamedTuple):
    """A line of a new text, and where it was written. A line that memlint adds has the number 0."""

    text: str
    path: str
    number: int = 0
    # The paths and numbers of the lines that were dropped because this one stands for them.
    twins: tuple[tuple[str, int], ...] = ()


@dataclass(eq=False)
class Node:
    kind: str
    # Its first block, which for a rule or a tag is made up.
    block: Block
    lines: list[Line] = field(default_factory=list)
    # What it says, without white space, list marks or the marks of a heading.
    text: str = ""
    rank: int = BODY
    children: list["Node"] = field(default_factory=list)
    # The closing tag of an element.
    closing: "Node | None" = None
    # The blank lines above it, and the `shape` of what stood above those.
    gap: list[Line] = field(default_factory=list)
    after: str = ROOT
    # The nodes of other files that it stands for.
    twins: list["Node"] = field(default_factory=list)

    @property
    def shape(self) -> str:
        return ITEM if self.block.depth else ROW if self.kind == HEADER else self.kind

    @property
    def key(self) -> tuple[str, str, bool]:
        """Equal for nodes that say the same. Headings are equal at any level."""
        return self.kind, self.text, self.rank == LABEL and self.kind == PARAGRAPH

    @property
    def first_line(self) -> Line:
        return self.lines[0] if self.lines else self.children[0].first_line

    @property
    def label(self) -> str:
        """Of a link definition or a footnote."""
        return label_key(self.text[1:].partition("]:")[0])

    def walk(self) -> Iterator["Node"]:
        """Itself and all that is under it, in the order of the text."""
        yield self
        for child in self.children:
            yield from child.walk()
        if self.closing:
            yield self.closing


def lines_of(nodes: Iterable[Node]) -> list[Line]:
    """Nodes that were neighbours keep their spacing, and the items of a list stay together."""
    lines: list[Line] = []
    above = ROOT
    for node in (node for node in nodes if node.lines):
        starts_steps = node.after != ITEM and is_step(node)
        if node.after == above:
            lines += node.gap
        elif lines and node.kind != ROW and (starts_steps or not above == node.kind == ITEM):
            lines.append(Line("", node.first_line.path))
        twins = tuple(twin.first_line[1:3] for twin in node.twins)
        lines += [node.lines[0]._replace(twins=twins), *node.lines[1:]]
        above = node.shape
    return lines


def opening_heading(document: Document) -> Block | None:
    """The first heading outside marked blocks, if it is of the first level and no list or code comes before it."""
    marked = [range(m.begin.block.position, m.end.block.position) for m in marked_stretches(document) if m.end]
    own = (block for block in document.blocks if not any(block.position in stretch for stretch in marked))
    first = next((block for block in own if block.depth or block.kind in (HEADING, FENCE, HEADER)), None)
    return first if first and first.level == 1 and not first.depth and not first.quoted else None


def heads_the_file(document: Document, heading: Block) -> bool:
    """No heading of its level follows it, or only after its subsections and most of the file."""
    later = [other for other in document.headings if other.line > heading.line]
    end = next((other.line for other in later if other.level == 1), None)
    return end is None or (later[0].level > 1 and end > len(document.lines) * 2 / 3)


def is_aside(block: Block) -> bool:
    """A paragraph about the file, which gives no meaning to what follows it."""
    is_about_files = is_import_list(block) or is_boilerplate(block) or "[AGENTS.md](" in block.text
    return block.kind == PARAGRAPH and not block.depth and is_about_files and not announces(block)


def tree_of(document: Document, title: Block | None, compared: list[str] | None = None) -> Node:
    """Nothing stands under the `title`. `compared` are the document's lines in the form to compare them in."""
    nodes = _flat_nodes(document)
    for at in reversed(range(len(nodes))):
        node, following = nodes[at], nodes[at + 1] if at + 1 < len(nodes) else None
        if title and node.kind == HEADING and node.block.line == title.line:
            node.kind = TITLE
        node.text = _text(node, [(compared or document.lines)[line.number - 1] for line in node.lines])
        node.rank = _rank(node, following)
    _rank_by_inner_headings(nodes, document)
    root = Node(ROOT, _made_up("", 0, 0), rank=TOP)
    stack = [root]
    for node in nodes:
        _place(node, stack)
    return root


def _made_up(text: str, start: int, line: int) -> Block:
    return Block(text, HTML, start, start + len(text), line, line, -1, -1, -1, 0, False, 0, False, True)


def _flat_nodes(document: Document) -> list[Node]:
    """Every line after the front matter that is not blank is in one of them."""
    apart, wholes = _lines_apart(document)
    blank = {number for line, (_, end) in apart.items() for number in range(line, end + 1)}
    text = "\n".join(" " * len(line) if at in blank else line for at, line in enumerate(document.lines, 1))
    starts = {block.line: block for block in (Document(document.path, text.encode()) if apart else document).blocks}
    nodes: list[Node] = []
    gap: list[Line] = []
    until = 0
    for number in range(document.text.count("\n", 0, document.body_start) + 1, len(document.lines) + 1):
        line = Line(document.lines[number - 1], document.path, number)
        block, (kind, end) = starts.get(number), apart.get(number, ("", 0))
        is_quote_going_on = nodes and not gap and nodes[-1].block.quoted and line.text.lstrip().startswith(">")
        if not line.text.strip():
            gap.append(line)
            continue
        if nodes and (number <= until or is_quote_going_on or not (block or kind or re.fullmatch(_RULE, line.text))):
            nodes[-1].lines += [*gap, line]
        else:
            block = block or _made_up(line.text, document.line_start(number), number)._replace(end_line=end)
            kind = kind or (_kind(block) if number in starts else RULE)
            kind = wholes[number][0] if number in wholes and kind in (COMMENT, HTML, PARAGRAPH) else kind
            nodes.append(Node(kind, block, [line], gap=gap, after=nodes[-1].shape if nodes else ROOT))
        gap, until = [], max(until, end, block.end_line if block else 0, wholes.get(number, ("", 0))[1])
        if block and block.kind != DEFINITION:
            until = max([until, *(wholes.get(at, ("", 0))[1] for at in range(number, block.end_line + 1))])
    return nodes


def _lines_apart(document: Document) -> tuple[dict[int, tuple[str, int]], dict[int, tuple[str, int]]]:
    """By first line, the kind and last line of what the parser must not see, and of what must stay in one piece."""
    apart: dict[int, tuple[str, int]] = {}
    wholes = {m.begin.block.line: (MARKED, m.end.block.end_line) for m in marked_stretches(document) if m.end}
    for tag, end in closed_tags(document.blocks):
        first, last, closing = document.line_at(tag.start), document.line_at(tag.end), document.line_at(end)
        is_alone = document.text[document.line_start(first) : document.line_start(last + 1)].rstrip() == tag.text
        is_named = not tag.text.lower().startswith("<details") or "</summary>" in tag.text
        if is_alone and is_named and re.fullmatch(r"</[^<>]+>\s*", document.lines[closing - 1]):
            apart |= {first: (ELEMENT, last), closing: (CLOSING_TAG, closing)}
        elif closing > first:
            wholes[first] = max(wholes.get(first, (HTML, 0)), (HTML, closing), key=lambda whole: whole[1])
    code = [range(block.line, block.end_line + 1) for block in document.blocks if block.kind in (FENCE, COMMENT)]
    for footnote in re.finditer(_FOOTNOTE, document.text):
        if not any(document.line_at(footnote.start()) in lines for lines in code):
            apart[document.line_at(footnote.start())] = DEFINITION, document.line_at(footnote.end())
    return apart, wholes


def _kind(block: Block) -> str:
    if block.quoted:
        return QUOTE
    return ITEM if block.starts_item and block.kind != HEADER else FENCE if block.kind == INDENTED else block.kind


def _text(node: Node, lines: list[str]) -> str:
    if node.kind in (HEADER, ROW):
        cells = lines[0].strip().removeprefix("|").removesuffix("|").split("|")
        return "\n".join([" | ".join(map(_collapsed, cells)), *lines[1 + (node.kind == HEADER) :]])
    if node.kind in (HEADING, TITLE) and node.lines[-1].number == node.block.end_line:
        is_underlined = len(lines) > 1
        return _collapsed(" ".join(lines[:-1]) if is_underlined else re.sub(r"^\s*#+|\s#+\s*$", "", lines[0]))
    if node.kind == ITEM and (mark := re.match(ITEM_MARK, lines[0])):
        lines = [" " * mark.end() + lines[0][mark.end() :], *lines[1:]]
    is_prose = node.block.kind in (PARAGRAPH, COMMENT, DEFINITION) and node.lines[-1].number == node.block.end_line
    if node.kind == ELEMENT or (is_prose and node.kind != QUOTE):
        return _collapsed("\n".join(lines))
    return dedent("\n".join(line.rstrip() for line in lines))


def _collapsed(text: str) -> str:
    """Chinese may be wrapped between any two characters."""
    return " ".join(re.sub(r"(?<=[\u2e80-\u9fff\uff00-\uffef])\s*\n\s*", "", text).split())


def _rank(node: Node, following: Node | None) -> int:
    is_sibling = following is not None and following.block.depth == node.block.depth
    if node.kind == COMMENT:
        # It may be a suppression, so it goes with what follows it.
        return min(following.rank, LABEL) if following and is_sibling else BODY
    if node.kind == HEADING:
        return TOP - node.block.level
    if node.kind != PARAGRAPH or is_aside(node.block):
        return {RULE: LABEL, DEFINITION: LEAD_IN}.get(node.kind, BODY)
    is_before_text = following and is_sibling and following.kind == PARAGRAPH and announces(node.block)
    return LABEL if is_before_text or is_label(node.block) else LEAD_IN


def _rank_by_inner_headings(nodes: list[Node], document: Document) -> None:
    """An element or a marked block that starts with a heading ends the sections that the heading would end."""
    levels = {heading.line: heading.level for heading in document.headings if not heading.depth}
    for following, node in pairwise([None, *reversed(nodes)]):
        if node and node.kind in (MARKED, HTML):
            first = next((line.number for line in node.lines if line.text.strip()[:1] not in ("", "<")), 0)
            node.rank = TOP - levels[first] if first in levels else BODY
        elif node and node.kind == ELEMENT and following and following.rank > LABEL:
            node.rank = following.rank


def _place(node: Node, stack: list[Node]) -> None:
    """Puts the node under its parent, which is on the stack of those that are open."""
    if node.kind == CLOSING_TAG and any(opened.kind == ELEMENT for opened in stack):
        while (element := stack.pop()).kind != ELEMENT:
            pass
        element.closing = node
        return
    while not _holds(stack[-1], node):
        stack.pop()
    if is_step(node) and stack[-1].kind != STEPS:
        stack[-1].children.append(Node(STEPS, node.block))
        stack.append(stack[-1].children[-1])
    stack[-1].children.append(node)
    if node.kind in (ITEM, HEADER, ELEMENT) or (node.rank > BODY and node.kind in (HEADING, PARAGRAPH)):
        stack.append(node)


def _holds(parent: Node, node: Node) -> bool:
    depth = node.block.depth - node.block.starts_item
    if parent.kind == ITEM:
        # Code is often left unindented below its item.
        is_attached = node.kind in (FENCE, HEADER) and not node.block.depth and parent.block.depth == 1
        return depth >= parent.block.depth or (is_attached and (is_step(parent) or announces(parent.block)))
    if parent.kind == STEPS:
        first, last = step_number(parent.children[0]), step_number(parent.children[-1])
        is_restart = is_step(node) and step_number(node) <= first < last
        return is_step(node) and node.block.depth == parent.block.depth and not is_restart
    if parent.kind == HEADER:
        return node.kind == ROW
    return parent.kind in (ROOT, ELEMENT) or (depth >= parent.block.depth and node.rank < parent.rank)


def step_number(node: Node) -> int:
    """As it is written, or -1."""
    mark = re.match(ITEM_MARK, node.lines[0].text) if node.kind == ITEM else None
    return int(mark[1]) if mark and mark[1] else -1


def is_step(node: Node) -> bool:
    return step_number(node) >= 0
