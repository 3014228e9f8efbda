"""Finds what may be paths in prose, code spans and links."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.api import Block, Document
from memlint.markdown.blocks import DEFINITION, PROSE, ROW
from memlint.markdown.inlines import CODE_SPAN, IMAGE, LINK, blanked
from memlint.references.path_shapes import is_file_name, path_in

# A code span, a word of prose, the target of a link, and a name in a drawn tree.
SPAN, WORD, TARGET, ENTRY = "span", "word", "target", "entry"
# A whole word with a slash or a dot in it.
_LETTERS = r"\w@~$%<>{}*\\:+\[\]-"
_WORD = rf"(?a)(?<![/.{_LETTERS}])[{_LETTERS}]*+[/.][/.{_LETTERS}]*"


class Named(NamedTuple):
    """A path as it is written, from offset `start`."""

    written: str
    start: int
    form: str
    block: Block
    # Which column's cell it opens, where a list item counts as one cell; else -1.
    column: int = -1

    @property
    def end(self) -> int:
        return self.start + len(self.written)


class Missing(NamedTuple):
    """A path that leads nowhere from `base`, the folder that it most likely starts from."""

    named: Named
    base: str
    doubtful: bool


def named_in(document: Document, block: Block) -> list[Named]:
    """In order."""
    text, found = block.text, []
    if (block.kind not in PROSE and block.kind != DEFINITION) or not (_may_hold_paths(text) or "](" in text):
        return []
    inlines = document.inlines(block)
    link_end = 0
    for inline in inlines:
        if inline.kind in (LINK, IMAGE):
            link_end = inline.outer_end
            found.append(Named(inline.text, inline.start, TARGET, block))
        elif inline.kind == CODE_SPAN and inline.start >= link_end:
            is_pointer = inline.text.startswith("@") and is_file_name(inline.text) and inline.text[1:2] != "/"
            if written := path_in(inline.text[is_pointer:]):
                found.append(Named(written, inline.start + is_pointer, SPAN, block, _column(block, inline.outer_start)))
    for written, start in words_in(blanked(text, block.start, inlines) if inlines else text, block.start):
        found.append(Named(written, start, WORD, block, _column(block, start)))
    return sorted(found, key=lambda named: named.start)


def words_in(text: str, offset: int) -> Iterator[tuple[str, int]]:
    """The words of plain text that end like a file or a folder. Any other character ends one, as Chinese needs."""
    for match in re.finditer(_WORD, text) if _may_hold_paths(text) else ():
        word = match[0]
        if "/" in word or "." in word[:-1]:
            bare = word.removeprefix("**").removeprefix("@")
            written = path_in(bare.rstrip(".:").removesuffix("**").rstrip(".:"))
            # A path may go on in letters that are not ASCII.
            goes_on = written.endswith("/") and text[match.end() : match.end() + 1].isalpha()
            is_product = written.endswith((".js", ".py")) and written[:-3].isalpha() and written[0].isupper()
            if (is_file_name(written) or written.endswith("/")) and not goes_on and not is_product:
                yield written, offset + match.end() - len(bare)


def _may_hold_paths(text: str) -> bool:
    return "/" in text or text.count(".") > text.count(". ") + text.endswith(".")


def _column(block: Block, start: int) -> int:
    at = start - block.start
    if block.kind == ROW and at < 2_000:
        *cells, lead = block.text[:at].split("|")
        return -1 if lead.strip(" *_") else len(cells)
    return 0 if block.starts_item and at < 8 and not any(map(str.isalpha, block.text[:at])) else -1
