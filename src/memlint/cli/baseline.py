"""`memlint baseline`."""

from collections.abc import Mapping

from memlint.cli import CLEAN, FINDINGS
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.engine import baseline
from memlint.engine.project import Project
from memlint.engine.redaction import published
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.report.terminal import brief
from memlint.wording import count
from memlint.workspace import writing
from memlint.workspace.opening import compared_states
from memlint.workspace.tree import Workspace


def main(arguments: list[str]) -> int:
    parser = parser_for("baseline")
    parser.add_argument("--tracked", action="store_true", help="count only what git tracks")
    add_today(parser)
    project = Project.open(request_of(parser.parse_args(arguments)))
    # A damaged or newer file is an error here too: writing over it would lose what it says.
    baseline.read_baseline(project.own_files)
    entries, leaks = present_findings(project, {})
    writing.write(project.own_files, {baseline.FILE_NAME: baseline.serialise(entries)})
    print(f"Recorded {count(len(entries), 'finding')} in {baseline.FILE_NAME}. Commit it.")
    warn_of(leaks)
    return FINDINGS if leaks else CLEAN


def present_findings(project: Project, changes: Mapping[str, bytes]) -> tuple[list[baseline.Entry], list[Finding]]:
    """The entries for the findings once `changes` are written, and the findings that may not be recorded."""
    findings: list[Finding] = []
    # The hook and the workflow count only what git tracks, and so can find more.
    for files in compared_states(project.files):
        found = _shared_findings(project, files.with_changes(changes) if changes else files)
        findings += baseline.new_findings(found, map(baseline.entry_of, findings))
    entries = [baseline.entry_of(f) for f in findings if baseline.may_record(f)]
    return entries, [f for f in findings if not baseline.may_record(f)]


def _shared_findings(project: Project, files: Workspace) -> list[Finding]:
    checked = project.check(files)
    if checked.failures:
        raise UsageError("\n".join(checked.failures))
    # Nobody else has an ignored file, so its text has no place in a shared one.
    shared = [f for f in checked.findings if not files.is_personal(f.place.path)]
    return published(shared, checked.repo.reader)


def warn_of(leaks: list[Finding]) -> None:
    if leaks:
        print("Secrets are never recorded. These fail every run until they are removed:")
        print(*(f"  {brief(leak)}" for leak in leaks), sep="\n")
