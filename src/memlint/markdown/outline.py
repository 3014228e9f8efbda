"""Runs markdown-it's block parser and turns its line ranges into exact offsets."""

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from memlint import limits
from memlint.markdown.blocks import COMMENT, DEFINITION, FENCE, HEADER, HEADING, HTML, INDENTED, PARAGRAPH, ROW

if TYPE_CHECKING:
    from markdown_it.token import Token

# The fields of a `Block` after its text. It holds no text, so a cache may keep it.
Row = tuple[Any, ...]
_LEAVES = {
    "paragraph_open": PARAGRAPH,
    "heading_open": HEADING,
    "tr_open": ROW,
    "fence": FENCE,
    "code_block": INDENTED,
    "html_block": HTML,
    "definition": DEFINITION,
}


def outline(text: str, body: int) -> tuple[list[Row], int]:
    """The blocks from offset `body` on, and the line at which nesting passes the limit, or 0."""
    from memlint.markdown.block_parser import block_tokens

    source = text[body:]
    tokens = block_tokens(source)
    lines = source.split("\n")
    starts = list(accumulate([len(line) + 1 for line in lines], initial=body))
    first_line = text.count("\n", 0, body) + 1
    rows: list[Row] = []
    headings: list[tuple[int, int]] = []
    # For each open list item, the position of its first block, and -1 until it has one.
    items: list[int] = []
    quotes = too_deep = header = 0
    for number, token in enumerate(tokens):
        name = token.type
        if name == "plain_item" and token.map:
            line, section = token.map[0], headings[-1][1] if headings else -1
            start = starts[line + 1] - 1 - len(token.content)
            place = PARAGRAPH, start, start + len(token.content.rstrip()), first_line + line, first_line + line
            rows.append((*place, len(rows), section, -1, 1, True, 0, False, True))
        elif name == "paragraph_open" and not tokens[number + 1].content.strip():
            # A line of wide or no-break spaces is a paragraph to the parser, and blank to a reader.
            continue
        elif kind := _LEAVES.get(name):
            assert token.map
            top, bottom = token.map
            position, level, starts_item = len(rows), 0, bool(items) and items[-1] < 0
            parent = max(items, default=-1)
            if starts_item:
                items[-1] = position
            if kind == HEADING:
                level = int(token.tag[1])
                headings = [entry for entry in headings if entry[0] < level]
            elif kind == ROW and tokens[number - 1].type == "thead_open":
                kind, header = HEADER, position
            elif kind == ROW:
                parent = header
            elif kind == HTML and token.content.lstrip().startswith("<!--"):
                kind = COMMENT
            start, end, closed = _span(kind, token, tokens, number, lines, starts)
            section = headings[-1][1] if headings else -1
            place = kind, min(start, len(text)), min(end, len(text)), first_line + top, first_line + bottom - 1
            rows.append((*place, position, section, parent, len(items), starts_item, level, quotes > 0, closed))
            if level:
                headings.append((level, position))
        elif name == "list_item_close":
            items.pop()
        elif name == "blockquote_close":
            quotes -= 1
        elif name == "list_item_open" or name == "blockquote_open":
            if name == "blockquote_open":
                quotes += 1
            else:
                items.append(-1)
            # markdown-it drops what lies deeper, without a word.
            if token.level + 1 >= limits.NESTING and token.map:
                too_deep = too_deep or first_line + token.map[0]
    return rows, too_deep


def _span(
    kind: str, token: "Token", tokens: list["Token"], number: int, lines: list[str], starts: list[int]
) -> tuple[int, int, bool]:
    assert token.map
    top, bottom = token.map
    if kind == FENCE:
        length = token.content.count("\n") + (token.content[-1:] not in ("", "\n"))
        start = starts[top + 1]
        return start, max(start, starts[top + 1 + length] - 1), bottom - top - 1 > length
    if kind in (PARAGRAPH, HEADING):
        content = tokens[number + 1].content
        bottom = top + content.count("\n") + 1
    elif kind in (HEADER, ROW, DEFINITION):
        content = lines[top].lstrip(" \t>")
    else:
        content = token.content
    opening = content.partition("\n")[0].strip()
    # Content is the tail of its line, except in a heading that ends in `#` marks.
    start = starts[top] + max(0, lines[top].rfind(opening))
    if kind == HEADING and bottom == top + 1:
        return start, start + len(opening), True
    end = starts[bottom - 1] + len(lines[bottom - 1].rstrip())
    return start, max(start, end), kind != COMMENT or "-->" in content
