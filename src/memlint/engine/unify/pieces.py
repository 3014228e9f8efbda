"""Cuts a document into the runs of lines that can move on their own."""

from collections.abc import Iterable
from typing import NamedTuple

from memlint.markdown.blocks import HEADING, ROW, Block
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches


class Piece(NamedTuple):
    """A heading, a paragraph, a fence, a table, a list item with all that is nested in it, or a marked block."""

    blocks: tuple[Block, ...]
    statements: tuple[Block, ...]
    # The position of the piece that is the heading above it, or -1.
    section: int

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
        return self.first.kind == HEADING and not self.first.depth and not self.first.quoted


def pieces_of(document: Document) -> list[Piece]:
    ends = {found.begin.block.position: found.end.block.position for found in marked_stretches(document) if found.end}
    groups: list[list[Block]] = []
    marked_until = -1
    for block in document.blocks:
        if groups and (block.position <= marked_until or _continues(block, groups[-1][-1])):
            groups[-1].append(block)
        else:
            groups.append([block])
        marked_until = max(marked_until, ends.get(block.position, -1))
    said: dict[int, list[Block]] = {}
    for statement in document.statements:
        said.setdefault(statement.position, []).append(statement)
    pieces: list[Piece] = []
    headings: list[int] = []
    for blocks in groups:
        piece = Piece(tuple(blocks), tuple(s for block in blocks for s in said.get(block.position, ())), -1)
        while piece.is_heading and headings and pieces[headings[-1]].first.level >= piece.first.level:
            headings.pop()
        pieces.append(piece._replace(section=headings[-1] if headings else -1))
        if piece.is_heading:
            headings.append(len(pieces) - 1)
    return pieces


def _continues(block: Block, above: Block) -> bool:
    is_nested = block.depth > 1 or (block.depth == 1 and not block.starts_item)
    return is_nested or block.kind == ROW or (block.quoted and above.quoted)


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
    return above.first.starts_item and below.first.starts_item
