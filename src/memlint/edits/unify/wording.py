"""The words of a block, in a form that is equal only where nothing but formatting differs."""

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from memlint.drift.audience import is_boilerplate, is_import_list, title_of
from memlint.drift.framing import announces, is_telling
from memlint.drift.sameness import gist_of, sentences_of
from memlint.markdown.blocks import FENCE, HEADER, HEADING, INDENTED, PARAGRAPH, ROW, Block, cells_of
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches

SHARED_NAME = "AGENTS.md"
# The marks that change what the words say: step numbers, striking out, negation, signs, decimal points, currencies.
_SIGNS = r"^\d+、|~~|!=|(?<![\w-])-(?=\d)|(?<=\d)[.:/-](?=\d)|[$€£¥✔✘⛔🚫👍👎]"


class Wording(NamedTuple):
    gist: str
    # Code, in which spelling counts.
    literals: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()
    # These depend on the folder that the text stands in.
    links: tuple[str, ...] = ()


def wording_of(document: Document, block: Block) -> tuple[Wording, ...]:
    """One for each sentence of prose or cell of a row. Code is a whole."""
    if block.kind in (HEADER, ROW):
        return tuple(_prose(cell.text) for cell in cells_of(block))
    if block.kind in (PARAGRAPH, HEADING):
        return tuple(map(_prose, sentences_of(block.text)))
    if block.kind in (FENCE, INDENTED):
        margin = " " * (block.start - document.line_start(document.line_at(block.start)))
        return (Wording("", tuple(line.rstrip() for line in dedent(margin + block.text).strip("\n").split("\n"))),)
    return (Wording("", tuple(block.text.split())),)


def _prose(text: str) -> Wording:
    links = tuple(link.lstrip("./") for link in re.findall(r"\]\(([^()\s]{0,500}+)\)", text))
    bare = re.sub(r"\]\([^()\s]{0,500}+\)", "]", text)
    code = [" ".join(span.split()) for span in bare.split("`")[1::2] if not (span.isalnum() and span.islower())]
    return Wording(gist_of(text) or text.strip(), tuple(code), tuple(re.findall(_SIGNS, bare)), links)


def is_within(part: Sequence[object], whole: Sequence[object]) -> bool:
    """All of it is there, in the same order."""
    remaining = iter(whole)
    return all(element in remaining for element in part)


def marked_ends(document: Document) -> dict[int, int]:
    """For the position of each begin marker, that of its end."""
    return {found.begin.block.position: found.end.block.position for found in marked_stretches(document) if found.end}


def file_title(document: Document) -> Block | None:
    """The heading that only names the file. A generated block may come before it."""
    ends, position = marked_ends(document), 0
    while position in ends:
        position = ends[position] + 1
    after = next((heading for heading in document.headings if heading.position >= position), None)
    title = after if position and after and after.level == 1 else title_of(document)
    is_one_of_several = sum(heading.level == 1 for heading in document.headings if heading.position >= position) > 1
    return None if title and is_one_of_several and is_telling(title) else title


def is_aside(block: Block) -> bool:
    """A paragraph about the file, which gives no meaning to what follows it."""
    is_about_files = is_import_list(block) or is_boilerplate(block) or f"[{SHARED_NAME}](" in block.text
    return is_about_files and not announces(block)
