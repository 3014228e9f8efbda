"""Arguments that several commands share."""

import os
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from memlint.cli import COMMANDS
from memlint.engine.request import Request
from memlint.errors import UsageError
from memlint.workspace.opening import root_of
from memlint.workspace.paths import from_system


def parser_for(command: str) -> ArgumentParser:
    summary = COMMANDS[command]
    return ArgumentParser(f"memlint {command}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False)


def add_today(parser: ArgumentParser) -> None:
    parser.add_argument("--today", type=_date, metavar="DATE", help="the day to judge end dates by, as YYYY-MM-DD")


def _date(text: str) -> str:
    from datetime import date

    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date in the form YYYY-MM-DD") from None


def request_of(given: Namespace, root: str | None = None) -> Request:
    """Takes whichever of a request's fields the command has."""
    fields = {name: value for name in Request._fields if (value := getattr(given, name, None)) is not None}
    return Request(root or root_of("."), time.strftime("%Y-%m-%d"))._replace(**fields)


def folder(text: str) -> str:
    if not os.path.isdir(text):
        raise UsageError(f"{text} is not a folder")
    return from_system(os.path.realpath(text))


def whole_path(text: str) -> str:
    """Absolute, with the links among its folders followed."""
    above, name = os.path.split(os.path.abspath(text))
    return from_system(os.path.join(os.path.realpath(above), name))
