"""Runs the rules over one workspace and settles which findings stand."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from memlint.agents.reader import Reader
from memlint.engine.cache import Facts
from memlint.engine.config import OFF, Config
from memlint.engine.request import Request
from memlint.engine.suppressing import unexplained, unsuppressed
from memlint.findings import HINT, Finding
from memlint.history.evidence import History
from memlint.markdown.document import Memo, no_memo
from memlint.markdown.suppressions import suppressions_of
from memlint.view.repo import Repo
from memlint.view.rule import Rule
from memlint.wording import clip
from memlint.workspace.tree import Workspace


class Checked(NamedTuple):
    """The findings are sorted by place and have their rule, severity and subject."""

    repo: Repo
    findings: list[Finding]
    failures: tuple[str, ...]


def view(files: Workspace, config: Config, today: str, memo: Memo = no_memo, base: str | None = None) -> Repo:
    history = History(files, memo.notes if isinstance(memo, Facts) else None, base)
    return Repo(Reader(files, config.caps, memo), config.selection, today, tuple(config.rules), history)


def check(files: Workspace, config: Config, request: Request, memo: Memo = no_memo, base: str | None = None) -> Checked:
    """`base` is the commit since which changes count as the change under review."""
    repo = view(files, config, request.today, memo, base)
    suppressions = [found for source in repo.sources for found in suppressions_of(source.document)]
    # A rule that only hints still runs when a comment names it, to tell whether the comment is needed.
    named = {suppression.rule for suppression in suppressions}
    repo.wants_hints = request.hints or any(rule.startswith(("stale-", "decision-")) for rule in named)
    findings, failures, idle = list[Finding](), list[str](), set[str]()
    for rule in config.rules.values():
        if not config.levels(rule) - ({OFF} if request.hints or rule.id in named else {OFF, HINT}):
            idle.add(rule.id)
            continue
        try:
            findings += _run(rule, repo, config)
        except (Exception, SystemExit) as error:
            if not rule.plugin:
                raise
            idle.add(rule.id)
            failures.append(f"plugin `{rule.plugin}` failed in rule `{rule.id}`: {type(error).__name__}: {error}")
    standing = unsuppressed(unexplained(findings, config.rules), findings, suppressions, idle)
    shown = [finding for finding in standing if request.hints or finding.severity != HINT]
    shown.sort(key=lambda finding: (finding.place[:3], finding.rule, finding.message))
    return Checked(repo, shown, tuple(failures))


def _run(rule: Rule, repo: Repo, config: Config) -> Iterator[Finding]:
    seen = set()
    for finding in rule.check(repo, partial(config.setting, rule)):
        place = finding.place
        level = config.setting(rule, "level", place.path)
        if level == OFF or repo.is_excluded(place.path) or (place, finding.message) in seen:
            continue
        seen.add((place, finding.message))
        subject = finding.subject
        if subject is None:
            document = repo.document(place.path)
            subject = clip(document.text_at(place)) if document else ""
        yield finding._replace(rule=rule.id, severity=HINT if finding.doubtful else level, subject=subject)
