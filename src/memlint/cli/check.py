"""`memlint [PATH...]`."""

import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from memlint import __version__
from memlint.cli import CLEAN, COMMANDS, FINDINGS, MISUSE, complain
from memlint.cli.arguments import add_config, add_today, folder, narrowing, request_of, unchecked, whole_path
from memlint.engine import session
from memlint.engine.request import Request
from memlint.findings import ERROR, WARNING, Finding, Report
from memlint.report.text import Screen
from memlint.wording import count
from memlint.workspace import git
from memlint.workspace.opening import root_for_audit, root_of
from memlint.workspace.paths import is_within


class _Arguments:
    """The defaults of those that are no field of a `Request`."""

    paths: Sequence[str] = ()
    format, fail_on = "terminal", WARNING
    tracked = staged = user = fix = diff = False


def _parse(arguments: list[str]) -> _Arguments:
    given = _Arguments()
    # This is how hooks call, and building the parser would be an eighth of their time.
    if set(arguments) <= {"--tracked", "--staged"}:
        given.tracked, given.staged = "--tracked" in arguments, "--staged" in arguments
        return given
    from argparse import ArgumentParser, RawDescriptionHelpFormatter

    commands = "".join(f"  {name:<10}{summary}\n" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        "memlint",
        usage="memlint [OPTION...] [PATH...]\n       memlint COMMAND [--help]",
        description="Checks that coding agents receive a repository's instructions, and that they are still true.",
        epilog=f"commands:\n{commands}\nstatus: 0 clean, 1 findings, 2 wrong usage or config, 3 a bug in memlint",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="show only findings that touch these; all is still checked")
    add("--format", choices=["terminal", "github", "json", "sarif", "gitlab"])
    add("--hints", action="store_true", help="also show guesses and matters of taste")
    add("--tracked", action="store_true", help="count only what git tracks; in a commit hook, the same as --staged")
    add("--staged", action="store_true", help="check what is staged, and not the working tree")
    add("--user", action="store_true", help="also check the home folder's instructions, settings and memory")
    add("--since", metavar="REF", help="show only what is new since the merge base with REF")
    repairs = parser.add_mutually_exclusive_group()
    repairs.add_argument("--fix", action="store_true", help="make the repairs that have one right answer")
    repairs.add_argument("--diff", action="store_true", help="show those repairs and write nothing")
    add("--fail-on", choices=[ERROR, WARNING], help="the lowest level that fails (default: warning)")
    add_today(parser)
    add_config(parser)
    add("--root", type=folder, metavar="DIR", help="take DIR for the repository, even if it lies inside another")
    add("--no-baseline", dest="baseline", action="store_false", help="also show what the baseline knows")
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the cache")
    add("--version", action="version", version=f"memlint {__version__}")
    return parser.parse_intermixed_args(arguments, given)


def main(arguments: list[str]) -> int:
    given = _parse(arguments)
    request = request_of(given, _root(given))
    if request.staged or (request.tracked and git.is_committing(request.root)):
        request = request._replace(tracked=True, staged=True)
    if request.user and not request.since:
        request = request._replace(root=root_for_audit(request.root))
    is_wanted = narrowing(request, given.paths)
    if given.fix or given.diff:
        _repair(request, is_wanted, given.fix)
    report = session.report(request)
    why = "memlint checks only what agents read" + " and git tracks" * request.tracked + ", less what `exclude` names"
    notes = [f"{path} was not checked: {why}; `include` adds files" for path in unchecked(request, given.paths, report)]
    report = report._replace(findings=tuple(filter(is_wanted, report.findings)), notes=(*report.notes, *notes))
    if not given.diff:
        sys.stdout.write(_render(report, given.format, request))
    for message in (*(f"note: {note}" for note in report.notes), *report.failures):
        complain(message)
    fails = any(finding.severity in (ERROR, given.fail_on) for finding in report.findings)
    return MISUSE if report.failures else FINDINGS if fails else CLEAN


def _root(given: _Arguments) -> str:
    """That of the current folder, unless the first path lies in another repository or outside this one."""
    here = root_of(".")
    if not given.paths or given.user or not os.path.lexists(first := whole_path(given.paths[0])):
        return here
    there = first if os.path.isdir(first) else os.path.dirname(first)
    return root_of(there) if git.find_root(there) or not is_within(first, here) else here


def _repair(request: Request, is_wanted: Callable[[Finding], bool], write: bool) -> None:
    from memlint.edits.fixing import repair
    from memlint.engine.project import Project
    from memlint.engine.redaction import concealer
    from memlint.report import diff
    from memlint.workspace import writing

    # Only the working tree is ever written, so edits that are not staged stay as they are.
    project = Project.open(request._replace(staged=False))
    changes, fixed, after = repair(project, is_wanted)
    amount = f"{count(fixed, 'finding')} in {count(len(changes), 'file')}"
    if write:
        writing.write(project.files, changes)
        done = f"Repaired {amount}." + " The repairs are not staged: review them and run `git add`." * request.staged
    else:
        before = project.check(project.files) if changes else after
        conceal = concealer(before.repo.reader, after.repo.reader)
        sys.stdout.write(diff.render(project.files, changes, conceal, Screen.of(sys.stdout)))
        done = f"`memlint --fix` would repair {amount}."
    print(done if fixed else "Nothing to repair.", file=sys.stderr)


def _render(report: Report, form: str, request: Request) -> str:
    if form == "terminal":
        from memlint.report import terminal

        return terminal.render(report, Screen.of(sys.stdout))
    if form == "sarif":
        from memlint.engine.config import rules_at
        from memlint.report import sarif

        return sarif.render(report, rules_at(request.root, request.config))
    if form == "github":
        from memlint.report import github

        if (path := os.environ.get("GITHUB_STEP_SUMMARY")) and (summary := github.summary(report)):
            with open(path, "a", encoding="utf-8") as file:
                file.write(summary)
        return github.render(report)
    text: str = import_module(f"memlint.report.{form}").render(report)
    return text
