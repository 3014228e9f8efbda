"""Where the bytes come from: the disk, a checkout, the index, a commit, or any of those with changes laid over it."""

import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol, TypeVar

from memlint import limits
from memlint.workspace import git
from memlint.workspace.listing import Listing
from memlint.workspace.objects import Blobs, Entry, IndexFile
from memlint.workspace.paths import folder_of, from_system, is_outside, name_of

FILE, FOLDER, LINK, SPECIAL = "file", "folder", "link", "special"
_KINDS = {stat.S_IFREG: FILE, stat.S_IFDIR: FOLDER, stat.S_IFLNK: LINK}
# git keeps a submodule as one entry.
_KINDS_BY_MODE = {"100": FILE, "120": LINK, "160": FOLDER}
_LINE_ENDS, _FILTER = "line ends", "filter"
_ATTRIBUTES = ("filter", "working-tree-encoding", "text", "eol")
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
        self.index, self._blobs = IndexFile(root), Blobs(root)
        self._attributes = git.Conversation(root, "check-attr", "--stdin", "-z", *_ATTRIBUTES)

    def again(self) -> "Disk":
        """One that has been asked nothing yet, and shares this one's git processes."""
        other = Disk(self.root)
        other.index, other._blobs, other._attributes = self.index, self._blobs, self._attributes
        return other

    def _note(self, question: str, subject: Any, answer: Callable[[Any], _Answer]) -> _Answer:
        if (question, subject) not in self.answers:
            self.answers[question, subject] = answer(subject)
        known: _Answer = self.answers[question, subject]
        return known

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
            return _FILTER
        if text != "unspecified" or eol != "unspecified":
            return _LINE_ENDS * (text != "unset")
        setting = self.git(("config", "--default=false", "--type=bool-or-str", "core.autocrlf"))
        return _LINE_ENDS * (setting in (b"true\n", b"input\n"))


def _kind(path: str) -> str:
    return _KINDS.get(stat.S_IFMT(os.lstat(path).st_mode), SPECIAL)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limits.FILE_BYTES) + 1)


class _OverDisk:
    """A store that is the disk, except where a subclass says otherwise."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk

    def kind(self, path: str) -> str | None:
        return self.disk.kind(path)

    def names(self, folder: str) -> frozenset[str] | None:
        return self.disk.names(folder)

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return self.disk.git(arguments)

    def target(self, link: str) -> str | None:
        return os.fsdecode(self.read(link) or b"") if self._entry(link) else self.disk.target(link)

    def size(self, path: str) -> int | None:
        return len(self.read(path) or b"") if self._entry(path) else self.disk.size(path)

    def read(self, path: str) -> bytes | None:
        return self._content(path, entry) if (entry := self._entry(path)) else self.disk.read(path)

    def is_unfetched(self, path: str) -> bool:
        return (entry := self._entry(path)) is not None and not entry.is_submodule and self.read(path) is None

    def _kind_in_git(self, path: str, entry: Entry) -> str:
        """Where an unfetched link leads is unknown, so it counts as an unfetched file."""
        kind = _KINDS_BY_MODE[entry.mode[:3]]
        return FILE if kind == LINK and self._content(path, entry) is None else kind

    def _entry(self, path: str) -> Entry | None:
        """None where the disk answers."""
        raise NotImplementedError

    def _content(self, path: str, entry: Entry) -> bytes | None:
        return self.disk.blob(entry.object_id)


class Checkout(_OverDisk):
    """The working tree, with the files that a sparse checkout leaves off the disk.

    With `stored_line_ends`, a file has the line ends that git would store, so that `core.autocrlf` changes no result.
    Commands that write need the bytes as they are.
    """

    def __init__(self, disk: Disk, tracked: Listing, stored_line_ends: bool) -> None:
        super().__init__(disk)
        self._tracked, self._stored_line_ends = tracked, stored_line_ends

    def kind(self, path: str) -> str | None:
        if kind := self.disk.kind(path):
            return kind
        if entry := self._entry(path):
            return self._kind_in_git(path, entry)
        return FOLDER if self._tracked.has_folder(path) and self._off_disk.has_folder(path) else None

    def read(self, path: str) -> bytes | None:
        data = super().read(path)
        if not (self._stored_line_ends and data and b"\r\n" in data) or is_outside(path) or b"\0" in data:
            return data
        if len(data) > limits.FILE_BYTES or self.disk.conversion(path) != _LINE_ENDS:
            return data
        # git leaves alone a file that was committed with CRLF.
        entry = Entry.of(self.disk.entry(path))
        return data if entry and b"\r\n" in (self.disk.blob(entry.object_id) or b"") else data.replace(b"\r\n", b"\n")

    def _entry(self, path: str) -> Entry | None:
        is_off_disk = not self.disk.kind(path) and path in self._tracked and path in self._off_disk
        return Entry.of(self.disk.entry(path)) if is_off_disk else None

    @cached_property
    def _off_disk(self) -> Listing:
        rows = (self.disk.git(("ls-files", "-z", "-t")) or b"").split(b"\0")
        return Listing(b"".join(row[2:] + b"\0" for row in rows if row.startswith(b"S")))


class Index(_OverDisk):
    """What would be committed now. The disk answers for what is not in the index, and for a file in conflict."""

    def __init__(self, disk: Disk, listing: Listing) -> None:
        super().__init__(disk)
        self._listing = listing
        self._contents: dict[str, bytes | None] = {}

    def kind(self, path: str) -> str | None:
        if path not in self._listing:
            return FOLDER if self._listing.has_folder(path) else self.disk.kind(path)
        if path not in self._unusual:
            return FILE
        return self._kind_in_git(path, entry) if (entry := self._entry(path)) else self.disk.kind(path)

    def has_unstaged_edits(self, path: str) -> bool:
        if not self._entry(path) or self.disk.kind(path) != FILE:
            return False
        return (self.disk.read(path) or b"").splitlines() != (self.read(path) or b"").splitlines()

    @cached_property
    def _unusual(self) -> frozenset[str]:
        return frozenset(self.disk.unusual(""))

    def _entry(self, path: str) -> Entry | None:
        entry = Entry.of(self.disk.entry(path)) if path in self._listing else None
        return None if entry and entry.stage != "0" else entry

    def _content(self, path: str, entry: Entry) -> bytes | None:
        if path not in self._contents:
            self._contents[path] = self._staged(path, entry)
        return self._contents[path]

    def _staged(self, path: str, entry: Entry) -> bytes | None:
        # Most files are on the disk as staged. Their id proves it, so the look needs no noting and git no asking.
        with suppress(OSError):
            if _kind(whole := f"{self.disk.root}/{path}") == FILE and entry.holds(data := _read(whole)):
                return data
        # Under git-crypt or Git LFS, the index has ciphertext or a pointer.
        is_filtered = self.disk.kind(path) == FILE and self.disk.conversion(path) == _FILTER
        return self.disk.read(path) if is_filtered else self.disk.blob(entry.object_id)


class Commit(_OverDisk):
    """The tree of a commit. What lies outside the repository is still looked up on the disk."""

    def __init__(self, root: str, commit: str, disk: Disk | None = None) -> None:
        """With a `disk`, its git processes are used, and it notes what is read."""
        super().__init__(disk or Disk(root))
        rows = git.fields(git.finish(git.start(root, "ls-tree", "-r", "-z", commit)))
        # Each row is "MODE TYPE OBJECT\tPATH".
        self.entries = {path: about for about, _, path in (row.partition("\t") for row in rows)}

    def close(self) -> None:
        """Nothing is left to do: the git process ends when the store is dropped."""

    def kind(self, path: str) -> str | None:
        if is_outside(path):
            return self.disk.kind(path)
        # The workspace asks only about listed names and their folders.
        return self._kind_in_git(path, entry) if (entry := self._entry(path)) else FOLDER

    def names(self, folder: str) -> frozenset[str] | None:
        return self.disk.names(folder) if is_outside(folder) else None

    def git(self, arguments: tuple[str, ...]) -> bytes | None:
        return None

    def _entry(self, path: str) -> Entry | None:
        if path not in self.entries:
            return None
        mode, _, object_id = self.entries[path].split()
        return Entry(mode, object_id, "0")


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

    def is_unfetched(self, path: str) -> bool:
        return path not in self._changes and self._base.is_unfetched(path)

    def kind(self, path: str) -> str | None:
        return FILE if path in self._changes else self._base.kind(path)

    def names(self, folder: str) -> frozenset[str] | None:
        return (self._base.names(folder) or frozenset()).union(self._added.get(folder, ()))

    def size(self, path: str) -> int | None:
        return len(self._changes[path]) if path in self._changes else self._base.size(path)

    def read(self, path: str) -> bytes | None:
        return self._changes[path] if path in self._changes else self._base.read(path)
