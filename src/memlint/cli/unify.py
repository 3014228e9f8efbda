"""`memlint unify`."""

from memlint.cli import CLEAN
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.cli.editing import carry_out, concealing, path_in, refuse, tell
from memlint.edits.plan import Refusal
from memlint.edits.unify.planning import plan
from memlint.engine import baseline
from memlint.engine.project import Project
from memlint.wording import series
from memlint.workspace import commits


def main(arguments: list[str]) -> int:
    parser = parser_for("unify")
    parser.add_argument("--write", action="store_true", help="write the files, instead of only showing the diff")
    parser.add_argument(
        "--prefer",
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="where the copies differ on a point, this file wins; of several, the first",
    )
    add_today(parser)
    given = parser.parse_args(arguments)
    project = Project.open(request_of(given))
    try:
        outcome = plan(project, [path_in(project, path) for path in given.prefer])
    except Refusal as refusal:
        return refuse(refusal)
    if not outcome.changes:
        tell([*outcome.notes, "Nothing to merge."], concealing(outcome))
        return CLEAN
    paths = sorted(outcome.changes.keys() - {baseline.FILE_NAME})
    if given.write and (unsaved := commits.uncommitted(project.files, paths)):
        return refuse(Refusal(f"git could not bring back {series(unsaved)}; commit first.", [], outcome.before.repo))
    return carry_out(project, outcome, given.write)
