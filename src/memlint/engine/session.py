"""From a request to a report, once for a command and again and again for an editor."""

from contextlib import suppress
from functools import cache

from memlint.engine.cache import CacheFolder, Facts
from memlint.engine.replay import LastRun
from memlint.engine.request import Request
from memlint.findings import Report
from memlint.history.notes import NotesInMemory
from memlint.history.timeline import start_early
from memlint.workspace.git import find_root
from memlint.workspace.opening import start_opening
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace


def report(request: Request) -> Report:
    return Session(request).report()


class Session:
    """It looks at the disk and at git once, until `refresh`. When nothing has changed, no rule is even imported."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._unsaved: dict[str, bytes] = {}
        self._has_reported = False
        self.refresh()
        # An audit of the home folder leaves no trace.
        self._folder = CacheFolder(request.root) if request.cache and not request.user else None
        self._facts = Facts(self._folder or NotesInMemory())

    def refresh(self) -> None:
        """Call it when a file may have been saved, renamed or deleted, or git's state has changed."""
        request, self._disk = self._request, Disk(self._request.root)
        opening = start_opening(self._disk, tracked_only=request.tracked, staged=request.staged, user=request.user)
        self._open_files = cache(opening)
        self._has_git = False
        if find_root(request.root) == request.root:
            # Python raises this when git is not installed.
            with suppress(FileNotFoundError):
                start_early(self._disk)
                self._has_git = True

    def update(self, path: str, data: bytes | None) -> None:
        """Takes `data` for the content of the file, whose path is from the root; with None, what is saved."""
        if data is None:
            self._unsaved.pop(path, None)
        else:
            self._unsaved[path] = data

    def report(self) -> Report:
        request, folder = self._request, self._folder
        may_replay = request.since is None and not self._unsaved
        last = LastRun(folder, request, self._disk) if folder and may_replay else None
        if last and (replayed := last.replay(self._open_files)):
            return replayed

        from memlint.history.log import start_on_log

        if self._has_git:
            start_on_log(self._disk, with_diffs=not self._has_reported and not (last and last.exists))
        self._has_reported = True

        from memlint.engine.project import Project
        from memlint.engine.redaction import concealer

        def open_files() -> Workspace:
            return self._open_files().with_changes(self._unsaved) if self._unsaved else self._open_files()

        project = Project.opened(request, self._disk, open_files, self._facts)
        checked = project.check(project.files)
        outcome = project.report(checked)
        if folder and not self._unsaved and self._facts.save():
            folder.remove_old()
        # A plugin may look at more than the workspace.
        if last and not any(rule.plugin for rule in project.config.rules.values()):
            last.replace(checked.repo.history.timeline, outcome, concealer(checked.repo.reader))
        return outcome
