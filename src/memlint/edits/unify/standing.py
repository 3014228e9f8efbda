"""Where each block stands, as the proof sees it.

It reads the documents afresh and knows nothing of pieces or layouts, so that a fault in the merge does not pass here
too. It also asks for more: a step stands after all the steps before it, not only at a number.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from memlint.drift.framing import announces, is_label, is_telling, number_of
from memlint.edits.unify.wording import file_title, is_aside, marked_ends, wording_of
from memlint.markdown.blocks import COMMENT, FENCE, HEADER, HEADING, INDENTED, PARAGRAPH, ROW, Block
from memlint.markdown.document import Document

_Words = tuple[Hashable, ...]
# For the words of a heading, those of the heading that it is another name for.
Names = Mapping[_Words, _Words]


class Standing(NamedTuple):
    block: Block
    context: Hashable
    words: _Words


class _Above(NamedTuple):
    """What is in force at the left margin."""

    headings: tuple[tuple[int, _Words], ...] = ()
    label: _Words = ()
    lead: _Words = ()
    # The position of an item that the code or table below it belongs to, or -1.
    item: int = -1

    @property
    def context(self) -> Hashable:
        return tuple(words for _, words in self.headings), tuple(filter(None, (self.label, self.lead)))


def standings(document: Document, names: Names) -> Iterator[Standing]:
    """All but the title and comments."""
    title, ends, above = file_title(document), marked_ends(document), _Above()
    outside: dict[int, _Above] = {}
    inside: dict[int, Hashable] = {}
    # By context, the last number of the list there and a digest of its steps so far.
    steps: dict[Hashable, tuple[int, int]] = {}
    for block in document.blocks:
        words, at = _words(document, block), block.position
        if at in ends:
            outside[ends[at]] = above
        is_margin = not block.depth and not block.quoted
        if block == title:
            above = _Above()
        elif block.kind == HEADING and is_margin:
            words, outer = names.get(words, words), tuple(h for h in above.headings if h[0] < block.level)
            yield Standing(block, _Above(outer).context, words)
            above = _Above((*outer, (block.level, words)))
            steps.clear()
        elif block.kind == PARAGRAPH and is_margin and not is_aside(block):
            heads = _heads_paragraphs(document, block)
            above = _Above(above.headings, () if heads else above.label)
            yield Standing(block, above.context, words)
            above = above._replace(label=words) if heads else above._replace(lead=words)
            steps.clear()
        elif block.kind != COMMENT:
            is_attached = is_margin and block.kind in (FENCE, INDENTED, HEADER)
            context = inside.get(block.parent if block.parent >= 0 or not is_attached else above.item, above.context)
            if (number := number_of(document, block)) is not None:
                last, earlier = steps.get(context, (number, 0))
                earlier = earlier if number >= last else 0
                steps[context] = number, hash((earlier, words))
                context = context, earlier
            yield Standing(block, context, words)
            inside[at] = hash((context, words))
            if block.parent < 0 and not is_attached and block.kind != ROW:
                leads = block.starts_item and not block.quoted and (announces(block) or number is not None)
                above = above._replace(item=at if leads else -1)
        above = outside.pop(at, above)


def _words(document: Document, block: Block) -> _Words:
    """Without the ways of links, which a move to another folder rewrites."""
    return tuple(part._replace(links=()) for part in wording_of(document, block))


def _heads_paragraphs(document: Document, block: Block) -> bool:
    following = document.blocks[block.position + 1 : block.position + 2]
    is_text_next = any(b.kind == PARAGRAPH and not b.depth and not b.quoted for b in following)
    return is_label(block) or (announces(block) and is_text_next)


def renamings(documents: list[Document]) -> Names:
    """Headings of different files are one if they are mere names over the very same blocks, and more than one."""
    first: dict[Hashable, tuple[str, _Words]] = {}
    names: dict[_Words, _Words] = {}
    for document in documents:
        bodies: dict[Block, list[_Words]] = {}
        for block in document.blocks:
            for heading in document.headings_above(block) if block.kind != COMMENT else ():
                bodies.setdefault(heading, []).append(_words(document, block))
        title = file_title(document)
        for heading, body in bodies.items():
            if len(body) > 1 and heading != title and not is_telling(heading):
                path, name = first.setdefault(tuple(body), (document.path, _words(document, heading)))
                if path != document.path:
                    names[_words(document, heading)] = names.get(name, name)
    return names
