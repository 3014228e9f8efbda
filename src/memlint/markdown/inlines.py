"""Code spans, links and comments inside a block. A scan is twice as fast as a parse, and gives columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.markdown.blocks import DEFINITION, PROSE, Block

CODE_SPAN, LINK, IMAGE, INLINE_COMMENT = "code", "link", "image", "comment"

_LINK = (
    r"(?<!\\)(!?)\[((?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,1000}+)\]"
    r"\(\s{0,9}+(?:<([^<>\n]{0,2000}+)>|((?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+))"
    r"""(?:\s{1,9}+(?:"[^"]{0,500}+"|'[^']{0,500}+'))?\s{0,9}+\)"""
)


class Inline(NamedTuple):
    """`text` is the code, the link's target or the comment's words, and stands from `start` to `end`."""

    kind: str
    text: str
    start: int
    end: int
    # With the backticks, brackets or marks.
    outer_start: int
    outer_end: int
    # What a link shows.
    label: str = ""


def inlines_of(block: Block) -> tuple[Inline, ...]:
    """In order. A code span in the label of a link follows the link."""
    text, base = block.text, block.start
    if block.kind == DEFINITION and (target := re.match(r"\[([^^\]][^\]]*)\]:\s*<?([^\s>]+)", text)):
        return (Inline(LINK, target[2], base + target.start(2), base + target.end(2), base, block.end, target[1]),)
    if block.kind not in PROSE:
        return ()
    found = list(_code_spans(text, base)) if "`" in text else []
    if "<!--" in text:
        comments = list(_comments(blanked(text, base, found), text, base))
        outside = blanked(text, base, comments)
        found = [span for span in found if outside[span.outer_start - base] == "`"] + comments
    if "](" in text:
        for link in re.finditer(_LINK, blanked(text, base, found)):
            start, end = link.span(3 if link[3] is not None else 4)
            spans = base + start, base + end, base + link.start(), base + link.end()
            found.append(Inline(IMAGE if link[1] else LINK, text[start:end], *spans, text[slice(*link.span(2))]))
    return tuple(sorted(found, key=lambda inline: inline.outer_start)) if len(found) > 1 else tuple(found)


def blanked(text: str, base: int, inlines: "list[Inline] | tuple[Inline, ...]") -> str:
    """The text, which starts at offset `base`, with spaces in the place of the inlines."""
    pieces, done = [], 0
    for inline in sorted(inlines, key=lambda inline: inline.outer_start):
        start, end = max(done, inline.outer_start - base), inline.outer_end - base
        if end > done:
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join(pieces) + text[done:]


def _code_spans(text: str, base: int) -> Iterator[Inline]:
    runs = [run.span() for run in re.finditer("`+", text)]
    closers: list[int | None] = [None] * len(runs)
    next_of_length: dict[int, int] = {}
    for number in range(len(runs) - 1, -1, -1):
        start, end = runs[number]
        closers[number] = next_of_length.get(end - start)
        next_of_length[end - start] = number
    done = 0
    for (start, end), closer in zip(runs, closers, strict=True):
        if start >= done and closer is not None and text[start - 1 : start] != "\\":
            stop, done = runs[closer]
            code = text[end:stop]
            at = base + stop - len(code.lstrip())
            yield Inline(CODE_SPAN, code.strip(), at, at + len(code.strip()), base + start, base + done)


def _comments(without_code: str, text: str, base: int) -> Iterator[Inline]:
    end = 0
    while (start := without_code.find("<!--", end)) >= 0 and (end := text.find("-->", start + 4)) >= 0:
        yield Inline(INLINE_COMMENT, text[start + 4 : end], base + start + 4, base + end, base + start, base + end + 3)
