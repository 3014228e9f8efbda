"""The command line: picks a command and turns its outcome into an exit status."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from memlint.errors import UsageError

CLEAN, FINDINGS, MISUSE, BUG, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141
COMMANDS = {
    "context": "show what each agent loads",
    "explain": "show a rule's page, or list the rules",
    "init": "set up the hook, a workflow and, if needed, a baseline",
    "baseline": "record today's findings, so that only new ones fail",
    "unify": "merge copies into one AGENTS.md",
    "split": "move sections out of a file that is over budget",
    "lsp": "serve an editor, as a language server",
    "hook": "answer an agent's after-edit hook",
    "schema": "print the config's JSON Schema",
}


def run() -> NoReturn:
    """The console script. A run is short and frees little, so collecting and tearing down would only cost time."""
    gc.disable()
    os._exit(main(sys.argv[1:]))


def main(arguments: list[str]) -> int:
    _prepare_streams()
    name = arguments[0] if arguments and arguments[0] in COMMANDS else "check"
    try:
        try:
            status: int = import_module(f"memlint.cli.{name}").main(arguments[name != "check" :])
        except SystemExit as done:
            status = int(done.code or CLEAN)
        sys.stdout.flush()
        return status
    except UsageError as error:
        complain(str(error))
        return MISUSE
    except BrokenPipeError:
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        complain(str(error))
        return MISUSE
    except Exception as error:
        from traceback import extract_tb

        # The error's own text may quote a file, so it is left out.
        frames = ", ".join(
            f"{os.path.basename(at.filename)}:{at.lineno}" for at in extract_tb(error.__traceback__)[-4:]
        )
        complain(f"this is a bug in memlint, please report it: {type(error).__name__} at {frames}")
        return BUG


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Python has None for a stream that the caller closed.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The locale describes the terminal. A program such as `git apply` needs the files' own bytes.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")


def complain(message: str) -> None:
    from memlint.report.text import inert
    from memlint.secrets import mask

    for line in mask(message).splitlines():
        print(f"memlint: {inert(line)}", file=sys.stderr, flush=True)
