"""When a line was written.

`git blame` is not used: it takes a moved line for a new one, loses a file that became a link to its copy, and in a
partial clone downloads every version.
"""

from collections.abc import Iterable
from typing import NamedTuple

from memlint import limits
from memlint.history.objects import PENDING, FileChange
from memlint.history.timeline import Timeline
from memlint.workspace.paths import folder_of

_PROSE = (".md", ".mdc", ".mdx", ".markdown", ".txt", "rules")
# Formatters change these, and leave what the line says.
_LIST_MARKS = b"-*+>0123456789.)\xef\xbb\xbf"
_IGNORE = b"memlint-ignore"
_VERSIONS_AT_ONCE, _FILES_COMPARED = 40, 40


class Origin(NamedTuple):
    """The line stood in `path` at `commit`. With `is_exact` it was written there; otherwise maybe earlier."""

    commit: str
    path: str
    is_exact: bool


class Lines:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._objects = timeline, timeline.objects
        self._versions: dict[str, list[FileChange]] = {}
        self._blobs: dict[tuple[str, str], str] = {}
        self._origins: dict[tuple[str, str], Origin] = {}

    def committed_in(self, path: str, line: str) -> str | None:
        """The file that holds the line in the last commit; None if the pending change wrote it."""
        timeline = self._timeline
        timeline.watched.add(path)
        if not timeline.head or not _essence(line.encode()):
            return None
        if self.stands_at(timeline.head, path, line):
            return path
        timeline.relies_on(PENDING)
        return self._moved_from(timeline.pending, path, line)

    def stands_at(self, commit: str, path: str, line: str) -> bool:
        if (commit, path) not in self._blobs:
            timeline = self._timeline
            # Nearly every question is about the last commit, where most documents are as they are now.
            is_listed_whole = commit == timeline.head and timeline.is_small
            blobs = timeline.head_blobs if is_listed_whole else self._objects.blobs_at(commit, [path])
            self._blobs[commit, path] = blobs.get(path, "")
            self._objects.offer(self._blobs[commit, path], timeline.files.read(path) or b"")
        return bool(self._holds(self._blobs[commit, path], line))

    def origin(self, path: str, line: str) -> Origin:
        """For a line that stands in `path` in the last commit. Its commit is "" if the log does not show it."""
        if (path, line) not in self._origins:
            self._origins[path, line] = self._search(path, line, -1)
            self._timeline.relies_on(self._origins[path, line].commit or self._timeline.log.commits[-1])
        return self._origins[path, line]

    def _search(self, path: str, line: str, after: int) -> Origin:
        log = self._timeline.log
        if path not in self._versions:
            self._versions[path] = [change for change in self._timeline.committed(path) if change.path == path]
        versions = [change for change in self._versions[path] if log.position[change.commit] > after]
        for number, change in enumerate(versions):
            if not (self._objects.has_read(change.old) and self._objects.has_read(change.new)):
                batch = versions[number : number + _VERSIONS_AT_ONCE]
                self._objects.read(blob for later in batch for blob in (later.old, later.new))
            if not self._holds(change.new, line):
                continue
            was_there = self._holds(change.old, line)
            if was_there is None or number >= limits.HISTORY_VERSIONS:
                return Origin(change.commit, path, False)
            if not was_there:
                source = self._moved_from(log.changes_in(change.commit), path, line)
                if source:
                    return self._search(source, line, log.position[change.commit])
                return Origin(change.commit, path, True)
        return Origin("", path, False)

    def _moved_from(self, changes: Iterable[FileChange], path: str, line: str) -> str | None:
        """Another document that the same change took the line out of."""
        others = [change for change in changes if change.old and change.path != path and change.path.endswith(_PROSE)]
        others.sort(key=lambda change: (folder_of(change.path) != folder_of(path), change.path.count("/")))
        self._objects.read(change.old for change in others[:_FILES_COMPARED])
        return next((change.path for change in others[:_FILES_COMPARED] if self._holds(change.old, line)), None)

    def _holds(self, blob: str, line: str) -> bool | None:
        """None if the clone lacks the blob."""
        if (text := self._objects.read([blob]).get(blob)) is None:
            return None
        wanted = line.encode().partition(_IGNORE)[0].rstrip().removesuffix(b"<!--")
        word, wanted = max(wanted.lstrip(_LIST_MARKS + b" \t").split() or [wanted], key=len), _essence(wanted)
        at = text.find(word) if word else -1
        while at >= 0:
            end = text.find(b"\n", at) % (len(text) + 1)
            if _essence(text[text.rfind(b"\n", 0, at) + 1 : end]) == wanted:
                return True
            at = text.find(word, end + 1)
        return False


def _essence(line: bytes) -> bytes:
    # An ignore comment that made its line a new one would end the finding, and then be reported as unused.
    return b"".join(line.partition(_IGNORE)[0].split()).lstrip(_LIST_MARKS).removesuffix(b"<!--")
