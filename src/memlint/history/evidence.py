"""Whether a thing was there while a line already named it, and which change took it away.

With less history the answer is "no" more often, and never another.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from memlint import limits
from memlint.history.notes import Notes, NotesInMemory
from memlint.history.objects import PENDING, FileChange
from memlint.history.timeline import WORKING_TREE, Timeline
from memlint.markdown.document import Document
from memlint.workspace import globs
from memlint.workspace.listing import Listing
from memlint.workspace.opening import of_commit
from memlint.workspace.paths import is_outside
from memlint.workspace.stores import Overlay
from memlint.workspace.tree import Workspace

if TYPE_CHECKING:
    from memlint.history.definitions import Defines, Mention
    from memlint.history.lines import Lines
    from memlint.history.renames import Renames

_RENAMES_FOLLOWED, _FEW_CHANGES = 12, 50


class Removal(NamedTuple):
    """The change that took a thing away."""

    # "" for the pending change.
    commit: str
    # For messages: "commit 1a2b3c4", "the staged change" or "an uncommitted change".
    label: str
    # It is the change under review: the pending one, or one since the base of `--since`.
    is_new: bool
    # The files or folders that were deleted, or the file that defined a name.
    paths: tuple[str, ...] = ()


class History:
    """Ask it only about what is missing now. `line` is a line's number in the document.

    A path pattern is a path or a glob. It matches the last segments of a file or folder, or with a leading `/` all.
    """

    def __init__(self, files: Workspace, notes: Notes | None = None, base: str | None = None) -> None:
        self.timeline = Timeline(files, notes or NotesInMemory())
        self._files, self._base = files, base
        self._states: dict[str, Workspace] = {}
        self._renames: dict[str, Renames] = {}
        self._deleted_files: dict[bool, tuple[Listing, dict[str, str]]] = {}
        self._changes: dict[tuple[str, ...], list[FileChange]] = {}

    @property
    def is_whole(self) -> bool:
        """False without git, and in a clone that lacks commits or objects."""
        timeline = self.timeline
        return bool(timeline.head) and not timeline.shallow_ends and not timeline.objects.is_incomplete

    # Lines.

    @cached_property
    def _lines(self) -> "Lines":
        from memlint.history.lines import Lines

        return Lines(self.timeline)

    def is_new_line(self, document: Document, line: int) -> bool:
        """Whether the change under review put this line into this file. False where there is no commit to compare."""
        if is_outside(document.path) or not self.timeline.head:
            return False
        self.timeline.watched.add(document.path)
        stood = self._lines.stands_at(self._base or self.timeline.head, document.path, document.lines[line - 1])
        if not stood:
            self.timeline.relies_on(PENDING)
        return not stood and not self.timeline.objects.is_incomplete

    def _committed_in(self, document: Document, line: int) -> str | None:
        return None if is_outside(document.path) else self._lines.committed_in(document.path, document.lines[line - 1])

    def precedes(self, document: Document, line: int, commit: str) -> bool:
        """Whether the line was written before that change, or on a branch that did not have it yet."""
        path, text = self._committed_in(document, line), document.lines[line - 1]
        if not path or commit == PENDING:
            return bool(path)
        origin = self._lines.origin(path, text)
        if origin.commit:
            return commit not in self.timeline.log.ancestors(origin.commit)
        return self._lines.stands_at(self.timeline.parent_of(commit), origin.path, text)

    def written_at(self, document: Document, line: int) -> str | None:
        """The commit that wrote the line; for one that is older than the log, the log's oldest commit."""
        if not (path := self._committed_in(document, line)):
            return None
        timeline, text = self.timeline, document.lines[line - 1]
        origin = self._lines.origin(path, text)
        if origin.commit:
            return origin.commit if origin.is_exact and not timeline.objects.is_incomplete else None
        oldest = timeline.log.commits[-1]
        return oldest if not timeline.shallow_ends and self._lines.stands_at(oldest, origin.path, text) else None

    # States.

    @property
    def head(self) -> Workspace | None:
        """The repository at the last commit."""
        self.timeline.relies_on(PENDING)
        return self._at(self.timeline.head) if self.timeline.head else None

    def before(self, removal: Removal) -> Workspace:
        return self._at(self.timeline.parent_of(removal.commit))

    def after(self, removal: Removal) -> Workspace:
        return self._at(removal.commit) if removal.commit else self._files

    def _at(self, commit: str) -> Workspace:
        if commit not in self._states:
            self._states[commit] = of_commit(self._files, commit)
        return self._states[commit]

    def removal(self, commit: str, paths: Iterable[str] = ()) -> Removal:
        timeline, paths = self.timeline, tuple(paths)
        timeline.relies_on(commit)
        if commit != PENDING:
            is_new = self._base is not None and commit not in timeline.log.ancestors(self._base)
            return Removal(commit, f"commit {commit[:7]}", is_new, paths)
        label = "an uncommitted change" if self._files.revision == WORKING_TREE else "the staged change"
        return Removal(PENDING, label, True, paths)

    # Paths.

    def _deleted(self, with_log: bool) -> tuple[Listing, dict[str, str]]:
        """The deleted files, and the newest change that deleted each."""
        if with_log not in self._deleted_files:
            timeline = self.timeline
            commits = {change.path: PENDING for change in timeline.staged if change.is_deletion}
            for path, commit in timeline.log.deletions() if with_log and timeline.head else ():
                commits.setdefault(path, commit)
            self._deleted_files[with_log] = Listing.of(commits), commits
        return self._deleted_files[with_log]

    def _deletions(self, pattern: str, with_log: bool = True) -> Iterator[tuple[str, str]]:
        """Each missing file or folder that the pattern matched, with the change that deleted the last of it."""
        files, (deleted, commits) = self._files, self._deleted(with_log)
        self.timeline.watched.update(_fragments(pattern) if _is_glob(pattern) else [f"/{pattern.strip('/')}/"])
        if files.revision == WORKING_TREE and files.tracked:
            yield from ((path, PENDING) for path in _matching(files.tracked, pattern) if not files.is_present(path))
        for path in _matching(deleted, pattern):
            if not files.is_present(path):
                deleters = (commits[old] for old in (path, *deleted.under(path)) if old in commits)
                yield path, min(deleters, key=self._age)

    def was_deleted(self, pattern: str, *, only_new: bool = False) -> bool:
        """A cheap test before `path_removal`."""
        return any(self._deletions(pattern, not only_new or self._base is not None))

    @cached_property
    def deletes_files(self) -> bool:
        """Whether the change under review may delete any."""
        self.timeline.watches_deletions = True
        return self._base is not None or any(change.is_deletion for change in self.timeline.pending)

    def is_changed(self, path: str) -> bool:
        """Whether the change under review may touch the file."""
        self.timeline.watched.add(path)
        is_overlaid = isinstance(self._files.store, Overlay)
        if self._base is not None or is_overlaid or not self._files.is_tracked(path):
            return True
        return path in self._pending_paths

    @cached_property
    def _pending_paths(self) -> set[str]:
        return {change.path for change in self.timeline.pending}

    def _age(self, commit: str) -> int:
        return -1 if commit == PENDING else self.timeline.log.position[commit]

    def path_removal(
        self,
        document: Document,
        line: int,
        pattern: str,
        fits: Callable[[str], bool] | None = None,
        *,
        only_new: bool = False,
    ) -> Removal | None:
        """The newest change that deleted what the pattern matches and `fits` accepts, if the line is older.

        With `only_new` it must be the change under review, which spares reading the log.
        """
        with_log = not only_new or self._base is not None
        found = [pair for pair in self._deletions(pattern, with_log) if not fits or fits(pair[0])]
        if not found:
            return None
        commit = min((commit for _, commit in found), key=self._age)
        removal = self.removal(commit, dict.fromkeys(path for path, by in found if by == commit))
        return removal if (removal.is_new or not only_new) and self.precedes(document, line, commit) else None

    def renamed(self, path: str) -> str | None:
        """Where a missing file or folder is now, if that is sure."""
        from memlint.history.renames import Renames

        for _ in range(_RENAMES_FOLLOWED):
            commit = min((by for old, by in self._deletions(f"/{path}") if old == path), key=self._age, default=None)
            if commit is None or not self.timeline.head:
                return None
            self.timeline.relies_on(commit)
            if commit not in self._renames:
                self._renames[commit] = Renames(self.timeline, commit)
            moved = self._renames[commit].of(path)
            if not moved or self._files.exists(moved):
                return moved
            path = moved
        return None

    # Manifests.

    def changes_to(self, patterns: Collection[str]) -> list[FileChange]:
        """The changes to the files that the patterns match, the pending ones and then the newest first."""
        key, timeline = tuple(patterns), self.timeline
        if key not in self._changes:
            fragments = {fragment for pattern in patterns for fragment in _fragments(pattern)}
            # Only the working tree's files have to be read to see that they changed.
            parts = sorted(fragments) if self._files.revision == WORKING_TREE else ()
            likely = Listing.of({path for part in parts for path in self._files.listing.containing(part)})
            present = [path for pattern in patterns for path in _matching(likely, pattern)]
            committed = {change for part in fragments for change in timeline.committed(part)}
            found = [*timeline.pending_among(list(dict.fromkeys(present))), *committed]
            listing = Listing.of({change.path for change in found})
            paths = {path for pattern in patterns for path in _matching(listing, pattern)}
            changes = sorted((c for c in found if c.path in paths), key=lambda c: (self._age(c.commit), c.path))
            self._changes[key] = changes[: limits.HISTORY_MANIFEST_VERSIONS]
            for change in self._changes[key][:1] + self._changes[key][-1:]:
                timeline.relies_on(change.commit)
        return self._changes[key]

    def _age_of_oldest(self, paths: Iterable[str]) -> int:
        """How far back the first of these files was added. For one that is older than the log, past its end."""
        oldest = -1
        for path in dict.fromkeys(paths):
            changes = [change for change in self.timeline.committed(path) if change.path == path]
            if changes and not changes[-1].old:
                oldest = max(oldest, self._age(changes[-1].commit))
            elif changes or self._files.is_present(path):
                return limits.HISTORY_COMMITS
        return oldest

    def removed_text(self, patterns: Collection[str], since_added: Collection[str] = ()) -> str:
        """The lines that those changes took out, as a cheap test before `ended`. It is not masked.

        Changes that are older than all the files in `since_added` are left out.
        """
        changes = [change for change in self.changes_to(patterns) if change.old]
        if since_added and len(changes) > _FEW_CHANGES:
            oldest = self._age_of_oldest(since_added)
            changes = [change for change in changes if self._age(change.commit) <= oldest]
        texts = self.timeline.objects.batch(list({blob for c in changes for blob in (c.old, c.new) if blob}))
        removed: set[bytes] = set()
        for change in changes:
            new = self._files.read(change.path) if change.commit == PENDING else texts.get(change.new)
            removed |= set(texts.get(change.old, b"").splitlines()).difference((new or b"").splitlines())
        return b"\n".join(sorted(removed)).decode(errors="replace")

    def ended(
        self, document: Document, line: int, held: Callable[[Workspace], bool], patterns: Collection[str]
    ) -> Removal | None:
        """The change after which `held` was false, if it was true when the line was written or in the last commit.

        `held` is false now, and depends only on the files that the patterns match. It must be false where it cannot
        read one.
        """
        commits = list(dict.fromkeys(change.commit for change in self.changes_to(patterns)))
        if not commits or not self._committed_in(document, line):
            return None
        if commits[0] == PENDING and held(self._at(self.timeline.head)):
            return self.removal(PENDING)
        written = self.written_at(document, line)
        if not written:
            return None
        earlier = self.timeline.log.ancestors(written)
        later = [commit for commit in commits if commit != PENDING and commit not in earlier]
        if not later or not held(self._at(written)):
            return None
        return self.last_to_hold(later, lambda commit: held(self._at(self.timeline.parent_of(commit))))

    def last_to_hold(self, commits: list[str], held_before: Callable[[str], bool]) -> Removal | None:
        """The first of these commits, which are newest first, before which something still held."""
        at = bisect_left(commits, True, key=held_before)
        return self.removal(commits[at]) if at < len(commits) else None

    # Names.

    def absent(self, names: Collection[str], *, packages: bool = False) -> set[str]:
        """The names that are a whole word in no file but documents and lock files. Ask once, for all of them.

        With `packages`, letter case is ignored, and comments, prose and longer names do not count.
        """
        if not names:
            return set()
        from memlint.history.occurrences import absent

        return {name for name, _ in absent(self.timeline, [(name, packages) for name in names])}

    def is_absent_under(self, folder: str, package: str) -> bool:
        """`absent` for one package and one folder. The run cannot be replayed then, so ask only with a finding near."""
        from memlint.history.occurrences import is_package_under

        return not is_package_under(self.timeline, folder, package)

    def in_changed_files(self, names: Collection[str]) -> set[str]:
        """The names that the change under review may have removed: a file that it changes held them before."""
        from memlint.history.definitions import in_changed_files

        return in_changed_files(self.timeline, names, self._base) if names and self.timeline.head else set()

    def name_removals(
        self, mentions: "Collection[Mention]", is_source: Callable[[str], bool], defines: "Defines"
    ) -> "dict[Mention, Removal]":
        """For each `(document, line, name)` of an absent name, the change that removed its definition.

        `defines(path, text, name)` is asked about old versions of the files that `is_source(path)` accepts.
        """
        from memlint.history.definitions import removals

        return removals(self, mentions, is_source, defines) if mentions and self.timeline.head else {}


def _is_glob(pattern: str) -> bool:
    return "*" in pattern or "{" in pattern


def _fragments(pattern: str) -> list[str]:
    """Text of which every matching path holds some."""
    tail = pattern.strip("/")
    if not _is_glob(tail):
        return [tail]
    return [globs.longest_literal(choice) for choice in globs.expand_braces(tail)]


def _matching(listing: Listing, pattern: str) -> list[str]:
    """Brackets are plain characters, as in the routes of web frameworks."""
    is_whole, tail = pattern.startswith("/"), pattern.strip("/")
    if not _is_glob(tail):
        return [tail] * (tail in listing or listing.has_folder(tail)) if is_whole else listing.ending(tail)
    glob = (tail if is_whole else f"**/{tail}").replace("[", "[[]")
    folders = (step for path in listing.matching(f"{glob}/**") for step in globs.steps(path))
    return sorted({*listing.matching(glob), *(step for step in set(folders) if globs.matches(glob, step))})
