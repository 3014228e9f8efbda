"""Finds the files that are copies of each other."""

from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents.roles import RULE, SKILL
from memlint.drift.audience import is_boilerplate, names_other_instructions
from memlint.drift.banners import banner_of, is_filled_in, promises_no_copy
from memlint.drift.comparison import OWN_CALLS, Comparison, Text, calls_in, compare, is_translation
from memlint.drift.differences import Differences, differences
from memlint.drift.pairing import ORIGINALS, imports_of, is_main_file
from memlint.markdown.blocks import PARAGRAPH, ROW, Block
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import name_of

# A scoped rule may well repeat a part of a longer file.
_LEAST_SHARE_OF_RULE = 0.6
_LONGEST_SIGNPOST = 5
_SHORTEST_TABLE = 3
# Files that were written apart for one project still share its commands and its layout.
_MANY_OF_ITS_OWN, _MOSTLY_SHARED = 10, 0.5


class Copy(NamedTuple):
    """A file, the file that it is a copy of, and how they differ; None if they say the same."""

    source: Source
    original: Source
    differences: Differences | None
    # Whether a program writes one of the two.
    is_generated: bool
    # Why the two may be meant to differ, or "".
    doubt: str = ""


def copies_among(repo: Repo, sources: list[Source], pairs: list[tuple[Source, list[Source]]]) -> Iterator[Copy]:
    """Each copy once, with its original."""
    texts: dict[str, Text] = {}

    def text_of(source: Source) -> Text:
        if source.path not in texts:
            # What one agent gets in a single file, another may get from its rules or through imports.
            own = [s.document for s in sources if s.owner == source.owner] if is_main_file(source) else []
            besides = (other for other in (*own, *imports_of(repo, source.path)) if other is not source.document)
            texts[source.path] = Text(source.document, besides=besides, is_generated=bool(source.not_edited))
            if source.role == SKILL:
                texts[source.path].include(_description(source.document))
        return texts[source.path]

    # An agent's second main file adds to its first, and what both lack is reported once.
    with_copy: set[str | None] = set()
    for copy, originals in pairs:
        if is_main_file(copy) and copy.owner in with_copy:
            continue
        for original in originals:
            if found := _as_copy(repo, copy, original, *_without_shared_blocks(text_of(copy), text_of(original))):
                with_copy |= {copy.owner} if is_main_file(copy) else set()
                yield found
                break


def _as_copy(repo: Repo, copy: Source, original: Source, ours: Text, theirs: Text) -> Copy | None:
    smaller, larger = sorted((ours, theirs), key=lambda text: len(text.statements))
    least_share = _LEAST_SHARE_OF_RULE if RULE in (copy.role, original.role) else 0
    # The sizes alone rule out a rule beside a file that gathers all rules.
    if 3 * len(smaller.statements) < least_share * len(larger.statements):
        return None
    if _is_signpost(larger) or not larger.holdings.may_hold_some(smaller.statements) or is_translation(ours, theirs):
        return None
    comparison = compare(ours, theirs)
    if not comparison.are_copies or min(comparison.shares) < least_share:
        return None
    banners = [banner_of(source.document, repo.files) for source in (copy, original)]
    if any(banner and promises_no_copy(banner[0].text) for banner in banners):
        return None
    for banner, generated, source in zip(banners, (copy, original), (original, copy), strict=True):
        if banner and is_filled_in(generated.document, source.document):
            return None
    found = differences(copy.document, original.document, comparison) if comparison.size else None
    is_generated = any(banners) or bool(copy.not_edited or original.not_edited)
    return Copy(copy, original, found, is_generated, _doubt((copy, original), comparison))


def _doubt(sources: tuple[Source, Source], comparison: Comparison) -> str:
    if comparison.is_one_section:
        return "the two may only share a section that a tool adds"
    if min(map(len, comparison.only)) >= _MANY_OF_ITS_OWN and min(comparison.shares) < _MOSTLY_SHARED:
        return "each has much of its own, so the two may have been written apart"
    is_adapted = sources[0].role == SKILL and any(calls_in(a) != calls_in(b) for a, b in comparison.changed)
    if is_adapted or comparison.differs_only_in_calls:
        return OWN_CALLS
    if all(source.not_edited for source in sources):
        return sources[0].not_edited
    for source, own in zip(sources, comparison.only, strict=True):
        if source.not_edited and len(own) == comparison.size:
            return f"only {source.path} has more, which its generator may add"
    added = [statement for own in comparison.only for statement in own]
    if 0 < len(added) == comparison.size and all(map(names_other_instructions, added)):
        return "the two differ only in pointers to other instructions, which each agent may have apart"
    if _is_one_section_recast(comparison):
        return "the two differ only in a section that is a table in one of them, so it may have been written apart"
    if _is_one_marked_block(sources[0].document) != _is_one_marked_block(sources[1].document):
        return "a tool writes one of the two whole"
    return ""


def _is_one_section_recast(comparison: Comparison) -> bool:
    changed = comparison.changed
    if len(changed) < _SHORTEST_TABLE or any((one.kind == ROW) == (other.kind == ROW) for one, other in changed):
        return False
    sides = ([*own, *(pair[side] for pair in changed)] for side, own in enumerate(comparison.only))
    return all(len({statement.section for statement in side}) == 1 for side in sides)


def _is_one_marked_block(document: Document) -> bool:
    said = document.statements
    return bool(said) and any(
        end and begin.start <= said[0].start and said[-1].end <= end.end for _, begin, end in marked_stretches(document)
    )


def _without_shared_blocks(first: Text, second: Text) -> tuple[Text, Text]:
    """A tool may put its marked block into files that were written apart. Such blocks are compared by themselves."""
    ours, theirs = (
        {marked.name: (marked.begin.start, marked.end.end) for marked in marked_stretches(text.document) if marked.end}
        for text in (first, second)
    )
    if not (names := ours.keys() & theirs.keys() - {""}):
        return first, second
    return first.without(ours[name] for name in names), second.without(theirs[name] for name in names)


def _description(skill: Document) -> list[Block]:
    """It decides when an agent uses the skill, so it counts as a statement."""
    value = skill.front_matter.fields.get("description") if skill.front_matter else None
    if not (value and value.text.strip(">|+- \n") and skill.blocks):
        return []
    # A YAML value on several lines starts with a mark such as `>-`.
    text = skill.text[value.start : value.end].lstrip(">|+- \n")
    return [skill.blocks[0]._replace(text=text, kind=PARAGRAPH, start=value.end - len(text), end=value.end, level=0)]


def _is_signpost(text: Text) -> bool:
    """Short files that send their agents to the original are alike without being copies."""
    own = name_of(text.document.path)
    return 0 < len(text.statements) <= _LONGEST_SIGNPOST and any(
        (f"/{name}" if name == own else name) in statement.text and not is_boilerplate(statement)
        for name in ORIGINALS
        for statement in text.statements[:2]
    )
