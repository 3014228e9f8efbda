"""Finds the version numbers that stand beside a name."""

import re
from collections.abc import Iterator

from memlint.markdown.document import Document

# Not the start of a range, a count, a size or a date.
_NUMBER = (
    r"(?<![\w.])[vV]?(\d{1,3}(?:\.\d{1,4}){0,2}+)(?:\.[x*])?+(?:-(?i:snapshot|alpha|beta|rc)[\w.]*+)?+(\+)?+"
    r"(?![\w%-]|[.,:]\d|/\d)"
)
# What may stand between a name and its version: marks of emphasis, a bracket, a cell's edge, the word "version".
_GAP = (
    r"[*`_\"]{0,3}(?:@|(?: *[:：(（|]| ?[=~]=| [-–—](?= v))?\** *(?i:version:? |版本[:：]? ?)?)"
    r"[*`\"]{0,3}(>= ?|≥ ?|[~^])?"
)
_NAME = r"((?:[\w.@/+-]+ ){0,2}[.@]?[A-Za-z][\w.@/+-]*?)"
_OWN = r"(?i)(?:^\W*(?:(?:current|project|latest|app|package) )?version|(?:^\W*|当前|项目)版本号?)[*`:：| ]+$"
_AT_LEAST = r"[*`]* ?(?:(?:or|and) (?:later|higher|newer|above|up)|[及或]?以上|或更[高新])"
_REACH = 90


def version_mentions(document: Document) -> Iterator[tuple[int, int, int, int, bool]]:
    """The span of each number, the span of up to three words before it, and whether it is given as a minimum.

    The words are none where the line states the project's own version.
    """
    text = document.text
    for number in re.compile(_NUMBER, re.ASCII).finditer(text, document.body_start):
        start = max(text.rfind("\n", 0, number.start()) + 1, number.start() - _REACH)
        if not (before := text[start : number.start()]).strip():
            continue
        is_minimum = bool(number[2]) or bool(re.match(_AT_LEAST, text[number.end() : number.end() + 16]))
        if "." in number[1] and re.search(_OWN, before):
            yield *number.span(1), start, start, False
        elif match := re.search(rf"(?<![\w.@/+-]){_NAME}{_GAP}$", before, re.ASCII):
            # A bare number in brackets or after a colon is a port, a count or a setting.
            is_apart = not set(before[match.end(1) :]).isdisjoint("(（:：")
            if not is_apart or "." in number[1] or number[0][0] in "vV" or is_minimum:
                is_minimum = is_minimum or (match[2] or "").startswith((">", "≥"))
                yield *number.span(1), start + match.start(1), start + match.end(1), is_minimum
