"""What introduces a block: its table header, outer items, lead-in, enclosing tags and headings."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from memlint import limits
from memlint.markdown.blocks import CODE, FENCE, HEADER, HEADING, HTML, INDENTED, PARAGRAPH, TAG, Block, lines_of
from memlint.markdown.inlines import blanked, inlines_of

COMMENT_MARKS = ("#", "//", "/*", "-- ", "<!--")
# A label such as "**Bad**" introduces what follows even without a colon.
_LABEL_CHARACTERS = 40
_POINTS_AHEAD = r"(?i)(?:\b(?:following|below|these)\b|以下|下列|如下)[^.。]*[.。]?$"
_TAG = r"<(/?)([^\W\d][\w:-]{0,60})(?:\s[^<>]{0,500})?(?<!/)>(?:\s{0,9}<summary>.{0,200}?</summary>)?"


def is_label(block: Block) -> bool:
    """A paragraph in bold that does the work of a heading."""
    text = block.text.rstrip(":：")
    is_bold = text[:2] == text[-2:] == "**" and text.count("**") == 2
    return block.kind == PARAGRAPH and is_bold and text[-3] not in ".!。！"


def announces(block: Block) -> bool:
    """A paragraph that ends in a colon."""
    return block.kind == PARAGRAPH and block.text.rstrip("*_ ").endswith((":", "："))


def is_lead_in(block: Block) -> bool:
    """Whether a paragraph announces what comes next: it ends in a colon, is a short label, or points ahead."""
    text = block.text.rstrip("*_ ")
    is_short = len(text) < _LABEL_CHARACTERS and not text.endswith((".", "。", "!", "！", ">"))
    is_announcing = is_short or announces(block) or is_label(block) or re.search(_POINTS_AHEAD, text[-200:]) is not None
    return block.kind == PARAGRAPH and is_announcing


class Ancestry:
    """Finds the ancestors of any block of one document, in time that does not grow with the document."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._comments: dict[int, dict[int, Block]] = {}

    def of(self, block: Block) -> tuple[Block, ...]:
        found = [comment] if block.kind == CODE and (comment := self._comment_above(block)) else []
        at = block.position
        while (at := self._introducers[at]) >= 0:
            found.append(self._blocks[at])
        offsets, open_tags = self._tags
        if tags := open_tags[bisect_right(offsets, block.start) - 1]:
            found = sorted([*found, *tags], key=lambda ancestor: -ancestor.start)
        return tuple(found)

    @cached_property
    def _introducers(self) -> list[int]:
        """For each block, the position of its nearest ancestor, or -1."""
        found: list[int] = []
        # The last paragraph outside lists, unless a heading came after it.
        paragraph = -1
        is_announced: bool | None = None
        for block in self._blocks:
            before = self._blocks[block.position - 1] if block.position else block
            if block.kind in (FENCE, INDENTED, HEADER) and before.depth <= block.depth and is_lead_in(before):
                found.append(before.position)
            elif block.parent >= 0:
                found.append(block.parent)
            elif block.kind == HEADING or (block.kind == PARAGRAPH and not block.depth):
                found.append(block.section)
                paragraph, is_announced = (block.position if block.kind == PARAGRAPH else -1), None
            else:
                if is_announced is None:
                    is_announced = paragraph >= 0 and is_lead_in(self._blocks[paragraph])
                found.append(paragraph if is_announced else block.section)
        return found

    def _comment_above(self, line: Block) -> Block | None:
        """The last comment line before a line of code, in its block."""
        if line.position not in self._comments:
            found = self._comments[line.position] = {}
            comment = None
            for each in lines_of(self._blocks[line.position], CODE):
                if each.text.startswith(COMMENT_MARKS):
                    comment = each
                elif comment:
                    found[each.line] = comment
        return self._comments[line.position].get(line.line)

    @cached_property
    def _tags(self) -> tuple[list[int], list[tuple[Block, ...]]]:
        """The offsets at which a tag opens or closes, and the tags that are open from each on."""
        offsets: list[int] = [0]
        open_tags: list[tuple[Block, ...]] = [()]
        edges = [edge for tag, end in closed_tags(self._blocks) for edge in ((tag.start, True, tag), (end, False, tag))]
        for offset, opens, tag in sorted(edges):
            offsets.append(offset)
            open_tags.append((*open_tags[-1], tag) if opens else open_tags[-1][:-1])
        return offsets, open_tags


def closed_tags(blocks: Sequence[Block]) -> Iterator[tuple[Block, int]]:
    """Each tag that starts a line and is closed later, with the offset at which it is closed."""
    waiting: list[tuple[str, Block]] = []
    for block in blocks:
        if block.kind not in (PARAGRAPH, HTML) or "<" not in block.text:
            continue
        text = blanked(block.text, block.start, inlines_of(block))
        for tag in re.finditer(_TAG, text):
            name, start, end = tag[2].lower(), block.start + tag.start(), block.start + tag.end()
            if not tag[1]:
                if block.text[max(0, tag.start() - 20) : tag.start()].rstrip(" \t")[-1:] in ("", "\n"):
                    written = block.text[tag.start() : tag.end()]
                    waiting.append((name, block._replace(text=written, kind=TAG, start=start, end=end)))
                    del waiting[: -limits.NESTING]
            elif any(name == opened for opened, _ in waiting):
                while (last := waiting.pop())[0] != name:
                    pass
                yield last[1], start
