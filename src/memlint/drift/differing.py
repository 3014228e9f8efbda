"""Where two forms of one text part ways."""

from memlint.findings import Place
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document


def differing_part(document: Document, statement: Block, other: Block) -> Place:
    """The part of a statement between what it starts and ends with in common with the other."""
    text = statement.text
    start = shared_start(text, other.text)
    end = len(text) - shared_start(text[start:][::-1], other.text[start:][::-1])
    while start and (start >= end or _splits_word(text, start)):
        start -= 1
    while end < len(text) and (end <= start or _splits_word(text, end)):
        end += 1
    return document.place(statement.start + start, statement.start + end)


def shared_start(first: str, second: str) -> int:
    """How many characters two texts have in common at the start."""
    unlike = (at for at, (ours, theirs) in enumerate(zip(first, second, strict=False)) if ours != theirs)
    return next(unlike, min(len(first), len(second)))


def _splits_word(text: str, at: int) -> bool:
    return (pair := text[at - 1 : at + 1]).isascii() and pair.isalnum()
