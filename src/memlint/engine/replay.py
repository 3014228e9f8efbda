"""Gives the last run's report again when every question that it asked gets the same answer."""

import marshal
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from memlint.engine.cache import digest
from memlint.engine.request import Request
from memlint.findings import Edit, Finding, Place, Related, Report
from memlint.history.notes import Notes
from memlint.history.timeline import Timeline, start_on_unstaged
from memlint.history.watch import Watch, renewed, watch_of
from memlint.workspace.listing import Listing
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace

_Question = tuple[str, Any]


class _Run(NamedTuple):
    today: str
    disk_questions: tuple[_Question, ...]
    disk_answers: bytes
    # While this digest is the same, each listing still has the same answers.
    names: tuple[bytes, int]
    listings: tuple[dict[_Question, Any], ...]
    watch: tuple[Any, ...] | None
    report: tuple[Any, ...]


class LastRun:
    def __init__(self, notes: Notes, request: Request, disk: Disk) -> None:
        self._notes, self._today, self._is_staged, self._disk = notes, request.today, request.staged, disk
        # The hook's run and the command's are each worth keeping.
        self._name = f"run {request._replace(today='')}"
        stored = notes.load(self._name)
        self._run = _Run(*stored) if stored else None
        self._names: tuple[bytes, int] | None = None

    @property
    def exists(self) -> bool:
        return self._run is not None

    def replay(self, open_files: Callable[[], Workspace]) -> Report | None:
        """If it gives None, the disk and the listings still spare the full run the answers that hold."""
        if not (run := self._run):
            return None
        if run.watch and Watch(*run.watch).saw_unstaged and not self._is_staged:
            start_on_unstaged(self._disk)
        answers = _digest_of(getattr(self._disk, question)(subject) for question, subject in run.disk_questions)
        self._disk.start_over()
        files = open_files()
        self._names, listings = _names(files), _listings(files)
        if len(listings) != len(run.listings):
            return None
        pairs = list(zip(listings, run.listings, strict=True))
        for listing, known in pairs if self._names == run.names else ():
            listing.earlier = known
        if (answers, self._today) != (run.disk_answers, run.today):
            return None
        if self._names != run.names and not all(listing.still_gives(known) for listing, known in pairs):
            return None
        watch = run.watch and renewed(Watch(*run.watch), Timeline(files, self._notes))
        if run.watch and not watch:
            return None
        if (self._names, watch) != (run.names, run.watch):
            self._notes.save(self._name, tuple(run._replace(names=self._names, watch=_plain(watch))))
        findings, *rest = run.report
        return Report(tuple(map(_finding, findings)), *rest)

    def replace(self, timeline: Timeline, report: Report, conceal: Callable[[str], str]) -> None:
        watch = watch_of(timeline) if timeline.was_asked else None
        asked, listings = self._disk.answers, tuple(listing.answers for listing in _listings(timeline.files))
        # A path can hold a secret. What the last run stored has been looked at.
        old_questions, old_listings = (self._run.disk_questions, self._run.listings) if self._run else ((), ())
        texts = {str(subject) for _, subject in asked.keys() - old_questions}.union(watch.texts if watch else ())
        for answers, old in zip(listings, (*old_listings, {}, {}), strict=False):
            new = ((question[1], answer) for question, answer in answers.items() if old.get(question) != answer)
            texts.update(str(text) for subject, said in new for text in (subject, *_as_list(said)))
        text = "\n".join(texts)
        if timeline.is_replayable and not timeline.objects.is_incomplete and text == conceal(text):
            names, answered = self._names or _names(timeline.files), _digest_of(asked.values())
            run = _Run(self._today, tuple(asked), answered, names, listings, _plain(watch), _plain(report))
            self._notes.save(self._name, tuple(run))


def _as_list(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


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
