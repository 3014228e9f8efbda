"""One state of a repository, with the pending change and the commits behind it."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from memlint import limits
from memlint.history.notes import Notes
from memlint.history.objects import PENDING, RAW, FileChange, batched, file_changes, objects_of
from memlint.workspace import git
from memlint.workspace.objects import Entry
from memlint.workspace.stores import Disk
from memlint.workspace.tree import INDEX, Workspace

if TYPE_CHECKING:
    from memlint.history.log import Log

WORKING_TREE = ""
_FILES_AT_ONCE = 300
_STAGED = ("diff-index", "--cached", "--ita-invisible-in-index", *RAW, "HEAD", "--")
_UNSTAGED = ("diff-files", *RAW)
_POSITION = ("rev-parse", "--git-path", "shallow", "--verify", "--quiet")


def start_early(disk: Disk) -> None:
    """Nearly every run asks these, and git can answer them while Python imports."""
    objects_of(disk).start(*_POSITION, "HEAD")
    objects_of(disk).start(*_STAGED)


def start_on_unstaged(disk: Disk) -> None:
    objects_of(disk).start(*_UNSTAGED)


class Timeline:
    """Git is asked only when an answer is first needed. The fields say what the answers so far depend on."""

    def __init__(self, files: Workspace, notes: Notes) -> None:
        self.files, self.notes, self.objects = files, notes, objects_of(files.store.disk)
        self.is_commit = files.revision not in (WORKING_TREE, INDEX)
        # A change to a path that holds one of these may change an answer. A slash also stands for the path's ends.
        self.watched: set[str] = set()
        # So may a pending change to a file that held one of these.
        self.watched_names: set[str] = set()
        # So may any new commit, or any other pending change.
        self.is_pinned = False
        # How far back in the log the oldest commit that mattered lies.
        self.depth = 0
        # So may any pending deletion.
        self.watches_deletions = False
        self.is_replayable = True
        self.was_asked = self.saw_unstaged = False
        # A file that holds each name that was sought, or "" for none.
        self.witnesses: dict[tuple[str, bool], str] = {}

    @cached_property
    def _position(self) -> tuple[str, bytes]:
        self.was_asked = True
        if self.files.tracked is None:
            return "", b""
        revision = self.files.revision if self.is_commit else "HEAD"
        answer = self.objects.ask(*_POSITION, revision, may_fail=True)
        shallow, _, head = os.fsdecode(answer).rstrip("\n").rpartition("\n")
        if not shallow:
            return "", b""
        try:
            with open(os.path.join(self.files.root, shallow), "rb") as file:
                return head, file.read()
        except FileNotFoundError:
            return head, b""

    @property
    def head(self) -> str:
        """The last commit, or "" if there is none."""
        return self._position[0]

    @property
    def shallow_ends(self) -> bytes:
        """The commits at which a shallow clone's history stops."""
        return self._position[1]

    @property
    def is_small(self) -> bool:
        """Whether a look at every file of a commit is cheap."""
        return self.files.tracked is not None and not self.files.tracked.exceeds(limits.HISTORY_FILES)

    @cached_property
    def head_blobs(self) -> dict[str, str]:
        return self.objects.blobs_at(self.head, None)

    @cached_property
    def log(self) -> "Log":
        from memlint.history.log import Log

        return Log(self.objects, self.head if self.is_commit else "HEAD", self.notes)

    @cached_property
    def staged(self) -> list[FileChange]:
        if self.is_commit or not self.head:
            return []
        return list(file_changes(PENDING, self.objects.ask(*_STAGED)))

    @cached_property
    def unstaged(self) -> list[FileChange]:
        """Slow in a large repository, since git looks at every file."""
        if self.is_commit or self.files.tracked is None:
            return []
        # git also lists the files that were only touched.
        changes, peek = file_changes(PENDING, self.objects.ask(*_UNSTAGED)), self.files.store.disk.peek
        return [c for c in changes if (data := peek(c.path)) is None or not Entry("", c.old, "").holds(data)]

    @property
    def untracked(self) -> list[str]:
        """Those that this run counts."""
        listing, tracked = self.files.listing, self.files.tracked
        return git.fields(listing.raw[len(tracked.raw) :]) if tracked else []

    @cached_property
    def pending(self) -> list[FileChange]:
        """Every file that may differ from the last commit, with its blob there."""
        self.saw_unstaged = True
        unstaged = self.unstaged if self.files.revision == WORKING_TREE else []
        return list({change.path: change for change in (*unstaged, *self.staged)}.values())

    @cached_property
    def removed_lines(self) -> list[tuple[FileChange, bytes]]:
        """The lines that the pending change takes out of each file."""
        changes, found = [change for change in self.pending if change.old], []
        for batch in batched(changes, _FILES_AT_ONCE):
            texts = self.objects.batch([blob for change in batch for blob in (change.old, change.new) if blob])
            for change in batch:
                # The look at the disk is not noted, because a replay asks this whole question again.
                is_on_disk = self.files.revision == WORKING_TREE
                new = self.files.store.disk.peek(change.path) if is_on_disk else texts.get(change.new)
                lines = set(texts.get(change.old, b"").splitlines()).difference((new or b"").splitlines())
                found.append((change, b"\n".join(lines)))
        return found

    def pending_among(self, paths: list[str]) -> list[FileChange]:
        """The staged changes, and those of the working tree to these files. Much quicker than `pending`."""
        if self.files.revision != WORKING_TREE or not self.head:
            return self.staged
        known, read = self.head_blobs if self.is_small else self.objects.blobs_at(self.head, paths), self.files.read
        blobs = {path: known[path] for path in paths if path in known}
        changed = [(path, blob) for path, blob in blobs.items() if not Entry("", blob, "").holds(read(path) or b"")]
        staged = [change for change in self.staged if change.path not in blobs]
        return [*staged, *(FileChange(PENDING, path, blob, "", read(path) is None) for path, blob in changed)]

    def committed(self, fragment: str) -> Iterator[FileChange]:
        """The committed changes to paths that hold the fragment, newest first."""
        self.watched.add(fragment)
        return self.log.changes_to(fragment) if self.head else iter(())

    def relies_on(self, commit: str) -> None:
        if commit == PENDING:
            self.is_pinned = True
        else:
            self.depth = max(self.depth, self.log.position.get(commit, 0) + 1)

    def parent_of(self, commit: str) -> str:
        return self.head if commit == PENDING else self.log.parents[commit][0]
