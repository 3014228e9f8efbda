"""Hiding values wherever they occur."""

from collections.abc import Callable, Iterable, Iterator

from memlint.secrets.escapes import unescaped
from memlint.secrets.source import places

MASK = "•"
# A long value is sought as pieces of this length. That bounds the work at each position, however many values there are.
PIECE = 20
SHORTEST_BEGINNING = 4


def hide(text: str, spans: list[tuple[int, int]]) -> str:
    """Replace the spans, and every repeat of what they hold, with bullets."""
    return covered(text, [*spans, *_finder(text[start:end] for start, end in spans)(text)])


def masker(values: Iterable[str]) -> Callable[[str], str]:
    """A function that hides these values in any text."""
    find = _finder(values)
    return lambda text: covered(text, find(text))


def covered(text: str, spans: list[tuple[int, int]]) -> str:
    if not spans:
        return text
    shown = list(text)
    for start, end in spans:
        shown[start:end] = ["\n" if char == "\n" else MASK for char in text[start:end]]
    return "".join(shown)


def _pieces(value: str) -> Iterator[str]:
    lines = value.split("\n")
    for line in map(str.strip, lines):
        # The last line of a key can be as short as a word.
        if len(line) >= (1 if len(lines) == 1 else 8):
            yield from (line[at : at + PIECE] for at in range(0, len(line) - PIECE, PIECE))
            yield line[-PIECE:]


def _finder(values: Iterable[str]) -> Callable[[str], list[tuple[int, int]]]:
    pieces = {piece for value in values for piece in _pieces(unescaped(value)[0])}
    if not pieces:
        return lambda text: []
    shortest = min(map(len, pieces))
    lengths: dict[str, set[int]] = {}
    for piece in pieces:
        lengths.setdefault(piece[:shortest], set()).add(len(piece))

    beginnings = {piece[:length] for piece in pieces for length in range(SHORTEST_BEGINNING, len(piece))}

    def cut_short(text: str) -> Iterator[tuple[int, int]]:
        """A message shortens a long quotation, and may do so in the middle of a value."""
        for end in places(text, "…"):
            yield from ((at, end) for at in range(max(end - PIECE, 0), end) if text[at:end] in beginnings)

    def find(written: str) -> list[tuple[int, int]]:
        text, original = unescaped(written)
        if len(lengths) < 100 and not any(start in text for start in lengths) and "…" not in text:
            return []
        starts = [at for at in range(len(text)) if text[at : at + shortest] in lengths]
        spans = ((at, at + length) for at in starts for length in lengths[text[at : at + shortest]])
        whole = [(start, end) for start, end in spans if text[start:end] in pieces]
        return [(original(start), original(end)) for start, end in (*whole, *cut_short(text))]

    return find
