"""Reads git's objects and raw diffs, and notes when git could not answer."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary, finalize

from memlint import limits
from memlint.workspace import git
from memlint.workspace.objects import Entry
from memlint.workspace.stores import Disk

RAW = ("-r", "-z", "--raw", "--no-renames", "--no-abbrev")
_DIFFS = ("diff-tree", "--stdin", *RAW, "--encoding=UTF-8")
_DIFFS_BY_COMMIT = (*_DIFFS, "--format=%x00%H")
# The commit of a change that is not committed yet.
PENDING = ""
# So that a command line stays within what Windows allows.
_PATHS_AT_ONCE = 400
_Item = TypeVar("_Item")


class FileChange(NamedTuple):
    """One row of a raw diff. A side that has no blob, because it is absent or a submodule, is ""."""

    commit: str
    path: str
    old: str
    new: str
    is_deletion: bool


def file_changes(commit: str, raw: bytes) -> Iterator[FileChange]:
    fields = git.fields(raw)
    for about, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old, new, status = about[1:].split()
        yield FileChange(commit, path, _blob(old_mode, old), _blob(new_mode, new), status == "D")


def _blob(mode: str, name: str) -> str:
    return name if mode.startswith(("100", "120")) and name.strip("0") else ""


def batched(items: list[_Item], size: int) -> list[list[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _by_label(output: bytes) -> dict[str, bytes]:
    parts = (part.partition(b"\0\n") for part in output[1:-1].split(b"\0\0"))
    return {name.decode(): raw + b"\0" for name, _, raw in parts if raw}


class Objects:
    """It serves for as long as the disk's answers do.

    A partial clone lacks objects that it may fetch later, so what is learned while `is_incomplete` is not cached.
    """

    def __init__(self, root: str) -> None:
        self.root = root
        self.is_incomplete = False
        self._texts: dict[str, bytes | None] = {"": b""}
        self._started: dict[tuple[str, ...], git.Process] = {}
        self._answers: dict[tuple[str, ...], tuple[bytes, int]] = {}

    def start(self, *arguments: str, reading: tuple[str, ...] = ()) -> None:
        """Sets git to work on a question that is likely to come. Its input is the output of the command `reading`."""
        if arguments not in self._started:
            source = git.start(self.root, *reading) if reading else None
            process = self._started[arguments] = git.start(self.root, *arguments, source=source)
            git.let_run_ahead(process)
            for started in filter(None, (source, process)):
                finalize(self, git.stop, started)

    def ask(self, *arguments: str, may_fail: bool = False) -> bytes:
        """What git printed, which on a failure is what it had printed until then."""
        if arguments not in self._answers:
            process = self._started.get(arguments) or git.start(self.root, *arguments)
            self._answers[arguments] = process.communicate()[0], process.returncode
        output, status = self._answers[arguments]
        self.is_incomplete |= status != 0 and not may_fail
        return output

    def feed(self, *arguments: str, lines: Iterable[str]) -> bytes:
        """`ask` for a command that reads lines. The answer is not kept."""
        process = git.start(self.root, *arguments)
        output, _ = process.communicate(os.fsencode("".join(f"{line}\n" for line in lines)))
        self.is_incomplete |= process.returncode != 0
        return output

    def diffs(self, lines: Iterable[str], label: str = "%H") -> dict[str, bytes]:
        """The raw diff of each commit, or of each "COMMIT PARENT", by its label. Merges and first commits have none."""
        return _by_label(self.feed(*_DIFFS, f"--format=%x00{label}", lines=lines))

    def start_diffs(self, listing: tuple[str, ...]) -> None:
        self.start(*_DIFFS_BY_COMMIT, reading=listing)

    def started_diffs(self) -> dict[str, bytes] | None:
        """The diffs of the commits that `start_diffs` listed, if it was called."""
        return _by_label(self.ask(*_DIFFS_BY_COMMIT)) if _DIFFS_BY_COMMIT in self._started else None

    def read(self, blobs: Iterable[str]) -> dict[str, bytes]:
        """Those of the blobs that this clone has. "" reads as empty, and so does one that is past the size limit."""
        wanted = list(blobs)
        if new := [blob for blob in dict.fromkeys(wanted) if blob not in self._texts]:
            self._texts |= dict.fromkeys(new) | self.batch(new)
        return {blob: text for blob in wanted if (text := self._texts[blob]) is not None}

    def offer(self, blob: str, data: bytes) -> None:
        """Spares reading the blob, if this is its content."""
        if blob and Entry("", blob, "").holds(data):
            self._texts[blob] = data

    def has_read(self, blob: str) -> bool:
        return blob in self._texts

    def batch(self, wanted: list[str]) -> dict[str, bytes]:
        """`read` for blobs that are needed once, and so are not kept."""
        if not wanted:
            return {}
        # Asked for a whole id that a partial clone lacks, git tries to fetch it and dies. A shortened one is safe.
        output = self.feed("cat-file", "--batch", "--buffer", lines=(blob[:-1] for blob in wanted))
        found, at = {}, 0
        while (end := output.find(b"\n", at)) >= 0:
            name, *_, size = output[at:end].split()
            at = end + 1
            if size.isdigit():
                found[name.decode()] = output[at : at + int(size)] if int(size) <= limits.FILE_BYTES else b""
                at += int(size) + 1
        self.is_incomplete |= len(found) < len(set(wanted))
        return found

    def blobs_at(self, commit: str, paths: list[str] | None) -> dict[str, str]:
        """The ids of those of the files that the commit has, or of all its files."""
        batches = [[]] if paths is None else batched(paths, _PATHS_AT_ONCE)
        output = b"".join(self.ask("ls-tree", "-r", "-z", commit, "--", *some) for some in batches)
        rows = ((*about.split(), path) for about, _, path in (row.partition("\t") for row in git.fields(output)))
        return {path: blob for _, kind, blob, path in rows if kind == "blob"}


_BY_DISK = WeakKeyDictionary[Disk, Objects]()


def objects_of(disk: Disk) -> Objects:
    if disk not in _BY_DISK:
        _BY_DISK[disk] = Objects(disk.root)
    return _BY_DISK[disk]
