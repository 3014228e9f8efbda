"""Cuts a document into the runs of lines that can move on their own, and finds what each stands under."""

from collections.abc import Iterable
from typing import NamedTuple

from memlint.drift.framing import announces, is_label, number_of
from memlint.edits.unify.wording import file_title, is_aside, marked_ends
from memlint.markdown.blocks import COMMENT, FENCE, HEADER, HEADING, INDENTED, PARAGRAPH, ROW, Block
from memlint.markdown.document import Document

# A piece stands under the nearest earlier one of a higher rank. Lists, tables, code and quotes lead nothing.
BODY, LEAD, LABEL, TOP = 0, 1, 2, 9


class Piece(NamedTuple):
    """A heading, a paragraph, a fence, a table, a list item with all that is nested in it, or a marked block."""

    blocks: tuple[Block, ...]
    statements: tuple[Block, ...]
    # The position of the piece that it stands under, or -1. Nothing stands under the title.
    owner: int
    # For a heading, `TOP` less its level.
    rank: int
    is_title: bool

    @property
    def first(self) -> Block:
        return self.blocks[0]

    @property
    def line(self) -> int:
        return self.blocks[0].line

    @property
    def end_line(self) -> int:
        return self.blocks[-1].end_line

    @property
    def is_heading(self) -> bool:
        return self.rank > LABEL


def pieces_of(document: Document) -> list[Piece]:
    groups, title = _groups(document), file_title(document)
    said: dict[int, list[Block]] = {}
    for statement in document.statements:
        said.setdefault(statement.position, []).append(statement)
    pieces: list[Piece] = []
    opened: list[int] = []
    for at, blocks in enumerate(groups):
        is_title = blocks[0] == title
        rank = BODY if is_title else _rank(blocks, groups[at + 1 : at + 2])
        while opened and (is_title or pieces[opened[-1]].rank <= rank):
            opened.pop()
        statements = tuple(s for block in blocks for s in said.get(block.position, ()))
        pieces.append(Piece(tuple(blocks), statements, opened[-1] if opened else -1, rank, is_title))
        opened += [at] * (rank > BODY)
    for at in reversed(range(len(pieces) - 1)):
        # A comment, which may be a suppression, goes with what follows it.
        if pieces[at].blocks[-1].kind == COMMENT and pieces[at + 1].rank <= LABEL and not pieces[at].statements:
            pieces[at] = pieces[at]._replace(owner=pieces[at + 1].owner, rank=pieces[at + 1].rank)
    return pieces


def _groups(document: Document) -> list[list[Block]]:
    ends = marked_ends(document)
    groups: list[list[Block]] = []
    marked_until = -1
    for block in document.blocks:
        if groups and (block.position <= marked_until or _continues(document, block, groups[-1])):
            groups[-1].append(block)
        else:
            groups.append([block])
        marked_until = max(marked_until, ends.get(block.position, -1))
    return groups


def _continues(document: Document, block: Block, group: list[Block]) -> bool:
    first = group[0]
    if block.kind in (FENCE, INDENTED, HEADER) and first.starts_item and not block.depth and not block.quoted:
        # Code is often left unindented below its item.
        return not first.quoted and (announces(first) or number_of(document, first) is not None)
    is_nested = block.depth > 1 or (block.depth == 1 and not block.starts_item)
    return is_nested or block.kind == ROW or (block.quoted and group[-1].quoted)


def _rank(blocks: list[Block], following: list[list[Block]]) -> int:
    first = blocks[0]
    if first.kind == HEADING and not first.depth and not first.quoted:
        return TOP - first.level
    if not _is_paragraph(first) or is_aside(first):
        return BODY
    return LABEL if is_label(first) or (announces(first) and any(_is_paragraph(g[0]) for g in following)) else LEAD


def _is_paragraph(block: Block) -> bool:
    return block.kind == PARAGRAPH and not block.depth and not block.quoted


def steps_of(document: Document) -> dict[int, int]:
    """For the position of each numbered item, which step it is. A list may be written with one number throughout."""
    steps: dict[int, int] = {}
    last: dict[int, tuple[int | None, int]] = {}
    for block in document.blocks:
        if block.starts_item:
            number, (written, step) = number_of(document, block), last.get(block.parent, (None, 0))
            if number is not None:
                steps[block.position] = step = step + 1 if number == written else number
            last[block.parent] = number, step
        elif not block.depth and block.kind in (PARAGRAPH, HEADING):
            last.clear()
    return steps


def text_of(lines: list[str], pieces: Iterable[Piece]) -> str:
    """The pieces' lines. Neighbours keep their spacing, and the items of a list stay together."""
    parts: list[str] = []
    above: Piece | None = None
    for piece in pieces:
        if above and above.end_line + 1 != piece.line:
            is_spaced = above.end_line + 2 == piece.line and not lines[above.end_line].strip()
            parts += [""] * (is_spaced or not are_items(above, piece))
        parts += lines[piece.line - 1 : piece.end_line]
        above = piece
    return "\n".join(parts)


def are_items(above: Piece, below: Piece) -> bool:
    return above.blocks[-1].depth > 0 and below.first.starts_item and above.first.quoted == below.first.quoted
