"""Runs git."""

import io
import os
import subprocess
import sys
import weakref
from collections.abc import Mapping
from contextlib import suppress

from memlint.errors import UsageError

Process = subprocess.Popen[bytes]

# Looking must neither lock the index nor make a partial clone download anything.
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_LITERAL_PATHSPECS": "1",
    **dict.fromkeys(["GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"], "0"),
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_FLUSH": "1",
}
_SET_FOR_HOOKS = ("GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE")


def start(
    root: str, *arguments: str, environment: Mapping[str, str] | None = None, source: Process | None = None
) -> Process:
    """Starts git at the root: hooks set `GIT_INDEX_FILE` and `GIT_DIR`, and both are right only from there."""
    # Windows would otherwise prefer a `git.exe` that the repository ships.
    os.environ.setdefault("NODEFAULTCURRENTDIRECTORYINEXEPATH", "1")
    pipe = subprocess.PIPE
    environment = {**os.environ, **_ENVIRONMENT, **(environment or {})}
    if "GIT_INDEX_FILE" in environment and not is_committing(root):
        environment = {name: value for name, value in environment.items() if name not in _SET_FOR_HOOKS}
    return subprocess.Popen(
        ["git", *arguments],
        cwd=root,
        env=environment,
        stdin=source.stdout if source else pipe,
        stdout=pipe,
        stderr=pipe,
    )


def let_run_ahead(process: Process) -> None:
    """git waits once its pipe is full. Linux lets the pipe grow, so that git can finish before anybody reads."""
    if sys.platform == "linux" and process.stdout:
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 1024 * 1024)


def stop(process: Process) -> None:
    """Ends a process whose answer nobody needs."""
    if process.returncode is None:
        process.kill()
        process.communicate()


def is_committing(root: str) -> bool:
    """Whether this is a commit or merge hook of the repository. git gives those the index that it will commit."""
    if not (index := os.environ.get("GIT_INDEX_FILE")):
        return False
    holder = os.path.dirname(os.path.join(root, index))
    is_of_a_repository = os.path.isfile(os.path.join(holder, "HEAD"))
    return not is_of_a_repository or os.path.realpath(holder) == os.path.realpath(_git_folder(root))


def may_have_intents(root: str) -> bool:
    """False if the index cannot hold a file from `git add --intent-to-add`. That spares most commits a process."""
    folder = _git_folder(root)
    index = os.path.join(root, os.environ["GIT_INDEX_FILE"]) if is_committing(root) else f"{folder}/index"
    with suppress(OSError), open(index, "rb") as file:
        # Format 2 has no room for the flag, but a split index keeps most entries in a second file.
        return file.read(8) != b"DIRC\0\0\0\2" or any(name.startswith("sharedindex.") for name in os.listdir(folder))
    return True


def finish(process: Process) -> bytes:
    output, complaint = process.communicate()
    if process.returncode:
        why = complaint.decode(errors="replace").strip() or f"status {process.returncode}"
        raise UsageError(f"git failed: {why}")
    return output


def ask(root: str, *arguments: str, given: bytes = b"") -> bytes | None:
    """The output, or None if git says no."""
    process = start(root, *arguments)
    output, _ = process.communicate(given)
    return None if process.returncode else output


class Conversation:
    """One git process that answers many questions. It starts at the first, and ends when this is dropped."""

    def __init__(self, root: str, *arguments: str) -> None:
        self._command = root, *arguments
        self._process: Process | None = None

    def ask(self, question: bytes) -> io.BufferedReader:
        """The stream to read the whole answer from."""
        if self._process is None:
            self._process = start(*self._command)
            weakref.finalize(self, self._process.communicate)
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and isinstance(replies, io.BufferedReader)
        with suppress(BrokenPipeError):
            os.write(requests.fileno(), question)
        if not replies.peek(1):
            finish(self._process)
        return replies


def fields(output: bytes | None) -> list[str]:
    """The parts of `-z` output."""
    return os.fsdecode(output or b"").split("\0")[:-1]


def find_root(folder: str) -> str | None:
    """The nearest work tree at or above `folder`. Asking git would cost a process, and needs git."""
    while not os.path.isfile(os.path.join(_git_folder(folder), "HEAD")):
        folder, below = os.path.split(folder)
        if not below:
            return None
    return folder


def _git_folder(root: str) -> str:
    """In a linked worktree or a submodule, `.git` is a file that names the folder."""
    marker = os.path.join(root, ".git")
    if not os.path.isfile(marker):
        return marker
    with open(marker, "rb") as file:
        return os.path.join(root, os.fsdecode(file.readline(4096)).removeprefix("gitdir:").strip())
