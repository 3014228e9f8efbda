"""The names that stand before or after a cue."""

from collections.abc import Container
from typing import NamedTuple

from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip

_NAMING = (role.NAME, role.WORD, role.NUMBER, role.AREA, role.NEUTRAL, role.KIND, role.WHOLE)
_BEFORE_NAME = (role.FILLER, role.USE, role.OLD, role.BE, role.MUST)
_MOST_WORDS = 4


class Named(NamedTuple):
    text: str
    start: int
    end: int
    # Marked as a name by backticks, capitals, its spelling or a list of tools, as opposed to plain words.
    is_marked: bool
    # False if it only describes the noun after it, as in "the Redis cache".
    is_head: bool = True


def names_from(words: Words, at: int, known: Container[str]) -> tuple[list[Named], int]:
    """The name or list of names that starts at a position, and the position after it."""
    found: list[Named] = []
    end = at
    while True:
        name, after = _name_at(words, skip(words, at, *_BEFORE_NAME) if not found else at, known)
        if not name or (found and not (name.is_marked and name.is_head)):
            return found, end
        # After a comma, a name with a verb of its own starts another clause.
        is_last = not plays(words, after, role.AND, role.OR) and after < len(words) and words[after].key != ","
        if found and is_last and words[at - 1].key == ",":
            if not plays(words, after, role.STOP) or plays(words, after, role.BE):
                return found, end
        found.append(name)
        end = at = after
        while at < len(words) and (words[at].key == "," or plays(words, at, role.AND, role.OR)):
            at += 1
        if at == end:
            return found, end


def subject_before(words: Words, cue: int, known: Container[str]) -> list[Named]:
    """What a cue such as "deprecated" is said of. A clause without a subject takes that of the clause before."""
    passed = (*CLAUSE_ENDS, role.FILLER, role.BE, role.GONE, role.CUT, role.AND, role.DATE, role.STATUS, role.BY)
    last = skip(words, cue - 1, *passed, role.MUST, step=-1)
    # "Updated: 2025-01-01" is a field of its own.
    if last < 0 or (plays(words, last + 1, role.LABEL_END) and plays(words, last + 2, role.DATE)):
        return []
    start = clause_around(words, last)[0]
    while start > 1 and words[start - 1].key == "," and _is_marked(words, start - 2, known):
        start = clause_around(words, start - 2)[0]
    first = skip(words, start, *_BEFORE_NAME, role.NOT, role.DATE, role.LINKER, role.WHOLE, role.FORMERLY)
    names, end = names_from(words[: last + 1], first, known)
    is_chosen = role.USE in roles_in(words[start:first])
    if names and (end > last or plays(words, end, role.FOR) or (is_chosen and not plays(words, end, role.OF, role.BY))):
        if names[0].is_marked or end > last or is_chosen:
            return [name._replace(is_head=name.is_head or is_chosen) for name in names]
    # "日志库 X 已弃用" and "format with X (deprecated)" end in their subject; "the option of X" does not.
    at = skip(words, last, role.KIND, role.MEMBER, step=-1)
    while at > start and _is_marked(words, at - 1, known) and not plays(words, at, role.CODE_WORD):
        at -= 1
    if at >= start and _is_marked(words, at, known):
        is_part = plays(words, at - 1, role.OF, role.IN, role.FOR, role.FROM, role.TO) and words[at - 1].text.isascii()
        return [] if is_part else names_from(words[: last + 1], at, known)[0]
    used = [at for at in range(start, last) if plays(words, at, role.USE) and _is_marked(words, at + 1, known)]
    is_aside = plays(words, last + 1, role.OPENER, role.PAUSE, role.LABEL_END)
    return names_from(words, used[0] + 1, known)[0] if used and is_aside else []


def _is_marked(words: Words, at: int, known: Container[str]) -> bool:
    if not 0 <= at < len(words):
        return False
    word = words[at]
    if plays(words, at, role.CODE_WORD, role.NAME) or word.key in known:
        return True
    if not word.text.isascii() or not plays(words, at, role.WORD, role.AREA):
        return False
    if word.text.istitle() and plays(words, at + 1, role.KIND, role.WHOLE) and words[at + 1].text.isupper():
        return True
    is_among_chinese = any(near.text[:1] >= "\u3000" for near in words[max(0, at - 1) : at + 2])
    return is_among_chinese or (word.text[:1].isupper() and at > 0 and not plays(words, at - 1, role.STOP))


def _name_at(words: Words, at: int, known: Container[str]) -> tuple[Named | None, int]:
    # A few words may describe a name: "the in-house logger `log.py`".
    start = at
    while start < at + 2 and plays(words, start, *_NAMING, role.OF) and not _is_marked(words, start, known):
        start += 1
    if _is_marked(words, start, known) and not (start > at and words[start - 1].key in ("of", "'s")):
        end = start + 1
        if not plays(words, start, role.CODE_WORD):
            # The capital of a first word shows only beside another: "Travis CI".
            start -= start == at + 1 and words[at].text.istitle() and words[start].text[:1].isupper()
            while end < start + _MOST_WORDS and _continues(words, end):
                end += 1
        after = skip(words, end, role.KIND, role.MEMBER)
        if plays(words, after, role.OF) and words[after].key != "of":
            return None, at
        rest = skip(words, after, *_NAMING)
        # After "使用 X", what follows is the purpose.
        is_used = start > 0 and words[start - 1].key.endswith(("使用", "再用", "采用"))
        return _joined(words[start:end], True, rest == after or plays(words, rest - 1, role.KIND) or is_used), rest
    end = skip(words, at, *_NAMING)
    return (
        (_joined(words[at:end], False, True), end)
        if 0 < end - at <= _MOST_WORDS and not plays(words, end, role.OF)
        else (None, at)
    )


def _continues(words: Words, at: int) -> bool:
    if not plays(words, at, *_NAMING) or words[at].start - words[at - 1].end > 1:
        return False
    text = words[at].text
    return text[:1].isupper() or text.lstrip("v")[:1].isdigit()


def _joined(words: Words, is_marked: bool, is_head: bool) -> Named:
    text = (" " if words[0].text.isascii() else "").join(word.text for word in words)
    return Named(text, words[0].start, words[-1].end, is_marked, is_head)
