"""Finds the words of a document that are spelled like the names in a program."""

import re
from collections.abc import Iterator

from memlint.markdown.blocks import FENCE, PROSE, Block
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, Inline, blanked

# How a name is spelled: an identifier, `--flag`, `/command`, or `hyphenated-words` that may name a skill or subagent.
IDENTIFIER, OPTION, SLASH, HYPHENATED = range(4)
# Where it stands.
IN_SPAN, IN_TEXT, IN_FENCE = range(3)

# Several words in one name. It is not part of a path, a glob, a pattern or a name with hyphens.
_COMPOUND = (
    r"(?<![\w/\\*>}\]-])(?=\w*?(?:[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z0-9]_[A-Za-z0-9]))"
    r"[A-Za-z_]\w{3,79}+(?<!_)(?![/\\*-]|\{\w|\.(?:[a-z]{1,4}|svelte|swift)\b(?!\())"
)
# One word is a name only if the span shows it: `prepare()`, `Scheduler`, `_registry`.
_SIMPLE = r"[a-z]{4,40}(?=\(\)$)|(?:[A-Z]|_)[a-z]{4,40}(?=(?:\(\))?$)"
_OPTION = r"(?<![\w-])--([a-z][a-z0-9]*(?:-[a-z0-9]+)+)(?![\w*-])"
# A flag of one of these is its own, unless it only starts a program of the project.
_OTHER_PROGRAM = (
    r"(?<![\w./-])(?:git|gh|docker|kubectl|helm|terraform|curl|cargo|go|npm|npx|pnpm|yarn|pip|uv|pytest|claude|codex) "
    r"(?!(?:.* )?(?:run|--) )"
)
_SLASH = r"/([a-z][a-z0-9]*(?:[-_:][a-z0-9]+)*)(?: |$)"
_HYPHENATED = r"[$@]?([a-z][a-z0-9]*(?:-[a-z0-9]+)*)"
_SKILL = r"(?i)skill|agent\b|agents\b(?!\.md)|技能|代理|智能体"
_LONGEST_SPAN = 300


def name_mentions(document: Document) -> Iterator[tuple[int, int, int, int]]:
    """The start, end, spelling and setting of each. `--` and `/` are left out of the span."""
    for block in document.blocks if _may_hold_names(document.text) else ():
        if not _may_hold_names(block.text):
            continue
        if block.kind == FENCE:
            yield from _in_code(block.text, block.start, IN_FENCE)
        elif block.kind in PROSE:
            yield from _in_prose(document, block)


def _may_hold_names(text: str) -> bool:
    """A quick test: a code span that is not a plain path, a flag, or a capital or `_` inside a word."""
    rest = re.sub(r"`[\w.-]++/[\w./-]*+`", "", text).replace("```", "") if "`" in text else text
    return "`" in rest or "--" in rest or bool(re.search(r"[A-Z_](?<=\w.)", rest, re.ASCII))


def _in_prose(document: Document, block: Block) -> Iterator[tuple[int, int, int, int]]:
    inlines = document.inlines(block)
    for span in inlines:
        if span.kind != CODE_SPAN or len(span.text) > _LONGEST_SPAN:
            continue
        if match := re.match(_SLASH, span.text):
            yield span.start + 1, span.start + match.end(1), SLASH, IN_SPAN
        elif match := re.match(_SIMPLE, span.text):
            yield span.start, span.start + match.end(), IDENTIFIER, IN_SPAN
        elif match := re.fullmatch(_HYPHENATED, span.text):
            if _may_be_skill(document, block, span):
                yield span.start + match.start(1), span.end, HYPHENATED, IN_SPAN
        else:
            yield from _in_code(span.text, span.start, IN_SPAN)
    for match in re.finditer(_COMPOUND, blanked(block.text, block.start, inlines), re.ASCII):
        yield block.start + match.start(), block.start + match.end(), IDENTIFIER, IN_TEXT


def _may_be_skill(document: Document, block: Block, span: Inline) -> bool:
    """One word must be called a skill or an agent on the spot. For several, what introduces them may say so."""
    end = span.outer_end - block.start
    if "-" not in span.text:
        return bool(re.match(rf"\** ?(?:sub-?)?(?:{_SKILL[4:]})", block.text[end : end + 12]))
    above = (document.blocks[at].text for at in (block.parent, block.section) if at >= 0)
    return any(re.search(_SKILL, text) for text in (block.text[max(0, end - 200) : end + 200], *above))


def _in_code(text: str, base: int, setting: int) -> Iterator[tuple[int, int, int, int]]:
    for match in re.finditer(_COMPOUND, text, re.ASCII):
        if not _is_sample_value(text, *match.span(), setting):
            yield base + match.start(), base + match.end(), IDENTIFIER, setting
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
