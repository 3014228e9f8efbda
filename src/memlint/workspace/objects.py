"""Reads git's index and the contents that it names, each with one process however many files are asked for."""

import os
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from memlint import limits
from memlint.workspace import git

# By the length of an id: SHA-1 or SHA-256.
_EMPTY_TREES = {
    40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}
# These begin the id of an empty file.
EMPTY_FILE = ("e69de29bb2d1d643", "473a0f4c3be8a936")
_ADDED = ("diff-index", "--cached", "-z", "--raw", "--no-renames", "--diff-filter=AMT")


class Entry(NamedTuple):
    mode: str
    object_id: str
    # "0", unless the file is in conflict.
    stage: str

    @classmethod
    def of(cls, text: str | None) -> "Entry | None":
        return cls(*text.split()) if text else None

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"

    def holds(self, data: bytes) -> bool:
        from hashlib import new

        name = "sha1" if len(self.object_id) == 40 else "sha256"
        return new(name, b"blob %d\0%s" % (len(data), data), usedforsecurity=False).hexdigest() == self.object_id


class Blobs:
    def __init__(self, root: str) -> None:
        self._git = git.Conversation(root, "cat-file", "--batch")

    def read(self, object_id: str) -> bytes | None:
        """At most one byte more than the limit on file size; None if this clone lacks the object."""
        # Asked for a whole id that a partial clone lacks, git tries to fetch it and dies. It looks up a shortened id
        # only among the objects that it has.
        replies = self._git.ask(object_id[:-1].encode() + b"\n")
        size = replies.readline().split()[-1]
        if not size.isdigit():
            return None
        data = replies.read(min(int(size), limits.FILE_BYTES + 1))
        left = int(size) + 1 - len(data)
        while left and (skipped := replies.read(min(left, limits.FILE_BYTES))):
            left -= len(skipped)
        return data


class IndexFile:
    """The index that `GIT_INDEX_FILE` names, or else the repository's own. It is read once, when first needed."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._listing: git.Process | None = None
        self._additions: git.Process | None = None

    def start(self) -> None:
        """Sets git to work on what `committed_names` needs."""
        self._listing = git.start(self._root, "ls-files", "-z", "--stage")
        self._additions = git.start(self._root, *_ADDED, "--ita-visible-in-index", "HEAD", "--")

    def entry(self, path: str) -> str | None:
        rows, width, name = self._rows, self._width, os.fsencode(path)
        at = bisect_left(rows, name, key=lambda row: row[width:])
        return rows[at][: width - 1].decode() if at < len(rows) and rows[at][width:] == name else None

    def links_and_submodules(self, folder: str) -> tuple[str, ...]:
        # The modes of regular files begin with 100, and so sort first.
        names = (os.fsdecode(row[self._width :]) for row in self._rows if row > b"11")
        return tuple(name for name in names if name.startswith(folder and folder + "/"))

    def committed_names(self) -> bytes:
        """The names that a commit would hold, each ending in NUL."""
        width = self._width
        names = [row[width:] for row in self._rows]
        if intended := self._intended():
            names = [name for name in names if name not in intended]
        return b"\0".join([*names, b""])

    def _intended(self) -> set[bytes]:
        """Files from `git add --intent-to-add`. The index lists them as empty, and a commit leaves them out."""
        assert self._additions
        base, output = "HEAD", self._additions.communicate()[0]
        if self._additions.returncode and self._rows:
            # There is no commit yet.
            base = _EMPTY_TREES[len(self._rows[0].split()[1])]
            output = git.finish(git.start(self._root, *_ADDED, "--ita-visible-in-index", base, "--"))
        if empty := _empty_files(output):
            empty -= _empty_files(git.finish(git.start(self._root, *_ADDED, "--ita-invisible-in-index", base, "--")))
        return empty

    @cached_property
    def _rows(self) -> list[bytes]:
        """Each is "MODE OBJECT STAGE\\tPATH", sorted by path."""
        return git.finish(self._listing or git.start(self._root, "ls-files", "-z", "--stage")).split(b"\0")[:-1]

    @cached_property
    def _width(self) -> int:
        return self._rows[0].index(b"\t") + 1 if self._rows else 0


def _empty_files(raw_diff: bytes) -> set[bytes]:
    fields = raw_diff.split(b"\0")
    changes = zip(fields[::2], fields[1::2], strict=False)
    return {path for change, path in changes if change.split()[3].decode().startswith(EMPTY_FILE)}
