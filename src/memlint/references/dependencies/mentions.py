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


def is_ordinary_word(reference: Reference) -> bool:
    """Whether nothing marks a plain word as a name: no code span, no capital, no "with" or "use", no list."""
    from memlint.text import cue_roles as role
    from memlint.text.cue_words import plays
    from memlint.text.sentences import sentence_at

    block, name = reference.statement, reference.name
    if not block or not name.isalpha() or not name[1:].islower():
        return False
    words, at = sentence_at(block, reference.start)
    if at < 0 or plays(words, at, role.CODE_WORD):
        # In a block of code it is a name where it is quoted, imported or run.
        before = reference.document.text[block.start : reference.start]
        return block.kind == CODE and not re.search(r"(?:^|['\"]|\b(?:import|from|use|run|exec|npx|-m) )$", before)
    if name[0].isupper():
        # A capital marks nothing at the start of a sentence, or in a title.
        following = words[at + 1].text if plays(words, at + 1, role.WORD, role.NAME) else ""
        return following.isascii() and bool(following) and (at == 0 or following[0].isupper())
    ends_phrase = not plays(words, at + 1, role.WORD) or not words[at + 1].text.isascii()
    is_introduced = at == 0 or not plays(words, at - 1, role.WORD) or not words[at - 1].text.isascii()
    has_article = any(word.key in ("a", "an", "the") for word in words[max(0, at - 1) : at + 2])
    return has_article or not (ends_phrase and is_introduced)
