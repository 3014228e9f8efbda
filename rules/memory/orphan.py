"""A note in a memory folder is never mentioned by its `MEMORY.md`.

Only the index is loaded, so the agent does not learn that the note exists. Daily logs, a README and what Codex
generates are left alone.

Bad:

    ==> memory/MEMORY.md <==
    - [Tides](tides.md): where the tables come from
    ==> memory/tides.md <==
    Tide tables come from the port.
    ==> memory/berths.md <==
    Berth numbers start at one.

Good:

    ==> memory/MEMORY.md <==
    - [Tides](tides.md): where the tables come from
    ==> memory/tides.md <==
    Tide tables come from the port.
"""

import re
from collections.abc import Iterator

from memlint.api import WARNING, Document, Finding, Options, Place, Related, Repo, folder_of, name_of, roles

ID = "memory-orphan"
LEVEL = WARNING
_UNLISTED = r"(?i)readme\.md|\d{4}-\d\d-\d\d.*"
_GENERATED = r"raw_memories\.md|phase2_workspace_diff\.md|(rollout_summaries|skills|extensions)/.*"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    indexes = {s.folder: s.document for s in repo.with_role(roles.MEMORY) if name_of(s.names[0]) == "MEMORY.md"}
    words = {folder: _names_in(index) for folder, index in indexes.items()}
    for note in repo.with_role(roles.NOTE):
        below, index = note.names[0][len(note.folder) + 1 :], indexes.get(note.folder)
        if (
            not index
            or re.fullmatch(_UNLISTED, name_of(below))
            or (note.owner == "codex" and re.match(_GENERATED, below))
        ):
            continue
        name = name_of(below)
        if words[note.folder].isdisjoint([name, f"[[{name.removesuffix('.md')}", f"{name_of(folder_of(below))}/"]):
            if name not in index.text.replace("%20", " ") or (name.isascii() and " " not in name):
                related = (Related(Place(index.path), "the index"),)
                advice = "add a line for it to the index, or delete it"
                yield Finding(Place(note.path), "the index never mentions this note", advice, related)


def _names_in(index: Document) -> set[str]:
    """File names, wiki links, and folders that are named without a file."""
    return set(re.findall(r"\[\[[^\]|#\n]+|(?<![\w.-])[\w.-]+(?:\.md|/(?![\w.-]))", index.text, re.ASCII))
