"""Tells whether a change renamed a name, and to what."""

import re
from typing import NamedTuple

# So many lines after the first that holds the name must be the same, to tell a rename from a look-alike.
_LINES_COMPARED = 4


class Replacement(NamedTuple):
    name: str
    is_sure: bool


def replacement_of(name: str, before: str, after: str) -> Replacement | None:
    """The one new word that took the name's place on every line of a file, with the code below it unchanged."""
    whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    old, new = ([line.strip() for line in text.split("\n") if line.strip()] for text in (before, after))
    holders = [at for at, line in enumerate(old) if name in line and whole.search(line)]
    if not holders:
        return None
    word = r"([\w-]+)" if "-" in name else r"(\w+)"
    first, *rest = map(re.escape, whole.split(old[holders[0]]))
    shape = re.compile(first + word + r"(?:\1)".join(rest))
    heirs = {match[1] for line in new if (match := shape.fullmatch(line))}
    joined = "\n".join(["", *new, ""])

    def is_heir(heir: str) -> bool:
        stretches = ["\n".join(old[at : at + 1 + _LINES_COMPARED * (at == holders[0])]) for at in holders]
        is_new = not re.search(rf"(?<!\w){re.escape(heir)}(?!\w)", before)
        return is_new and all(f"\n{whole.sub(heir, stretch)}\n" in joined for stretch in stretches)

    fitting = list(filter(is_heir, heirs))
    if len(fitting) != 1:
        return None
    heir = fitting[0]
    # One line alone may as well be a deleted constant beside an added one.
    is_alike = name.lower() in heir.lower() or heir.lower() in name.lower()
    return Replacement(heir, is_alike or len(holders) > 1 or old[holders[0]].endswith((":", "{", "(")))
