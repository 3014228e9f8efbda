"""`memlint lsp`."""

import gc
import sys
from argparse import SUPPRESS
from contextlib import redirect_stdout
from importlib.util import find_spec

from memlint.cli import CLEAN
from memlint.cli.arguments import parser_for, request_of
from memlint.errors import UsageError


def main(arguments: list[str]) -> int:
    parser = parser_for("lsp")
    parser.add_argument("--hints", action="store_true", help="also show guesses and matters of taste")
    # Some clients add this to every server's command.
    parser.add_argument("--stdio", action="store_true", help=SUPPRESS)
    given = parser.parse_args(arguments)
    if not find_spec("pygls"):
        raise UsageError("`memlint lsp` needs the extra `lsp`: install memlint again, as `agent-memlint[lsp]`")
    from memlint.lsp.server import Server

    # Unlike the other commands, this one runs for days.
    gc.enable()
    # The server closes its stream when it ends, and what a plugin prints must not get into the protocol.
    with open(sys.stdout.fileno(), "wb", closefd=False) as protocol, redirect_stdout(sys.stderr):
        Server(lambda root: request_of(given, root)).start_io(sys.stdin.buffer, protocol)
    return CLEAN
