"""Where the bytes come from: the disk, or any store with pending changes laid over it."""

import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from memlint import limits
from memlint.workspace import git
from memlint.workspace.objects import Blobs, IndexFile
from memlint.workspace.paths import folder_of, from_system, is_outside, name_of

FILE, FOLDER, LINK, SPECIAL = "file", "folder", "link", "special"
_KINDS = {stat.S_IFREG: FILE, stat.S_IFDIR: FOLDER, stat.S_IFLNK: LINK}
# What git can do to a file between the disk and the index.
LINE_ENDS, FILTER = "line ends", "filter"
_ATTRIBUTES = ("filter", "working-tree-encoding", "text", "eol")
_Answer = TypeVar("_Answer")


class Store(Protocol):
    """No method follows a link. None means that there is nothing to be had."""

    @property
    def disk(self) -> "Disk": ...
    def kind(self, path: str) -> str | None: ...
    def names(self, folder: str) -> frozenset[str] | None: ...
    def target(self, link: str) -> str | None: ...
    def size(self, path: str) -> int | None: ...
    def git(self, arguments: tuple[str, ...]) -> bytes | None: ...

    def read(self, path: str) -> bytes | None:
        """At most one byte more than the limit on file size."""

    def is_unfetched(self, path: str) -> bool:
        """Whether git lists the file but this partial clone does not have its content."""


class Disk:
    """The disk and git, as they are now.

    It notes every question with its answer, so a cache can tell that nothing has changed. A question is the name of
    a method and its one argument. The other stores of the present state ask only through this one.
    """

    def __init__(self, root: str) -> None:
        self.root = root
        self.answers: dict[tuple[str, Any], Any] = {}
        self._earlier: dict[tuple[str, Any], Any] = {}
        self.index, self._blobs = IndexFile(root), Blobs(root)
        self._attributes = git.Conversation(root, "check-attr", "--stdin", "-z", *_ATTRIBUTES)

    @property
    def disk(self) -> "Disk":
        return self

    def start_over(self) -> None:
        """Notes only the questions from now on. One that was asked before gets the answer that it got then."""
        self._earlier, self.answers = self._earlier | self.answers, {}

    def _note(self, question: str, subject: Any, answer: Callable[[Any], _Answer]) -> _Answer:
        key = question, subject
        if key not in self.answers:
            self.answers[key] = self._earlier[key] if key in self._earlier else answer(subject)
        known: _Answer = self.answers[key]
        return known

    def _ask(self, question: str, path: str, look: Callable[[str], _Answer]) -> _Answer | None:
        key = question, path
        if key in self._earlier:
            self.answers[key] = self._earlier[key]
        elif key not in self.answers:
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

    def peek(self, path: str) -> bytes | None:
        """A regular file's bytes, not noted. Only for a caller whose result does not depend on them."""
        with suppress(OSError):
            if _kind(whole := f"{self.root}/{path}") == FILE:
                return _read(whole)
        return None

    def is_unfetched(self, path: str) -> bool:
        return False

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return self._note("git", arguments, lambda _: git.ask(self.root, *arguments))

    def entry(self, path: str) -> str | None:
        """What the index has for the path, as `Entry.of` reads it."""
        return self._note("entry", path, self.index.entry)

    def unusual(self, folder: str) -> tuple[str, ...]:
        """The links and submodules that the index has in the folder, at any depth."""
        return self._note("unusual", folder, self.index.links_and_submodules)

    def blob(self, object_id: str) -> bytes | None:
        return self._note("blob", object_id, self._blobs.read)

    def conversion(self, path: str) -> str:
        """What git does to the file between the disk and the index, if anything."""
        return self._note("conversion", path, self._conversion)

    def _conversion(self, path: str) -> str:
        replies, answer = self._attributes.ask(os.fsencode(path) + b"\0"), b""
        # Each attribute comes as a path, a name and a value.
        while answer.count(b"\0") < 3 * len(_ATTRIBUTES) and (more := replies.read1()):
            answer += more
        filtered, encoded, text, eol = git.fields(answer)[2::3]
        if {filtered, encoded} - {"unspecified", "unset"}:
            return FILTER
        if text != "unspecified" or eol != "unspecified":
            return LINE_ENDS * (text != "unset")
        setting = self.git(("config", "--default=false", "--type=bool-or-str", "core.autocrlf"))
        return LINE_ENDS * (setting in (b"true\n", b"input\n"))


def _kind(path: str) -> str:
    return _KINDS.get(stat.S_IFMT(os.lstat(path).st_mode), SPECIAL)


def _read(path: str) -> bytes:
    # A replay asks about what was a file last time, and opening a named pipe would wait for ever.
    if not os.path.isfile(path):
        raise OSError(path)
    with open(path, "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limits.FILE_BYTES) + 1)


class Overlay:
    """Another store as it would be once `changes` are written."""

    def __init__(self, base: Store, changes: Mapping[str, bytes]) -> None:
        self._base, self._changes, self.disk = base, changes, base.disk
        self._added: dict[str, set[str]] = {}
        for path in changes:
            while name_of(path):
                self._added.setdefault(folder_of(path), set()).add(name_of(path))
                path = folder_of(path)

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return self._base.git(arguments)

    def target(self, link: str) -> str | None:
        return self._base.target(link)

    def is_unfetched(self, path: str) -> bool:
        return path not in self._changes and self._base.is_unfetched(path)

    def kind(self, path: str) -> str | None:
        return FILE if path in self._changes else self._base.kind(path) or (FOLDER if path in self._added else None)

    def names(self, folder: str) -> frozenset[str] | None:
        return (self._base.names(folder) or frozenset()).union(self._added.get(folder, ()))

    def size(self, path: str) -> int | None:
        return len(self._changes[path]) if path in self._changes else self._base.size(path)

    def read(self, path: str) -> bytes | None:
        return self._changes[path] if path in self._changes else self._base.read(path)
