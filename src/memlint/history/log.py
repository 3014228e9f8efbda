"""The recent commits, and the files that each changed."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from memlint import limits
from memlint.history.notes import Notes
from memlint.history.objects import FileChange, Objects, file_changes, objects_of
from memlint.workspace.stores import Disk


def _listing(revision: str) -> tuple[str, ...]:
    return "rev-list", "--parents", f"-{limits.HISTORY_COMMITS}", revision, "--"


def start_on_log(disk: Disk, with_diffs: bool) -> None:
    """git reads the log while Python imports. A cache has most of the diffs already."""
    objects_of(disk).start(*_listing("HEAD"))
    if with_diffs:
        objects_of(disk).start_diffs(_listing("HEAD"))


class Log:
    """At most the newest `limits.HISTORY_COMMITS` commits that lead to the revision, newest first."""

    def __init__(self, objects: Objects, revision: str, notes: Notes) -> None:
        self._objects, self._notes = objects, notes
        lines = objects.ask(*_listing(revision)).decode().splitlines()
        if len(lines) == limits.HISTORY_COMMITS:
            # Ending at a commit with a rare id keeps the end in place for hundreds of commits, and the cache valid.
            ends = (at for at in range(len(lines), len(lines) * 4 // 5, -1) if lines[at - 1].startswith("00"))
            lines = lines[: next(ends, None)]
        self.parents = {commit: parents for commit, *parents in map(str.split, lines)}
        self.commits = list(self.parents)
        self._ancestors: dict[str, set[str]] = {}

    @cached_property
    def position(self) -> dict[str, int]:
        return {commit: at for at, commit in enumerate(self.commits)}

    @cached_property
    def _diffs(self) -> dict[str, bytes]:
        """Comparing trees is the slow part, so each commit's diff is kept."""
        ordinary = [commit for commit, parents in self.parents.items() if len(parents) == 1]
        known = (self._notes.load("log") if ordinary else None) or {}
        missing = [commit for commit in ordinary if commit not in known]
        fresh = (self._objects.started_diffs() or self._objects.diffs(missing)) if missing else {}
        diffs = {commit: known.get(commit) or fresh.get(commit, b"") for commit in ordinary}
        if missing and not self._objects.is_incomplete:
            paths = {path for raw in fresh.values() for path in raw.split(b"\0")[1::2]}
            self._notes.save("log", diffs, os.fsdecode(b"\n".join(paths)))
        return diffs

    @cached_property
    def _joined(self) -> tuple[bytes, list[int], list[str]]:
        """One search of a long string is far quicker than a look at each row."""
        return b"".join(self._diffs.values()), list(accumulate(map(len, self._diffs.values()))), list(self._diffs)

    def changes_in(self, commit: str) -> Iterator[FileChange]:
        return file_changes(commit, self._diffs.get(commit, b""))

    def changes_to(self, fragment: str) -> Iterator[FileChange]:
        """Those whose path holds the fragment, newest first."""
        raw, ends, commits = self._joined
        needle = os.fsencode(fragment)
        at = raw.find(needle)
        while 0 <= at < len(raw):
            start, end = raw.rfind(b"\0", 0, at) + 1, raw.index(b"\0", at) + 1
            row = raw[raw.rfind(b"\0", 0, max(0, start - 1)) + 1 : end]
            # The fragment may also have been found among the modes and ids.
            if row.count(b"\0") == 2 and row.startswith(b":") and row.partition(b"\0")[0].count(b" ") == 4:
                yield from file_changes(commits[bisect_right(ends, at)], row)
            at = raw.find(needle, end)

    def deletions(self) -> Iterator[tuple[str, str]]:
        """Each deleted file with its commit, newest first."""
        for commit, raw in self._diffs.items():
            for rest in raw.split(b" D\0")[1:]:
                yield os.fsdecode(rest[: rest.find(b"\0")]), commit

    def ancestors(self, commit: str) -> set[str]:
        """With the commit itself."""
        if commit not in self._ancestors:
            found, waiting = {commit}, [commit]
            while waiting:
                for parent in self.parents.get(waiting.pop(), ()):
                    if parent not in found:
                        found.add(parent)
                        waiting.append(parent)
            self._ancestors[commit] = found
        return self._ancestors[commit]
