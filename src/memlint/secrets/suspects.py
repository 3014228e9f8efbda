"""What may be a secret although nothing names it as one, such as the other half of a key pair.

These guesses are far too loose to report. They decide only what is not shown.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from memlint.secrets.values import SEGMENTS, is_password, is_pronounceable, is_random, is_strong

Span = tuple[int, int]
# Lines with words on them, on each side of a secret. A login, a key pair or a label is seldom spread over more.
NEAR_LINES = 3
_WORD = r"[A-Za-z0-9!#$%*+./@^_~-]{6,}+={0,2}(?![\w=])|[A-Za-z0-9!#$%*+./@^_~-]{6,}+"
_FILE_NAME = r"\.[a-z]{1,5}(?:#[\w-]*)?$|/$"
_DATE = r"\d{4}-\d\d(?:-\d\d)?"


def lines_near(lines: list[str], spans: Iterable[Span]) -> set[int]:
    """The numbers, from 1, of the lines that hold a span or lie next to one."""
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    held = {n for start, end in spans for n in range(bisect_right(starts, start), bisect_right(starts, end - 1) + 1)}
    worded = [number for number, line in enumerate(lines, 1) if number in held or any(map(str.isalnum, line))]
    places = (at for at, number in enumerate(worded) if number in held)
    return {number for at in places for number in worded[max(at - NEAR_LINES, 0) : at + NEAR_LINES + 1]}


def suspects_near(text: str, spans: list[Span]) -> list[Span]:
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    near = ((starts[number - 1], lines[number - 1]) for number in sorted(lines_near(lines, spans)))
    return [(offset + start, offset + end) for offset, line in near for start, end in suspects_in(line)]


def suspects_in(text: str) -> Iterator[Span]:
    """The words that read as neither language, a file's name nor a date."""
    for match in re.finditer(_WORD, text):
        word = match[0].strip("*.")
        start = match.start() + match[0].find(word)
        is_target = text.endswith("](", 0, start) or word.startswith(("@", "$"))
        parts = word.replace(".", "/").split("/")
        if is_target or re.search(_FILE_NAME, word):
            # The rest of a path stays, so that a message can still say which file it means.
            offsets = accumulate((len(part) + 1 for part in parts), initial=start)
            yield from ((at, at + len(part)) for at, part in zip(offsets, parts, strict=False) if is_generated(part))
        elif is_generated(word) or any(map(_is_odd, parts)):
            yield start, start + len(word)


def outside_imports(text: str, spans: Iterable[Span]) -> list[Span]:
    """An import with a mask in it would name no file, and be reported for that. Reports mask it later."""
    return [span for span in spans if not re.search(r"(?<!\S)@\S*$", text[max(span[0] - 200, 0) : span[0]])]


def is_generated(word: str) -> bool:
    return len(word) >= (16 if word.isalnum() else 20) and is_random(word)


def is_unmistakable(word: str) -> bool:
    """Whether hiding the word in other places too would hide nothing of use."""
    return is_generated(word) or (is_password(word) and is_strong(word))


def _is_odd(part: str) -> bool:
    if len(part) < 6 or re.fullmatch(_DATE, part):
        return False
    if re.search(r"\d{3}|\d[A-Za-z]+\d|\w[!#$%*@^]|[A-Z][a-z]+[_-]?\d|\d[A-Za-z]*[a-z][A-Z]", part):
        return True
    # Letters and digits, or the two cases, alternate more than they do in a name.
    segments = re.findall(SEGMENTS, part) if part.isalnum() else []
    if len(segments) >= 3 and (len(segments) * 3 > len(part) or not part.isalpha()):
        return True
    pieces = re.findall(r"[A-Z]?[a-z]{10,}|[A-Z]{10,}", part)
    return (len(part) >= 10 and is_random(part)) or not all(is_pronounceable(piece.lower()) for piece in pieces)
