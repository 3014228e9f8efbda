"""A merge conflict is not resolved.

An agent reads both sides as instructions, and a settings file no longer parses. A marker that was left behind counts
too. Markers in a code block are taken for an example if the text around them speaks of conflicts.

Bad:

    ==> AGENTS.md <==
    <<<<<<< HEAD
    Deploy on Mondays.
    =======
    Deploy on Fridays.
    >>>>>>> topic

Good:

    ==> AGENTS.md <==
    Deploy on Mondays.
"""

import re
from collections.abc import Iterator

from memlint.api import ERROR, Document, Finding, Options, Repo, blocks, count, roles

ID = "text-conflict"
LEVEL = ERROR
EXPLAINS = (
    *("load-front-matter", "load-settings", "text-unclosed", "text-repeated"),
    *("decision-conflict", "drift-conflict", "drift-copy", "drift-duplicate", "drift-mirror"),
)
# git's markers are seven characters unless `conflict-marker-size` asks for more. Some agents' edit format borrows them.
_MARKER = r"(?m)^(<{7,}|>{7,}) (?!(?:SEARCH|REPLACE|ORIGINAL|UPDATED)\b)[^<>\n]+$"
_TOPIC = r"conflict|marker|冲突|衝突"
_NEAR_CHARACTERS = 600


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.sources:
        document = source.document
        has_marker = "<<<<<<< " in document.text or ">>>>>>> " in document.text
        if has_marker and source.role not in (roles.OTHER, roles.SCRIPT):
            yield from _conflicts(document)


def _conflicts(document: Document) -> Iterator[Finding]:
    """One finding for the file, since one merge has left them all."""
    markers = [found for found in re.finditer(_MARKER, document.text) if not _is_example(document, found.start())]
    if not markers:
        return
    openings = sum(marker[1].startswith("<") for marker in markers)
    message = "a merge conflict is not resolved" if openings < 2 else f"{count(openings, 'merge conflict')} are open"
    is_unsure = all(_is_code(document, marker.start()) for marker in markers) and re.search(_TOPIC, document.lower)
    reason = "the markers are in a code block, in a file that speaks of conflicts" if is_unsure else ""
    place, advice = document.place(*markers[0].span(1)), "keep the lines that hold, and delete the markers"
    yield Finding(place, message, advice, doubtful=bool(reason), reason=reason, subject="")


def _is_code(document: Document, offset: int) -> bool:
    statement = document.statement_at(offset)
    return statement is not None and statement.kind == blocks.CODE


def _is_example(document: Document, offset: int) -> bool:
    if not (statement := document.statement_at(offset)) or statement.kind != blocks.CODE:
        return False
    around = [
        document.text[max(offset - _NEAR_CHARACTERS, 0) : offset],
        *(b.text for b in document.ancestry(statement)),
    ]
    return any(re.search(_TOPIC, text.lower()) for text in around)
