"""Finds the acts that are both asked for and forbidden, at the cost of one look-up for each word.

A sentence's number is the sum of those of its words. A word that only asks counts 0, one that bans counts 1, and any
other counts a multiple of `_ACT`. So two sentences about one act differ in the remainder alone.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from zlib import crc32

from memlint.decisions.search import LETTERS, ascii_words, cached_by_content, has_chinese, phrases, simplified, stem
from memlint.markdown.blocks import HEADING, PARAGRAPH, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role

# The words that ask for an act or forbid it, as opposed to those that say what the act is.
BANS = (role.NOT, role.BAD, role.QUIT, role.GONE, role.ANY_MORE)
FRAME = (*BANS, role.FILLER, role.BE, role.MUST, role.TO)
FRAME_WORDS = frozenset("use using used be important note critical stop make sure agent agents 使用 用 的".split())
_LETTERS_AND_STOPS = bytes(46 if byte in b".!;" else LETTERS[byte] for byte in range(256))
_ACT = 1024


def may_ban(text: str, vocabulary: frozenset[str]) -> bool:
    return not text.isascii() or not vocabulary.isdisjoint(_ban_words())


def disputed_acts(documents: list[Document]) -> set[int]:
    numbers = {number for document in documents for number in _numbers(document)}
    return {act for act, count in Counter([number // _ACT for number in numbers]).items() if count > 1}


def statements_on(document: Document, acts: Collection[int]) -> list[Block]:
    """Those with a sentence about one of the acts."""
    found = _numbered_sentences(document) if acts else ()
    return list(dict.fromkeys(statement for statement, number in found if number // _ACT in acts))


@cached_by_content
def _numbers(document: Document) -> list[int]:
    return list({number for _, number in _numbered_sentences(document)})


def _numbered_sentences(document: Document) -> Iterator[tuple[Block, int]]:
    number_of, bans_above = _WORD_NUMBERS.__getitem__, 0
    for block in document.blocks:
        if block.kind != PARAGRAPH and block.kind != HEADING:
            continue
        text = block.text if block.text.isascii() else _spelled_in_ascii(block.text)
        # A dot inside a name ends no sentence.
        text = text.replace(". ", "!").replace(".\n", "!").replace(".", " ").replace(" because ", "!")
        # A label such as "Don't" bans the items under it.
        number, inherited = 0, bans_above if block.depth else 0
        for sentence in text.encode("ascii", "replace").translate(_LETTERS_AND_STOPS).rstrip(b". ").split(b"."):
            words = sentence.split()
            if (number := sum(map(number_of, words))) >= _ACT and block.kind == PARAGRAPH and len(words) > 1:
                yield block, number + inherited
        if not block.depth:
            bans_above = number % _ACT if len(block.text) < 40 else 0


class _WordNumbers(dict[bytes, int]):
    def __missing__(self, spelled: bytes) -> int:
        word = spelled.decode()
        number = self[spelled] = word in _ban_words() if word in _frame_words() else crc32(stem(word).encode()) * _ACT
        return number


_WORD_NUMBERS = _WordNumbers()


@cache
def _ban_words() -> frozenset[str]:
    """The bans of one word, "t" for each with "n't", and a word of each longer denial that holds none of these."""
    single = {"t", "stop", *(phrase for phrase in phrases(BANS, False) if " " not in phrase)}
    longer = [words for words in map(ascii_words, phrases((role.NOT, role.BAD), False)) if single.isdisjoint(words)]
    return frozenset(single.union(max(words, key=len) for words in longer if words))


@cache
def _frame_words() -> frozenset[str]:
    return FRAME_WORDS.union(ascii_words(" ".join(phrases(FRAME, False))))


def _spelled_in_ascii(text: str) -> str:
    """With "never" for a ban that is a mark or Chinese, and a made-up word for each other Chinese character."""
    text = "never " + text if text[0] in _ban_words() and not text[0].isascii() else text
    if not has_chinese(text):
        return text
    spellings, pattern = _chinese_frame()
    return re.sub(pattern, lambda word: spellings.get(word[0]) or f" u{ord(word[0])} ", simplified(text))


@cache
def _chinese_frame() -> tuple[dict[str, str], str]:
    frame = dict.fromkeys([*phrases(FRAME, True), *(word for word in FRAME_WORDS if not word.isascii())], " ")
    frame |= dict.fromkeys(phrases(BANS, True), " never ") | dict.fromkeys(["。", "！", "；", "因为"], "!")
    return frame, "|".join([*sorted(frame, key=len, reverse=True), r"[^\W\x00-\x7f]"])
