"""The words and sentences of a block. Only the blocks that are asked about are split."""

from bisect import bisect_right
from functools import lru_cache

from memlint.markdown.ancestry import COMMENT_MARKS
from memlint.markdown.blocks import CODE, ROW, TAG, Block, cells_of
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, sentences_of, words_of

# Past this size a statement is data, not prose.
_STATEMENT_CHARACTERS = 10_000


@lru_cache(maxsize=1024)
def words_in(block: Block) -> Words:
    """A line of code is one word, followed by the words of its comment, unless it is only "old -> new"."""
    text = block.text[:_STATEMENT_CHARACTERS]
    if block.kind == TAG:
        return words_of(text.replace("summary>", " " * 8).translate(str.maketrans("<>/_-=", " " * 6)), block.start)
    if block.kind != CODE or text.split(maxsplit=3)[1:-1] in (["->"], ["→"]):
        return words_of(text, block.start)
    marks = [at for mark in (" #", " //", " ←", " <-") if (at := text.find(mark)) >= 0]
    end = 0 if text.startswith(COMMENT_MARKS) else min(marks, default=len(text))
    code, comment = text[:end].rstrip(), text[end:].lstrip(" #/*<!-←")
    code_end = block.start + len(code)
    words = [Word(code, code.lower(), frozenset([role.CODE_WORD]), block.start, code_end)] if code else []
    return words + words_of(comment, block.start + len(text) - len(comment))


@lru_cache(maxsize=1024)
def sentences_in(block: Block) -> list[Words]:
    return sentences_of(words_in(block))


def sentence_at(block: Block, offset: int) -> tuple[Words, int]:
    """The sentence that holds an offset, and the position in it of the last word that starts there or before.

    So a link's target, which is no word, stands for the end of its label. The position is -1 if there is no such word.
    """
    sentences = sentences_in(block)
    if not sentences or offset - block.start >= _STATEMENT_CHARACTERS:
        return (), -1
    sentence = sentences[max(0, bisect_right(sentences, offset, key=lambda words: words[0].start) - 1)]
    return sentence, bisect_right(sentence, offset, key=lambda word: word.start) - 1


def column_header(document: Document, row: Block, offset: int) -> Block | None:
    """The cell at the top of the table column that holds an offset."""
    if row.kind != ROW or row.parent < 0:
        return None
    column = max(0, bisect_right(_cells(row), offset, key=lambda cell: cell.start) - 1)
    headers = _cells(document.blocks[row.parent])
    return headers[column] if column < len(headers) else None


_cells = lru_cache(maxsize=16)(cells_of)
