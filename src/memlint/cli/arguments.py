"""Arguments that several commands share."""

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from memlint.cli import COMMANDS
from memlint.engine.request import Request
from memlint.errors import UsageError
from memlint.findings import Finding, Report
from memlint.secrets import mask_tokens
from memlint.wording import nearest
from memlint.workspace.globs import steps
from memlint.workspace.opening import home_folder, root_of
from memlint.workspace.paths import from_system, is_within

if TYPE_CHECKING:
    from argparse import ArgumentParser


def parser_for(command: str) -> "ArgumentParser":
    from argparse import ArgumentParser

    summary = COMMANDS[command]
    parser = ArgumentParser(f"memlint {command}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False)
    # What `init` sets up runs with the repository's own config.
    if command != "init":
        add_config(parser)
    return parser


def add_config(parser: "ArgumentParser") -> None:
    parser.add_argument("--config", type=_config, metavar="FILE", help="use FILE in place of the repository's config")


def _config(text: str) -> str:
    """A pipe could be read only once, and the cache reads a config again."""
    if os.path.exists(text) and not os.path.isfile(text) and text != os.devnull:
        raise UsageError(f"--config: {text} is not a regular file")
    return whole_path(text)


def add_today(parser: "ArgumentParser") -> None:
    parser.add_argument("--today", type=_date, metavar="DATE", help="the day to judge end dates by, as YYYY-MM-DD")


def _date(text: str) -> str:
    from datetime import date

    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise UsageError(f"--today: {text!r} is not a date in the form YYYY-MM-DD") from None


def request_for(root: str) -> Request:
    return Request(root, time.strftime("%Y-%m-%d"))


def request_of(given: object, root: str | None = None) -> Request:
    """Takes whichever of a request's fields the command has."""
    fields = {name: value for name in Request._fields if (value := getattr(given, name, None)) is not None}
    return request_for(root or root_of("."))._replace(**fields)


def folder(text: str) -> str:
    if not os.path.isdir(text):
        raise UsageError(f"{text} is not a folder")
    return from_system(os.path.realpath(text))


def whole_path(text: str) -> str:
    """Absolute, with the links among its folders followed."""
    above, name = os.path.split(os.path.abspath(text))
    return from_system(os.path.join(os.path.realpath(above), name))


def narrowing(request: Request, paths: Sequence[str]) -> Callable[[Finding], bool]:
    """A test for the findings that touch one of the paths; with no paths, for all."""
    wanted = set()
    for path in paths:
        if not os.path.lexists(path):
            command = nearest(path, COMMANDS, 0.75)
            raise UsageError(f"{path} does not exist" + (f"; did you mean `memlint {command}`?" if command else ""))
        if not request.user and not is_within(whole_path(path), request.root):
            raise UsageError(f"{path} is outside the repository that is checked, {request.root}")
        wanted |= _spellings(path)
    return lambda finding: (
        not paths or any(is_within(_absolute(p, request), top) for p in finding.paths for top in wanted)
    )


def unchecked(request: Request, paths: Sequence[str], report: Report) -> list[str]:
    """Those of the paths in which memlint checks nothing, so that no finding there does not mean clean."""
    if not paths:
        return []
    known = {*report.paths, *(path for finding in report.findings for path in finding.paths)}
    holders = {step for path in known for step in steps(_absolute(path, request))}
    return [path for path in paths if holders.isdisjoint(_spellings(path))]


def _spellings(path: str) -> set[str]:
    """A report gives the real path of a link, and masks the tokens in a path."""
    names = {whole_path(path), from_system(os.path.realpath(path))}
    return names | set(map(mask_tokens, names))


def _absolute(shown: str, request: Request) -> str:
    return from_system(home_folder() + shown[1:] if shown.startswith("~/") else os.path.join(request.root, shown))
