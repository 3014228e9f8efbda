"""Moves what one file says for every agent into another."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from memlint.engine.unify.pieces import Piece, are_items, pieces_of, text_of
from memlint.findings import Edit
from memlint.language.audience import title_of
from memlint.language.sameness import Holdings, gist_of, plain_words, sentences_of
from memlint.markdown.blocks import FENCE, HEADER, PARAGRAPH, ROW
from memlint.markdown.document import Document

# A shorter statement takes its meaning from what stands around it.
_SELF_CONTAINED_WORDS = 3


class Merge(NamedTuple):
    # For the target.
    edits: list[Edit]
    # The text that stays behind, and whether that is all there was.
    rest: str
    is_unchanged: bool


def merge(donor: Document, lines: list[str], target: Document, stays: Callable[[Piece], bool]) -> Merge:
    """`lines` are the donor's, as they are to read in the target."""
    merger = _Merger(donor, lines, target)
    own = {
        at
        for at, piece in enumerate(merger.pieces)
        if merger.is_content(at) and not merger.is_held(at) and stays(piece)
    }
    sections: dict[int, list[int]] = {}
    for at, piece in enumerate(merger.pieces):
        if merger.is_content(at):
            sections.setdefault(at if piece.is_heading else piece.section, []).append(at)
    # Code and lists go with the line that introduces them.
    led = {at: found for at in range(len(merger.pieces)) if (found := merger.led_by(at))}
    for at, followers in led.items():
        if at in own or own.issuperset(followers):
            own.update([at], followers)
    for section, members in sorted(sections.items()):
        merger.place(section, [at for at in members if at not in own])
    kept = own | {at for at, followers in led.items() if not own.isdisjoint(followers)}
    kept |= {above for at in kept for above in merger.headings_above(at)}
    is_unchanged = all(at in kept for members in sections.values() for at in members)
    return Merge(merger.edits(), text_of(donor.lines, (merger.pieces[at] for at in sorted(kept))), is_unchanged)


class _Merger:
    """Pieces are known by their positions: `at` in the donor, and `spot` in the target."""

    def __init__(self, donor: Document, lines: list[str], target: Document) -> None:
        self.lines, self.target = lines, target
        self.pieces, self.spots = pieces_of(donor), pieces_of(target)
        self.holdings = Holdings(target.statements)
        self._title, self._target_title = title_of(donor), title_of(target)
        self._heads = {piece.section for piece in self.pieces}
        self._spot_of = {block.position: spot for spot, piece in enumerate(self.spots) for block in piece.blocks}
        self._unsaid = {block.text for block in target.blocks}
        self._headings: dict[str, list[int]] = {}
        # For each heading of the target, its last piece: before the next heading, and with its subsections.
        self._last_own, self._last_below = {-1: -1}, dict[int, int]()
        for spot, piece in enumerate(self.spots):
            section = spot if piece.is_heading else piece.section
            self._last_own[section] = spot
            if piece.is_heading:
                self._headings.setdefault(gist_of(piece.first.text), []).append(spot)
            while section >= 0:
                self._last_below[section], section = spot, self.spots[section].section
        # The target's heading for each of the donor's, and the spot after which each new heading goes.
        self._homes: dict[int, int] = {}
        self._opened: dict[int, int] = {}
        self._added: dict[int, list[int]] = {}
        self._rewritten: dict[int, list[str]] = {}

    def is_content(self, at: int) -> bool:
        """A heading over nothing is a statement."""
        piece = self.pieces[at]
        return not piece.is_heading or (at not in self._heads and piece.first != self._title)

    def is_held(self, at: int) -> bool:
        piece = self.pieces[at]
        if not piece.statements:
            return all(block.text in self._unsaid for block in piece.blocks)
        return all(map(self.holdings.holder, piece.statements))

    def led_by(self, at: int) -> range:
        """The piece or the list that a paragraph with a colon at its end introduces."""
        pieces, first, last = self.pieces, self.pieces[at].first, at + 1
        is_open = first.kind == PARAGRAPH and not first.depth and first.text.rstrip("*").endswith((":", "："))
        if not is_open or last == len(pieces) or pieces[last].is_heading:
            return range(0)
        while last + 1 < len(pieces) and are_items(pieces[last], pieces[last + 1]):
            last += 1
        return range(at + 1, last + 1)

    def headings_above(self, at: int) -> list[int]:
        """Outermost first, without the title."""
        found = []
        while (at := self.pieces[at].section) >= 0:
            found += [at] if self.pieces[at].first != self._title else []
        return found[::-1]

    def _twin(self, at: int) -> int | None:
        """The target's piece that holds most of this one."""
        said = [(part, s.kind) for s in self.pieces[at].statements for part in sentences_of(s.text)]
        holders = filter(None, (self.holdings.holder_of(*sentence) for sentence in said))
        spots = Counter(self._spot_of[holder.position] for holder in holders)
        return spots.most_common(1)[0][0] if spots else None

    def _home(self, section: int) -> int | None:
        """The target's heading of the same name, under the same heading."""
        if section < 0 or self.pieces[section].first == self._title:
            return self._spot_of[self._target_title.position] if self._target_title else -1
        if section not in self._homes:
            above, heading = self._home(self.pieces[section].section), self.pieces[section].first
            for spot in self._headings.get(gist_of(heading.text), [])[:50]:
                if self.spots[spot].section == above or heading.level <= 2:
                    return self._homes.setdefault(section, spot)
        return self._homes.get(section)

    def place(self, section: int, members: list[int]) -> None:
        new = {at for at in members if not self.is_held(at)}
        twins = {at: twin for at in members if (twin := self._twin(at)) is not None}
        home = self._home(section)
        if home is None and len(new) * 2 <= len(members) and twins:
            home = self._homes[section] = Counter(self.spots[t].section for t in twins.values()).most_common(1)[0][0]
        if not new:
            return
        if home is None:
            self._open(section, [at for at in members if at in new or not self._is_self_contained(at)])
            return
        inside = {at: twin for at, twin in twins.items() if self.spots[twin].section == home}
        after = max(home, min(inside.values()) - 1) if inside else self._last_own[home]
        for at in members:
            if at in inside and (at not in new or self._extend(inside[at], at)):
                after = inside[at]
            elif at in new or (self.led_by(at) and at + 1 in new and at + 1 not in inside):
                self._added.setdefault(after, []).append(at)

    def _is_self_contained(self, at: int) -> bool:
        first = self.pieces[at].first
        return first.kind == PARAGRAPH and not self.led_by(at) and len(plain_words(first.text)) >= _SELF_CONTAINED_WORDS

    def _open(self, section: int, members: list[int]) -> None:
        """Adds a section at the end of the nearest one above it that the target has."""
        after = len(self.spots) - 1
        for heading in [*self.headings_above(section), section]:
            if heading in self._opened:
                after = self._opened[heading]
            elif (home := self._home(heading)) is not None:
                after = self._last_below.get(home, after)
            else:
                self._opened[heading] = after
                self._added.setdefault(after, []).append(heading)
        self._added[after] += [at for at in members if at != section]

    def _extend(self, spot: int, at: int) -> bool:
        """Gives the target's piece what the donor's form of it has more, if that can be done without loss."""
        old, new = self.spots[spot], self.pieces[at]
        if spot in self._rewritten or (old.first.kind, old.first.depth) != (new.first.kind, new.first.depth):
            return False
        text, old_lines = (
            "\n".join(self.lines[new.line - 1 : new.end_line]),
            self.target.lines[old.line - 1 : old.end_line],
        )
        remarks = [line.strip() for line in old_lines if "<!--" in line]
        if all(map(Holdings(new.statements).holder, old.statements)) and all(remark in text for remark in remarks):
            self._rewritten[spot] = [text]
        elif gist_of(old.first.text) == gist_of(new.first.text) and _is_flat(old) and _is_flat(new):
            more = [block for block in new.blocks[1:] if not self.holdings.holder(block)]
            self._rewritten[spot] = old_lines + [line for b in more for line in self.lines[b.line - 1 : b.end_line]]
        return spot in self._rewritten

    def edits(self) -> list[Edit]:
        return [self._edit(spot) for spot in sorted({*self._added, *self._rewritten})]

    def _edit(self, spot: int) -> Edit:
        document = self.target
        # What belongs to the section above comes before the sections that are opened after it.
        added = [self.pieces[at] for at in self._in_order(self._added.get(spot, []))]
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

    def _in_order(self, added: list[int]) -> list[int]:
        def top(at: int) -> tuple[bool, int]:
            opened = [heading for heading in [*self.headings_above(at), at] if heading in self._opened]
            return bool(opened), -self.pieces[opened[0]].first.level if opened else 0

        return sorted(added, key=top)


def _is_flat(piece: Piece) -> bool:
    """A table, or an item with one level of plain items under it."""
    if piece.first.kind == HEADER:
        return all(block.kind == ROW for block in piece.blocks[1:])
    return piece.first.kind != FENCE and all(
        b.kind == PARAGRAPH and b.depth == 2 and b.starts_item for b in piece.blocks[1:]
    )
