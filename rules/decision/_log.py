"""The decisions of a repository: what each retired or took up, when, and where it holds."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents.roles import MEMORY, NOTE, SKILL
from memlint.agents.scopes import MATCHING
from memlint.api import Place, Repo, Source, globs, is_outside, is_within
from memlint.decisions.retiring import Change, changes_in, is_firm
from memlint.project.rivals import PACKAGE_MANAGER, TEST_RUNNER, jobs_by_tool, known_tools
from memlint.text import cue_roles as role
from memlint.text.cue_words import Words, clause_around, plays, roles_in, skip
from memlint.text.reading import Reading

from ._limits import limits_of_change
from ._readings import readings


class Decision(NamedTuple):
    name: str
    is_retired: bool
    successor: str = ""
    # None for an entry of the config.
    source: Source | None = None
    place: Place | None = None
    day: str = ""
    # It says that it takes an earlier decision back.
    is_return: bool = False
    # The folder that it names, the parts of the project that it names, and the words for its purpose.
    folder: str = ""
    areas: frozenset[str] = frozenset()
    purpose: frozenset[str] = frozenset()
    # The environments in which it holds; none if it holds in all.
    limits: frozenset[str] = frozenset()
    # The words of an exception that it states.
    spared: frozenset[str] = frozenset()
    reason: str = ""
    files: tuple[str, ...] = ()
    is_firm: bool = True

    def binds(self, other: Source) -> bool:
        source = self.source
        if source is None:
            return not is_outside(other.path) and (not self.files or globs.covers(self.files, other.path))
        if source.role in (MEMORY, NOTE):
            return source is other or is_within(other.folder, source.folder)
        if source.role == SKILL or is_outside(source.path) != is_outside(other.path):
            return source is other
        if source.scope.when == MATCHING and source is not other:
            return source.scope.patterns == other.scope.patterns and source.folder == other.folder
        return source.folder == other.folder or is_within(other.folder, source.folder)


def scoped(repo: Repo) -> list[tuple[Source, Reading]]:
    """The texts, with memory speaking for the nearest folder above it that has instructions."""
    folders = {source.folder for source in repo.instructions}

    def home(source: Source) -> str:
        above = [] if is_outside(source.path) else globs.steps(source.path)
        return next((folder for folder in reversed(above) if folder in folders), "")

    return [
        (source._replace(folder=home(source)) if source.role in (MEMORY, NOTE) else source, reading)
        for source, reading in repo.shared(readings)
    ]


def decisions(repo: Repo) -> dict[str, list[Decision]]:
    """By name in lower case, for the names that some decision retires."""
    found: dict[str, list[Decision]] = defaultdict(list)
    for source, reading in repo.shared(scoped):
        for change in changes_in(reading, known_tools()):
            for decision in _decisions_of(repo, source, reading, change):
                found[decision.name.lower()].append(decision)
    for entry in repo.selection.retired:
        found[entry.name.lower()].append(
            Decision(entry.name, True, entry.replacement, reason=entry.reason, files=entry.files)
        )
    return {key: each for key, each in found.items() if key.strip() and any(one.is_retired for one in each)}


def ruling(history: list[Decision], source: Source) -> Decision | None:
    """The retirement that holds for a file, unless a later or nearer decision takes the thing up again."""
    binding = [decision for decision in history if decision.binds(source)]
    if configured := [decision for decision in binding if decision.source is None]:
        return configured[0]
    retired = [decision for decision in binding if decision.is_retired]
    last = max(retired, key=lambda decision: (decision.day, decision.is_firm), default=None)
    return None if not last or any(_undoes(one, last) for one in binding if not one.is_retired) else last


def stems(words: Words) -> frozenset[str]:
    """Enough of each word to match its other forms; in Chinese, each pair of characters."""
    keys = [word.key for word in words if plays([word], 0, role.WORD, role.NEUTRAL, role.KIND, role.AREA)]
    pairs = [key[at : at + 2] for key in keys if not key.isascii() for at in range(len(key) - 1)]
    return frozenset([key[:3] for key in keys if key.isascii()] + pairs)


def _undoes(taken_up: Decision, retired: Decision) -> bool:
    assert taken_up.source and taken_up.place and retired.source and retired.place
    if taken_up.source.folder != retired.source.folder:
        return len(taken_up.source.folder) > len(retired.source.folder)
    if taken_up.day and retired.day and taken_up.day != retired.day:
        return taken_up.day > retired.day
    if taken_up.is_return != retired.is_return:
        return taken_up.is_return
    # What merely records a choice is older than its retirement; a switch may be newer.
    return bool(taken_up.successor) and (taken_up.source is not retired.source or taken_up.place > retired.place)


def _decisions_of(repo: Repo, source: Source, reading: Reading, change: Change) -> Iterator[Decision]:
    document, sentence = source.document, change.sentence
    day, is_return = reading.date_of(change.statement), role.BACK in roles_in(sentence)
    successor = change.new[0].text if change.new else ""
    named = {name.start for name in change.old + change.new}
    rest = [word for word in sentence if word.start not in named]
    paths = [word.text for at, word in enumerate(rest) if plays(rest, at - 1, role.IN, role.FOR) or at < 3]
    folders = [
        repo.files.join(source.folder, path) for path in paths if "/" in path and not path.startswith(("/", "."))
    ]
    purpose = next(
        (skip(rest, at + 1, role.FILLER) for at in range(len(rest)) if rest[at].key in ("for", "用于")), None
    )
    moved = next((at for at in range(len(rest)) if plays(rest, at, role.FROM)), 0)
    template = Decision(
        "",
        True,
        successor,
        source,
        day=day,
        is_return=is_return,
        folder=next(filter(repo.files.is_folder, folders), ""),
        areas=frozenset(word.key for word in rest if role.PART in word.roles),
        limits=limits_of_change(reading, change),
        spared=_spared(reading.words(change.statement)),
        purpose=stems(rest[:moved] if purpose is None else rest[purpose : purpose + 3]),
    )
    for name in change.old:
        yield template._replace(
            name=name.text.removesuffix("()") or name.text,
            place=document.place(name.start, name.end),
            is_firm=is_firm(reading, change, name, known_tools()),
        )
    for name in change.new:
        place = document.place(name.start, name.end)
        # For a thing taken up, `successor` tells that it displaced another.
        yield template._replace(name=name.text, is_retired=False, place=place, successor=successor * bool(change.old))
        if not change.old and roles_in(sentence) & {role.MOVE, role.BECOME}:
            yield from (template._replace(name=rival, place=place) for rival in _displaced(name.text.lower()))


def _spared(words: Words) -> frozenset[str]:
    at = next((at for at in range(len(words)) if plays(words, at, role.EXCEPT)), None)
    clause = () if at is None else words[slice(*clause_around(words, at))]
    return frozenset(word.key for word in clause if word.roles & {role.WORD, role.AREA, role.CODE_WORD})


def _displaced(tool: str) -> list[str]:
    """A project has one package manager and one test runner, so a switch to one retires the others."""
    jobs = [job for job in jobs_by_tool().get(tool, ()) if job.name in (PACKAGE_MANAGER, TEST_RUNNER)]
    return [rival for job in jobs for rival in job.tools if rival not in (tool, "unittest", "bun")]
