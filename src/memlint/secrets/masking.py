"""Hiding values wherever they occur."""

from collections.abc import Iterator

BULLET = "•"
# A long value is sought as pieces of this length. That bounds the work at each position, however many values there are.
PIECE = 20


def hide(text: str, spans: list[tuple[int, int]]) -> str:
    """Replace the spans, and every repeat of what they hold, with bullets."""
    pieces = {piece for start, end in spans for piece in _pieces(text[start:end])}
    shown = list(text)
    for start, end in (*spans, *_occurrences(text, pieces)):
        shown[start:end] = ["\n" if char == "\n" else BULLET for char in text[start:end]]
    return "".join(shown)


def _pieces(value: str) -> Iterator[str]:
    lines = value.split("\n")
    for line in map(str.strip, lines):
        # The last line of a key can be as short as a word.
        if len(line) >= (1 if len(lines) == 1 else 8):
            yield from (line[at : at + PIECE] for at in range(0, len(line) - PIECE, PIECE))
            yield line[-PIECE:]


def _occurrences(text: str, pieces: set[str]) -> Iterator[tuple[int, int]]:
    if not pieces:
        return
    shortest = min(map(len, pieces))
    lengths: dict[str, set[int]] = {}
    for piece in pieces:
        lengths.setdefault(piece[:shortest], set()).add(len(piece))
    for at in [at for at in range(len(text)) if text[at : at + shortest] in lengths]:
        for length in lengths[text[at : at + shortest]]:
            if text[at : at + length] in pieces:
                yield at, at + length
