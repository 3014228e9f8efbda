"""The leaf blocks of a document."""

from typing import NamedTuple

HEADING, PARAGRAPH, HEADER, ROW = "heading", "paragraph", "header", "row"
FENCE, INDENTED, HTML, COMMENT, DEFINITION = "fence", "indented", "html", "comment", "definition"
# One line of a fence or of indented code, as a statement.
CODE = "code"
# An opening tag such as `<details>` or `<example>`, as an ancestor of what it encloses.
TAG = "tag"
PROSE = frozenset({HEADING, PARAGRAPH, HEADER, ROW, HTML})


class Block(NamedTuple):
    """A heading, paragraph, table row, piece of code or the like. A list item is the blocks that it holds.

    `text[i]` stands at offset `start + i` of the document: the `>` of a quote is blanked, not removed.
    It leaves out bullets, the marks of a heading, and the first and last line of a fence.
    """

    text: str
    kind: str
    start: int
    end: int
    # The first and last line, marks included.
    line: int
    end_line: int
    # Its own position in `Document.blocks`, and those of the heading above it and of its parent; -1 for none.
    # The parent of a row is its header. In a list it is the first block of the item, or for that one of the outer item.
    # The section of a heading is the heading that it comes under.
    position: int
    section: int
    parent: int
    # How many lists it is in, and whether it is the first block of an item.
    depth: int
    starts_item: bool
    # 1 to 6 for a heading.
    level: int
    quoted: bool
    # False for a fence or comment that never ends.
    closed: bool


def lines_of(block: Block, kind: str) -> list[Block]:
    """One block for each line that is not blank."""
    found, start = [], block.start
    for number, line in enumerate(block.text.split("\n"), block.line + (block.kind == FENCE)):
        if text := line.strip():
            at = start + len(line) - len(line.lstrip())
            found.append(Block(text, kind, at, at + len(text), number, number, *block[6:]))
        start += len(line) + 1
    return found


def cells_of(row: Block) -> list[Block]:
    """The cells of a table row, empty ones too."""
    pieces = row.text.replace("\\|", "  ").split("|")
    found, start = [], 0
    for piece in pieces:
        text = row.text[start : start + len(piece)]
        at = row.start + start + len(text) - len(text.lstrip())
        found.append(row._replace(text=text.strip(), start=at, end=at + len(text.strip())))
        start += len(piece) + 1
    return found[not pieces[0] : len(found) - (not pieces[-1])]
