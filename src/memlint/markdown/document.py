"""One file as text, with its secrets masked, and its Markdown structure."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

from memlint import limits
from memlint.findings import Place
from memlint.markdown.ancestry import Ancestry
from memlint.markdown.blocks import CODE, COMMENT, DEFINITION, FENCE, HEADING, HTML, INDENTED, Block, lines_of
from memlint.markdown.front_matter import FrontMatter, extent, parse_lines, parse_yaml
from memlint.markdown.inlines import INLINE_COMMENT, Inline, inlines_of
from memlint.markdown.outline import outline
from memlint.secrets import Secret, find_secrets, mask, mask_suspects


class Memo(Protocol):
    """Gives a fact about some content, computing it unless it is already known. Facts hold no text of the file."""

    def __call__(self, fact: str, content: bytes, compute: Callable[[], Any]) -> Any: ...


def no_memo(fact: str, content: bytes, compute: Callable[[], Any]) -> Any:
    return compute()


class Comment(NamedTuple):
    """An HTML comment: its words, its span with the marks, and the block that it is or stands in."""

    text: str
    start: int
    end: int
    block: Block


class Document:
    """`text` has no BOM and only `\\n` line ends, and every offset counts in it.

    Secrets are masked before anything else sees the text, so no rule can quote one. Nothing is parsed until asked for.
    """

    def __init__(self, path: str, data: bytes, memo: Memo = no_memo) -> None:
        self.path, self.data, self._memo = path, data, memo
        self.has_bom = data.startswith(codecs.BOM_UTF8)
        self.too_large = len(data) > limits.FILE_BYTES
        # UTF-16 reads as letters between NULs: no scanner would know a secret in it, but a person would.
        self.garbled = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data.count(0) * 4 > len(data)
        text = "\ufffd" if self.garbled or self.too_large else normalised(data)
        spans = memo("secrets", data, lambda: [tuple(secret) for secret in find_secrets(text)])
        self.secrets = tuple(map(Secret._make, spans))
        # For masking the same value where another file holds it without a label.
        self.secret_values = frozenset(text[secret.start : secret.end] for secret in self.secrets)
        self.text = mask(text, self.secrets) if self.secrets else text
        # In a file that does not decode, the label of a password may be unreadable.
        if "\ufffd" in text and self.not_utf8_at is not None:
            self.text = mask_suspects(self.text)
        self._front = extent(self.text)
        self.body_start = self._front[2] if self._front else 0
        self._inlines: dict[tuple[int, int], tuple[Inline, ...]] = {}

    @property
    def size(self) -> int:
        """In bytes, and the same whichever line ends a checkout has."""
        return len(self.data) - self.data.count(b"\r\n") - len(codecs.BOM_UTF8) * self.has_bom

    @cached_property
    def not_utf8_at(self) -> int | None:
        """The offset of the first byte that is not UTF-8, if there is one."""
        if self.garbled:
            return 0
        try:
            self.data.decode()
        except UnicodeDecodeError as error:
            return None if self.too_large else len(normalised(self.data[: error.start]))
        return None

    def fact(self, name: str, compute: Callable[[], Any]) -> Any:
        """Something that follows from the content alone, cached by it. It must be plain tuples, lists and scalars."""
        return self._memo(name, self.data, compute)

    # Positions.

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.text.split("\n")[:-1]], initial=0))

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1] if line <= len(self._line_starts) else len(self.text)

    def place(self, start: int, end: int) -> Place:
        line, end_line = self.line_at(start), self.line_at(end)
        return Place(self.path, line, start - self.line_start(line) + 1, end_line, end - self.line_start(end_line) + 1)

    def line_place(self, line: int) -> Place:
        return Place(self.path, line, 1, line, len(self.lines[line - 1]) + 1 if line <= len(self.lines) else 1)

    def text_at(self, place: Place) -> str:
        start = self.line_start(place.line) + place.column - 1
        return self.text[start : self.line_start(place.end_line) + place.end_column - 1]

    @cached_property
    def lower(self) -> str:
        """For cheap tests of whether a word occurs at all. Its offsets may differ from those of `text`."""
        return self.text.lower()

    # Structure.

    @cached_property
    def _outline(self) -> tuple[list[tuple[Any, ...]], int]:
        rows, too_deep_at = self._memo("outline", self.data, lambda: outline(self.text, self.body_start))
        return rows, too_deep_at

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return with_text(self._outline[0], self.text)

    @property
    def too_deep_at(self) -> int:
        """The line from which nesting is past the limit and text goes unread, or 0."""
        return self._outline[1]

    @cached_property
    def statements(self) -> tuple[Block, ...]:
        """What a reader takes in, one piece at a time: headings, paragraphs, rows, and lines of code or HTML."""
        found: list[Block] = []
        for block in self.blocks:
            kind = block.kind
            if kind in (FENCE, INDENTED, HTML):
                found += lines_of(block, HTML if kind == HTML else CODE)
            elif kind != COMMENT and kind != DEFINITION:
                found.append(block)
        return tuple(found)

    @cached_property
    def headings(self) -> tuple[Block, ...]:
        return tuple(block for block in self.blocks if block.kind == HEADING)

    def ancestry(self, block: Block) -> tuple[Block, ...]:
        """What introduces a block or a statement, nearest first.

        That is the comment above a line of code, the header of a row, the outer list items, the paragraph that leads
        in to a list, table or fence, the enclosing tags, and the headings. Each has its own `kind`.
        """
        return self._ancestry.of(block)

    @cached_property
    def _ancestry(self) -> Ancestry:
        return Ancestry(self.blocks)

    def statement_at(self, offset: int) -> Block | None:
        at = bisect_right(self.statements, offset, key=lambda statement: statement.start) - 1
        return self.statements[at] if at >= 0 and offset < self.statements[at].end else None

    def number_of(self, item: Block) -> int | None:
        """The number that a list item is written with."""
        marks = self.text[self.line_start(item.line) : item.start].split() if item.starts_item else []
        return int(digits) if marks and (digits := marks[-1][:-1]).isdecimal() and len(digits) < 10 else None

    def language_of(self, code: Block) -> str:
        """The first word after the opening fence of a block of code or of one of its lines, in lower case."""
        fence = self.blocks[code.position]
        opening = re.search(r"(?:```+|~~~+)\s*([\w+#-]*)", self.lines[fence.line - 1]) if fence.kind == FENCE else None
        return opening[1].lower() if opening else ""

    def inlines(self, block: Block) -> tuple[Inline, ...]:
        key = block.start, block.end
        if key not in self._inlines:
            self._inlines[key] = inlines_of(block)
        return self._inlines[key]

    @cached_property
    def comments(self) -> tuple[Comment, ...]:
        """The closed ones that are outside code."""
        holders = [block for block in self.blocks if "<!--" in block.text] if "<!--" in self.text else []
        return tuple(
            Comment(inline.text.strip(), inline.outer_start, inline.outer_end, block)
            for block in holders
            for inline in inlines_of(block._replace(kind=HTML) if block.kind == COMMENT else block)
            if inline.kind == INLINE_COMMENT
        )

    @cached_property
    def front_matter(self) -> FrontMatter | None:
        """Read as strict YAML. None if the file has none."""
        return self._front and parse_yaml(self.text[self._front[0] : self._front[1]], self._front[0])

    @cached_property
    def loose_front_matter(self) -> FrontMatter | None:
        """Read line by line, which never fails."""
        return self._front and parse_lines(self.text[self._front[0] : self._front[1]], self._front[0])


def normalised(data: bytes) -> str:
    """Decoded as every agent decodes: always as UTF-8."""
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def with_text(rows: list[tuple[Any, ...]], text: str) -> tuple[Block, ...]:
    blocks = [Block(text[row[1] : row[2]], *row) for row in rows]
    return tuple(_unquoted(block) if block.quoted else block for block in blocks)


def _unquoted(block: Block) -> Block:
    marks = r"(?m)^[ \t]*>[ \t>]*" if block.kind == FENCE else r"(?<=\n)[ \t]*>[ \t>]*"
    return block._replace(text=re.sub(marks, lambda prefix: " " * len(prefix[0]), block.text))
