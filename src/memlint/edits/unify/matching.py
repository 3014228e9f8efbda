"""Pairs the nodes of two files, and finds the points on which the files differ."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from memlint.drift.polarity import polarity_of
from memlint.drift.sameness import likeness, plain_words
from memlint.edits.tree import ELEMENT, ITEM, MARKED, QUOTE, RULE, STEPS, TITLE, Node
from memlint.markdown.blocks import COMMENT, DEFINITION, FENCE, HEADER, HEADING, PARAGRAPH, ROW

# How two files differ on a point. GROWN needs no decision: one form has all the sentences of the other, and more.
REWORDED, MOVED, OTHER_STEPS, REDEFINED, GROWN = "reworded", "moved", "other steps", "redefined", "grown"
# The share of words at which one statement is taken for an edit of another.
_ALIKE_IN_PLACE, _ALIKE, _NEARLY_SAME = 0.5, 0.62, 0.8
# A word that more statements have than this does not help to find a counterpart.
_COMMON = 24
_Pair = tuple[Node, Node]


class Point(NamedTuple):
    """One decision. In each pair the target's node comes first; only a move has several."""

    kind: str
    pairs: list[_Pair]


class Matching:
    """`pairs` gives the target's node for each of the donor's that it stands for, in the same words or not."""

    def __init__(self, target: Node, donor: Node, stays: Callable[[Node], bool], wins: Callable[[Node], bool]) -> None:
        """`stays` tells the donor's nodes that are for its agent alone, and `wins` the nodes of a preferred file."""
        self.pairs: dict[Node, Node] = {}
        self.points: list[Point] = []
        self.parents = {child: node for root in (target, donor) for node in root.walk() for child in node.children}
        self._stays, self._wins = stays, wins
        self._contents, self._whole = cache(self._find_contents), cache(self._find_whole)
        ours, theirs = self._contents(target), self._contents(donor)
        # Files that were written apart have statements that look alike too.
        self._are_copies = 2 * len(ours & theirs) >= max(1, min(len(ours), len(theirs)))
        self._match_definitions(target, donor)
        self._match(target, donor)
        self._find_moves(target, donor)

    def above(self, node: Node) -> Iterator[Node]:
        while parent := self.parents.get(node):
            yield (node := parent)

    def _find_contents(self, node: Node) -> frozenset[str]:
        below = (n for child in node.children for n in child.walk())
        return frozenset(n.text for n in below if n.kind in (ITEM, PARAGRAPH, ROW, FENCE, QUOTE))

    def _find_whole(self, node: Node) -> Hashable:
        return node.key, tuple(map(self._whole, node.children))

    def _overlap(self, ours: Node, theirs: Node) -> float:
        one, other = self._contents(ours), self._contents(theirs)
        return 2 * len(one & other) / (len(one) + len(other) or 1)

    def _match_definitions(self, target: Node, donor: Node) -> None:
        """These hold wherever they stand, and the first of a label wins."""
        defined = {node.label: node for node in reversed(list(target.walk())) if node.kind == DEFINITION}
        for node in donor.walk():
            if node.kind == DEFINITION and (ours := defined.pop(node.label, None)):
                self._pair(ours, node, REDEFINED)

    def _pair(self, ours: Node, theirs: Node, kind: str = REWORDED) -> None:
        self.pairs[theirs] = ours
        if ours.text != theirs.text:
            self.points.append(
                Point(GROWN if kind == REWORDED and _has_grown(ours, theirs) else kind, [(ours, theirs)])
            )
        if ours.kind != STEPS:
            self._match(ours, theirs)
        elif _are_in_step(ours.children, theirs.children):
            for steps in zip(ours.children, theirs.children, strict=False):
                self._pair(*steps)
        else:
            self.points.append(Point(OTHER_STEPS, [(ours, theirs)]))

    def _match(self, target: Node, donor: Node) -> None:
        ours, theirs = ([n for n in side.children if n.kind not in (DEFINITION, TITLE)] for side in (target, donor))
        taken: set[Node] = set()
        for pairing in (self._identical, self._same_openings, self._edited):
            free = [node for node in ours if node not in taken], [node for node in theirs if node not in self.pairs]
            for one, other in list(pairing(*free)) if all(free) else ():
                if one not in taken and other not in self.pairs:
                    taken.add(one)
                    self._pair(one, other)

    def _identical(self, ours: list[Node], theirs: list[Node]) -> Iterator[_Pair]:
        waiting = _grouped(reversed(ours), self._whole)
        return ((waiting[self._whole(node)].pop(), node) for node in theirs if waiting.get(self._whole(node)))

    def _same_openings(self, ours: list[Node], theirs: list[Node]) -> Iterator[_Pair]:
        """Two `<example>` elements or two numbered lists are one only if they share something."""
        by_key, times = _grouped(ours, lambda node: node.key), Counter(node.key for node in theirs)
        scored = []
        for node in theirs:
            for other in by_key.get(node.key, [])[:_COMMON]:
                is_only = times[node.key] == len(by_key[node.key]) == 1 and node.kind not in (STEPS, ELEMENT)
                score = self._overlap(other, node) or float(is_only or node.kind == HEADING) / 1000
                if not score and node.kind in (STEPS, ELEMENT):
                    score = likeness(*(" ".join(child.text for child in n.children) for n in (other, node)))
                    score *= score >= _ALIKE_IN_PLACE
                scored.append((score, other, node))
        return _best_first(scored)

    def _edited(self, ours: list[Node], theirs: list[Node]) -> Iterator[_Pair]:
        spots = {}
        for side in (ours, theirs):
            free, spot = set(side), None
            for node in self.parents[side[0]].children:
                spots[node] = spot = spot if node in free else self.pairs.get(node, node.key)
        scored = []
        for one, other in _candidates(ours, theirs, self._signs):
            spot = spots[other]
            is_in_place = spots[one] == (spot.key if isinstance(spot, Node) else spot)
            scored.append((self._edit_score(one, other, is_in_place), one, other))
        return _best_first(scored)

    def _signs(self, node: Node) -> list[str]:
        return [node.text.partition("\n")[0], *plain_words(node.text), *self._contents(node)]

    def _edit_score(self, ours: Node, theirs: Node, is_in_place: bool) -> float:
        """0 unless one is an edit of the other, and what is under either may stand under both."""
        if ours.kind != theirs.kind or ours.kind in (COMMENT, RULE, STEPS):
            return 0
        share, overlap = likeness(ours.text, theirs.text), self._overlap(ours, theirs)
        if self._stays(theirs) and overlap < _ALIKE_IN_PLACE:
            return 0
        if ours.kind == MARKED:
            return ours.lines[0].text.strip() == theirs.lines[0].text.strip()
        if len({found[0] for node in (ours, theirs) if (found := re.match(r"\d+、", node.text))}) > 1:
            # Chinese steps are paragraphs to the parser.
            return 0
        if ours.kind == FENCE and (longer := _with_more_lines(ours, theirs)):
            return share * self._wins(longer)
        if ours.kind in (HEADER, ELEMENT) and not overlap:
            return 0
        if _is_restyled(ours.text, theirs.text) or _has_grown(ours, theirs):
            return 1 + overlap
        is_flipped = _is_flipped(ours.text, theirs.text)
        if ours.children or theirs.children or ours.kind == HEADING:
            is_renamed = overlap == 1 and (self._are_copies or len(self._contents(ours)) > 1)
            is_reworded = share >= (_ALIKE if overlap else _NEARLY_SAME) and not is_flipped
            is_reworded &= bool(overlap) or not (ours.children and theirs.children)
            return (share + overlap) * (is_renamed or (is_reworded and not _differ_in_symbols(ours.text, theirs.text)))
        is_same_row = ours.kind == ROW and ours.text.partition(" | ")[0] == theirs.text.partition(" | ")[0]
        if self._are_copies:
            least = _ALIKE_IN_PLACE if is_in_place or is_same_row else _ALIKE
        else:
            least = _ALIKE_IN_PLACE if is_flipped or is_same_row else _NEARLY_SAME
        return share * (share >= least)

    def _find_moves(self, target: Node, donor: Node) -> None:
        """Statements that both files have, but under different things. Those that moved together are one point."""
        paired = {*self.pairs, *self.pairs.values()}
        paired |= {n for p in self.points if p.kind == OTHER_STEPS for steps in p.pairs[0] for n in steps.walk()}
        ours, theirs = (
            [n for n in root.walk() if n not in paired and not n.children and n in self.parents and _is_statement(n)]
            for root in (target, donor)
        )
        theirs = [n for n in theirs if not any(a not in paired and self._stays(a) for a in (n, *self.above(n)))]
        candidates = _candidates(ours, theirs, lambda node: [node.text, *plain_words(node.text)])
        moves: dict[Hashable, list[_Pair]] = {}
        taken: set[Node] = set()
        for pair in _best_first([(self._move_score(*pair), *pair) for pair in candidates]):
            if taken.isdisjoint(pair):
                taken.update(pair)
                moves.setdefault(self._way(*pair, paired), []).append(pair)
        self.points += [Point(MOVED, sorted(pairs, key=lambda pair: pair[1].block.line)) for pairs in moves.values()]

    def _way(self, ours: Node, theirs: Node, paired: set[Node]) -> tuple[Node, ...]:
        """From where to where a statement went, leaving out what moved with it."""
        chains = list(self.above(ours)), list(self.above(theirs))
        while (
            all(len(chain) > 1 and chain[0] not in paired for chain in chains) and len({c[0].key for c in chains}) == 1
        ):
            chains = chains[0][1:], chains[1][1:]
        return tuple([chain[0], *(node for node in chain if node not in paired)][-1] for chain in chains)

    def _move_score(self, ours: Node, theirs: Node) -> float:
        if (share := likeness(ours.text, theirs.text)) < _NEARLY_SAME and ours.text != theirs.text:
            return 0
        sections = [next((a.text for a in self.above(n) if a.kind == HEADING), "") for n in (ours, theirs)]
        is_near = self._are_copies or sections[0] == sections[1]
        if ours.text == theirs.text:
            return 2 * is_near
        if FENCE in (ours.kind, theirs.kind) and _with_more_lines(ours, theirs):
            return 0
        return share * (is_near or ("" in sections and _is_flipped(ours.text, theirs.text)))


def _is_statement(node: Node) -> bool:
    return node.kind not in (COMMENT, DEFINITION, HEADING, RULE, TITLE)


def _grouped(nodes: Iterable[Node], key: Callable[[Node], Hashable]) -> dict[Hashable, list[Node]]:
    groups: dict[Hashable, list[Node]] = {}
    for node in nodes:
        groups.setdefault(key(node), []).append(node)
    return groups


def _candidates(ours: list[Node], theirs: list[Node], signs: Callable[[Node], list[str]]) -> Iterator[_Pair]:
    """The pairs that share a sign which few others have."""
    index: dict[str, list[int]] = {}
    for at, node in enumerate(ours):
        for sign in set(signs(node)):
            index.setdefault(sign, []).append(at)
    for node in theirs:
        rare = (found for sign in set(signs(node)) if len(found := index.get(sign, [])) <= _COMMON)
        yield from ((ours[at], node) for at in sorted(set().union(*rare)))


def _best_first(scored: list[tuple[float, Node, Node]]) -> Iterator[_Pair]:
    return ((ours, theirs) for score, ours, theirs in sorted(scored, key=lambda entry: -entry[0]) if score)


def _are_in_step(ours: list[Node], theirs: list[Node]) -> bool:
    """Whether each step is the same as the one with its number in the other list, or an edit of it."""
    shared = {step.text for step in ours} & {step.text for step in theirs}
    return all(
        one.text == other.text
        or (shared.isdisjoint([one.text, other.text]) and likeness(one.text, other.text) >= _ALIKE_IN_PLACE)
        for one, other in zip(ours, theirs, strict=False)
    )


def _has_grown(ours: Node, theirs: Node) -> bool:
    short, long = sorted((ours, theirs), key=lambda node: len(node.text))
    is_prose = all(node.block.kind == PARAGRAPH and node.kind in (PARAGRAPH, ITEM) for node in (ours, theirs))
    is_whole = short.text.endswith(tuple(".!?。！？")) and not short.children and short.rank == long.rank
    return is_prose and is_whole and long.text.startswith(short.text + " " * short.text[-1].isascii())


def _with_more_lines(ours: Node, theirs: Node) -> Node | None:
    """The piece of code that has all the lines of the other, in their order. Unless it is preferred, both are kept."""
    short, long = sorted((ours, theirs), key=lambda node: len(node.lines))
    remaining = iter(long.text.split("\n"))
    return long if all(line in remaining for line in short.text.split("\n")) else None


def _is_restyled(ours: str, theirs: str) -> bool:
    """They differ only in letter case, emphasis, punctuation or decoration."""
    return bool(plain_words(ours)) and plain_words(ours) == plain_words(theirs) and not _differ_in_symbols(ours, theirs)


def _differ_in_symbols(ours: str, theirs: str) -> bool:
    """A green mark against a red one, for example."""
    one, other = ({char for char in text if unicodedata.category(char) == "So"} for text in (ours, theirs))
    return bool(one and other and one != other)


def _is_flipped(ours: str, theirs: str) -> bool:
    """They differ in a number or a negation."""
    one, other = ({word for word in plain_words(text) if word[0].isdigit()} for text in (ours, theirs))
    return bool(one - other and other - one) or (polarity_of(ours)[0] < 0) != (polarity_of(theirs)[0] < 0)
