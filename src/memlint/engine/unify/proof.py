"""Asks the loaders and the rules whether a change does harm."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from memlint.agents.context import Loaded
from memlint.agents.registry import AGENTS
from memlint.engine.checking import Checked
from memlint.findings import ERROR, HINT, Finding
from memlint.language.audience import is_import_list, substance_of
from memlint.language.sameness import Holdings
from memlint.markdown.blocks import Block
from memlint.view.repo import Repo


def losses(before: Repo, after: Repo, dropped: Collection[Block]) -> Iterator[Finding]:
    """The statements that an agent gets now and would not, or would no longer get at the start of a session."""
    later = {(context.agent, context.cwd): context.loaded for context in after.contexts}
    reported = set()
    for context in before.contexts:
        then = later.get((context.agent, context.cwd), ())
        for at_start in (True, False):
            old = [file for file in context.loaded if file.on_demand != at_start]
            new = [file for file in then if not (at_start and file.on_demand)]
            for file, statement in _lost(old, new):
                if statement not in dropped and (file.document.path, statement) not in reported:
                    reported.add((file.document.path, statement))
                    message = f"{AGENTS[context.agent].title} would no longer get this"
                    place = file.document.place(statement.start, statement.end)
                    yield Finding(place, message, rule="unify", severity=ERROR)


def _lost(old: list[Loaded], new: list[Loaded]) -> Iterator[tuple[Loaded, Block]]:
    unchanged = {(file.document.data, file.cut) for file in new}
    altered = [file for file in old if (file.document.data, file.cut) not in unchanged]
    holdings = Holdings(s for file in new if altered for s in _uncut(file, file.document.statements))
    for file in altered:
        for statement in _uncut(file, substance_of(file.document)):
            if not holdings.holder(statement) and not is_import_list(statement):
                yield file, statement


def _uncut(file: Loaded, statements: Iterable[Block]) -> Iterator[Block]:
    cut = file.cut
    return (s for s in statements if not cut or s.end <= cut.start or s.start >= cut.end)


def introduced(before: Checked, after: Checked, moved: Mapping[str, str]) -> Iterator[Finding]:
    """The errors and warnings that are new. One that moves with its text, as `moved` says, is not."""

    def key(finding: Finding) -> tuple[str, str, str | None]:
        return moved.get(finding.place.path, finding.place.path), finding.rule, finding.subject

    known = Counter(key(finding) for finding in before.findings if finding.severity != HINT)
    for finding in after.findings:
        known[key(finding)] -= finding.severity != HINT
        if finding.severity != HINT and known[key(finding)] < 0:
            yield finding
