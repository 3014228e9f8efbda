"""Runs git."""

import os
import subprocess

from memlint.errors import UsageError

Process = subprocess.Popen[bytes]

# Looking must neither lock the index nor make a partial clone download anything.
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1"}
_SETTINGS = ("-c", "protocol.allow=never")


def start(root: str, *arguments: str) -> Process:
    """Starts git at the root: hooks set `GIT_INDEX_FILE` and `GIT_DIR`, and both are right only from there."""
    # Windows would otherwise prefer a `git.exe` that the repository ships.
    os.environ.setdefault("NODEFAULTCURRENTDIRECTORYINEXEPATH", "1")
    pipe = subprocess.PIPE
    command = ["git", *_SETTINGS, *arguments]
    return subprocess.Popen(command, cwd=root, env=os.environ | _ENVIRONMENT, stdin=pipe, stdout=pipe, stderr=pipe)


def finish(process: Process) -> bytes:
    output, complaint = process.communicate()
    if process.returncode:
        raise UsageError(f"git failed: {complaint.decode(errors='replace').strip()}")
    return output


def ask(root: str, *arguments: str, given: bytes = b"") -> bytes | None:
    """The output, or None if git says no."""
    process = start(root, *arguments)
    output, _ = process.communicate(given)
    return None if process.returncode else output


def fields(output: bytes | None) -> list[str]:
    """The parts of `-z` output."""
    return os.fsdecode(output or b"").split("\0")[:-1]


def find_root(folder: str) -> str | None:
    """The nearest work tree at or above `folder`. Asking git would cost a process, and needs git."""
    while not _is_git_marker(os.path.join(folder, ".git")):
        folder, below = os.path.split(folder)
        if not below:
            return None
    return folder


def _is_git_marker(marker: str) -> bool:
    if os.path.isfile(marker):
        with open(marker, "rb") as file:
            target = os.fsdecode(file.readline(4096)).removeprefix("gitdir:").strip()
        marker = os.path.join(os.path.dirname(marker), target)
    return os.path.isfile(os.path.join(marker, "HEAD"))
