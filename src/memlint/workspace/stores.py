"""Where the bytes come from: the disk, a commit, or either of those with pending changes laid over it."""

import os
import stat
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from memlint import limits
from memlint.workspace import git
from memlint.workspace.paths import folder_of, from_system, is_outside, name_of

FILE, FOLDER, LINK, SPECIAL = "file", "folder", "link", "special"
_KINDS = {stat.S_IFREG: FILE, stat.S_IFDIR: FOLDER, stat.S_IFLNK: LINK}
_Answer = TypeVar("_Answer")


class Store(Protocol):
    """No method follows a link. None means that there is nothing to be had."""

    def kind(self, path: str) -> str | None: ...
    def names(self, folder: str) -> frozenset[str] | None: ...
    def target(self, link: str) -> str | None: ...
    def size(self, path: str) -> int | None: ...
    def git(self, arguments: tuple[str, ...]) -> bytes | None: ...

    def read(self, path: str) -> bytes | None:
        """At most one byte more than the limit on file size."""


class Disk:
    """The working tree. It notes every question with its answer, so a cache can tell that nothing has changed."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.answers: dict[tuple[str, Any], Any] = {}

    def _ask(self, question: str, path: str, look: Callable[[str], _Answer]) -> _Answer | None:
        key = question, path
        if key not in self.answers:
            try:
                self.answers[key] = look(path if is_outside(path) else f"{self.root}/{path}")
            except (OSError, ValueError):
                self.answers[key] = None
        answer: _Answer | None = self.answers[key]
        return answer

    def kind(self, path: str) -> str | None:
        return self._ask("kind", path, _kind)

    def names(self, folder: str) -> frozenset[str] | None:
        return self._ask("names", folder, lambda whole: frozenset(os.listdir(whole)))

    def target(self, link: str) -> str | None:
        return self._ask("target", link, lambda whole: from_system(os.readlink(whole)).removeprefix("//?/"))

    def size(self, path: str) -> int | None:
        return self._ask("size", path, os.path.getsize)

    def read(self, path: str) -> bytes | None:
        return self._ask("read", path, _read)

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        if ("git", arguments) not in self.answers:
            self.answers["git", arguments] = git.ask(self.root, *arguments)
        answer: bytes | None = self.answers["git", arguments]
        return answer


def _kind(path: str) -> str:
    return _KINDS.get(stat.S_IFMT(os.lstat(path).st_mode), SPECIAL)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limits.FILE_BYTES) + 1)


class Commit:
    """The tree of a commit. What lies outside the repository is still looked up on the disk."""

    def __init__(self, root: str, commit: str) -> None:
        self._disk = Disk(root)
        rows = git.fields(git.finish(git.start(root, "ls-tree", "-r", "-z", commit)))
        # Each row is "MODE TYPE OBJECT\tPATH".
        self.entries = {path: about for about, _, path in (row.partition("\t") for row in rows)}
        self._objects = git.start(root, "cat-file", "--batch")

    def close(self) -> None:
        self._objects.communicate()

    def kind(self, path: str) -> str | None:
        if is_outside(path):
            return self._disk.kind(path)
        # The workspace asks only about listed names and their folders.
        return {"100": FILE, "120": LINK}.get(self.entries.get(path, "")[:3], FOLDER)

    def names(self, folder: str) -> frozenset[str] | None:
        return self._disk.names(folder) if is_outside(folder) else None

    def target(self, link: str) -> str | None:
        return self._disk.target(link) if is_outside(link) else os.fsdecode(self._blob(link) or b"")

    def size(self, path: str) -> int | None:
        return self._disk.size(path) if is_outside(path) else len(self._blob(path) or b"")

    def read(self, path: str) -> bytes | None:
        data = self._disk.read(path) if is_outside(path) else self._blob(path)
        return data and data[: limits.FILE_BYTES + 1]

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return None

    def _blob(self, path: str) -> bytes | None:
        requests, replies = self._objects.stdin, self._objects.stdout
        assert requests and replies
        requests.write(self.entries[path].split()[2].encode() + b"\n")
        requests.flush()
        size = replies.readline().rpartition(b" ")[2].strip()
        return replies.read(int(size) + 1)[:-1] if size.isdigit() else None


class Overlay:
    """Another store as it would be once `changes` are written."""

    def __init__(self, base: Store, changes: Mapping[str, bytes]) -> None:
        self._base, self._changes = base, changes
        self._added: dict[str, set[str]] = {}
        for path in changes:
            self._added.setdefault(folder_of(path), set()).add(name_of(path))

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return self._base.git(arguments)

    def target(self, link: str) -> str | None:
        return self._base.target(link)

    def kind(self, path: str) -> str | None:
        return FILE if path in self._changes else self._base.kind(path)

    def names(self, folder: str) -> frozenset[str] | None:
        return (self._base.names(folder) or frozenset()).union(self._added.get(folder, ()))

    def size(self, path: str) -> int | None:
        return len(self._changes[path]) if path in self._changes else self._base.size(path)

    def read(self, path: str) -> bytes | None:
        return self._changes[path] if path in self._changes else self._base.read(path)
