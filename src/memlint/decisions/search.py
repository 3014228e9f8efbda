"""Finds words and cues in a document without parsing a sentence, and without importing the tokenizer."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache, wraps
from typing import TypeVar

from memlint.markdown.blocks import Block
from memlint.markdown.document import Document

_Result = TypeVar("_Result")
LETTERS = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256)).lower()
# With more words than this to look for, it is quicker to list a text's own.
_FEW_WORDS = 16


def cached_by_content(compute: Callable[[Document], _Result]) -> Callable[[Document], _Result]:
    """Makes it a fact of the document, so it must give offsets, numbers and constants only."""
    name = f"decisions:{compute.__name__}"

    @wraps(compute)
    def cached(document: Document) -> _Result:
        result: _Result = document.fact(name, lambda: compute(document))
        return result

    return cached


def ascii_words(text: str) -> list[str]:
    """The runs of ASCII letters and digits, in lower case."""
    return text.encode("ascii", "replace").translate(LETTERS).decode().split()


@lru_cache(maxsize=1)
def vocabulary_of(document: Document) -> tuple[frozenset[str], str]:
    """Its ASCII words, and its text as the lexicon spells Chinese."""
    return frozenset(ascii_words(document.text)), simplified(document.text)


def statements_with(document: Document, words: Collection[str]) -> list[Block]:
    """Those that hold one of the words: an ASCII one whole and in any case, and any other anywhere."""
    if len(words) <= _FEW_WORDS and document.text.isascii() and not any(word in document.lower for word in words):
        return []
    vocabulary, text = vocabulary_of(document)
    whole = {word for word in vocabulary if word in words}
    parts = [] if text.isascii() else [word for word in words if not word.isascii() and word in text]
    return [
        statement
        for statement in (document.statements if whole or parts else ())
        if not whole.isdisjoint(ascii_words(statement.text))
        or (parts and any(map(text[statement.start : statement.end].__contains__, parts)))
    ]


def statements_with_cue(document: Document, *roles: str) -> set[Block]:
    """Those that hold a whole phrase of the lexicon with one of the roles."""
    vocabulary, text = vocabulary_of(document)
    by_first = _by_first_word(roles)
    present = [
        words for first in vocabulary & by_first.keys() for words in by_first[first] if vocabulary.issuperset(words)
    ]
    spaced = [f" {' '.join(words)} " for words in present]
    candidates = statements_with(document, {max(words, key=len) for words in present}) if present else ()
    found = {each for each in candidates if any(map(f" {' '.join(ascii_words(each.text))} ".__contains__, spaced))}
    return found.union(statements_with(document, phrases(roles, True)) if has_chinese(text) else ())


def statements_at(document: Document, offsets: Iterable[int]) -> Iterator[Block]:
    return filter(None, map(document.statement_at, offsets))


def stem(word: str) -> str:
    """The same for "commit", "commits", "committed" and "committing"."""
    word = word.removesuffix("ing").removesuffix("ed").rstrip("es") if len(word) > 3 else word
    return word[:-1] if word[-1:] == word[-2:-1] and word[-1:].isalpha() else word


@cache
def phrases(roles: tuple[str, ...], chinese: bool) -> list[str]:
    if chinese:
        from memlint.text.cues_chinese import CHINESE as LEXICON
    else:
        from memlint.text.cues_english import ENGLISH as LEXICON
    return [phrase.strip() for part in roles for phrase in LEXICON.get(part, "").split("|") if phrase.strip()]


def has_chinese(text: str) -> bool:
    # These bytes open the characters from U+4000 to U+9FFF. A pattern for the characters takes 2 ms to compile.
    return not text.isascii() and re.search(rb"[\xe4-\xe9]", text.encode(errors="replace")) is not None


def simplified(text: str) -> str:
    if not has_chinese(text):
        return text
    from memlint.text import cues_chinese

    return cues_chinese.simplified(text)


@cache
def _by_first_word(roles: tuple[str, ...]) -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    for words in filter(None, map(ascii_words, phrases(roles, False))):
        found.setdefault(words[0], []).append(words)
    return found
