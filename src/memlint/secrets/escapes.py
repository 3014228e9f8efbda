"""Formatters and editors put a backslash before `_` and `-` in Markdown. A secret is the same with or without it."""

import re
from bisect import bisect_left
from collections.abc import Callable


def unescaped(text: str) -> tuple[str, Callable[[int], int]]:
    """The text without those backslashes, and a function that turns an offset in it into one in the original."""
    if "\\_" not in text and "\\-" not in text:
        return text, lambda at: at
    escape = re.compile(r"\\(?=[_-])")
    dropped = [match.start() - earlier for earlier, match in enumerate(escape.finditer(text))]
    return escape.sub("", text), lambda at: at + bisect_left(dropped, at)
