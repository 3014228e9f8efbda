"""A text prepared for searching. Every look around a position is bounded, so a scan is linear on any input."""

from collections.abc import Iterator

Found = tuple[int, int, str, str]  # start, end, kind, label
TOKEN, PASSWORD = "token", "password"
REACH = 160


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # One byte for each character: unlike `str.lower`, this keeps every offset.
        self.lowered = text.encode("ascii", "replace").lower()

    def places(self, word: str) -> Iterator[int]:
        """Where a lower-case word occurs, in any case."""
        if word.isascii():
            needle = word.encode()
            at = self.lowered.find(needle)
            while at >= 0:
                yield at
                at = self.lowered.find(needle, at + len(word))
        else:
            at = self.text.find(word)
            while at >= 0:
                yield at
                at = self.text.find(word, at + len(word))

    def before(self, at: int) -> str:
        """The end of the line up to a position."""
        return self.text[max(at - REACH, 0) : at].rpartition("\n")[2]

    def after(self, at: int) -> str:
        """The start of the line from a position on."""
        return self.text[at : at + REACH].partition("\n")[0]

    def around(self, start: int, end: int) -> str:
        """A span and its neighbourhood, across lines."""
        return self.text[max(start - REACH, 0) : end + REACH]
