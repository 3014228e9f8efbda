"""Lines that may hold a secret, and how little of them is shown.

Masking what was recognised is not enough there: the rest of the line may be the secret's other half.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from memlint.secrets.masking import covered, masker
from memlint.secrets.suspects import suspects_in

# A path, a key or a short command is what a finding is about. A longer stretch is a whole statement or entry.
_MOST_WORDS = 3
_WORD = r"[A-Za-z0-9_!#$%&+./=@^~-]*[A-Za-z0-9]|[^\x00-\x7f\s•…]"


def is_short(stretch: str, *, is_whole_line: bool = False) -> bool:
    """Whether a marked stretch names one thing, and so may be shown. A whole line of several words is a statement."""
    words = re.findall('[^\\s",|，。：；\ufffd]+', stretch[:201])
    return "\n" not in stretch and len(stretch) <= 200 and len(words) <= (1 if is_whole_line else _MOST_WORDS)


def setting_values(lines: Iterable[str]) -> Iterator[str]:
    """What lines of JSON or TOML say apart from their keys, which a message has to name."""
    for line in lines:
        yield from re.split(r'"[^"]{0,200}+" *[:=]|^ *[\w.-]+ *=|^ *\[+[\w.-]+\]+ *$|"', line)


class Withheld:
    """Removes what a message has taken from these lines."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = list(lines)
        self.hide_suspects = masker(line[start:end] for line in self._lines for start, end in suspects_in(line))

    @cached_property
    def _phrases(self) -> set[tuple[str, ...]]:
        return {phrase for line in self._lines for phrase, _ in _phrases_in(line)}

    def hide(self, message: str, needed: str) -> str:
        """Masks suspect words, and quotations other than those of the stretch that the finding needs."""
        allowed = {phrase for phrase, _ in _phrases_in(needed)}
        quoted = [span for phrase, span in _phrases_in(message) if phrase in self._phrases and phrase not in allowed]
        return self.hide_suspects(covered(message, quoted))


def _phrases_in(text: str) -> Iterator[tuple[tuple[str, ...], tuple[int, int]]]:
    """Each three words in a row, with their span. One or two are as likely to be the message's own."""
    words = list(re.finditer(_WORD, text))
    for first, second, third in zip(words, words[1:], words[2:], strict=False):
        yield (first[0], second[0], third[0]), (first.start(), third.end())
