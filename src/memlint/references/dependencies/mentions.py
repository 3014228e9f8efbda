"""Finds a package's name in a document."""

import re

from memlint.markdown.blocks import CODE, PROSE
from memlint.markdown.document import Document
from memlint.references.reference import DEPENDENCY, Reference

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789@/.-"
_TO_WORDS = bytes(byte if byte in _KEPT else ord("-") if byte == ord("_") else ord(" ") for byte in range(256))


def vocabulary(document: Document) -> set[str]:
    """The words that may be names of packages, in lower case and with `-` for `_`."""
    words = set(document.data.lower().translate(_TO_WORDS).decode().replace(". ", " ").split())
    return words.union(*(word.split("/") for word in words if "/" in word and word[0] != "@"))


def package_mentions(document: Document, name: str) -> list[Reference]:
    """The first on each line. A folder or a file of that name is not the package."""
    spelled = re.escape(name).replace(r"\-", "[-_]")
    found: dict[int, Reference] = {}
    for match in re.finditer(rf"(?<![\w@.-]){spelled}(?![\w-]|\.\w)", document.text, re.IGNORECASE | re.ASCII):
        reference = Reference(DEPENDENCY, match[0], document, *match.span())
        if (block := reference.statement) and (block.kind in PROSE or block.kind == CODE) and not _is_in_path(match):
            found.setdefault(reference.line, reference)
    return list(found.values())


def _is_in_path(match: re.Match[str]) -> bool:
    """As opposed to a pair, such as "Jest/Vitest"."""
    text, (start, end) = match.string, match.span()
    before = re.search(r"[\w./:-]*$", text[max(0, start - 80) : start], re.ASCII)
    after = re.match(r"[\w./:-]*", text[end : end + 80], re.ASCII)
    around = f"{before[0] if before else ''} {after[0].rstrip('.:') if after else ''}"
    return "/" in around and (around.count("/") > 1 or "." in around or around.endswith("/") or around[0] == "/")
