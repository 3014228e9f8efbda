"""Finds the words of a document that are spelled like the names in a program."""

import re
from collections.abc import Iterator
from functools import cache

from memlint.markdown.blocks import FENCE, PROSE, Block
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, Inline, blanked

# How a name is spelled: an identifier, `--flag`, `/command`, or `hyphenated-words` that may name a skill or subagent.
IDENTIFIER, OPTION, SLASH, HYPHENATED = range(4)
# Where it stands.
IN_SPAN, IN_TEXT, IN_FENCE = range(3)

# A capital or `_` inside a word, with the rest of the word. A search for it is several times quicker than for words.
_JOINT = r"(?a)[A-Z_](?<=\w.)\w*"
_IN_WORDS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
# Several words in one name. It is not part of a path, a glob, a pattern or a name with hyphens.
_COMPOUND = (
    r"(?a)(?<![\w/\\*>}\]-])(?=\w*?(?:[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z0-9]_[A-Za-z0-9]))"
    r"[A-Za-z_]\w{3,79}+(?<!_)(?![\w/\\*-]|\{\w|\.(?:[a-z]{1,4}|svelte|swift)\b(?!\())"
)
# One word is a name only if the span shows it: `prepare()`, `Scheduler`, `_registry`.
_SIMPLE = r"[a-z]{4,40}(?=\(\)$)|(?:[A-Z]|_)[a-z]{4,40}(?=(?:\(\))?$)"
_OPTION = r"--(?<![\w-]--)([a-z][a-z0-9]*(?:-[a-z0-9]+)+)(?![\w*-])"
# A flag of one of these is its own, unless it only starts a program of the project.
_OTHER_PROGRAM = (
    r"(?<![\w./-])(?:git|gh|docker|kubectl|helm|terraform|curl|cargo|go|npm|npx|pnpm|yarn|pip|uv|pytest|claude|codex) "
    r"(?!(?:.* )?(?:run|--) )"
)
_SLASH = r"/([a-z][a-z0-9]*(?:[-_:][a-z0-9]+)*)(?: |$)"
_HYPHENATED = r"[$@]?([a-z][a-z0-9]*(?:-[a-z0-9]+)*)"
_SKILL = r"skill|agent\b|agents\b(?!\.md)|技能|代理|智能体"
_WHOLE_SPAN = f"{_SLASH}|({_SIMPLE})|{_HYPHENATED}$"
# By the group of `_WHOLE_SPAN` that matched.
_SPELLINGS = {1: SLASH, 2: IDENTIFIER, 3: HYPHENATED}
_LONGEST_SPAN, _LONGEST_NAME = 300, 80
_pattern = cache(re.compile)


def name_mentions(document: Document) -> Iterator[tuple[int, int, int, int]]:
    """The start, end, spelling and setting of each. `--` and `/` are left out of the span."""
    return (found for found in _mentions(document) if not _may_be_secret(document.text[found[0] : found[1]]))


def _may_be_secret(word: str) -> bool:
    """The cache keeps the names that were sought, so a key that no scanner recognised must not be one."""
    if word.islower() or word.isupper() or sum(map(str.isdigit, word)) < 2:
        return False
    from memlint.secrets.suspects import is_unmistakable

    return is_unmistakable(word)


def _mentions(document: Document) -> Iterator[tuple[int, int, int, int]]:
    for block in document.blocks if _may_hold_names(document.text) else ():
        if block.kind == FENCE:
            yield from _in_code(block.text, block.start, IN_FENCE)
        elif block.kind in PROSE:
            yield from _in_prose(document, block)


def _may_hold_names(text: str) -> bool:
    """A quick test: a code span that is not a plain path, a flag, or a word with a joint."""
    rest = re.sub(r"`[\w.-]++/[\w./-]*+`", "", text).replace("```", "")
    return "`" in rest or "--" in rest or bool(_pattern(_JOINT).search(rest))


def _compounds(text: str) -> Iterator[tuple[int, int]]:
    for joint in _pattern(_JOINT).finditer(text):
        before = text[max(0, joint.start() - _LONGEST_NAME) : joint.start()]
        if match := _pattern(_COMPOUND).match(text, joint.start() - len(before) + len(before.rstrip(_IN_WORDS))):
            yield match.span()


def _in_prose(document: Document, block: Block) -> Iterator[tuple[int, int, int, int]]:
    text = block.text
    inlines = document.inlines(block) if "`" in text or "]" in text or "<!--" in text else ()
    for span in inlines:
        if span.kind != CODE_SPAN or len(span.text) > _LONGEST_SPAN:
            continue
        if not (match := _pattern(_WHOLE_SPAN).match(span.text)):
            yield from _in_code(span.text, span.start, IN_SPAN)
        elif (spelling := _SPELLINGS[match.lastindex or 0]) != HYPHENATED or _may_be_skill(document, block, span):
            start, end = match.span(match.lastindex or 0)
            yield span.start + start, span.start + end, spelling, IN_SPAN
    for start, end in _compounds(blanked(text, block.start, inlines) if inlines else text):
        yield block.start + start, block.start + end, IDENTIFIER, IN_TEXT


def _may_be_skill(document: Document, block: Block, span: Inline) -> bool:
    """One word must be called a skill or an agent on the spot. For several, what introduces them may say so."""
    end = span.outer_end - block.start
    if "-" not in span.text:
        return bool(re.match(rf"\** ?(?:sub-?)?(?:{_SKILL})", block.text[end : end + 12].lower()))
    above = (document.blocks[at].text for at in (block.parent, block.section) if at >= 0)
    return bool(_pattern(_SKILL).search(" ".join([block.text[max(0, end - 200) : end + 200], *above]).lower()))


def _in_code(text: str, base: int, setting: int) -> Iterator[tuple[int, int, int, int]]:
    for start, end in _compounds(text):
        if not _is_sample_value(text, start, end, setting):
            yield base + start, base + end, IDENTIFIER, setting
    for match in re.finditer(_OPTION, text) if "--" in text else ():
        line = text[max(0, match.start() - _LONGEST_SPAN) : match.start()].rpartition("\n")[2]
        if not re.search(_OTHER_PROGRAM, line):
            yield base + match.start(1), base + match.end(1), OPTION, setting


def _is_sample_value(text: str, start: int, end: int, setting: int) -> bool:
    """An argument of a call, or a variable in a block of code, is the writer's own."""
    if not text[start].islower() or text[end : end + 1] == "(":
        return False
    before = text[max(0, start - _LONGEST_SPAN) : start].rpartition("\n")[2]
    # The remarks in a drawn tree tell what its files hold.
    return "─ " not in before if setting == IN_FENCE else before.count("(") > before.count(")")
