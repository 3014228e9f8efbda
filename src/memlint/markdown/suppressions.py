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
    # The last run of comment blocks: where it ends, and what it covers.
    run_end, below = 0, range(0)
    for comment in document.comments if "memlint-ignore" in document.text else ():
        if match := re.match(r"memlint-ignore(-file)?(?![\w-])([^:：]*)", comment.text):
            holder = comment.block
            if match[1]:
                lines = range(1, len(document.lines) + 2)
            elif not _is_only_comment(holder):
                lines = range(holder.line, holder.end_line + 1)
            else:
                if holder.position >= run_end:
                    run_end, below = _next_block(document.blocks, holder)
                lines = below
            place = document.place(comment.start, comment.end)
            rules = dict.fromkeys(re.findall(r"[^\s,，、]+", match[2]) or [""])
            found += [Suppression(rule, place, lines) for rule in rules]
    return found


def _is_only_comment(block: Block) -> bool:
    return block.kind == COMMENT and block.text.endswith("-->")


def _next_block(blocks: tuple[Block, ...], holder: Block) -> tuple[int, range]:
    """The position of the next block that is no comment, and its lines."""
    start = next((at for at in range(holder.position, len(blocks)) if not _is_only_comment(blocks[at])), len(blocks))
    if start == len(blocks):
        return start, range(0)
    first = last = blocks[start]
    # Before a list it covers the list; between items, one item with what is nested in it.
    is_whole_list = not holder.depth and not (holder.position and blocks[holder.position - 1].depth)
    for at in range(start + 1, len(blocks)) if first.kind == HEADER or first.starts_item else ():
        if blocks[at].parent < start and not (is_whole_list and first.starts_item and blocks[at].depth):
            break
        last = blocks[at]
    return start, range(first.line, last.end_line + 1)
