"""How two texts differ in substance, statement by statement."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from memlint.drift.audience import is_about_file, is_for_one_agent, one_agent_parts, substance_of
from memlint.drift.moving import Move, moves
from memlint.drift.sameness import Holdings, gist_of, plain_words, sentences_of
from memlint.markdown.blocks import CODE, Block
from memlint.markdown.document import Document

# The share of words at which one statement is an edit of another: anywhere, and at the same spot of both texts.
_ALIKE, _ALIKE_IN_PLACE = 0.62, 0.5
# A word that more statements have than this does not help to find a counterpart.
_COMMON = 12


class Comparison(NamedTuple):
    """In each pair, the first belongs to the first text."""

    same: int
    changed: list[tuple[Block, Block]]
    only: tuple[list[Block], list[Block]]
    # How much of each text has a counterpart in the other, from 0 to 1.
    shares: tuple[float, float]
    moved: list[Move]

    @property
    def size(self) -> int:
        return len(self.changed) + len(self.moved) + len(self.only[0]) + len(self.only[1])

    @property
    def are_copies(self) -> bool:
        low, high = sorted(self.shares)
        matched = self.same + len(self.changed)
        if self.same >= 5 and high >= 0.9:
            return low >= 0.25
        return self.same > 0 and (high >= 0.55 and low >= 0.35 if matched >= 3 else matched == 2 and low >= 0.6)


class Text:
    """One side of a comparison: a document or some of its statements, and others that its reader gets with it."""

    def __init__(
        self, document: Document, span: tuple[int, int] | None = None, besides: Iterable[Document] = ()
    ) -> None:
        self.document, self._besides = document, list(besides)
        said = document.statements
        if span:
            first, last = (bisect_left(said, edge, key=lambda statement: statement.start) for edge in span)
            said = said[first:last]
        self.statements, self.holdings = substance_of(document, said), Holdings(said, any_agent=True)
        self._further: Holdings | None = None

    def gets_besides(self, statement: Block) -> bool:
        if self._besides and not self._further:
            self._further = Holdings((s for other in self._besides for s in other.statements), any_agent=True)
        return bool(self._further and self._further.holder(statement))


def compare(first: Text, second: Text) -> Comparison:
    (pairs, ours), (their_pairs, theirs) = _sorted_out(first, second), _sorted_out(second, first)
    same, their_same = ([statement for statement, _ in found] for found in (pairs, their_pairs))
    # A spot is the shared statement above, as it stands in the second text.
    changed = _edits([(s, holder) for s, _, holder in ours], [(s, above) for s, above, _ in theirs])
    edited = [{pair[side] for pair in changed} for side in (0, 1)]
    only, shares, aparts = [], [], []
    for text, other, held, rest, done in zip(
        (first, second), (second, first), (same, their_same), (ours, theirs), edited, strict=True
    ):
        unheld = [statement for statement, _, _ in rest]
        aparts.append(parts_apart(text.document, held, unheld))
        alone = (statement for statement in unheld if statement not in done and not aparts[-1](statement))
        only.append([s for s in alone if not is_for_one_agent(s) and not other.gets_besides(s)])
        # Files written apart have statements that look alike too.
        matched = _weight(held) + _weight(done) / 2
        shares.append(matched / (matched + _weight(only[-1]) or 1))
    changed = [
        (one, other)
        for one, other in changed
        if not (aparts[0](one) or aparts[1](other))
        if not (_is_adapted(one, other) and _is_adapted(other, one))
    ]
    sentences = sum(len(set(sentences_of(one.text)).intersection(sentences_of(other.text))) for one, other in changed)
    is_other = pairs and first.document.text != second.document.text
    moved = moves(first.document, second.document, pairs, second.statements) if is_other else []
    moved = [move for move in moved if not (aparts[0](move.statements[0]) or aparts[1](move.statements[1]))]
    matches = min(len(same), len(their_same)) + sentences
    return Comparison(matches, changed, (only[0], only[1]), (shares[0], shares[1]), moved)


def _weight(statements: Iterable[Block]) -> int:
    """Files written apart list the same commands, so a line of code is weak evidence."""
    return sum(1 if statement.kind == CODE else 3 for statement in statements)


def _is_adapted(statement: Block, other: Block) -> bool:
    """All that it has beyond the other is for one agent."""
    shared = Holdings([other], any_agent=True)
    own = [part for part in sentences_of(statement.text) if not shared.holder_of(part, statement.kind)]
    is_moved = not own and bool(Holdings([statement], any_agent=True).holder(other))
    return not is_moved and all(is_for_one_agent(statement._replace(text=part)) for part in own)


def _sorted_out(text: Text, other: Text) -> tuple[list[tuple[Block, Block]], list[tuple[Block, int, int]]]:
    """Statements with their holders in the other; then the rest, each with where the last held one starts in both."""
    held, rest, above = [], [], (-1, -1)
    for statement in text.statements:
        if holder := other.holdings.holder(statement):
            held.append((statement, holder))
            above = statement.start, holder.start
        elif has_news(statement, other.holdings):
            rest.append((statement, *above))
    return held, rest


def has_news(statement: Block, holdings: Holdings) -> bool:
    """Whether a statement that is not held whole has a sentence of substance that is not held either."""
    return any(
        gist_of(part, any_agent=True)
        and not holdings.holder_of(part, statement.kind)
        and not is_about_file(part, statement)
        for part in sentences_of(statement.text)
    )


def parts_apart(document: Document, held: Sequence[Block], rest: Sequence[Block]) -> Callable[[Block], bool]:
    """Tells whether a block is in a part for one agent. A part that is mostly shared merely names its reader."""
    openers = one_agent_parts(document) if rest else {}
    shared, own = (Counter(openers.get(statement.position) for statement in part) for part in (held, rest))
    return lambda block: (opener := openers.get(block.position)) is not None and own[opener] >= shared[opener]


def _edits(ours: list[tuple[Block, int]], theirs: list[tuple[Block, int]]) -> list[tuple[Block, Block]]:
    """Pairs each statement with the one that it most likely is an edit of."""
    if not ours or not theirs:
        return []
    their_words = [frozenset(plain_words(statement.text)) for statement, _ in theirs]
    index: dict[str | int, list[int]] = {}
    for at, (_, spot) in enumerate(theirs):
        index.setdefault(spot, []).append(at)
        for word in their_words[at]:
            index.setdefault(word, []).append(at)
    scored = []
    for number, (statement, spot) in enumerate(ours):
        words = frozenset(plain_words(statement.text))
        near = {at for word in words if len(found := index.get(word, ())) <= _COMMON for at in found}
        for at in near.union(index.get(spot, [])[:_COMMON]):
            likeness = 2 * len(words & their_words[at]) / (len(words) + len(their_words[at]))
            if likeness >= (_ALIKE_IN_PLACE if theirs[at][1] == spot else _ALIKE):
                scored.append((-likeness, number, at))
    pairs: dict[int, int] = {}
    taken = set()
    for _, number, at in sorted(scored):
        if number not in pairs and at not in taken:
            pairs[number] = at
            taken.add(at)
    return [(ours[number][0], theirs[at][0]) for number, at in sorted(pairs.items())]
