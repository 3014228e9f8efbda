"""The ways in which a sentence retires one thing for another, as patterns over its kinds of words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from memlint.project.rivals import known_tools
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, clause_around, plays, roles_in


class Name(NamedTuple):
    """Unless it is a tool, code or capitalised, it is a plain word that stands where a name would."""

    start: int
    end: int
    key: str
    is_code: bool
    is_marked: bool = True

    @property
    def is_tool(self) -> bool:
        return self.key.removesuffix(".js") in known_tools()


class Change(NamedTuple):
    """Either side may be empty: something was dropped with no successor, or taken up in place of nothing named."""

    old: list[Name]
    new: list[Name]
    cue: Word


# The kind of a word is the first of these whose roles it has. The rest are "word", and "filler" is left out.
_KINDS = {
    "replace": (role.REPLACE,),
    "quit": (role.QUIT,),
    "gone": (role.GONE, role.CUT, role.DISCARD),
    "become": (role.BECOME,),
    "move": (role.MOVE,),
    "arrow": (role.ARROW,),
    "favour": (role.FAVOUR,),
    "instead": (role.INSTEAD,),
    "from": (role.FROM,),
    "to": (role.TO,),
    "for": (role.FOR,),
    "by": (role.BY,),
    "use": (role.USE, role.ACT),
    "be": (role.BE,),
    "formerly": (role.FORMERLY,),
    "not": (role.NOT,),
    "anymore": (role.ANY_MORE,),
    "in": (role.IN,),
    "link": (role.LINKER,),
    "of": (role.OF,),
    "and": (role.AND, role.OR),
    "comma": (role.PAUSE,),
    "mark": (role.STOP, role.LABEL_END, role.OPENER, role.CLOSER, role.REASON),
    "filler": (role.FILLER, role.DATE, role.NOW, role.STATUS, role.MUST, role.STRIKE),
}
_LETTER = {kind: chr(0x100 + number) for number, kind in enumerate([*_KINDS, "name", "word", "whole", "switch"])}
_PARTS = {
    # A few words may describe a name: "the in-house logger `applog`".
    "OLD": "word{0,2} (?P<old> name (?:(?:comma|and)+ name)* )",
    "NEW": "word{0,2} (?P<new> name )",
    "START": "(?: ^ | (?<= comma | mark | and) ) be?",
    # The name is the whole object, unlike in "removed the Jest cache" and "removed lodash from the checkout".
    "END": "(?! word | name | of | be | use word | (?:from|in) (?:word|name) )",
    "PURPOSE": "(?: word | for | and | whole ){0,6}",
}
# The first that fits wins. `<...>` marks the cue.
_PATTERNS = (
    "START OLD be* (?:by|from) NEW <replace|gone|quit>",  # X 已被 Y 取代
    "from OLD word? <move|become|switch|replace> to? NEW",  # 从 X 迁移到 Y
    "<move> (?:word|name|whole){0,4} from OLD (?:to|arrow) NEW",  # moved the tests from X to Y
    "<move> to NEW from OLD END",  # switched to Y from X
    "<replace> OLD (?:by|for|to) NEW",  # replaced X with Y
    "<move> OLD to NEW END",  # renamed X to Y
    "START OLD (?:be|mark)* <replace|move> (?:by|to) NEW",  # X was replaced by Y
    "START OLD word? be* <become|arrow> NEW (?! arrow | word | name )",  # X -> Y
    "(?: NEW (?:comma|mark|be)* | START ) <replace> OLD END",  # Y replaces X
    "START OLD (?:for word{0,3})? (?:be|mark|by)* <gone|quit|replace> (?! word | name | of | use name)",  # X is gone
    "START word{0,2} use? OLD PURPOSE mark+ be* <gone|quit|replace> (?! word | name | of )",  # use X for Z (deprecated)
    "(?: START <gone> mark? | <quit> use? ) OLD END",  # dropped X
    "<quit> use? OLD word",  # 不再使用 X 编写样式
    "not use OLD <anymore>",
    "START <gone|quit|replace> mark use OLD (?:for|word) (?! .* link )",  # Superseded: use X for Z
    "use NEW PURPOSE comma? <instead> OLD END",  # chose Y over X
    "NEW mark <formerly|be> OLD mark",  # Y (formerly X)
    "(?: <use|switch|become> | <move> to ) NEW",  # adopted Y
)
_SUCCESSOR = "(?: (?<! not ) (?:use from?|switch|favour|become|arrow) | (?:replace|move) (?:by|to) ) mark? NEW"
# How many words of a statement are read.
_REACH = 120


def changes_in(words: Words) -> Iterator[Change]:
    """Those that the words of a statement or a cell tell of as decided. A name is retired by one of them at most."""
    shape, items = _shape(words[:_REACH])
    taken: set[Name] = set()
    for pattern in _PATTERNS if _LETTER["name"] in shape else ():
        for found in _compiled(pattern).finditer(shape):
            old, new = _names(found, "old", items), _names(found, "new", items)
            cue = items[max(found.start(group) for group in found.re.groupindex if group.startswith("cue"))]
            if taken.isdisjoint(old or new) and isinstance(cue, Word) and _is_decided(words, words.index(cue)):
                if old and not new:
                    new = _successor(shape[found.end() :], items[found.end() :], old[0])
                taken.update(old)
                yield Change([name for name in old if not new or name.key != new[0].key], new, cue)


def topic_of(words: Words) -> list[Name]:
    """What an item or a cell is about: the names that it consists of, opens with or says to use."""
    if len(words) == 1 and role.CODE_WORD in words[0].roles:
        return [Name(words[0].start, words[0].end, words[0].key, True)]
    shape, items = _shape(words[:_REACH])
    pattern = "(?: ^ mark* | ^ (?:word|name){1,3} mark | use | by ) (?= name ) OLD (?: END | (?<= use name) )"
    found = _compiled(pattern).search(shape)
    return _names(found, "old", items) if found else []


def successor_in(words: Words) -> list[Name]:
    return _successor(*_shape(words[:_REACH]), None)


def _successor(shape: str, items: list[Word | Name], old: Name | None) -> list[Name]:
    if found := _compiled(_SUCCESSOR).search(shape[:12]):
        return _names(found, "new", items)
    # "Dropped X for Y" is a trade, while "deprecated for Windows" and "deprecated by Acme" are not.
    found = _compiled("(?:for|by|to) NEW").match(shape)
    names = _names(found, "new", items) if found and old else []
    return [name for name in names if name.is_tool or name.is_code]


def _is_decided(words: Words, at: int) -> bool:
    start = next((to + 1 for to in range(at - 1, -1, -1) if plays(words, to, role.STOP)), 0)
    end = next((to for to in range(at, len(words)) if plays(words, to, role.STOP)), len(words) - 1)
    if words[end].key in ("?", "？") or role.UNDECIDED in roles_in(words[start:]) or words[at - 1].key == "be":
        return False
    is_denied = role.NOT in roles_in(words[clause_around(words, at)[0] : at]) and not plays(words, at, role.ANY_MORE)
    return not is_denied and roles_in(words[start:at]).isdisjoint((role.MAYBE, role.IF, role.EXAMPLE))


def _names(found: re.Match[str], group: str, items: list[Word | Name]) -> list[Name]:
    span = found.span(group) if group in found.re.groupindex else (0, 0)
    return [item for item in items[slice(*span)] if isinstance(item, Name)]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    cues = iter(range(9))
    pattern = re.sub(r"(?<![?P])<([a-z|]+)>", lambda cue: f"(?P<cue{next(cues)}>{cue[1]})", pattern)
    pattern = re.sub("[A-Z]{3,}", lambda part: _PARTS[part[0]], pattern)
    return re.compile(re.sub("[a-z]+", lambda kind: _LETTER.get(kind[0], kind[0]), pattern), re.VERBOSE)


def _shape(words: Words) -> tuple[str, list[Word | Name]]:
    """One letter for each word or name that counts, and those words and names."""
    kinds: list[str] = []
    items: list[Word | Name] = []
    for at, word in enumerate(words):
        kind, last = _kind(words, at), items[-1] if items else None
        if isinstance(last, Name) and kind in ("name", "word", "whole"):
            is_plain = not last.is_code and role.CODE_WORD not in word.roles and word.start - last.end == 1
            if is_plain and (kind == "name" or word.text[0].isupper() or word.text[0].isdigit()):
                items[-1] = last._replace(end=word.end, key=f"{last.key} {word.key}")
                continue
            if role.KIND in word.roles:
                continue
        if kind == "word" and kinds[-1:] in (["from"], ["replace"], ["to"], ["by"]) and _stands_alone(words, at):
            kinds.append("name")
            items.append(Name(word.start, word.end, word.key, False, False))
        elif kind != "filler":
            kinds.append(kind)
            items.append(Name(word.start, word.end, word.key, role.CODE_WORD in word.roles) if kind == "name" else word)
    return "".join(map(_LETTER.__getitem__, kinds)), items


def _kind(words: Words, at: int) -> str:
    word = words[at]
    if _is_name(words, at):
        return "name"
    kind = _kind_by_roles(word.roles)
    if word.key.isascii():
        is_passive = word.key == "no longer" and plays(words, at - 1, role.BE) and plays(words, at + 1, role.USE)
        return "gone" if is_passive else "by" if word.key == "with" else kind
    if kind == "of" and not plays(words, at - 1, role.GONE, role.CUT):
        return "filler" if _is_name(words, at + 1) else kind
    # 改用 names what is taken up, and what stands before it is the user. A Chinese verb needs no subject.
    if kind == "become" and word.key.endswith(("用", "由")):
        return "switch"
    return "quit" if kind == "gone" or role.ANY_MORE in word.roles else kind


@cache
def _kind_by_roles(roles: frozenset[str]) -> str:
    other = "word" if roles.isdisjoint((role.WHOLE, role.NUMBER)) else "whole"
    return next((kind for kind, parts in _KINDS.items() if not roles.isdisjoint(parts)), other)


def _is_name(words: Words, at: int) -> bool:
    if not 0 <= at < len(words):
        return False
    word = words[at]
    if role.CODE_WORD in word.roles or word.key in known_tools():
        return True
    if not word.text.isascii() or not plays(words, at, role.NAME, role.WORD, role.AREA):
        return False
    is_among_chinese = any(near.text[:1] >= "\u3000" for near in words[max(0, at - 1) : at + 2])
    # A capital that opens a sentence marks a name only before another capital or a verb such as "was".
    opens = at == 0 or plays(words, at - 1, role.STOP, role.LABEL_END)
    is_subject = plays(words, at + 1, role.BE, role.ARROW) or at + 1 == len(words) or words[at + 1].text.isupper()
    return role.NAME in word.roles or is_among_chinese or (word.text[0].isupper() and (is_subject or not opens))


def _stands_alone(words: Words, at: int) -> bool:
    """Whether it is a plain word with no article before it and no noun after it, as in "from winston to pino"."""
    is_bare = role.WORD in words[at].roles and words[at].key.isascii() and words[at - 1].key not in ("the", "a", "an")
    return is_bare and (at + 1 == len(words) or _kind(words, at + 1) not in ("word", "name", "whole", "of"))
