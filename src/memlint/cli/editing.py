"""Shows or writes the plan of `unify` or `split`."""

import sys
from collections.abc import Callable, Iterable

from memlint.cli import CLEAN, FINDINGS
from memlint.cli.arguments import whole_path
from memlint.edits.plan import Plan, Refusal
from memlint.engine.project import Project
from memlint.engine.redaction import concealer, published
from memlint.errors import UsageError
from memlint.findings import Report
from memlint.report import diff, terminal
from memlint.report.text import Screen, inert
from memlint.secrets import mask_unconfirmed
from memlint.wording import count, series
from memlint.workspace import writing
from memlint.workspace.paths import is_outside


def path_in(project: Project, given: str) -> str:
    """The real path in the repository of a file that the user has named."""
    path = project.files.real(project.files.relative(whole_path(given)))
    if is_outside(path) or ".git" in path.lower().split("/"):
        raise UsageError(f"{given} is outside the repository's files")
    return path


def concealing(plan: Plan) -> Callable[[str], str]:
    conceal = concealer(plan.before.repo.reader, plan.after.repo.reader)
    if failures := plan.before.failures or plan.after.failures:
        raise UsageError(conceal("\n".join(failures)))
    return conceal


def carry_out(project: Project, plan: Plan, write: bool, summary: str | None = None) -> int:
    """Prints the summary, or else the diff. Notes go to standard error, so that the diff can be applied."""
    conceal, files = concealing(plan), project.files
    shown = summary or diff.render(files, plan.changes, conceal, Screen.of(sys.stdout))
    amount, new = count(len(plan.changes), "file"), sorted(p for p in plan.changes if not files.is_present(p))
    if write:
        writing.write(files, plan.changes)
        done = f"Wrote {amount}." + f" Add what is new to git: {series(new, 8)}." * bool(new)
    else:
        done = f"`--write` would write {amount}."
    sys.stdout.write(shown)
    tell([*plan.notes, done], conceal)
    return CLEAN


def refuse(refusal: Refusal) -> int:
    if refusal.findings:
        report = Report(tuple(published(refusal.findings, refusal.repo.reader)), 0)
        # The last line is a tally of checked files, which has no meaning here.
        print(terminal.render(report, Screen.of(sys.stdout)).rstrip("\n").rpartition("\n")[0])
    tell([f"{refusal.reason} Nothing was written."], concealer(refusal.repo.reader))
    return FINDINGS


def tell(lines: Iterable[str], conceal: Callable[[str], str]) -> None:
    sys.stdout.flush()
    for line in lines:
        print(f"memlint: {inert(mask_unconfirmed(conceal(line)))}", file=sys.stderr)
