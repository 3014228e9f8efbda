"""`memlint init`."""

import re
import shutil
import subprocess

from memlint.cli import CLEAN, FINDINGS
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.cli.baseline import present_findings, warn_of
from memlint.edits.setup import pre_commit, workflow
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
    files, changes, said = project.own_files, {}, []

    if config := pre_commit.with_hook(files.read(pre_commit.FILE_NAME) or b"", origin):
        changes[pre_commit.FILE_NAME] = config
        said.append(f"Added the hook to {pre_commit.FILE_NAME}." + ("" if origin else " It runs the memlint on PATH."))
    else:
        said.append(f"Kept {pre_commit.FILE_NAME}, which has the hook.")

    if present := workflow.existing_workflow(files):
        said.append(f"Kept the workflow {present}.")
    else:
        changes[workflow.FILE_NAME] = workflow.new_workflow(origin)
        said.append(f"Wrote {workflow.FILE_NAME}.")
        if not origin:
            said.append(
                f"  It needs the repository variable {workflow.SOURCE_VARIABLE}: memlint's address, as git+URL@REV."
            )

    entries, leaks = present_findings(project, changes)
    if files.is_present(baseline.FILE_NAME):
        said.append(f"Kept {baseline.FILE_NAME}.")
    elif entries:
        changes[baseline.FILE_NAME] = baseline.serialise(entries)
        said.append(f"Recorded {count(len(entries), 'finding')} in {baseline.FILE_NAME}, so that only new ones fail.")
    else:
        said.append("No baseline is needed.")

    writing.write(files, changes)
    print(*map(inert, [*said, _switch_on(files.root), *["Commit these files."] * bool(changes)]), sep="\n")
    warn_of(leaks)
    return FINDINGS if leaks else CLEAN


def _switch_on(root: str) -> str:
    for name in ("pre-commit", "prek"):
        if program := shutil.which(name):
            done = subprocess.run([program, "install"], cwd=root, capture_output=True, text=True, errors="replace")
            why = (done.stdout + done.stderr).strip().partition("\n")[0]
            return (
                f"`{name} install` failed, so the hook is not on yet: {why}"
                if done.returncode
                else f"Ran `{name} install`."
            )
    return "To switch the hook on, install pre-commit and run `pre-commit install`."
