"""Reads git's index and the contents that it names, each with one process however many files are asked for."""

import os
import re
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
_ADDITIONS = (*_ADDED, "--ita-visible-in-index", "HEAD", "--")
_NAMES, _ENTRIES = ("ls-files", "-z"), ("ls-files", "-z", "--stage")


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
        self._started: dict[tuple[str, ...], git.Process] = {}

    def start(self) -> None:
        """Sets git to work. It lists the names a second time faster than Python could cut them out of the entries."""
        commands = [_NAMES, _ENTRIES, *[_ADDITIONS] * git.may_have_intents(self._root)]
        self._started = {command: git.start(self._root, *command) for command in commands}

    def entry(self, path: str) -> str | None:
        rows, name = self._rows, os.fsencode(path)
        low, high, width = 0, len(rows) - 1, rows.find(b"\t")
        # A binary search over bytes. Both bounds always stand on the NUL before a row.
        while low < high:
            start = rows.rfind(b"\0", low, (low + high) // 2 + 1)
            end = rows.find(b"\0", start + 1)
            found = rows[start + width + 1 : end]
            if found == name:
                return rows[start + 1 : start + width].decode()
            low, high = (end, high) if found < name else (low, start)
        return None

    def links_and_submodules(self, folder: str) -> tuple[str, ...]:
        names = map(os.fsdecode, re.findall(rb"\x001[26]0000 [^\t]*\t([^\0]*)", self._rows))
        return tuple(name for name in names if name.startswith(folder and folder + "/"))

    def committed_names(self) -> bytes:
        """The names that a commit would hold, each ending in NUL. `start` comes first."""
        names = git.finish(self._started[_NAMES])
        if intended := self._intended():
            return b"\0".join(name for name in names.split(b"\0") if name not in intended)
        return names

    def _intended(self) -> set[bytes]:
        """Files from `git add --intent-to-add`. The index lists them as empty, and a commit leaves them out."""
        if not (process := self._started.get(_ADDITIONS)):
            return set()
        base, output = "HEAD", process.communicate()[0]
        if process.returncode and (fields := self._rows.split(None, 2)[1:]):
            # There is no commit yet.
            base = _EMPTY_TREES[len(fields[0])]
            output = git.finish(git.start(self._root, *_ADDED, "--ita-visible-in-index", base, "--"))
        if empty := _empty_files(output):
            empty -= _empty_files(git.finish(git.start(self._root, *_ADDED, "--ita-invisible-in-index", base, "--")))
        return empty

    @cached_property
    def _rows(self) -> bytes:
        """Rows of "MODE OBJECT STAGE\\tPATH", sorted by path, with a NUL on both sides of each."""
        return b"\0" + git.finish(self._started.get(_ENTRIES) or git.start(self._root, *_ENTRIES))


def _empty_files(raw_diff: bytes) -> set[bytes]:
    fields = raw_diff.split(b"\0")
    changes = zip(fields[::2], fields[1::2], strict=False)
    return {path for change, path in changes if change.split()[3].decode().startswith(EMPTY_FILE)}
