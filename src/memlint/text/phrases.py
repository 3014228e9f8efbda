"""Finds the prose in which a phrase occurs."""

from collections.abc import Iterator

from memlint.markdown.blocks import PARAGRAPH, Block
from memlint.markdown.document import Document
from memlint.markdown.inlines import blanked


def paragraphs_with(document: Document, phrases: tuple[str, ...]) -> Iterator[tuple[Block, str]]:
    """Each paragraph that holds one of the lower-case phrases outside code and links, with that text in lower case."""
    if present := [phrase for phrase in phrases if phrase in document.lower]:
        for statement in document.statements:
            if statement.kind == PARAGRAPH and any(map(statement.text.lower().__contains__, present)):
                prose = blanked(statement.text, statement.start, document.inlines(statement))
                prose = " ".join(prose.lower().replace("*", "").split())
                if any(map(prose.__contains__, present)):
                    yield statement, prose
