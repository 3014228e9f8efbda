"""Moves what one file says for every agent into another."""

from typing import NamedTuple

from memlint.edits.unify.layout import Layout
from memlint.edits.unify.pieces import Piece, are_items, text_of
from memlint.edits.unify.wording import is_within
from memlint.findings import Edit
from memlint.markdown.blocks import HEADER, PARAGRAPH, ROW

_DEEPEST_HEADING = 6


class Merge(NamedTuple):
    # For the target.
    edits: list[Edit]
    # The text that stays behind, and whether that is all there was.
    rest: str
    is_unchanged: bool


def merge(donor: Layout, lines: list[str], target: Layout, own: set[int]) -> Merge:
    """`lines` are the donor's, as they are to read in the target. The pieces in `own` stay behind."""
    merger = _Merger(donor, lines, target, own)
    merger.place(-1, -1)
    kept = own | {above for at in own for above in donor.above(at)}
    if any(donor.pieces[at].first.level == 1 for at in kept):
        # Without the title, this heading would be taken for it.
        kept |= {at for at, piece in enumerate(donor.pieces) if piece.is_title}
    is_unchanged = all(at in kept or piece.is_title for at, piece in enumerate(donor.pieces))
    return Merge(merger.edits(), text_of(donor.document.lines, (donor.pieces[at] for at in sorted(kept))), is_unchanged)


class _Merger:
    """Pieces are known by their positions: `at` in the donor, and `spot` in the target."""

    def __init__(self, donor: Layout, lines: list[str], target: Layout, own: set[int]) -> None:
        self.donor, self.lines, self.target, self.own = donor, list(lines), target, own
        self.pieces, self.spots = donor.pieces, target.pieces
        self._title = next((spot for spot, piece in enumerate(self.spots) if piece.is_title), -1)
        # The runs of pieces that go after each spot, behind keys that put the most deeply nested first.
        self._added: dict[int, list[tuple[int, int, list[int]]]] = {}
        self._rewritten: dict[int, list[str]] = {}

    def place(self, owner: int, home: int) -> None:
        """Puts what stands under the donor's `owner` under the target's `home`."""
        members = [at for at in self.donor.children[owner] if at not in self.own and not self.pieces[at].is_title]
        twins = {at: twin for at in members if (twin := self._twin(at)) is not None}
        shift = self.spots[home].rank - self.pieces[owner].rank if owner >= 0 and self.pieces[owner].is_heading else 0
        depth = len(self.target.below[home])
        # A piece goes among those of its own rank, so that it neither comes under one nor takes any over.
        after = {
            self.spots[twin].rank: twin - 1
            for twin in reversed(twins.values())
            if self.spots[twin].owner == home and twin > self._title
        }
        for at in members:
            if at in twins:
                if self.spots[twins[at]].owner == home:
                    after[self.spots[twins[at]].rank] = self.target.last_under(twins[at])
                if self.donor.children[at]:
                    self.place(at, twins[at])
                continue
            run = [piece for piece in self.donor.subtree(at) if piece not in self.own]
            rank = self.pieces[at].rank + shift * self.pieces[at].is_heading
            for piece in run if shift else ():
                self._shift(self.pieces[piece], shift)
            if rank not in after:
                earlier = [spot for spot in self.target.children[home] if self.spots[spot].rank <= rank]
                after[rank] = self.target.last_under(earlier[-1]) if earlier else home
            after[rank] = self._past_steps(after[rank])
            self._added.setdefault(after[rank], []).append((-depth, rank, run))

    def _past_steps(self, spot: int) -> int:
        """Nothing is put between two steps."""
        while (
            spot >= 0
            and (step := self.target.step(spot))
            and spot + 1 < len(self.spots)
            and self.target.step(spot + 1) == step + 1
        ):
            spot += 1
        return spot

    def _shift(self, piece: Piece, ranks: int) -> None:
        if piece.is_heading and piece.line == piece.end_line:
            self.lines[piece.line - 1] = f"{'#' * min(piece.first.level - ranks, _DEEPEST_HEADING)} {piece.first.text}"

    def _twin(self, at: int) -> int | None:
        """The target's piece that holds this one, or that has been extended to hold it."""
        twin = self.target.twin(self.donor, at)
        if twin is not None or self.donor.children[at]:
            return twin
        alike = self.target.holders.get(next(iter(self.donor.claims[at]))) or self.target.sharing(self.donor, at)
        return next((spot for spot in alike[:1] if self._extend(spot, at)), None)

    def _extend(self, spot: int, at: int) -> bool:
        """Gives the target's piece what the donor's form of it has more, if that can be done without loss."""
        old, new = self.spots[spot], self.pieces[at]
        is_free = spot not in self._rewritten and not self.target.children[spot]
        if not is_free or (old.first.kind, old.first.depth, old.rank) != (new.first.kind, new.first.depth, new.rank):
            return False
        ours, theirs = self.donor.claims[at], self.target.claims[spot]
        text = "\n".join(self.lines[new.line - 1 : new.end_line])
        old_lines = self.target.document.lines[old.line - 1 : old.end_line]
        our_head, their_head = next(iter(ours)), next(iter(theirs))
        is_longer = (
            self.donor.is_plain(at) and self.target.is_plain(spot) and is_within(their_head.words, our_head.words)
        )
        keeps_remarks = all(line.strip() in text for line in old_lines if "<!--" in line)
        if (is_longer or theirs.keys() <= ours.keys()) and keeps_remarks:
            self._rewritten[spot] = [text]
        elif our_head == their_head and _is_flat(old) and _is_flat(new):
            more = [block for claim, block in ours.items() if claim not in theirs]
            self._rewritten[spot] = old_lines + [line for b in more for line in self.lines[b.line - 1 : b.end_line]]
        return spot in self._rewritten

    def edits(self) -> list[Edit]:
        return [self._edit(spot) for spot in sorted({*self._added, *self._rewritten})]

    def _edit(self, spot: int) -> Edit:
        document = self.target.document
        added = [self.pieces[at] for *_, run in sorted(self._added.get(spot, [])) for at in run]
        text = text_of(self.lines, added)
        below = self.spots[spot + 1] if spot + 1 < len(self.spots) else None
        if spot < 0:
            gap = "\n\n" if below and not are_items(added[-1], below) else "\n"
            return Edit(document.place(document.body_start, document.body_start), text + gap)
        piece = self.spots[spot]
        end = document.line_start(piece.end_line) + len(document.lines[piece.end_line - 1])
        if added and below and are_items(added[-1], below) and not are_items(piece, added[0]):
            # They join the list below, which would turn loose if a blank line were left between.
            own_text = self._rewritten.get(spot, document.lines[piece.line - 1 : piece.end_line])
            place = document.place(document.line_start(piece.line), document.line_start(below.line))
            return Edit(place, "\n".join([*own_text, "", text, ""]))
        if added:
            text = ("\n" if are_items(piece, added[0]) else "\n\n") + text
            text += "\n" * bool(below and below.line == piece.end_line + 1 and not are_items(added[-1], below))
        if spot not in self._rewritten:
            return Edit(document.place(end, end), text)
        return Edit(document.place(document.line_start(piece.line), end), "\n".join(self._rewritten[spot]) + text)


def _is_flat(piece: Piece) -> bool:
    """A table, or an item with one level of plain items under it."""
    if piece.first.kind == HEADER:
        return all(block.kind == ROW for block in piece.blocks[1:])
    return piece.first.starts_item and all(
        b.kind == PARAGRAPH and b.depth == 2 and b.starts_item for b in piece.blocks[1:]
    )
