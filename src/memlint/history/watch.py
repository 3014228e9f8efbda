"""Whether what history told an earlier run still holds, judged from what has changed since and not from the log."""

import os
from hashlib import sha256
from typing import Any, NamedTuple

from memlint import limits
from memlint.history.objects import RAW
from memlint.history.timeline import WORKING_TREE, Timeline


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
    if timeline.shallow_ends != watch.shallow_ends or _pending(timeline, watch) != watch.pending:
        return None
    uncommitted = watch.uncommitted and _uncommitted(timeline)
    if (timeline.head, uncommitted) == (watch.head, watch.uncommitted):
        return watch
    if timeline.head != watch.head:
        added = None if watch.is_pinned or not (watch.head and timeline.head) else _harmless_commits(timeline, watch)
        if added is None or watch.depth + added > limits.HISTORY_COMMITS:
            return None
        watch = watch._replace(head=timeline.head, depth=watch.depth and watch.depth + added)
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
        if watch.is_pinned
        or (watch.watches_deletions and change.is_deletion)
        or any(part in change.path for part in watch.watched)
    )


def _harmless_commits(timeline: Timeline, watch: Watch) -> int | None:
    """How many commits were added, if none was taken away and none touches a watched path."""
    ask = timeline.objects.ask
    rows = [row.split() for row in ask("rev-list", "--parents", "-200", timeline.head, f"^{watch.head}").splitlines()]
    if len(rows) == 200 or not any(watch.head.encode() in row[1:] for row in rows):
        return None
    if not watch.watched:
        return len(rows)
    # A merge has no diff of its own, so the two ends are compared as well.
    commits = [*(row[0].decode() for row in rows), f"{timeline.head} {watch.head}"]
    diffs = timeline.objects.feed("diff-tree", "--stdin", "--no-commit-id", *RAW, lines=commits)
    paths = os.fsdecode(b"\0".join(diffs.split(b"\0")[1::2]))
    return None if paths and any(part in paths for part in watch.watched) else len(rows)
