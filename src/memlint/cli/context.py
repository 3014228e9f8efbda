"""`memlint context`."""

import os
import sys
from typing import Any

from memlint.agents.registry import AGENTS
from memlint.cli import CLEAN
from memlint.cli.arguments import parser_for, request_of, whole_path
from memlint.engine.overview import AgentView, overview
from memlint.engine.project import Project
from memlint.errors import UsageError
from memlint.report import context, context_json
from memlint.report.text import Screen
from memlint.secrets import mask_tokens
from memlint.workspace.paths import is_outside


def main(arguments: list[str]) -> int:
    parser = parser_for("context")
    add = parser.add_argument
    add("--agent", choices=list(AGENTS), metavar="AGENT", help=f"one agent in detail: {', '.join(AGENTS)}")
    add(
        "--touch", action="append", default=[], metavar="FILE", help="also what reading FILE brings in; may be repeated"
    )
    add("--user", action="store_true", help="include the home folder and the folders above the repository")
    add("--tracked", action="store_true", help="count only what git tracks")
    add("--format", choices=["terminal", "json"], default="terminal")
    given = parser.parse_args(arguments)
    project = Project.open(request_of(given))
    cwd, *reads = (project.files.relative(whole_path(path)) for path in [os.getcwd(), *given.touch])
    for written, path in zip(given.touch, reads, strict=True):
        if is_outside(path) or project.files.is_folder(path):
            raise UsageError(f"--touch takes a file in this repository, and {written} is not one")
    views: list[AgentView] = [_masked(view) for view in overview(project, given.agent, cwd, tuple(reads))]
    if given.format == "json":
        sys.stdout.write(context_json.render(mask_tokens(project.files.root), views))
    elif given.agent:
        sys.stdout.write(context.in_detail(views[0], Screen.of(sys.stdout)))
    else:
        sys.stdout.write(context.side_by_side(views, Screen.of(sys.stdout)))
    return CLEAN


def _masked(value: Any) -> Any:
    """Every text in nested tuples, masked before a report shortens it and so hides a token's shape."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_masked, value))
    return mask_tokens(value) if isinstance(value, str) else value
