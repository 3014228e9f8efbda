"""Splits a statement into words, and gives each the parts that it can play."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from memlint.text import cue_roles as role
from memlint.text.cues_chinese import CHINESE, simplified
from memlint.text.cues_english import ENGLISH
from memlint.text.dates import dates_in

Roles = frozenset[str]
_CODE, _NAME, _WORD, _NUMBER, _DATE = (
    frozenset([part]) for part in (role.CODE_WORD, role.NAME, role.WORD, role.NUMBER, role.DATE)
)
# Link targets, addresses and comments are matched only to be skipped.
_PIECE = (
    r"(?a)(?<!`)`++([^`]++)`+|(\]\([^\s)]{0,500}\)|https?://[!-(*-~]+|<!--.{0,500}?-->)"
    r"|((?:~/|\.{0,2}/|--|[@.])?\w(?:[\w@./+#-]*[\w/+#])?(?:['’](?i:t|ve|re|ll|ts)\b|(?<=[iI]t)['’]s)?(?:\(\))?)"
    r"|(~~|</?(?:del|s)>|--?>|=>|'s\b|(?<!\S)--?(?!\S)|[.!?](?![^\s*_\"')~])|[|,;:()\[\]+&/=])|([^\x00-\x7f]+)"
)
# Their dot ends no sentence.
_ABBREVIATIONS = ("e.g", "i.e", "vs", "cf", "incl")
_BETWEEN_SENTENCES = r"(?<=[.!?])" + "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS) + r"\s+|(?<=。)"
# No sentence that people write is longer; the cap keeps the work on a sentence constant.
_SENTENCE_WORDS = 120
CLAUSE_ENDS = frozenset({role.STOP, role.PAUSE, role.OPENER, role.CLOSER, role.LABEL_END, role.REASON, role.STRIKE})


class Word(NamedTuple):
    """A word, a cue phrase, a code span, a date or a mark. `key` is its text in lower case, or a date's day."""

    text: str
    key: str
    roles: Roles
    start: int
    end: int


Words = Sequence[Word]


@cache
def phrases(part: str, chinese: bool = False) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, (CHINESE if chinese else ENGLISH).get(part, "").split("|"))))


@cache
def _lexicon(chinese: bool) -> tuple[dict[str, Roles], dict[str, int]]:
    """The roles of each phrase, and the length of the longest phrase that each first word or character starts."""
    roles: dict[str, Roles] = {}
    longest: dict[str, int] = {}
    for part in CHINESE if chinese else ENGLISH:
        alone = frozenset([part])
        for phrase in phrases(part, chinese):
            roles[phrase] = roles[phrase] | alone if phrase in roles else alone
            if chinese or " " in phrase:
                first, size = (phrase[0], len(phrase)) if chinese else (phrase.split()[0], phrase.count(" ") + 1)
                longest[first] = max(size, longest.get(first, 0))
    return roles, longest


def words_of(text: str, base: int = 0) -> list[Word]:
    """The words of a text that starts at offset `base`."""
    roles, longest = _lexicon(False)
    pieces = _with_dates(list(_pieces(text, base, roles)), text, base)
    words, at = list[Word](), 0
    while at < len(pieces):
        word, size = pieces[at], 1
        for length in range(longest.get(word.key, 0), 1, -1):
            run = pieces[at : at + length]
            key = " ".join([piece.key for piece in run])
            if key in roles and all(piece.roles is not _CODE for piece in run):
                word, size = Word(key, key, roles[key], word.start, run[-1].end), length
                break
        if word.key != "." or not words or words[-1].key not in _ABBREVIATIONS:
            words.append(word)
        at += size
    return words


def _pieces(text: str, base: int, roles: dict[str, Roles]) -> Iterator[Word]:
    for piece in re.finditer(_PIECE, text):
        group = piece.lastindex or 0
        written, start, end = piece[group], base + piece.start(group), base + piece.end(group)
        key = written.lower()
        if written.isspace():
            continue
        if group == 1:
            yield Word(written.strip(), key.strip(), _CODE, start, end)
        elif written == "|":
            yield from [Word(written, written, roles[":"], start, end)] if piece.start() else ()
        elif group == 5:
            yield from _wide_words(written, start, roles)
        elif group != 2 and not (written == "[" and "](" in text[piece.end() : piece.end() + 200].partition("[")[0]):
            key = key.replace("’", "'")
            yield Word(written, key, roles.get(key) or _alternatives(key, roles) or _look(written, key), start, end)


def _alternatives(key: str, roles: dict[str, Roles]) -> Roles | None:
    """Two participles joined by a slash, as in "retired/removed", are words and no path."""
    first, _, second = key.partition("/")
    return roles.get(second) if first in roles and first.endswith("ed") else None


def _look(written: str, key: str) -> Roles:
    if written[0].isdigit() and written.replace(".", "").rstrip("+x").isdigit():
        return _NUMBER
    return _WORD if written[1:] == key[1:] and key.replace("-", "").isalpha() and key[0] != "-" else _NAME


def _wide_words(written: str, base: int, marks: dict[str, Roles]) -> Iterator[Word]:
    """What stands between two Chinese cues is one word. Quotation marks and pictures are dropped."""
    roles, longest = _lexicon(True) if max(written) >= "\u3000" else ({}, {})
    text = simplified(written) if roles else written
    at = done = 0
    while at <= len(text):
        sizes = range(longest.get(text[at : at + 1], 0), 0, -1)
        cue = next((text[at : at + size] for size in sizes if text[at : at + size] in roles), text[at : at + 1])
        found = roles.get(cue) or marks.get(cue)
        if found or not cue.isalpha():
            if done < at:
                yield Word(written[done:at], text[done:at], _WORD, base + done, base + at)
            if found:
                yield Word(written[at : at + len(cue)], cue, found, base + at, base + at + len(cue))
            done = at + len(cue)
        at += len(cue) or 1


def _with_dates(pieces: list[Word], text: str, base: int) -> list[Word]:
    """A date takes the place of the words that spell it, but not of a longer name or code that holds it."""
    words, at = [], 0
    for date in dates_in(text):
        start, end = base + date.start, base + date.end
        while at < len(pieces) and pieces[at].end <= start:
            words.append(pieces[at])
            at += 1
        if at < len(pieces) and pieces[at].start == start and pieces[at].end <= end:
            words.append(Word(text[date.start : date.end], date.day, _DATE, start, end))
            while at < len(pieces) and pieces[at].start < end:
                at += 1
    return words + pieces[at:]


def sentences_of(words: Words) -> list[Words]:
    """Each with its closing mark. A mark between brackets ends none."""
    found, start, bracketed = [], 0, False
    for at, word in enumerate(words, 1):
        bracketed = role.OPENER in word.roles or (bracketed and role.CLOSER not in word.roles)
        if (role.STOP in word.roles and not bracketed) or at == len(words) or at - start >= _SENTENCE_WORDS:
            found.append(words[start:at])
            start = at
    return found


def split_sentences(text: str) -> list[str]:
    """The sentences of a text as written, each once. It is for callers that need no words, and ignores semicolons."""
    if not any(stop in text[:-1] for stop in ".!?。"):
        return [text]
    return [part for part in dict.fromkeys(re.split(_BETWEEN_SENTENCES, text)) if part.strip()]


def clause_around(words: Words, at: int) -> tuple[int, int]:
    start, end = at, at + 1
    while start and CLAUSE_ENDS.isdisjoint(words[start - 1].roles):
        start -= 1
    while end < len(words) and CLAUSE_ENDS.isdisjoint(words[end].roles):
        end += 1
    return start, end


def roles_in(words: Words) -> Roles:
    return frozenset().union(*[word.roles for word in words])


def plays(words: Words, at: int, *parts: str) -> bool:
    """Whether there is a word at that position, with one of the roles."""
    return 0 <= at < len(words) and not words[at].roles.isdisjoint(parts)


def skip(words: Words, at: int, *parts: str, step: int = 1) -> int:
    """The first position from `at` on whose word has none of the roles."""
    while plays(words, at, *parts):
        at += step
    return at
