"""One run, from a request to a report. When nothing has changed, no rule or parser is even imported."""

from functools import cache

from memlint.engine.request import Request
from memlint.findings import Report
from memlint.workspace.opening import start_opening
from memlint.workspace.stores import Disk


def report(request: Request) -> Report:
    disk = Disk(request.root)
    open_files = cache(start_opening(disk, tracked_only=request.tracked, staged=request.staged, user=request.user))
    kept = None
    # An audit of the home folder leaves no trace.
    if request.cache and not request.user:
        from memlint.engine.cache import Cache

        kept = Cache(
            disk, f"{request.tracked:d}{request.hints:d}{request.baseline:d}{request.staged:d}{request.config}"
        )
    if kept and request.since is None and (replayed := kept.replay(request.today, open_files)):
        return replayed

    from memlint.engine.project import Project
    from memlint.engine.redaction import concealer

    project = Project.opened(request, disk, open_files, kept.memo if kept else None)
    checked = project.check(project.files)
    outcome = project.report(checked)
    if kept:
        kept.save_facts()
        # A plugin may look at more than the workspace.
        if (
            request.since is None
            and not checked.repo.history.timeline.was_asked
            and not any(rule.plugin for rule in project.config.rules.values())
        ):
            kept.save_run(request.today, project.files, outcome, concealer(checked.repo.reader))
    return outcome
