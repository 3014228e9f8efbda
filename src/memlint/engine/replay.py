"""Gives the last run's report again when every question that it asked gets the same answer."""

import marshal
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from memlint.engine.cache import digest
from memlint.engine.request import Request
from memlint.findings import Edit, Finding, Place, Related, Report
from memlint.history.notes import Notes
from memlint.history.timeline import Timeline
from memlint.history.watch import Watch, renewed, watch_of
from memlint.workspace.listing import Listing
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace


class _Run(NamedTuple):
    today: str
    # For the disk and for each listing: the questions, and a digest of the answers.
    disk: tuple[tuple[tuple[str, Any], ...], bytes]
    listings: tuple[tuple[tuple[tuple[str, Any], ...], bytes], ...]
    # While this is the same, the listings need not be asked.
    names: tuple[bytes, int]
    watch: tuple[Any, ...] | None
    report: tuple[Any, ...]


def replay(notes: Notes, request: Request, disk: Disk, open_files: Callable[[], Workspace]) -> Report | None:
    stored = notes.load(_name(request))
    if not stored or (run := _Run(*stored)).today != request.today:
        return None
    # A disk of its own, so that the next run's questions do not pile up on these.
    again = disk.again()
    if run.disk[1] != _digest_of(getattr(again, question)(subject) for question, subject in run.disk[0]):
        return None
    files, now = open_files(), run
    if (names := _names(files)) != run.names:
        listings = _listings(files)
        if len(listings) != len(run.listings):
            return None
        for listing, (questions, answers) in zip(listings, run.listings, strict=True):
            if answers != _digest_of(listing.answer_again(*question) for question in questions):
                return None
        now = now._replace(names=names)
    if run.watch:
        if not (watch := renewed(Watch(*run.watch), Timeline(files, notes))):
            return None
        now = now._replace(watch=tuple(watch))
    if now != run:
        notes.save(_name(request), tuple(now))
    findings, *rest = run.report
    return Report(tuple(map(_finding, findings)), *rest)


def record(request: Request, disk: Disk, timeline: Timeline, report: Report, conceal: Callable[[str], str]) -> None:
    watch = watch_of(timeline) if timeline.was_asked else None
    asked = [disk.answers, *(listing.answers for listing in _listings(timeline.files))]
    # The questions name paths, and a path can hold a secret.
    texts = {str(subject) for answers in asked for _, subject in answers}
    subjects = "\n".join(texts.union(watch.texts if watch else ()))
    if timeline.is_replayable and not timeline.objects.is_incomplete and subjects == conceal(subjects):
        of_disk, *of_listings = ((tuple(answers), _digest_of(answers.values())) for answers in asked)
        run = _Run(request.today, of_disk, tuple(of_listings), _names(timeline.files), watch, report)
        timeline.notes.save(_name(request), (*run[:4], watch and tuple(watch), _plain(report)))


def _name(request: Request) -> str:
    """The hook's run and the command's are each worth keeping."""
    return f"run {request._replace(today='')}"


def _listings(files: Workspace) -> list[Listing]:
    return list(dict.fromkeys([files.listing, files.tracked or files.listing]))


def _names(files: Workspace) -> tuple[bytes, int]:
    """Tracked names come first, so their length says which they are."""
    return digest(files.listing.raw), len(files.tracked.raw) if files.tracked else -1


def _digest_of(answers: Iterable[Any]) -> bytes:
    # Format 2 shares no objects, so equal answers give equal bytes.
    return digest(marshal.dumps([sorted(said) if type(said) is frozenset else said for said in answers], 2))


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _finding(row: tuple[Any, ...]) -> Finding:
    finding = Finding(*row)
    return finding._replace(
        place=Place(*finding.place),
        related=tuple(Related(Place(*place), message) for place, message in finding.related),
        fix=tuple(Edit(Place(*place), text) for place, text in finding.fix),
    )
