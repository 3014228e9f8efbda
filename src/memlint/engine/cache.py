"""Keeps, for each repository, facts about its documents and the outcome of its last run.

The files live in the user's cache folder, where a repository cannot put any. One that is missing, damaged or
unwritable costs time and nothing else.
"""

import marshal
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from importlib import import_module
from typing import Any

from memlint.findings import Edit, Finding, Place, Related, Report
from memlint.workspace.paths import from_system, is_within
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace
from memlint.workspace.writing import replace

_DIGEST_BYTES = 16
_KEPT_SECONDS = 30 * 24 * 3600


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=_DIGEST_BYTES).digest()


class Cache:
    def __init__(self, disk: Disk, variant: str) -> None:
        """`variant` tells apart the kinds of run, such as the hook's and the command's, that are each worth keeping."""
        self._disk = disk
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
        self._folder = from_system(os.path.realpath(os.path.join(base, "memlint")))
        self._is_usable = not is_within(self._folder, disk.root)
        self._facts_path = f"{self._folder}/{_digest(os.fsencode(disk.root)).hex()}"
        self._run_path = f"{self._facts_path}-{_digest(os.fsencode(variant)).hex()[:8]}"
        self._stamp = _code_stamp()
        self._stored: dict[bytes, Any] | None = None
        self._used: dict[bytes, Any] = {}

    def memo(self, fact: str, content: bytes, compute: Callable[[], Any]) -> Any:
        if self._stored is None:
            self._stored = self._load(self._facts_path) or {}
        key = fact.encode() + _digest(content)
        if key not in self._used:
            self._used[key] = self._stored[key] if key in self._stored else compute()
        return self._used[key]

    def replay(self, today: str, open_files: Callable[[], Workspace]) -> Report | None:
        """The last report, if every question that its run put to the disk and to git gets the same answer."""
        run = self._load(self._run_path)
        if not run or run[0] != today:
            return None
        _, questions, answers, listing, (findings, *rest) = run
        # A disk of its own, so that the next run's questions do not pile up on these.
        disk = self._disk.again()
        if answers != _answers_digest(getattr(disk, name)(subject) for name, subject in questions):
            return None
        return Report(tuple(map(_finding, findings)), *rest) if listing == _listing_digest(open_files()) else None

    def save_facts(self) -> None:
        if self._stored is not None and self._used.keys() - self._stored.keys():
            self._store(self._facts_path, self._used)
            self._remove_old()

    def save_run(self, today: str, files: Workspace, report: Report, conceal: Callable[[str], str]) -> None:
        asked = self._disk.answers
        # The questions name paths, and a path can hold a secret.
        if (subjects := "\n".join(str(subject) for _, subject in asked)) == conceal(subjects):
            run = today, tuple(asked), _answers_digest(asked.values()), _listing_digest(files), _plain(report)
            self._store(self._run_path, run)

    def _load(self, path: str) -> Any:
        with suppress(OSError), open(path, "rb") as file:
            check, data = file.read(_DIGEST_BYTES), file.read()
            if self._is_usable and check == _digest(self._stamp + data):
                return marshal.loads(data)
        return None

    def _store(self, path: str, value: object) -> None:
        data = marshal.dumps(value)  # type: ignore[arg-type]
        with suppress(OSError):
            if self._is_usable:
                os.makedirs(self._folder, mode=0o700, exist_ok=True)
                replace(path, _digest(self._stamp + data) + data)

    def _remove_old(self) -> None:
        with suppress(OSError):
            for entry in os.scandir(self._folder) if self._is_usable else ():
                if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry)


def _code_stamp() -> bytes:
    """Changes with Python, with any file of memlint or its rules, and when a package is installed beside them."""
    own = os.path.dirname(os.path.dirname(__file__))
    stamps: list[object] = [sys.version, own, os.stat(os.path.dirname(own)).st_mtime_ns]
    folders = [own, *import_module("memlint_rules").__path__]
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.name.endswith(".py"):
                stamps.append(entry.stat().st_mtime_ns)
            elif entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
    return repr(stamps).encode()


def _answers_digest(answers: Iterable[Any]) -> bytes:
    # Format 2 shares no objects, so equal answers give equal bytes.
    return _digest(marshal.dumps([sorted(said) if type(said) is frozenset else said for said in answers], 2))


def _listing_digest(files: Workspace) -> tuple[bytes, int]:
    """Tracked names come first, so their length says which they are."""
    return _digest(files.listing.raw), len(files.tracked.raw) if files.tracked else -1


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _finding(row: tuple[Any, ...]) -> Finding:
    finding = Finding(*row)
    return finding._replace(
        place=Place(*finding.place),
        related=tuple(Related(Place(*place), message) for place, message in finding.related),
        fix=tuple(Edit(Place(*place), text) for place, text in finding.fix),
    )
