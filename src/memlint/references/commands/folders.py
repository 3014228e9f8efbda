"""What the text around a command says of the folder that it runs in."""

import re
from collections.abc import Iterator

from memlint.markdown.blocks import Block
from memlint.references.reference import Reference
from memlint.workspace.paths import name_of
from memlint.workspace.tree import Workspace


def names_folder(reference: Reference, folder: str) -> bool:
    """Whether the statement, or what introduces it, speaks of that folder."""
    whole = [reference.document.blocks[block.position] for block in _context(reference)]
    return any(name_of(folder).lower() in block.text.lower() for block in whole)


def runs_in_missing_folder(files: Workspace, reference: Reference) -> bool:
    """Whether it says "in" or "from" a folder that git does not list, such as a submodule or a second checkout."""
    return any(not any(map(files.listing.has_folder, files.listing.ending(tail))) for tail in folders_run_in(reference))


def folders_run_in(reference: Reference) -> Iterator[str]:
    """The folders that follow "in" or "from" in the statement, or in what introduces it."""
    from memlint.text import cue_roles as role
    from memlint.text.cue_words import plays, skip
    from memlint.text.sentences import words_in

    for block in _context(reference):
        words = words_in(block)
        for at, word in enumerate(words):
            written = word.text.strip("`")
            is_folder = role.CODE_WORD in word.roles and re.fullmatch(r"(?:[\w.~-]+/)+[\w-]*", written)
            if is_folder and plays(words, skip(words, at - 1, role.FILLER, step=-1), role.IN, role.FROM):
                yield written.removeprefix("./").rstrip("/")


def _context(reference: Reference) -> tuple[Block, ...]:
    block = reference.statement
    return (block, *reference.document.ancestry(block)) if block else ()
