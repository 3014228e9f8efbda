"""Whether what history told an earlier run still holds, judged from what has changed since and not from the log."""

import os
from hashlib import sha256
from typing import Any, NamedTuple

from memlint import limits
from memlint.history.objects import PENDING, RAW, file_changes
from memlint.history.timeline import WORKING_TREE, Timeline

_MOST_COMMITS = 200


class Watch(NamedTuple):
    """What a run's answers depended on. The fields are those of its `Timeline`."""

    head: str
    shallow_ends: bytes
    watched: tuple[str, ...]
    watched_names: tuple[str, ...]
    is_pinned: bool
    depth: int
    saw_unstaged: bool
    watches_deletions: bool
    # The rows of the pending change that could matter.
    pending: tuple[tuple[Any, ...], ...]
    # Each name that was sought, and whether it was absent.
    sought: tuple[tuple[tuple[str, bool], bool], ...]
    # A digest of all uncommitted code. While it and the head are the same, the names need not be sought again.
    uncommitted: bytes

    def covers(self, path: str) -> bool:
        return any(part in f"/{path}/" for part in self.watched)

    @property
    def texts(self) -> list[str]:
        """What it holds of the repository's own words."""
        names = [name for (name, _), _ in self.sought]
        return [*self.watched, *self.watched_names, *names, *(path for _, path, *_ in self.pending)]


def watch_of(timeline: Timeline) -> Watch:
    watched, names = tuple(timeline.watched), tuple(timeline.watched_names)
    sought = tuple((name, not witness) for name, witness in timeline.witnesses.items())
    watch = Watch(
        timeline.head,
        timeline.shallow_ends,
        watched,
        names,
        timeline.is_pinned,
        timeline.depth,
        timeline.saw_unstaged,
        timeline.watches_deletions,
        pending=(),
        sought=sought,
        uncommitted=_uncommitted(timeline) if sought or names else b"",
    )
    return watch._replace(pending=_pending(timeline, watch))


def renewed(watch: Watch, timeline: Timeline) -> Watch | None:
    """The watch as of now, or None if an answer may have changed."""
    if timeline.shallow_ends != watch.shallow_ends:
        return None
    after_commits = watch if timeline.head == watch.head else _after_commits(watch, timeline)
    if not after_commits or _pending(timeline, watch) != after_commits.pending:
        return None
    uncommitted = watch.uncommitted and _uncommitted(timeline)
    if (timeline.head, uncommitted) == (watch.head, watch.uncommitted):
        return watch
    watch = after_commits
    if watch.sought:
        from memlint.history.occurrences import absent

        if absent(timeline, [name for name, _ in watch.sought]) != {name for name, was in watch.sought if was}:
            return None
    if watch.watched_names and not watch.is_pinned:
        from memlint.history.occurrences import pending_holders

        if pending_holders(timeline, watch.watched_names):
            return None
    return None if timeline.objects.is_incomplete else watch._replace(uncommitted=uncommitted)


def _uncommitted(timeline: Timeline) -> bytes:
    digest = sha256(ascii(timeline.staged).encode())
    if timeline.files.revision == WORKING_TREE:
        for path in (*(change.path for change in timeline.unstaged), *timeline.untracked):
            digest.update(os.fsencode(f"\0{path}\0") + (timeline.files.store.disk.peek(path) or b""))
    return digest.digest()


def _pending(timeline: Timeline, watch: Watch) -> tuple[tuple[Any, ...], ...]:
    if not (watch.watched or watch.is_pinned or watch.watches_deletions):
        return ()
    changes = timeline.pending if watch.saw_unstaged else timeline.staged
    return tuple(
        tuple(change)
        for change in changes
        if watch.is_pinned or (watch.watches_deletions and change.is_deletion) or watch.covers(change.path)
    )


def _after_commits(watch: Watch, timeline: Timeline) -> Watch | None:
    """None unless commits were only added, and did nothing to a watched path but commit an edit that was pending."""
    if watch.is_pinned or not (watch.head and timeline.head):
        return None
    listed = timeline.objects.ask("rev-list", "--parents", f"-{_MOST_COMMITS}", timeline.head, f"^{watch.head}")
    rows = [row.split() for row in listed.decode().splitlines()]
    is_ahead = len(rows) < _MOST_COMMITS and any(watch.head in row[1:] for row in rows)
    if not is_ahead or watch.depth + len(rows) > limits.HISTORY_COMMITS:
        return None
    # A merge has no diff of its own, so the two ends are compared as well.
    commits = [*(row[0] for row in rows), *[f"{timeline.head} {watch.head}"] * any(len(row) > 2 for row in rows)]
    diffs = timeline.objects.feed("diff-tree", "--stdin", "--no-commit-id", *RAW, lines=commits)
    committed = set(file_changes(PENDING, diffs))
    if any(watch.covers(c.path) and (c.is_deletion or c not in watch.pending) for c in committed):
        return None
    pending = tuple(row for row in watch.pending if row not in committed)
    return watch._replace(head=timeline.head, depth=watch.depth and watch.depth + len(rows), pending=pending)
