"""Whether a line of a file uses a package, or only mentions it."""

import re
from collections.abc import Iterable, Iterator

from memlint.workspace.paths import name_of

_COMMENT_MARKS = (b"# ", b"##", b"//", b"/*", b"* ", b"<!--", b"-- ", b";", b'"""')
_OWN_SETTINGS = (".config", "rc", ".json", ".toml", ".ini")


def packages_in(path: str, line: bytes, packages: Iterable[str]) -> Iterator[str]:
    """Not in a comment, in prose, in a longer name such as `jest-dom`, or in the package's own leftover settings."""
    file = name_of(path).lower()
    is_text = file.endswith(".txt") and "requirements" not in path and file != "cmakelists.txt"
    # A Python script may declare what it needs in a comment.
    if file.endswith(".py") and re.match(rb'# +(?:dependencies = |")', line):
        line = line[1:]
    if is_text or file.endswith((".rst", ".map", "ignore")) or line.lstrip().startswith(_COMMENT_MARKS):
        return
    code = re.split(rb"\s(?:#|//) ", line.lower(), maxsplit=1)[0]
    for package in packages:
        name = package.lower()
        if name.encode() in code and not file.lstrip(".").startswith(tuple(name + end for end in _OWN_SETTINGS)):
            if re.search(rb"(?<![\w-])(?<!@types/)%s(?![\w-])" % re.escape(name.encode()), code):
                yield package
