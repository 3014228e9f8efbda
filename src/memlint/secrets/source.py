"""A text prepared for searching. Every look around a position is bounded, so a scan is linear on any input."""

from collections.abc import Iterator
from typing import AnyStr

Found = tuple[int, int, str, str]  # start, end, kind, label
TOKEN, PASSWORD = "token", "password"
REACH = 160


def places(text: AnyStr, word: AnyStr) -> Iterator[int]:
    """Where a word occurs."""
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # One byte for each character: unlike `str.lower`, this keeps every offset.
        self.narrow = text.encode("ascii", "replace")
        self.lowered = self.narrow.lower()

    def before(self, at: int) -> str:
        """The end of the line up to a position."""
        return self.text[max(at - REACH, 0) : at].rpartition("\n")[2]

    def after(self, at: int) -> str:
        """The start of the line from a position on."""
        return self.text[at : at + REACH].partition("\n")[0]

    def around(self, start: int, end: int) -> str:
        """A span and its neighbourhood, across lines."""
        return self.text[max(start - REACH, 0) : end + REACH]
