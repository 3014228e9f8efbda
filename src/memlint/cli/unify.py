"""`memlint unify`."""

import sys
from collections.abc import Callable, Iterable

from memlint.cli import CLEAN, FINDINGS
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.edits.unify.costs import costs
from memlint.edits.unify.planning import Refusal, plan
from memlint.engine.project import Project
from memlint.engine.redaction import concealer, published
from memlint.errors import UsageError
from memlint.findings import Report
from memlint.report import diff, terminal
from memlint.report.text import Screen, inert
from memlint.wording import count, series
from memlint.workspace import commits, writing


def main(arguments: list[str]) -> int:
    parser = parser_for("unify")
    parser.add_argument("--write", action="store_true", help="write the files, instead of only showing the diff")
    add_today(parser)
    given = parser.parse_args(arguments)
    project = Project.open(request_of(given))
    outcome = plan(project)
    changes, conceal = outcome.changes, concealer(outcome.before.repo.reader, outcome.after.repo.reader)
    if failures := outcome.before.failures or outcome.after.failures:
        raise UsageError(conceal("\n".join(failures)))
    _tell(outcome.remarks, conceal)
    if outcome.refusal:
        _show(outcome.refusal)
        return FINDINGS
    if not changes:
        _tell(["Nothing to merge."], conceal)
        return CLEAN
    if given.write and (unsaved := commits.uncommitted(project.files, sorted(changes))):
        _tell([f"git could not bring back {series(unsaved)}, so nothing was written. Commit first."], conceal)
        return FINDINGS
    shown = diff.render(project.files, changes, conceal, Screen.of(sys.stdout))
    notes = list(costs(outcome))
    if given.write:
        writing.write(project.files, changes)
    sys.stdout.write(shown)
    amount = count(len(changes), "file")
    done = f"Wrote {amount}." if given.write else f"`memlint unify --write` would write {amount}."
    _tell([*notes, f"{done} No agent in use loses a statement."], conceal)
    return CLEAN


def _show(refusal: Refusal) -> None:
    report = Report(tuple(published(refusal.findings, refusal.repo.reader)), 0)
    # The last line is a tally of checked files, which has no meaning here.
    print(terminal.render(report, Screen.of(sys.stdout)).rstrip("\n").rpartition("\n")[0], flush=True)
    print(f"memlint: {refusal.reason} Nothing was written.", file=sys.stderr)


def _tell(lines: Iterable[str], conceal: Callable[[str], str]) -> None:
    """Standard output is kept for the diff, so that it can be applied."""
    sys.stdout.flush()
    for line in lines:
        print(f"memlint: {inert(conceal(line))}", file=sys.stderr)
