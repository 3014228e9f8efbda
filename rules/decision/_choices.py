"""What a file chooses: a tool for a job, a style, a number, or yes or no to one act."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.agents.scopes import MATCHING
from memlint.api import Block, Finding, Place, Related, Repo, Source, clip, is_outside, name_of
from memlint.decisions.choosing import BAN_CUES, SETTING_CUES, acts_in, areas_of, may_set, qualifiers_of, settings_in
from memlint.drift.sameness import unmarked
from memlint.markdown.blocks import PARAGRAPH
from memlint.project.rivals import PACKAGE_MANAGER, Job, jobs_by_tool
from memlint.text import cue_roles as role
from memlint.text.cue_words import plays, skip
from memlint.text.reading import Reading, letters_of
from memlint.text.stance import RECOMMENDS, setting_of, stance_at

from ._mentions import mentions
from ._readings import readings

# Projects do run two linters or two frameworks side by side.
_EXCLUSIVE = (PACKAGE_MANAGER, "test runner", "browser test runner", "formatter", "date library", "database library")
_INSTALLS = ("install", "i", "ci", "add", "sync")
# Each count reads the whole text, so for more bans than this it is quicker to read each statement once.
_MOST_COUNTED = 200


class Choice(NamedTuple):
    value: str
    source: Source
    place: Place
    # Said in words, as opposed to shown by a command.
    is_stated: bool = True


# What is chosen, and the words that narrow it. Only choices that agree on both can clash.
Fact = tuple[str, frozenset[str]]


def choices(repo: Repo) -> list[dict[Fact, list[Choice]]]:
    """For each folder, the facts on which its files, and the user's own, make more than one choice."""
    groups: dict[str, list[tuple[Source, Reading]]] = defaultdict(list)
    for source, reading in repo.shared(readings):
        if source.role in (INSTRUCTIONS, RULE, IMPORTED):
            groups["" if is_outside(source.path) else source.folder].append((source, reading))
    return [facts for group in groups.values() if (facts := _disputed(group))]


def clashes(made: list[Choice], may_clash: Callable[[Choice, Choice], bool]) -> Iterator[tuple[Choice, Choice]]:
    """The first pair of different choices for each pair of files, the earlier first."""
    firsts = list({(choice.source.path, choice.value): choice for choice in reversed(made)}.values())[::-1]
    seen = set()
    for at, later in enumerate(firsts):
        earlier = next((one for one in firsts[:at] if one.value != later.value and may_clash(one, later)), None)
        if earlier and (pair := (earlier.source.path, later.source.path)) not in seen:
            seen.add(pair)
            yield earlier, later


def is_for_same_files(one: Source, other: Source) -> bool:
    """A rule for some files may choose differently, as a nested file may."""
    return one.scope.when == other.scope.when and (
        one.scope.when != MATCHING or one.scope.patterns == other.scope.patterns
    )


def _disputed(group: list[tuple[Source, Reading]]) -> dict[Fact, list[Choice]]:
    facts: dict[Fact, list[Choice]] = defaultdict(list)
    vocabulary = frozenset().union(*[reading.vocabulary & _tool_words() for _, reading in group])
    named = {word.decode() for word in vocabulary}
    jobs = {(job.ecosystem, job.name): job for tool in sorted(named) for job in jobs_by_tool().get(tool, ())}
    contested = [job for job in jobs.values() if job.name in _EXCLUSIVE and len(named & job.tools.keys()) > 1]
    setting = [[each for each in reading.holding(*SETTING_CUES) if may_set(each)] for _, reading in group]
    # One statement cannot dispute itself.
    can_dispute = sum(map(len, setting)) > 1
    for (source, reading), statements in zip(group, setting, strict=True):
        for fact, choice in (
            *_tools(source, reading, contested),
            *_settings(source, reading, statements * can_dispute),
        ):
            facts[fact].append(choice)
    for fact, choice in _acts(group):
        facts[fact].append(choice)
    return {fact: made for fact, made in facts.items() if len({choice.value for choice in made}) > 1}


@cache
def _tool_words() -> frozenset[bytes]:
    return frozenset(tool.encode() for tool in jobs_by_tool())


def _tools(source: Source, reading: Reading, jobs: Iterable[Job]) -> Iterator[tuple[Fact, Choice]]:
    for job in jobs:
        for statement in reading.holding([tool.encode() for tool in job.tools]):
            named = [mention for tool in job.tools for mention in mentions(reading, statement, tool)]
            named = [mention for mention in named if mention.stance == RECOMMENDS]
            values = {reading.document.text[mention.start : mention.end].lower() for mention in named}
            if len(values) != 1 or _is_hedged(reading, statement):
                continue
            (value,), (start, end, _, sentence, at, arguments) = values, named[0]
            is_stated = not arguments and (
                plays(sentence, skip(sentence, at - 1, role.FILLER, step=-1), role.USE, role.LABEL_END, role.BE)
            )
            # `pip install x` gets a tool as often as it gets a dependency.
            is_shown = job.name == PACKAGE_MANAGER and value != "pip" and arguments and arguments[0] in _INSTALLS
            if is_stated or (is_shown and "cd " not in reading.document.blocks[statement.position].text):
                narrowed = qualifiers_of(sentence, {at}) | areas_of(reading, statement)
                choice = Choice(f"`{value}`", source, source.document.place(start, end), is_stated)
                yield (f"the {job.name}", narrowed - {job.ecosystem} | {f"({job.ecosystem})"}), choice


def _settings(source: Source, reading: Reading, statements: list[Block]) -> Iterator[tuple[Fact, Choice]]:
    for statement in statements:
        for sentence in reading.sentences(statement):
            for fact, value, at, taken in settings_in(sentence):
                stance = stance_at(reading, statement, sentence, at)
                is_said = stance == RECOMMENDS or (value == "none" and setting_of(reading, statement) == RECOMMENDS)
                if is_said and not _is_hedged(reading, statement):
                    place = source.document.place(sentence[min(taken)].start, sentence[max(taken)].end)
                    narrowed = qualifiers_of(sentence, taken) | areas_of(reading, statement)
                    yield (fact, narrowed), Choice(value, source, place)


def _acts(group: list[tuple[Source, Reading]]) -> Iterator[tuple[Fact, Choice]]:
    """One statement asks for the very thing that another forbids."""
    banned = _contested_bans([reading for _, reading in group])
    anchors = {max(letters_of(act).split(), key=len, default=b"") for act in banned}
    said: dict[str, list[tuple[Source, Reading, Block, bool, int, int]]] = defaultdict(list)
    for source, reading in group if banned else ():
        for statement in reading.document.statements:
            if statement.kind == PARAGRAPH and (
                b"" in anchors or not anchors.isdisjoint(letters_of(statement.text).split())
            ):
                for act, is_asked, is_firm, start, end in acts_in(statement):
                    # Without "always", a later sentence is a step of what the one before it began.
                    if act in banned and (is_firm or start == statement.start):
                        said[act].append((source, reading, statement, is_asked, start, end))
    for act, each in said.items():
        for source, reading, statement, is_asked, start, end in each if any(one[3] for one in each) else ():
            if setting_of(reading, statement) == RECOMMENDS and not _is_hedged(reading, statement):
                choice = Choice("yes" if is_asked else "no", source, source.document.place(start, end))
                yield (f'"{clip(act, 60)}"', areas_of(reading, statement)), choice


def _contested_bans(group: list[Reading]) -> set[str]:
    """The banned acts, less those whose words stand nowhere but in their bans."""
    banning = (statement for reading in group for statement in reading.holding(*BAN_CUES))
    bans = Counter(act for statement in banning for act, is_asked, *_ in acts_in(statement) if not is_asked)
    if not 0 < len(bans) <= _MOST_COUNTED:
        return set(bans)
    text = unmarked(" ".join(reading.document.text for reading in group))
    # "Avoid X" bans "use X" without those words.
    return {act for act, times in bans.items() if text.count(act) > (0 if act.startswith("use ") else times)}


def _is_hedged(reading: Reading, statement: Block) -> bool:
    # An entry that opens with a name in code describes that thing.
    if statement.text.startswith("`") and statement.text[1:].partition("`")[2].lstrip().startswith(
        ("-", "—", ":", "：")
    ):
        return True
    if any(reading.roles(block) & {role.OVERRIDE, role.EXAMPLE} for block in (statement, *reading.above(statement))):
        return True
    return bool(reading.roles(statement) & {role.EXCEPT, role.OR, role.MAYBE})


def reported(fact: str, earlier: Choice, later: Choice, advice: str) -> Finding:
    where = (
        f"line {earlier.place.line}" if earlier.source is later.source else f"`{clip(name_of(earlier.source.path))}`"
    )
    return Finding(
        later.place,
        f"on {fact}, this says {later.value} but {where} says {earlier.value}",
        advice,
        (Related(earlier.place, f"says {earlier.value}"),),
        subject=fact,
    )
