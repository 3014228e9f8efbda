"""Whether one file has another's piece in the same context."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple

from memlint.drift.audience import is_for_one_agent
from memlint.drift.framing import announces, is_telling
from memlint.edits.unify.pieces import BODY, LABEL, Piece, pieces_of, steps_of
from memlint.edits.unify.wording import Wording, is_within, wording_of
from memlint.markdown.blocks import COMMENT, HEADER, PARAGRAPH, Block
from memlint.markdown.document import Document

Words = tuple[Wording, ...]
# Outermost first: for each heading, label and lead-in, whether it is a heading, and its words.
Path = tuple[tuple[bool, Words], ...]


class Claim(NamedTuple):
    """What one block says, and where."""

    path: Path
    # What it stands under within its piece: outer items, the header, or the whole of a quote or marked block.
    inner: tuple[Hashable, ...]
    step: int | None
    words: Words


class Layout:
    """A document as a tree of pieces, which are known by their positions. `names` gives headings other words."""

    def __init__(self, document: Document, names: Mapping[int, Words] | None = None) -> None:
        self.document, self.pieces, self.steps = document, pieces_of(document), steps_of(document)
        self.words = [wording_of(document, block) for block in document.blocks]
        self.children: dict[int, list[int]] = {at: [] for at in range(-1, len(self.pieces))}
        # The path of what stands under each piece, and the pieces that open each path.
        self.below: dict[int, Path] = {-1: ()}
        self.openers: dict[Path, list[int]] = {(): [-1]}
        self.claims: list[dict[Claim, Block]] = []
        self.holders: dict[Claim, list[int]] = {}
        self._sentences: dict[tuple[Path, Wording], list[int]] = {}
        for at, piece in enumerate(self.pieces):
            self.children[piece.owner].append(at)
            path, position = self.below[piece.owner], piece.first.position
            if names and at in names:
                self.words[position] = names[at]
            if piece.rank > BODY:
                self.below[at] = (*path, (piece.is_heading, self.words[position]))
                self.openers.setdefault(self.below[at], []).append(at)
            self.claims.append({} if piece.is_title else dict(self._claims(piece, path)))
            for claim in self.claims[at]:
                self.holders.setdefault(claim, []).append(at)
            for sentence in self.words[position] if self.is_plain(at) else ():
                self._sentences.setdefault((path, sentence), []).append(at)

    def _claims(self, piece: Piece, path: Path) -> Iterator[tuple[Claim, Block]]:
        first = piece.first
        is_whole = first.quoted or not (first.starts_item or first.kind == HEADER)
        under: dict[int, tuple[Hashable, ...]] = {}
        leads: dict[int, int] = {}
        whole = hash(tuple((block.depth, self.words[block.position]) for block in piece.blocks))
        for block in piece.blocks:
            at, parent = block.position, max(block.parent, first.position)
            is_text = block.kind == PARAGRAPH and not block.starts_item
            inner = under.get(parent if is_text else leads.get(parent, parent), ())
            if is_whole and len(piece.blocks) > 1:
                inner = whole, at - first.position
            if is_text:
                leads[parent] = at
            under[at] = (*inner, (self.steps.get(at), self.words[at]))
            yield Claim(path, inner, self.steps.get(at), self.words[at]), block

    def path(self, at: int) -> Path:
        return self.below[self.pieces[at].owner]

    def step(self, at: int) -> int | None:
        return self.steps.get(self.pieces[at].first.position)

    def is_plain(self, at: int) -> bool:
        """A paragraph or a bullet, with nothing in it but sentences."""
        first, *others = self.pieces[at].blocks
        return first.kind == PARAGRAPH and not others and not first.quoted and self.step(at) is None

    def last_under(self, at: int) -> int:
        while self.children[at]:
            at = self.children[at][-1]
        return at

    def subtree(self, at: int) -> range:
        return range(at, self.last_under(at) + 1)

    def above(self, at: int) -> Iterator[int]:
        while (at := self.pieces[at].owner) >= 0:
            yield at

    def sharing(self, other: "Layout", at: int) -> list[int]:
        """For each sentence of the other's piece that stands here under the same path, the piece that has it."""
        keys = ((other.path(at), sentence) for sentence in other.words[other.pieces[at].first.position])
        return [self._sentences[key][0] for key in keys if key in self._sentences]

    def twin(self, other: "Layout", at: int) -> int | None:
        """The piece that says all that the other's piece says, in the same context."""
        if other.children[at] or other.pieces[at].is_heading:
            return self.openers.get(other.below[at], [None])[0]
        if all(claim in self.holders for claim in other.claims[at]):
            return next((self.holders[claim][0] for claim in other.claims[at]), None)
        words = other.words[other.pieces[at].first.position]
        spots = self.sharing(other, at) if other.is_plain(at) else []
        said = [part for spot in sorted(set(spots)) for part in self.words[self.pieces[spot].first.position]]
        return spots[-1] if is_within(words, said) else None

    def own_pieces(self, target: "Layout", stays: Callable[[Piece], bool]) -> set[int]:
        """Those that stay out of the target, with all that would change its meaning without them."""
        own: set[int] = set()
        for at, piece in enumerate(self.pieces):
            is_name = piece.is_title or (piece.is_heading and self.children[at])
            if at not in own and not is_name and target.twin(self, at) is None and stays(piece):
                is_step = self.step(at) is not None
                own.update(self.subtree(at), (s for s in self.children[piece.owner] if is_step and self.step(s)))
        for at, piece in reversed(list(enumerate(self.pieces))):
            if self.children[at] and (piece.rank >= LABEL or announces(piece.first)):
                own.update([at] * own.issuperset(self.children[at]))
        return own

    def contents(self, at: int) -> tuple[Hashable, ...]:
        blocks = (block for piece in self.subtree(at)[1:] for block in self.pieces[piece].blocks)
        return tuple((b.depth, self.steps.get(b.position), self.words[b.position]) for b in blocks if b.kind != COMMENT)


def aligned(donor: Document, target: Layout) -> Layout:
    """The donor's layout, in which a heading that was only renamed has the name that the target gives it."""
    layout = Layout(donor)
    ours, theirs = _renamable(layout, target), _renamable(target, layout)
    names = {at: target.below[theirs[contents]][-1][1] for contents, at in ours.items() if contents in theirs}
    return Layout(donor, names) if names else layout


def _renamable(layout: Layout, other: Layout) -> dict[tuple[Hashable, ...], int]:
    """By what is under them, the headings that are mere names, head several blocks, and are not in the other file."""
    taken = {other.words[heading.position] for heading in other.document.headings}
    found = [
        (layout.contents(at), at)
        for at, piece in enumerate(layout.pieces)
        if piece.is_heading and layout.words[piece.first.position] not in taken
        if not is_telling(piece.first) and not is_for_one_agent(piece.first)
    ]
    times = Counter(contents for contents, _ in found)
    return {contents: at for contents, at in found if len(contents) > 1 and times[contents] == 1}
