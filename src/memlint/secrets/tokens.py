"""Keys and tokens. The search starts from long unbroken runs of characters, which ordinary text has few of."""

import re
from collections.abc import Iterator

from memlint.secrets.source import Found, Source

LOWER, DIGITS, MARKS = b"abcdefghijklmnopqrstuvwxyz", b"0123456789", b"_-+/.~"
IN_RUN = bytes(byte in LOWER + DIGITS + MARKS for byte in range(256))
SHORTEST_RUN = b"\1" * 16
UNREMARKABLE = LOWER + MARKS
# A piece of a run that is neither a word, a number, a camel-case name nor part of a constant's name.
GENERATED_PIECE = (
    r"(?<![^\W_])(?!(?:[A-Z]?[a-z]++\d?(?:[A-Z][a-z]{2,}+)*+|[A-Z]{1,14}+|\d{1,11}+)(?![^\W_]))[^\W_]{7}"
    r"|[a-z][A-Z][a-z\d][A-Z\d]"
)


def tokens(source: Source) -> Iterator[Found]:
    runs = list(_generated_runs(source))
    if not runs:
        return
    from memlint.secrets.recognise import recognise

    yield from recognise(source, runs)


def _generated_runs(source: Source) -> Iterator[tuple[int, int]]:
    text = source.text
    shape = source.lowered.translate(IN_RUN) + b"\0"
    end = 0
    while (start := shape.find(SHORTEST_RUN, end)) >= 0:
        end = shape.find(0, start)
        run = text[start:end]
        if run.encode().strip(UNREMARKABLE) and re.search(GENERATED_PIECE, run):
            yield start, end
