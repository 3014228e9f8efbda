"""Tells a name that stands for any name. Only a guess from structure needs this: history knows what was real."""

import re

# A name with one of these words is made up, and so is one that has no words but the general ones.
_MADE_UP_WORDS = frozenset("foo baz qux xx xxx xxxx xyz yyy yyyy zzz nn nnn nnnn your".split())
_GENERAL_WORDS = frozenset(
    """a abc b bar case component dir entity example feature file filename folder module n name new package path some
    something specific whatever x y z""".split()
)
_FIELD = "(?:app|branch|class|component|feature|issue|module|project|service|skill|story|task|ticket)(?:id|name)"
_TEST_WORDS = frozenset({"spec", "test"})


def is_placeholder(name: str) -> bool:
    """As `src/<name>.py`, `docs/my-page.md`, `new_feature.ts` and `test:foo` are, and `feature_flags.py` is not."""
    if any(mark in name for mark in ("<", ">", "[", "$", "...", "…", "path/to", "YYYY")):
        return True
    # Braces with no choice in them, and `**` as part of a name, are no glob.
    if any("," not in rest.partition("}")[0] for rest in name.split("{")[1:]) or "**." in name:
        return True
    return any(_is_placeholder_segment(segment) for segment in name.split("/") if segment != "package.json")


def _is_placeholder_segment(segment: str) -> bool:
    words = [word for word in _words(segment.partition(".")[0]) if word not in _TEST_WORDS]
    is_labelled = words[:1] == ["my"] and segment.partition(".")[0] != "my"
    is_labelled |= len(words) > 1 and words[-1] in ("name", "here", "x", "n")
    # A field to fill in, written as one word: `TICKETID`, `featurename`.
    is_labelled |= any(re.fullmatch(_FIELD, word) for word in words)
    # The first of a series, such as `task-1`.
    is_labelled |= len(words) == 1 and segment.partition(".")[0][-2:] in ("-1", "-2", "_1", "_2")
    is_general = bool(words) and _GENERAL_WORDS.issuperset(words)
    return is_labelled or is_general or not _MADE_UP_WORDS.isdisjoint(words) or ".x." in f"{segment.lower()}."


def _words(name: str) -> list[str]:
    """`HTTPClient_test` as `http`, `client` and `test`."""
    return [word.lower() for word in re.findall("[A-Z]?[a-z][a-z0-9]*|[A-Z]+(?![a-z])", name)]
