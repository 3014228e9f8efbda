"""Dates as people write them, in English and Chinese."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MONTHS = "january february march april may june july august september october november december".split()
_ENDS = {"q1": 3, "q2": 6, "q3": 9, "q4": 12, "h1": 6, "h2": 12}
_QUARTERS = {"一": 3, "二": 6, "三": 9, "四": 12, "1": 3, "2": 6, "3": 9, "4": 12}
_YEAR = r"(?<![0-9])20[0-9][0-9](?![0-9])"
_AFTER_YEAR = (
    r"([-/.])(\d\d?)(?:\1(\d\d?))?(?!\d)| ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?|[- ]?([qh][1-4])| ?年 ?第?(.)季度"
)
_BEFORE_YEAR = (
    r"\b(?:(\d\d?)[-/.](\d\d?)[-/.]|(?:(\d\d?)\w{0,2}[ -](?:of )?)?([a-z]\w+)\.?(?: (\d\d?)[a-z]{0,2})?,?[ -])$"
)


class Dated(NamedTuple):
    """Where a date is written, and the last day that it can mean, as YYYY-MM-DD. Any month may end on the 31st."""

    start: int
    end: int
    day: str


def dates_in(text: str) -> Iterator[Dated]:
    """A year alone is no date, unless it is written as "end of 2025" or "2025 年底"."""
    for year in re.finditer(_YEAR, text) if "20" in text else ():
        start, end = year.span()
        before, after = text[max(0, start - 24) : start].lower(), text[end : end + 14].lower()
        month = day = 0
        if found := re.match(_AFTER_YEAR, after):
            month = int(found[2] or found[4] or 0) or _ENDS.get(found[6]) or _QUARTERS.get(found[7], 0)
            day, end = int(found[3] or found[5] or 31), end + found.end()
        elif after.lstrip().startswith(("年底", "年末")):
            month, day, end = 12, 31, end + after.index("年") + 2
        elif before.endswith("end of "):
            month, day, start = 12, 31, start - len("end of ")
        elif found := re.search(_BEFORE_YEAR, before):
            start -= len(found[0])
            if found[1]:
                # Day and month may come in either order; the later reading is the safe one.
                one, other = int(found[1]), int(found[2])
                month, day = max((pair for pair in [(one, other), (other, one)] if pair[0] <= 12), default=(0, 0))
            else:
                month, day = _ENDS.get(found[4]) or _month(found[4]), int(found[3] or found[5] or 31)
        if 1 <= month <= 12 and 1 <= day <= 31:
            yield Dated(start, end, f"{year[0]}-{month:02}-{day:02}")


def _month(word: str) -> int:
    return next((number for number, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)), 0)
