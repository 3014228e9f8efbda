"""The `memlint-ignore` comments of a document, and the lines that each covers."""

import re
from typing import NamedTuple

from memlint.findings import Place
from memlint.markdown.blocks import COMMENT, HEADER, Block
from memlint.markdown.document import Document


class Suppression(NamedTuple):
    """A comment that names several rules gives one of these for each. `rule` is "" if it names none."""

    rule: str
    place: Place
    lines: range


def suppressions_of(document: Document) -> list[Suppression]:
    found = []
    for comment in document.comments if "memlint-ignore" in document.text else ():
        if match := re.match(r"memlint-ignore(-file)?(?![\w-])([^:：]*)", comment.text):
            lines = range(1, len(document.lines) + 2) if match[1] else _covered(document, comment.block)
            place = document.place(comment.start, comment.end)
            rules = dict.fromkeys(re.findall(r"[^\s,，、]+", match[2]) or [""])
            found += [Suppression(rule, place, lines) for rule in rules]
    return found


def _covered(document: Document, holder: Block) -> range:
    """The block that the comment shares a line with, or else the next one."""
    blocks = document.blocks
    if holder.kind != COMMENT or not holder.text.endswith("-->"):
        return range(holder.line, holder.end_line + 1)
    at = holder.position + 1
    while at < len(blocks) and blocks[at].kind == COMMENT and blocks[at].text.endswith("-->"):
        at += 1
    if at == len(blocks):
        return range(0)
    first = last = blocks[at]
    # Before a list it covers the list; between items, one item with what is nested in it.
    is_whole_list = not holder.depth and not (holder.position and blocks[holder.position - 1].depth)
    while at + 1 < len(blocks) and (first.kind == HEADER or first.starts_item):
        at += 1
        if blocks[at].parent < first.position and not (is_whole_list and first.starts_item and blocks[at].depth):
            break
        last = blocks[at]
    return range(first.line, last.end_line + 1)
