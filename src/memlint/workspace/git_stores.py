"""The states of a git repository as stores: the checkout, the index, and a commit."""

import os
from functools import cached_property

from memlint import limits
from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.listing import Listing
from memlint.workspace.objects import Entry
from memlint.workspace.paths import is_outside
from memlint.workspace.stores import FILE, FILTER, FOLDER, LINE_ENDS, LINK, Disk

# git keeps a submodule as one entry.
_KINDS_BY_MODE = {"100": FILE, "120": LINK, "160": FOLDER}
# How git-crypt, Git LFS and transcrypt begin what they store in place of a file's text.
_STAND_INS = (b"\0GITCRYPT", b"version https://git-lfs", b"U2FsdGVk")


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

    def _is_filtered(self, path: str) -> bool:
        return self.disk.kind(path) == FILE and self.disk.conversion(path) == FILTER

    def _is_as_staged(self, path: str) -> bool:
        return self.disk.git(("diff", "--quiet", "--no-ext-diff", "--no-textconv", "--", path)) is not None


def _is_stand_in(stored: bytes | None) -> bool:
    return stored is None or stored.startswith(_STAND_INS) or b"\0" in stored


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
        if len(data) > limits.FILE_BYTES or self.disk.conversion(path) != LINE_ENDS:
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
        if (data := self.disk.peek(path)) is not None and entry.holds(data):
            return data
        stored = self.disk.blob(entry.object_id)
        # Undoing a filter could download or run the repository's code, so the working copy speaks for it.
        is_on_disk = self._is_filtered(path) and (_is_stand_in(stored) or self._is_as_staged(path))
        return self.disk.read(path) if is_on_disk else stored


class Commit(_OverDisk):
    """The tree of a commit. What lies outside the repository is still looked up on the disk."""

    def __init__(self, root: str, commit: str) -> None:
        super().__init__(Disk(root))
        try:
            rows = git.fields(git.finish(git.start(root, "ls-tree", "-r", "-z", commit)))
        except UsageError as error:
            advice = f"in a partial clone, `git diff --shortstat {commit[:12]} HEAD` fetches what is needed"
            raise UsageError(f"the files of commit {commit[:12]} cannot be listed; {advice}\n{error}") from None
        # Each row is "MODE TYPE OBJECT\tPATH".
        self.entries = {path: about for about, _, path in (row.partition("\t") for row in rows)}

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

    def _content(self, path: str, entry: Entry) -> bytes | None:
        stored = self.disk.blob(entry.object_id)
        # The working copy has the text of a filtered file that has not changed since.
        is_unchanged = stored and _is_stand_in(stored) and Entry.of(self.disk.entry(path)) == entry
        is_on_disk = is_unchanged and self._is_filtered(path) and self._is_as_staged(path)
        return self.disk.read(path) if is_on_disk else stored
