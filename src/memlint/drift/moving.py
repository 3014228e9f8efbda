"""Statements that two texts both have, in surroundings that clearly give them different meanings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from memlint.drift.audience import has_cue
from memlint.drift.polarity import are_opposed, are_rival_scopes, polarity_of
from memlint.drift.sameness import gist_of, likeness, plain_words
from memlint.markdown.blocks import CODE, HEADING, ROW, Block, lines_of
from memlint.markdown.document import Document

# A numbered list may only count rules. These words, above it or in it, make it a sequence.
_SEQUENCE_NAMES = frozenset(
    """deploy deploying deployment install installation order precedence priority procedure process release releases
    releasing sequence setup step steps workflow""".split()
)
_SEQUENCE_WORDS = frozenset("afterwards finally first then".split())
_CHINESE_SEQUENCE = ("步骤", "流程", "顺序", "发布", "部署", "首先", "然后", "最后")
_INDENTED_LANGUAGES = ("python", "py", "yaml", "yml")
_MOST_REPEATS, _MOST_SWAPS, _SELF_CONTAINED_WORDS = 6, 12, 3
_Pair = tuple[Block, Block]


class Move(NamedTuple):
    """In each pair, the first belongs to the first text."""

    statements: _Pair
    # What each of them stands under or after, where that is the difference.
    ancestors: _Pair | None = None
    # One text has it in the same place as the other, and in a further one that does not contradict it.
    is_addition: bool = False


class _Side:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._settings: dict[int, tuple[str, ...]] = {}

    def ancestors(self, statement: Block) -> tuple[Block, ...]:
        return tuple(above for above in self.document.ancestry(statement) if above.kind != CODE)

    def setting(self, statement: Block) -> tuple[str, ...]:
        """The gists of its ancestors, without a first-level heading at the top."""
        ancestors = self.ancestors(statement)
        nearest = ancestors[0].start if ancestors else -1
        if nearest not in self._settings:
            named = (ancestor for ancestor in ancestors if ancestor.level != 1 or ancestor.position)
            self._settings[nearest] = tuple(gist_of(ancestor.text) for ancestor in named)
        return self._settings[nearest]

    def settings(self) -> set[tuple[str, ...]]:
        return set(map(self.setting, self.document.blocks))


def moves(first: Document, second: Document, held: Sequence[_Pair], theirs: Sequence[Block]) -> list[Move]:
    """`held` pairs statements of the first with their holders among `theirs`, the statements of the second."""
    sides = _Side(first), _Side(second)
    places: dict[str, tuple[list[Block], list[Block]]] = {}
    for statement, holder in held:
        if statement.text == holder.text or gist_of(statement.text) == gist_of(holder.text):
            places.setdefault(holder.text, ([], []))[0].append(statement)
    for statement in theirs:
        if statement.text in places:
            places[statement.text][1].append(statement)
    unique = [(ours[0], others[0]) for ours, others in places.values() if len(ours) == len(others) == 1]
    repeated = [pair for pair in places.values() if pair[1] and len(pair[0]) + len(pair[1]) <= _MOST_REPEATS]
    found = [*_regrouped(sides, repeated), *_reordered(sides, unique), *_reindented(sides, unique)]
    return sorted({move.statements[0]: move for move in found}.values(), key=lambda move: move.statements[0].start)


def _regrouped(sides: tuple[_Side, _Side], places: list[tuple[list[Block], list[Block]]]) -> Iterator[Move]:
    first, second = sides
    common: set[tuple[str, ...]] | None = None
    crossings: dict[tuple[tuple[str, ...], tuple[str, ...]], list[_Pair]] = {}
    for ours, theirs in places:
        our_settings, their_settings = set(map(first.setting, ours)), set(map(second.setting, theirs))
        if our_settings == their_settings:
            continue
        common = first.settings() & second.settings() if common is None else common
        here = [statement for statement in ours if first.setting(statement) not in their_settings]
        there = [statement for statement in theirs if second.setting(statement) not in our_settings]
        pair = (here or ours)[0], (there or theirs)[0]
        way = first.setting(pair[0]), second.setting(pair[1])
        is_known, is_repeat = common.issuperset(way), not (here and there)
        # Short lines and code recur without being the same rule.
        if is_repeat and (pair[0].kind == CODE or len(plain_words(pair[0].text)) < _SELF_CONTAINED_WORDS):
            continue
        own = [f for f in first.ancestors(pair[0]) if gist_of(f.text) not in way[1]]
        other = [f for f in second.ancestors(pair[1]) if gist_of(f.text) not in way[0]]
        if ancestors := _reversal(pair[0], own, other, is_known and not is_repeat):
            yield Move(pair, ancestors)
        elif ancestors := next((both for both in product(own, other) if are_rival_scopes(*both)), None):
            if is_known or not is_repeat:
                yield Move(pair, ancestors, is_repeat)
        elif is_known and not is_repeat and all(way):
            crossings.setdefault(way, []).append(pair)
    for way, pairs in crossings.items():
        for pair in pairs:
            if any(_are_variants(pair[0], back) for back, _ in crossings.get((way[1], way[0]), [])[:_MOST_SWAPS]):
                yield Move(pair, (first.ancestors(pair[0])[0], second.ancestors(pair[1])[0]))


def _reversal(statement: Block, ours: list[Block], theirs: list[Block], is_known: bool) -> _Pair | None:
    """The ancestors that make it a ban in one text only. `is_known` says that both texts have both ancestors."""
    if statement.kind not in (CODE, ROW) and polarity_of(statement.text)[0] < 0:
        return None
    for one, other in product(ours, theirs):
        are_leads = is_known and HEADING not in (one.kind, other.kind)
        if are_opposed(one, other) or (are_leads and polarity_of(one.text)[0] * polarity_of(other.text)[0] < 0):
            return one, other
    return None


def _are_variants(first: Block, second: Block) -> bool:
    """Two statements on one matter. When others trade places, they may only have been regrouped."""
    return likeness(first.text, second.text) >= 0.5


def _reordered(sides: tuple[_Side, _Side], unique: list[_Pair]) -> Iterator[Move]:
    lists: dict[tuple[int, int], list[_Pair]] = {}
    our_lists, their_lists = (_numbered_lists(side.document) for side in sides)
    for ours, theirs in unique:
        if ours.position in our_lists and theirs.position in their_lists and ours.kind != CODE:
            lists.setdefault((our_lists[ours.position], their_lists[theirs.position]), []).append((ours, theirs))
    for steps in lists.values():
        turned = [(one, other) for one, other in pairwise(steps) if one[1].start > other[1].start]
        if turned and _is_sequence([step for step, _ in steps], sides[0].ancestors(steps[0][0])[:1]):
            yield from (Move(one) for one, other in turned if not any(polarity_of(s[0].text)[0] for s in (one, other)))


def _numbered_lists(document: Document) -> dict[int, int]:
    """For each numbered item, the position of the first of its list."""
    found: dict[int, int] = {}
    last: dict[tuple[Block, ...], tuple[int, int]] = {}
    for block in document.blocks:
        if block.starts_item and (number := document.number_of(block)) is not None:
            ancestor = document.ancestry(block)[:1]
            start, before = last.get(ancestor, (block.position, number))
            found[block.position] = start if number >= before else block.position
            last[ancestor] = found[block.position], number
    return found


def _is_sequence(steps: list[Block], ancestors: tuple[Block, ...]) -> bool:
    return any(
        not words.isdisjoint(plain_words(block.text)) or has_cue(block.text, _CHINESE_SEQUENCE)
        for blocks, words in ((ancestors, _SEQUENCE_NAMES), (steps, _SEQUENCE_WORDS))
        for block in blocks
    )


def _reindented(sides: tuple[_Side, _Side], unique: list[_Pair]) -> Iterator[Move]:
    first, second = (side.document for side in sides)
    for here, there in dict.fromkeys((one.position, other.position) for one, other in unique if one.kind == CODE):
        one, other = first.blocks[here], second.blocks[there]
        if one.text != other.text and first.language_of(one) in _INDENTED_LANGUAGES:
            ours, theirs = _nesting(first, one), _nesting(second, other)
            if [nest[0] for nest in ours] == [nest[0] for nest in theirs]:
                unlike = (Move((a[2], b[2])) for a, b in zip(ours, theirs, strict=True) if a[1] != b[1])
                yield from filter(None, [next(unlike, None)])


def _nesting(document: Document, fence: Block) -> list[tuple[str, list[str], Block]]:
    """In sorted order, each line of code with the nearest line that opens a block around it."""
    found = []
    opened: list[tuple[float, str]] = []
    for line in lines_of(fence, CODE):
        if not line.text.startswith("#"):
            # An item of a YAML list may stand level with its key.
            indent = line.start - document.line_start(line.line) + line.text.startswith("- ") / 2
            while opened and opened[-1][0] >= indent:
                opened.pop()
            found.append((line.text, [text for _, text in opened[-1:]], line))
            opened += [(indent, line.text)] * line.text.endswith(":")
    return sorted(found)
