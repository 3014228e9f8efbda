"""Characters that hide text from a reviewer, while the model still reads it.

Tag characters and runs of variation selectors or zero-width characters can spell out whole instructions, and a
direction override shows text in another order than it is read. Emoji, flags and right-to-left writing are fine.

Bad:

    ==> AGENTS.md <==
    Store money as cents.<U+E0072><U+E006D>

Good:

    ==> AGENTS.md <==
    Store money as cents.
"""

import re
from collections.abc import Iterator

from memlint.api import ERROR, Document, Finding, Options, Repo, clip, count

ID = "text-invisible"
LEVEL = ERROR
# How each of the characters starts in UTF-8: far quicker to look for than a pattern is to compile.
_FIRST_BYTES = (
    b"\xf3\xa0",
    b"\xe2\x80\x8b",
    b"\xe2\x80\x8c",
    b"\xe2\x81",
    *(b"\xe2\x80%c" % end for end in range(0xAA, 0xAF)),
)
_HIDDEN = (
    "\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
    "|(?P<tag>[\U000e0000-\U000e007f]+)"
    "|(?P<run>[\ufe00-\ufe0f\U000e0100-\U000e01ef]{3,}|[\u200b-\u200d\u2060-\u2064]{8,})"
    "|(?P<override>[\u202d\u202e]+)"
    "|(?P<embedding>[\u202b\u2067]+)"
)
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.sources:
        document = source.document
        if not document.text.isascii() and any(start in document.data for start in _FIRST_BYTES):
            yield from _first_on_each_line(document) if not repo.is_sample(source.path) else ()


def _first_on_each_line(document: Document) -> Iterator[Finding]:
    done = 0
    for match in re.finditer(_HIDDEN, document.text):
        kind, place = match.lastgroup, document.place(*match.span())
        if not kind or place.line == done:
            continue
        if kind == "embedding" and re.search(_RIGHT_TO_LEFT, document.text[match.start() : match.start() + 200]):
            continue
        done = place.line
        amount = count(len(match[0]), "invisible character")
        message = (
            f"{amount} can hide text here" if kind in ("tag", "run") else "a direction mark reorders what is shown"
        )
        yield Finding(place, message, "delete them, and find out who added them", subject=clip(ascii(match[0])))
