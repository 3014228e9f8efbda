"""How two texts differ in substance, statement by statement."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from memlint.drift.audience import is_about_file, is_for_one_agent, one_agent_parts, substance_of, tells_origin
from memlint.drift.moving import Move, moves
from memlint.drift.sameness import Holdings, gist_of, likeness, plain_words
from memlint.markdown.blocks import CODE, TAG, Block
from memlint.markdown.document import Document
from memlint.text.cue_words import split_sentences

# The share of words at which one statement is an edit of another: anywhere, and at the same spot of both texts.
_ALIKE, _ALIKE_IN_PLACE = 0.62, 0.5
# A word that more statements have than this does not help to find a counterpart.
_COMMON = 12
# How many blocks a generator may put first, and how many statements make a text of its own before a shared section.
_PREFACE, _OWN_OPENING = 16, 5
# A call of an agent's command or skill, such as `/plan` and `$plan`.
_CALL = r"(?<![^\s`(*])[/$](?:[a-z][\w:.-]*+(?!/)|<)"
OWN_CALLS = "each copy calls commands in its own way, as an installer writes them"


class Comparison(NamedTuple):
    """In each pair, the first belongs to the first text."""

    same: int
    changed: list[tuple[Block, Block]]
    only: tuple[list[Block], list[Block]]
    # How much of each text has a counterpart in the other, from 0 to 1.
    shares: tuple[float, float]
    moved: list[Move]
    # All that the two share is one unchanged stretch, which is enclosed in a tag or comes well after the start.
    is_one_section: bool

    @property
    def size(self) -> int:
        return len(self.changed) + len(self.moved) + len(self.only[0]) + len(self.only[1])

    @property
    def differs_only_in_calls(self) -> bool:
        """As `/kit:plan` for one agent and `$kit-plan` for another do."""
        return 0 < self.size == len(self.changed) and all(
            _with_plain_calls(one) == _with_plain_calls(other) for one, other in self.changed
        )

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
        self,
        document: Document,
        span: tuple[int, int] | None = None,
        besides: Iterable[Document] = (),
        is_generated: bool = False,
    ) -> None:
        self.document, self._besides, self._is_generated = document, list(besides), is_generated
        said = document.statements
        if span:
            first, last = (bisect_left(said, edge, key=lambda statement: statement.start) for edge in span)
            said = said[first:last]
        self.statements, self.holdings = substance_of(document, said), Holdings(said, any_agent=True)
        self._further: Holdings | None = None

    def include(self, statements: list[Block]) -> None:
        """Puts statements from the front matter before the others."""
        self.statements = statements + self.statements
        self.holdings = Holdings(statements + self.holdings.statements, any_agent=True)

    def without(self, spans: Iterable[tuple[int, int]]) -> "Text":
        """The other side of a comparison still finds what was left out."""
        starts = [statement.start for statement in self.statements]
        left_out = {at for start, end in spans for at in range(bisect_left(starts, start), bisect_left(starts, end))}
        rest = copy(self)
        rest.statements = [statement for at, statement in enumerate(self.statements) if at not in left_out]
        return rest

    def is_framing(self, statement: Block) -> bool:
        """Whether a statement is about where the file comes from."""
        ancestors = self.document.ancestry(statement)
        is_preface = (
            self._is_generated and all(above.level < 2 for above in ancestors) and statement.position < _PREFACE
        )
        told = (
            [statement] if not statement.depth or not is_preface else [above for above in ancestors if not above.level]
        )
        return any(tells_origin(block, is_preface) for block in told)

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
        only.append([s for s in alone if not (is_for_one_agent(s) or text.is_framing(s) or other.gets_besides(s))])
        # Files written apart have statements that look alike too.
        matched = _weight(held) + _weight(done) / 2
        shares.append(matched / (matched + _weight(only[-1]) or 1))
    changed = [
        (one, other)
        for one, other in changed
        if not (aparts[0](one) or aparts[1](other) or first.is_framing(one) or second.is_framing(other))
        if not (_is_adapted(one, other) and _is_adapted(other, one))
    ]
    sentences = sum(
        len(set(split_sentences(one.text)).intersection(split_sentences(other.text))) for one, other in changed
    )
    is_other = pairs and first.document.text != second.document.text
    moved = moves(first.document, second.document, pairs, second.statements) if is_other else []
    moved = [move for move in moved if not (aparts[0](move.statements[0]) or aparts[1](move.statements[1]))]
    matches = min(len(same), len(their_same)) + sentences
    is_one_tag = all(map(_is_one_tag, (first.document, second.document), (same, their_same), only))
    is_one_section = not changed and (is_one_tag or _is_one_section((same, their_same), only))
    return Comparison(matches, changed, (only[0], only[1]), (shares[0], shares[1]), moved, is_one_section)


def calls_in(statement: Block) -> list[str]:
    return re.findall(_CALL, statement.text)


def _with_plain_calls(statement: Block) -> str:
    return re.sub(_CALL, lambda call: "".join(filter(str.isalnum, call[0])), statement.text)


def _is_one_section(shared: Sequence[list[Block]], own: Sequence[list[Block]]) -> bool:
    sides = [(held[0].start, held[-1].start, rest) for held, rest in zip(shared, own, strict=True) if held]
    is_unbroken = not any(first < statement.start < last for first, last, rest in sides for statement in rest)
    return is_unbroken and any(sum(s.start < first for s in rest) >= _OWN_OPENING for first, _, rest in sides)


def _is_one_tag(document: Document, shared: list[Block], own: list[Block]) -> bool:
    tags = [above for above in document.ancestry(shared[0]) if above.kind == TAG] if shared else []
    return any(
        tag in document.ancestry(shared[-1]) and not any(tag in document.ancestry(s) for s in own) for tag in tags[-1:]
    )


def is_translation(first: Text, second: Text) -> bool:
    """One is mostly in Latin letters and the other is not. They may still share their code."""
    low, high = sorted(map(_share_not_latin, (first, second)))
    return high > 0.5 and low < 0.1


def _share_not_latin(text: Text) -> float:
    prose = [statement.text for statement in text.statements if statement.kind != CODE]
    return sum(not each.isascii() and any(c > "\u036f" and c.isalpha() for c in each) for each in prose) / (
        len(prose) or 1
    )


def _weight(statements: Iterable[Block]) -> int:
    """Files written apart list the same commands, so a line of code is weak evidence."""
    return sum(1 if statement.kind == CODE else 3 for statement in statements)


def _is_adapted(statement: Block, other: Block) -> bool:
    """All that it has beyond the other is for one agent."""
    shared = Holdings([other], any_agent=True)
    own = [part for part in split_sentences(statement.text) if not shared.holder_of(part, statement.kind)]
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
        for part in split_sentences(statement.text)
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
    index: dict[str | int, list[int]] = {}
    for at, (statement, spot) in enumerate(theirs):
        index.setdefault(spot, []).append(at)
        for word in set(plain_words(statement.text)):
            index.setdefault(word, []).append(at)
    scored = []
    for number, (statement, spot) in enumerate(ours):
        words = frozenset(plain_words(statement.text))
        near = {at for word in words if len(found := index.get(word, ())) <= _COMMON for at in found}
        for at in near.union(index.get(spot, [])[:_COMMON]):
            alike = likeness(statement.text, theirs[at][0].text)
            if alike >= (_ALIKE_IN_PLACE if theirs[at][1] == spot else _ALIKE):
                scored.append((-alike, number, at))
    pairs: dict[int, int] = {}
    taken = set()
    for _, number, at in sorted(scored):
        if number not in pairs and at not in taken:
            pairs[number] = at
            taken.add(at)
    return [(ours[number][0], theirs[at][0]) for number, at in sorted(pairs.items())]
