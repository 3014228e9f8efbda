"""`memlint split`."""

from collections.abc import Iterator

from memlint.agents.registry import AGENTS
from memlint.cli import CLEAN
from memlint.cli.arguments import add_today, parser_for, request_of
from memlint.cli.editing import carry_out, concealing, path_in, refuse
from memlint.edits.plan import Refusal
from memlint.edits.split.planning import Split, split
from memlint.engine.project import Project
from memlint.errors import UsageError
from memlint.report.text import inert
from memlint.wording import clip, count


def main(arguments: list[str]) -> int:
    parser = parser_for("split")
    add = parser.add_argument
    add("file", metavar="FILE", help="an instruction file, rule or skill")
    add(
        "--section", action="append", default=[], metavar="TITLE", help="move this section (default: the fewest needed)"
    )
    add("--to", action="append", default=[], metavar="PATH", help="the file to move to: one, or one for each section")
    add("--write", action="store_true", help="make the move, instead of only proposing it")
    add("--diff", action="store_true", help="print the diff instead of the summary")
    add_today(parser)
    given = parser.parse_args(arguments)
    if len(given.to) not in (0, 1, len(given.section)):
        raise UsageError("give --to once, or once for each --section")
    project = Project.open(request_of(given))
    path = path_in(project, given.file)
    if not project.files.is_file(path):
        raise UsageError(f"{given.file} is not a file")
    try:
        outcome = split(project, path, given.section, [path_in(project, to) for to in given.to])
    except Refusal as refusal:
        return refuse(refusal)
    conceal = concealing(outcome.plan)
    summary = "".join(f"{inert(conceal(line))}\n" for line in _summary(path, outcome))
    if not outcome.moves:
        print(summary * (not given.diff), end="")
        return CLEAN
    return carry_out(project, outcome.plan, given.write, None if given.diff else summary)


def _summary(path: str, outcome: Split) -> Iterator[str]:
    old, new = (checked.repo.document(path) for checked in (outcome.plan.before, outcome.plan.after))
    assert old and new
    # At the start of a line, the runner of GitHub Actions takes `::` for a command.
    path = f"./{path}" if path.lstrip().startswith("::") else path
    if not outcome.moves:
        yield f"{path} is within budget, with {count(len(old.lines), 'line')} and {count(old.size, 'byte')}."
        return
    yield f"{path}: {len(old.lines):,} -> {count(len(new.lines), 'line')}, {old.size:,} -> {count(new.size, 'byte')}"
    for section, place in outcome.moves:
        lines = f"lines {section.line} to {section.end_line}"
        yield f'  "{clip(section.title, 60)}", {lines} -> {place.path} ({place.kind})'
    if outcome.loads:
        yield "Bytes loaded at the start:"
    width = max((len(AGENTS[load.agent].title) for load in outcome.loads), default=0)
    for agent, before, after in outcome.loads:
        yield f"  {AGENTS[agent].title:<{width}}  {before:,} -> {after:,}"
