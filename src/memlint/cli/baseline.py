"""`memlint baseline`."""

from collections.abc import Iterable, Mapping

from memlint.cli import CLEAN, FINDINGS
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.engine import baseline
from memlint.engine.project import Project
from memlint.engine.redaction import published
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.report.terminal import brief
from memlint.report.text import inert
from memlint.wording import count, series
from memlint.workspace import commits, writing
from memlint.workspace.opening import compared_states
from memlint.workspace.tree import Workspace

_FROM_HISTORY = ("stale-", "decision-")


def main(arguments: list[str]) -> int:
    parser = parser_for("baseline")
    parser.add_argument("--tracked", action="store_true", help="count only what git tracks")
    add_today(parser)
    project = Project.open(request_of(parser.parse_args(arguments)))
    # A damaged or newer file is an error here too: writing over it would lose what it says.
    recorded = baseline.read_baseline(project.own_files)
    entries, blocking = present_findings(project, {})
    if shortfall := missing_history(project.files):
        entries += _unverified(recorded, entries, project.files)
    writing.write(project.own_files, {baseline.FILE_NAME: baseline.serialise(entries)})
    print(f"Recorded {count(len(entries), 'finding')} in {baseline.FILE_NAME}. Commit it.", *shortfall, sep="\n")
    warn_if_ignored(project.files, [baseline.FILE_NAME])
    warn_of(blocking)
    return FINDINGS if blocking else CLEAN


def missing_history(files: Workspace) -> list[str]:
    """What to tell a user whose clone cannot show every finding."""
    if commits.is_shallow(files):
        kind, remedy = "shallow", "Run `git fetch --unshallow`, then `memlint baseline`."
    elif commits.is_partial(files):
        kind, remedy = "partial", "Run `memlint baseline` in a clone made without --filter."
    else:
        return []
    return [f"This is a {kind} clone, so a full one may show findings that are not recorded. {remedy}"]


def _unverified(recorded: list[baseline.Entry], found: list[baseline.Entry], files: Workspace) -> list[baseline.Entry]:
    """Old entries whose findings may only be out of this clone's sight."""
    seen = {entry[:3] for entry in found}
    unseen = (entry for entry in recorded if entry[:3] not in seen and files.is_present(entry.path))
    is_partial = commits.is_partial(files)
    return [entry for entry in unseen if is_partial or entry.rule.startswith(_FROM_HISTORY)]


def present_findings(project: Project, changes: Mapping[str, bytes]) -> tuple[list[baseline.Entry], list[Finding]]:
    """The entries for the findings once `changes` are written, and the findings that may not be recorded."""
    findings: list[Finding] = []
    blocking: dict[object, Finding] = {}
    # The hook and the workflow count only what git tracks, and so can find more.
    for files in compared_states(project.files):
        found = _shared_findings(project, files.with_changes(changes) if changes else files)
        findings += baseline.new_findings(list(filter(baseline.may_record, found)), map(baseline.entry_of, findings))
        blocking |= {(f.place, f.rule): f for f in found if not baseline.may_record(f)}
    return list(map(baseline.entry_of, findings)), list(blocking.values())


def _shared_findings(project: Project, files: Workspace) -> list[Finding]:
    checked = project.check(files)
    if checked.failures:
        raise UsageError("\n".join(checked.failures))
    # Nobody else has an ignored file, so its text has no place in a shared one.
    shared = [f for f in checked.findings if not files.is_personal(f.place.path)]
    return published(shared, checked.repo.reader)


def warn_if_ignored(files: Workspace, written: Iterable[str]) -> None:
    if ignored := list(filter(files.is_personal, written)):
        print(inert(f"git ignores {series(ignored)}, so use `git add --force`."))


def warn_of(blocking: list[Finding]) -> None:
    if blocking:
        print("Secrets and unread files are never recorded. These fail every run until they are fixed:")
        print(*(f"  {brief(finding)}" for finding in blocking), sep="\n")
