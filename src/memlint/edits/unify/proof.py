"""Asks the loaders and the rules whether a change does harm."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from memlint.agents.context import Loaded
from memlint.agents.registry import AGENTS
from memlint.drift.audience import is_import_list
from memlint.edits.unify.standing import Names, Standing, renamings, standings
from memlint.edits.unify.wording import is_within
from memlint.engine.checking import Checked
from memlint.findings import ERROR, HINT, Finding, Related
from memlint.markdown.blocks import PARAGRAPH, Block
from memlint.view.repo import Repo


def losses(before: Repo, after: Repo, dropped: Collection[Block], moved: Mapping[str, str]) -> Iterator[Finding]:
    """The statements that an agent gets now, and would not get in the same context or at the start of a session."""
    later = {(context.agent, context.cwd): context.loaded for context in after.contexts}
    names: dict[str, Names] = {}
    for target in set(moved.values()):
        paths = [target, *(donor for donor in moved if moved[donor] == target)]
        names |= dict.fromkeys(paths, renamings([document for document in map(before.document, paths) if document]))
    reported = set()
    for context in before.contexts:
        then = later.get((context.agent, context.cwd), ())
        for at_start in (True, False):
            old = [file for file in context.loaded if file.on_demand != at_start]
            new = [file for file in then if not (at_start and file.on_demand)]
            for file, block in _lost(old, new, names):
                if block not in dropped and (file.document.path, block) not in reported:
                    reported.add((file.document.path, block))
                    message = f"{AGENTS[context.agent].title} would no longer get this as it stands here"
                    place = file.document.place(block.start, block.end)
                    goal = moved.get(place.path)
                    other = before.document(goal) if goal else None
                    twins = [b for b in other.blocks if b.text == block.text][:1] if other else []
                    related = tuple(Related(other.place(b.start, b.end), "") for b in twins if other)
                    yield Finding(place, message, related=related, rule="unify", severity=ERROR)


def _lost(old: list[Loaded], new: list[Loaded], names: Mapping[str, Names]) -> Iterator[tuple[Loaded, Block]]:
    unchanged = {(file.document.data, file.cut) for file in new}
    altered = [file for file in old if (file.document.data, file.cut) not in unchanged]
    wholes = set()
    sentences: dict[object, list[object]] = {}
    for block, context, words in (found for file in new if altered for found in _uncut(file, names)):
        wholes.add((context, words))
        if block.kind == PARAGRAPH:
            sentences.setdefault(context, []).extend(words)
    for file in altered:
        for block, context, words in _uncut(file, names):
            if (context, words) not in wholes and not is_import_list(block):
                if block.kind != PARAGRAPH or not is_within(words, sentences.get(context, ())):
                    yield file, block


def _uncut(file: Loaded, names: Mapping[str, Names]) -> Iterator[Standing]:
    cut, found = file.cut, standings(file.document, names.get(file.document.path, {}))
    return (s for s in found if not cut or s.block.end <= cut.start or s.block.start >= cut.end)


def introduced(before: Checked, after: Checked, moved: Mapping[str, str]) -> Iterator[Finding]:
    """The errors and warnings that are new. One that moves with its text, as `moved` says, is not."""

    def key(finding: Finding) -> tuple[str, str, str | None]:
        return moved.get(finding.place.path, finding.place.path), finding.rule, finding.subject

    known = Counter(key(finding) for finding in before.findings if finding.severity != HINT)
    for finding in after.findings:
        known[key(finding)] -= finding.severity != HINT
        if finding.severity != HINT and known[key(finding)] < 0:
            yield finding
