"""What two files say that cannot both go into one."""

from collections.abc import Iterator
from itertools import pairwise

from memlint.drift.audience import is_boilerplate, is_for_one_agent, substance_of
from memlint.drift.comparison import Text, compare
from memlint.drift.differing import differing_part
from memlint.drift.framing import frames_in
from memlint.drift.sameness import AGENT_NAMES, Holdings, gist_of, plain_words
from memlint.edits.unify.layout import Claim, Layout, Path, aligned
from memlint.edits.unify.wording import file_title, is_within
from memlint.edits.unify.wrappers import staying
from memlint.findings import ERROR, Finding, Place, Related
from memlint.markdown.blocks import CODE, FENCE, INDENTED, PARAGRAPH, ROW, Block, lines_of
from memlint.markdown.document import Document
from memlint.view.repo import Repo

_REVERSING = frozenset("always avoid do must never no not 不 别 勿 禁 止 要 必 须".split())
_NEGATIONS = frozenset("avoid never no not 不 别 勿 禁".split())
# After one of these, an agent's name is what is chosen rather than who is spoken to.
_CHOOSING = frozenset("call is prefer use uses via with 是 为 用".split())
_MOST_COMPARED = 20
_Pair = tuple[Block, Block]
_Claims = dict[Claim, Block]


def contradictions(repo: Repo, first: Document, second: Document) -> Iterator[Finding]:
    """Statements that were changed, and statements that both have in contexts that may not go together."""
    comparison, both = compare(Text(first), Text(second)), f"{first.path} and {second.path}"
    changed = [pair for pair in comparison.changed if comparison.are_copies or _is_flipped(*pair)]
    theirs = Layout(second)
    ours = aligned(first, theirs)
    here, there = _unmatched(repo, ours, theirs), _unmatched(repo, theirs, ours)
    moved = [move.statements for move in comparison.moved if not move.is_addition]
    moved += [*_moved(here, there, ours.openers.keys() & theirs.openers.keys()), *_rearranged(here, there)]
    moved += [*_title_as_section(first, second), *(pair[::-1] for pair in _title_as_section(second, first))]
    seen = set()
    for pairs, message in (
        ([*changed, *_other_signs(here, there), *_other_agents(first, second)], "say this differently"),
        (moved, "have this in different contexts"),
        (_rival_steps(here, there), "have different steps here"),
    ):
        for one, other in pairs:
            if one.start not in seen:
                seen.add(one.start)
                related = [Related(_place(second, other, one), "")]
                if pairs is moved:
                    related += _frames(first, one, second, other)
                place = _place(first, one, other)
                yield Finding(place, f"{both} {message}", related=tuple(related), rule="unify", severity=ERROR)


def _place(document: Document, block: Block, other: Block) -> Place:
    is_same = block.text == other.text
    return document.place(block.start, block.end) if is_same else differing_part(document, block, other)


def _frames(first: Document, ours: Block, second: Document, theirs: Block) -> Iterator[Related]:
    """On each side, the nearest line above the statement that the other side does not have above it."""
    above = frames_in(first)[ours.position], frames_in(second)[theirs.position]
    for document, own, other in ((first, *above), (second, *above[::-1])):
        unlike = [frame for frame in own if frame.level != 1 and all(frame.text != f.text for f in other)]
        yield from (Related(document.place(frame.start, frame.end), "it stands under this") for frame in unlike[:1])


def _unmatched(repo: Repo, layout: Layout, other: Layout) -> _Claims:
    """What is for every agent, and is not in the other file in the same context."""
    own = staying(repo, layout, other)
    return {
        claim: block
        for at, claims in enumerate(layout.claims)
        if at not in own and other.twin(layout, at) is None
        for claim, block in claims.items()
        if claim not in other.holders
    }


def _headings(path: Path) -> Path:
    return tuple(part for part in path if part[0])


def _moved(here: _Claims, there: _Claims, common: set[Path]) -> Iterator[_Pair]:
    """To another place in its section, or between two places that both files have. Otherwise both are kept."""
    index: dict[object, list[Claim]] = {}
    for claim in there:
        index.setdefault(claim.words, []).append(claim)
    for claim, block in here.items():
        for other in index.get(claim.words, [])[:_MOST_COMPARED]:
            sections = {_headings(claim.path), _headings(other.path)}
            if block.kind in (PARAGRAPH, ROW):
                is_moved = len(sections) == 1 or (common >= sections and all(sections))
            else:
                is_moved = block.kind in (FENCE, INDENTED) and common >= {claim.path, other.path}
            if is_moved:
                yield block, there[other]


def _rearranged(here: _Claims, there: _Claims) -> Iterator[_Pair]:
    """Code in one place whose shared lines have another order or indentation."""
    index: dict[Path, list[Claim]] = {}
    for claim, block in there.items():
        if block.kind in (FENCE, INDENTED):
            index.setdefault(_headings(claim.path), []).append(claim)
    for claim, block in here.items():
        for other in index.get(_headings(claim.path), [])[:_MOST_COMPARED] if block.kind in (FENCE, INDENTED) else ():
            sides = [[line for line in side.words[0].literals if line] for side in (claim, other)]
            shared = {line.strip() for line in sides[0]} & {line.strip() for line in sides[1]}
            ours, theirs = ([line for line in side if line.strip() in shared] for side in sides)
            is_alike = 2 * len(ours) > len(sides[0]) and 2 * len(theirs) > len(sides[1])
            if is_alike and not is_within(ours, theirs) and not is_within(theirs, ours):
                at = next(at for at, lines in enumerate(zip(ours, theirs, strict=False)) if lines[0] != lines[1])
                one, two = ([s for s in lines_of(b, CODE) if s.text in shared] for b in (block, there[other]))
                yield one[at], two[at]


def _title_as_section(first: Document, second: Document) -> list[_Pair]:
    """What a title heads goes under the other title, which is wrong if both files use such headings for sections."""
    ours, theirs = file_title(first), file_title(second)
    if not ours or not theirs or gist_of(ours.text) == gist_of(theirs.text):
        return []
    return [
        (ours, other) for other in second.headings if other.level == 1 and gist_of(other.text) == gist_of(ours.text)
    ]


def _rival_steps(here: _Claims, there: _Claims) -> list[_Pair]:
    steps = {claim[:3]: block for claim, block in there.items() if claim.step is not None}
    return [(block, steps[claim[:3]]) for claim, block in here.items() if claim[:3] in steps]


def _other_signs(here: _Claims, there: _Claims) -> Iterator[_Pair]:
    """The same words in the same place, of which one is struck out or has a minus sign, for example."""

    def unsigned(claim: Claim) -> Claim:
        return claim._replace(words=tuple(part._replace(signs=()) for part in claim.words))

    index = {unsigned(claim): block for claim, block in there.items()}
    return ((block, index[unsigned(claim)]) for claim, block in here.items() if unsigned(claim) in index)


def _other_agents(first: Document, second: Document) -> Iterator[_Pair]:
    """Statements that differ only in the agent that they choose."""
    exactly, loosely = Holdings(second.statements), Holdings(second.statements, any_agent=True)
    for statement in substance_of(first):
        if (ours := _chosen(statement)) and not exactly.holder(statement) and (holder := loosely.holder(statement)):
            if (theirs := _chosen(holder)) and ours != theirs:
                yield statement, holder


def _chosen(statement: Block) -> set[str]:
    words = plain_words(statement.text.replace(":", " is ").replace("：", " is "))
    named = {name for before, name in pairwise(words) if name in AGENT_NAMES and before in _CHOOSING}
    return set() if not named or is_for_one_agent(statement) or is_boilerplate(statement) else named


def _is_flipped(ours: Block, theirs: Block) -> bool:
    our_words, their_words = set(plain_words(ours.text)), set(plain_words(theirs.text))
    unlike = our_words ^ their_words
    if ours.kind == CODE or not unlike:
        return False
    if all(word[0].isdigit() for word in unlike):
        return bool(our_words - their_words and their_words - our_words)
    return unlike <= _REVERSING and _NEGATIONS.isdisjoint(our_words) != _NEGATIONS.isdisjoint(their_words)
