"""Something that a document names, and where it does."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from memlint.findings import Place
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document

if TYPE_CHECKING:
    from memlint.text.stance import Stance

PATH, COMMAND, NAME, VERSION, DEPENDENCY, RECORD = "path", "command", "name", "version", "dependency", "record"


class Reference(NamedTuple):
    """`name` is the document's text from offset `start` to `end`."""

    kind: str
    name: str
    document: Document
    start: int
    end: int
    # Whatever else the extractor of this kind noted.
    details: tuple[Any, ...] = ()

    @property
    def place(self) -> Place:
        return self.document.place(self.start, self.end)

    @property
    def line(self) -> int:
        return self.document.line_at(self.start)

    @property
    def statement(self) -> Block | None:
        """The heading, paragraph, row or line of code that holds it."""
        return self.document.statement_at(self.start)

    @property
    def stance(self) -> "Stance":
        """What the text says of it. Reading that is slow, so ask only about a reference that is dead."""
        from memlint.text.stance import stance_of

        return stance_of(self.document, self.start, self.end)


def references_in(
    document: Document, kind: str, extract: Callable[[Document], Iterable[tuple[Any, ...]]]
) -> list[Reference]:
    """The document's references of one kind, extracted once for each content.

    `extract` yields `(start, end, *details)` and may look at nothing but the document's text. The details go into the
    cache, so they are numbers, flags and constants, never text of the file.
    """
    rows = document.fact(f"references:{kind}", lambda: [tuple(row) for row in extract(document)])
    return [Reference(kind, document.text[row[0] : row[1]], document, row[0], row[1], tuple(row[2:])) for row in rows]
