"""Finds the version numbers that stand beside a name."""

import re
from collections.abc import Iterator

from memlint.markdown.document import Document

# Not the start of a range, a count, a size or a date.
_NUMBER = (
    r"(\d(?:(?<![\w.].)|(?<=[A-Za-z].))\d{0,2}+(?:\.\d{1,4}){0,2}+)"
    r"(?:\.[x*])?+(?:-(?i:snapshot|alpha|beta|rc)[\w.]*+)?+(\+)?+(?![\w%-]|[.,:]\d|/\d)"
)
# What may stand between a name and its version: marks of emphasis, a bracket, a cell's edge, the word "version".
_GAP = (
    r"[*`_\"]{0,3}(?:@|(?: ?([:：(（])| ?\|| ?[=~]=| [-–—])?\** ?(?i:version:? |版本[:：]? ?)?)"
    r"[*`\"]{0,3}(?:(>=|≥) ?|[~^])?$"
)
_OWN = r"(?i)(?:^\W*(?:(?:current|project|latest|app|package) )?version|(?:^\W*|当前|项目)版本号?)[*`:：| ]+$"
_AT_LEAST = (
    r"(?i)[*`]*(?: LTS)?,? ?[(（]?"
    r"(?:(?:or|and) (?:later|higher|newer|greater|above|up)\b|minimum\b|at least\)|[及或]?以上|[及或]更[高新])"
)
_AT_LEAST_BEFORE = r"(?i)(?:\bat least |\bminimum(?: of|:)? |(?:至少|最低)(?:需要|要求|支持)? ?)[*`]*[a-z.]+$"
_IN_NAMES = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.@/+- "
_REACH, _LONGEST_GAP = 120, 20


def version_mentions(document: Document) -> Iterator[tuple[int, int, int, int, bool]]:
    """The span of each number, the span of up to three words before it, and whether it is given as a minimum.

    The words are none where the line states the project's own version.
    """
    text = document.text
    for number in re.compile(_NUMBER, re.ASCII).finditer(text, document.body_start):
        before = text[max(0, number.start() - _REACH) : number.start()].rpartition("\n")[2]
        start, is_dotted = number.start() - len(before), "." in number[1]
        has_v = before.endswith(("v", "V")) and not before[-2:-1].encode().isalpha()
        before = before[: len(before) - has_v]
        # "Python3.9" is a version, and so is "Vue3" in Chinese text; "utf8" and "OAuth2" are names.
        if before[-1:].encode().isalpha() and not is_dotted and before.isascii():
            continue
        if is_dotted and re.search(_OWN, before):
            yield *number.span(1), start, start, False
        elif gap := re.search(_GAP, before[-_LONGEST_GAP:]):
            # A table pads its cells.
            head = before[: len(before) - len(gap[0])].rstrip(" *`")
            name = " ".join(head[len(head.rstrip(_IN_NAMES)) :].split(" ")[-3:]).lstrip()
            is_minimum = bool(number[2] or gap[2] or re.match(_AT_LEAST, text[number.end() : number.end() + 24]))
            is_minimum = is_minimum or bool(re.search(_AT_LEAST_BEFORE, head))
            # A bare number in brackets or after a colon is a port, a count or a setting.
            is_marked = is_dotted or is_minimum or has_v
            if name.lower() != name.upper() and (is_marked or not gap[1]):
                yield *number.span(1), start + len(head) - len(name), start + len(head), is_minimum
