"""Keys and tokens. The search starts from long unbroken runs of characters, which ordinary text has few of."""

import re
from collections.abc import Iterator

from memlint.secrets.source import Found, Source

LOWER, DIGITS = b"abcdefghijklmnopqrstuvwxyz", b"0123456789"
RUN_CHARACTERS = LOWER + DIGITS + b"_-+/.~"
# Translating maps the characters of a run to one byte, so that `find` can skip to the next long run.
IN_RUN = bytes(byte in RUN_CHARACTERS for byte in range(256))
SHORTEST_RUN = b"\1" * 16
SHAPE = bytes.maketrans(LOWER + LOWER.upper() + DIGITS, b"a" * 26 + b"A" * 26 + b"0" * 10)
# A piece of a run whose shape is not that of a word, a camel-case name, a constant or a short number.
GENERATED = r"(?<![aA0])(?!(?:A?a++0?(?:Aaa++)*+|A{1,14}+|0{1,11}+)(?![aA0]))[aA0]{7}|aA[a0][A0]"


def tokens(source: Source) -> Iterator[Found]:
    if runs := list(_generated_runs(source)):
        from memlint.secrets.recognise import recognise

        yield from recognise(source, runs)


def _generated_runs(source: Source) -> Iterator[tuple[int, int]]:
    find = (source.lowered.translate(IN_RUN) + b"\0").find
    shapes = source.narrow.translate(SHAPE).decode()
    end = 0
    while (start := find(SHORTEST_RUN, end)) >= 0:
        end = find(0, start)
        shape = shapes[start:end]
        if ("A" in shape or "0a" in shape or "a0" in shape) and re.search(GENERATED, shape):
            yield start, end
