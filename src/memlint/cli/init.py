"""`memlint init`."""

import re

from memlint.cli import CLEAN, FINDINGS, git_hooks
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.cli.baseline import missing_history, present_findings, warn_if_ignored, warn_of
from memlint.edits.setup import workflow
from memlint.edits.setup.origin import Origin, installed_from, without_login
from memlint.engine import baseline
from memlint.engine.project import Project
from memlint.errors import UsageError
from memlint.report.text import inert
from memlint.wording import count
from memlint.workspace import writing


def main(arguments: list[str]) -> int:
    parser = parser_for("init")
    parser.add_argument("--repo", metavar="URL", help="memlint's git address (default: where this copy came from)")
    parser.add_argument("--rev", metavar="REV", help="the tag or commit there to pin")
    add_today(parser)
    given = parser.parse_args(arguments)
    if bool(given.repo) != bool(given.rev) or not re.fullmatch(r"[\w./+-]*", given.rev or ""):
        raise UsageError("--repo takes a git address and --rev a tag or commit; give both or neither")
    origin = Origin(without_login(given.repo), given.rev) if given.repo else installed_from()
    project = Project.open(request_of(given))
    if project.files.tracked is None:
        raise UsageError("`memlint init` needs a git repository, and git on PATH")
    files = project.own_files
    hooks = git_hooks.plan(files, origin)
    changes = {path: data for path, data in hooks.contents.items() if data != files.read(path)}
    said = [f"Added the hook to {p}." if p in changes else f"Kept {p}, which has the hook." for p in hooks.contents]

    if present := workflow.existing_workflow(files):
        said.append(f"Kept the workflow {present}.")
    else:
        changes[workflow.FILE_NAME] = workflow.new_workflow(origin)
        said.append(f"Wrote {workflow.FILE_NAME}.")
        if not origin:
            said.append(
                f"  It needs the repository variable {workflow.SOURCE_VARIABLE}: memlint's address, as git+URL@REV."
            )

    entries, blocking = present_findings(project, changes)
    if files.is_present(baseline.FILE_NAME):
        said.append(f"Kept {baseline.FILE_NAME}.")
    elif entries:
        changes[baseline.FILE_NAME] = baseline.serialise(entries)
        said.append(f"Recorded {count(len(entries), 'finding')} in {baseline.FILE_NAME}, so that only new ones fail.")
    else:
        said.append("No baseline is needed.")

    if not files.is_present(baseline.FILE_NAME):
        said += missing_history(files)

    writing.write(files, changes)
    try:
        is_on, outcome = True, hooks.switch_on()
    except git_hooks.NotOn as why:
        is_on, outcome = False, f"The hook is not on yet: {why}."
    print(*map(inert, [*said, outcome, *["Commit these files."] * bool(changes)]), sep="\n")
    warn_if_ignored(project.files, changes)
    warn_of(blocking)
    return CLEAN if is_on and not blocking else FINDINGS
