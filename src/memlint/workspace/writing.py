"""Writes a set of files: all of them or none."""

import os
import signal
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from memlint.errors import UsageError
from memlint.workspace.paths import from_system, is_outside
from memlint.workspace.tree import Workspace


class _Change(NamedTuple):
    path: str
    # Absolute, with symbolic links followed, so that they stay links.
    target: str
    old: bytes | None
    new: bytes
    status: os.stat_result | None

    @property
    def is_hard_linked(self) -> bool:
        return self.status is not None and self.status.st_nlink > 1


def replace(path: str, data: bytes) -> None:
    """Atomically puts `data` at the absolute path. For memlint's own files, such as the cache."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with ExitStack() as cleanup:
        os.replace(_draft(path, data, None, cleanup), path)


def write(files: Workspace, changes: Mapping[str, bytes]) -> None:
    """Writes files of the repository, keeping their modes, owners, symbolic links and hard links.

    Each new text and a copy of each old one reach the disk before any file changes, so a full disk stops the write
    early, and a later failure is undone. Signals wait until it is over.
    """
    path, done = "", list[tuple[_Change, str]]()
    with _signals_deferred(), ExitStack() as cleanup:
        try:
            staged = []
            for change in _checked(files, changes):
                path = change.path
                _make_folder(os.path.dirname(change.target), cleanup)
                backup = "" if change.old is None else _draft(change.target, change.old, change.status, cleanup)
                staged.append((change, backup, _draft(change.target, change.new, change.status, cleanup)))
            for change, backup, draft in staged:
                path = change.path
                done.append((change, backup))
                _install(change, draft, change.new)
        except BaseException as error:
            if damaged := _undo(done):
                cleanup.pop_all()
                raise UsageError(f"cannot write {path}, nor undo the write: {'; '.join(damaged)}") from None
            if isinstance(error, OSError):
                raise UsageError(f"cannot write {path}: {error.strerror}; nothing was changed") from None
            raise


def is_hard_linked(files: Workspace, path: str) -> bool:
    """Writing such a file also changes it under its other names."""
    target = files.absolute(path)
    return os.path.isfile(target) and os.stat(target).st_nlink > 1


def _checked(files: Workspace, changes: Mapping[str, bytes]) -> list[_Change]:
    """One change for each file, however many names it has."""
    by_file: dict[object, _Change] = {}
    for path, new in changes.items():
        target = os.path.realpath(files.absolute(path))
        inside = files.relative(from_system(target))
        if is_outside(inside) or ".git" in inside.lower().split("/"):
            raise _refusal(f"{path} leads out of the repository's files")
        status = os.stat(target) if os.path.exists(target) else None
        if status and not stat.S_ISREG(status.st_mode):
            raise _refusal(f"{path} is not a file")
        if status and not (status.st_mode & 0o222 and os.access(target, os.R_OK | os.W_OK)):
            raise _refusal(f"{path} is read-only")
        change = _Change(path, target, _bytes_at(target) if status else None, new, status)
        if change.old != files.read(path):
            raise _refusal(f"{path} on the disk is not the file that was checked")
        first = by_file.setdefault((status.st_dev, status.st_ino) if status else target, change)
        if first.new != new:
            raise _refusal(f"{first.path} and {path} are one file under two names, and would get different text")
    # Nothing can undo a `kill -9`. With the files that grow first, moved text then stands twice, not nowhere.
    return sorted(by_file.values(), key=lambda change: len(change.old or b"") - len(change.new))


def _refusal(reason: str) -> UsageError:
    return UsageError(f"{reason}, so nothing was written")


def _bytes_at(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _make_folder(folder: str, cleanup: ExitStack) -> None:
    """A new folder is removed again if it stays empty."""
    if not os.path.isdir(folder):
        _make_folder(os.path.dirname(folder), cleanup)
        os.mkdir(folder)
        cleanup.callback(lambda: None if os.listdir(folder) else os.rmdir(folder))


def _draft(path: str, data: bytes, like: os.stat_result | None, cleanup: ExitStack) -> str:
    """A temporary file beside `path`, with the mode and owner of `like`."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    with open(draft, "xb") as file:
        cleanup.callback(_remove, draft)
        if like:
            # Only root may give a file away, and Windows has no owners to set.
            with suppress(OSError, AttributeError):
                os.chown(draft, like.st_uid, like.st_gid)
            os.chmod(draft, stat.S_IMODE(like.st_mode))
        file.write(data)
    return draft


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)


def _install(change: _Change, draft: str, data: bytes) -> None:
    if not change.is_hard_linked:
        os.replace(draft, change.target)
        return
    # A rename would leave the other names with the old text.
    with open(change.target, "r+b") as file:
        file.write(data)
        file.truncate()


def _undo(done: list[tuple[_Change, str]]) -> list[str]:
    """Returns a message for each file that could not be put back."""
    damaged = []
    for change, backup in reversed(done):
        try:
            if change.old is None:
                _remove(change.target)
            elif _bytes_at(change.target) != change.old:
                _install(change, backup, change.old)
        except OSError:
            damaged.append(f"the old text of {change.path} is in {backup}" if backup else f"{change.path} is new")
    return damaged


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Holds back Ctrl-C, a closed terminal and a polite kill, then delivers them."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    received: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
