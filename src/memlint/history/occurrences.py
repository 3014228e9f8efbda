"""Which names occur in the repository outside its documents.

A search of a large tree takes a second, so each answer is kept with one file that proves it. The next run searches only
the files that have changed since.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from memlint.history.objects import PENDING, RAW, FileChange, batched, file_changes
from memlint.history.package_use import packages_in
from memlint.history.timeline import WORKING_TREE, Timeline
from memlint.workspace import git
from memlint.workspace.paths import name_of
from memlint.workspace.tree import INDEX

# Documents, lock files and memlint's own files go on naming what the code has dropped.
_NOT_CODE = (
    *(".md", ".mdc", ".mdx", ".markdown", ".cursorrules", ".clinerules", ".windsurfrules", ".roorules"),
    *(".lock", ".lockb", "-lock.json", "-lock.yaml", ".lock.json", "shrinkwrap.json", "go.sum", ".lockfile"),
    *(".memlint-baseline.jsonl", "memlint.toml"),
)
_GREP = {"LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "0"}
# So that a command line stays within what Windows allows.
_NAMES_AT_ONCE, _PATHS_AT_ONCE = 300, 100

# A few searches of a text are cheaper than a set of its words; many are not.
_NAMES_BEFORE_INDEX = 20
_ONLY_WORDS = bytes(code if bytes([code]).isalnum() or code == ord("_") else ord(" ") for code in range(256))
# In the place of a file that holds a name, when git could not search them all.
_UNKNOWN = "/"
# A name, and whether it is sought as a package is: in any letter case, and not in comments.
Sought = tuple[str, bool]


def is_code(path: str) -> bool:
    return not path.endswith(_NOT_CODE) and name_of(path) != ".rules"


def finder(names: Collection[str]) -> Callable[[bytes], list[str]]:
    """A function that gives those of the names that stand in some data as whole words."""
    if len(names) <= _NAMES_BEFORE_INDEX:
        return lambda data: [name for name in names if _has_word(data, name.encode())]
    by_first_word = defaultdict(list)
    for name in names:
        by_first_word[next(iter(name.encode().translate(_ONLY_WORDS).split()), b"")].append(name)

    def find(data: bytes) -> list[str]:
        words = by_first_word.keys() & data.translate(_ONLY_WORDS).split()
        return [name for word in words for name in by_first_word[word] if _has_word(data, name.encode())]

    return find


def _has_word(data: bytes, word: bytes) -> bool:
    at = data.find(word)
    while at >= 0:
        edges = data[max(0, at - 1) : at] + data[at + len(word) : at + len(word) + 1]
        if not edges.translate(_ONLY_WORDS).strip():
            return True
        at = data.find(word, at + 1)
    return False


def pending_holders(timeline: Timeline, names: Collection[str]) -> dict[str, list[FileChange]]:
    """For each name, the pending changes that take out a line with it."""
    timeline.watched_names.update(names)
    found, find = defaultdict(list), finder(names)
    for change, lines in timeline.removed_lines:
        for name in find(lines) if is_code(change.path) else ():
            found[name].append(change)
    if found:
        timeline.relies_on(PENDING)
    return found


def holders(timeline: Timeline, changes: list[FileChange], names: Collection[str]) -> dict[str, list[FileChange]]:
    """For each name, the changes whose old side holds it."""
    blobs, find = list({change.old: None for change in changes}), finder(names)
    held = {blob: find(data) for some in batched(blobs, 1_000) for blob, data in timeline.objects.batch(some).items()}
    found = defaultdict(list)
    for change in changes:
        for name in held.get(change.old, ()):
            found[name].append(change)
    return found


def absent(timeline: Timeline, sought: Collection[Sought]) -> set[Sought]:
    if timeline.files.tracked is None:
        return set()
    if new := [name for name in dict.fromkeys(sought) if name not in timeline.witnesses]:
        _Search(timeline).run(new)
    return {name for name in sought if not timeline.witnesses[name]}


def is_package_under(timeline: Timeline, folder: str, name: str) -> bool:
    """The answer is not kept, and nothing watches it."""
    timeline.is_replayable = False
    search = _Search(timeline)
    found = search.among([(name, True)], set(timeline.files.listing.under(folder)))
    return bool(found) or search.has_failed


class _Search:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._files = timeline, timeline.files
        self._kind = f"names{self._files.revision == INDEX:d}{self._files.listed_only:d}"
        self.has_failed = False

    def run(self, sought: list[Sought]) -> None:
        timeline = self._timeline
        timeline.was_asked = True
        earlier, changed = self._recall()
        found = {name: earlier[name] for name in sought if earlier.get(name) and earlier[name] not in changed}
        found |= self.among([name for name in sought if name in earlier and name not in found], changed)
        # A name that was nowhere can only have come in a file that changed.
        found |= self.among([name for name in sought if name not in found and earlier.get(name) != ""], None)
        timeline.witnesses |= dict.fromkeys(sought, _UNKNOWN * self.has_failed) | found
        timeline.objects.is_incomplete |= self.has_failed
        is_same = not changed and all(name in earlier for name in sought)
        if not is_same and not timeline.objects.is_incomplete and not timeline.is_commit and timeline.head:
            # Names that this run has not asked for yet stay, as long as their answers hold.
            kept = {name: path for name, path in earlier.items() if not changed or (path and path not in changed)}
            note = timeline.head, sorted(self._differing()), kept | timeline.witnesses
            timeline.notes.save(self._kind, note, "\n".join({*note[1], *found.values()}))

    def _recall(self) -> tuple[dict[Sought, str], set[str]]:
        """The last run's answers, and the files that may have changed since."""
        timeline = self._timeline
        note = None if timeline.is_commit or not timeline.head else timeline.notes.load(self._kind)
        if not note:
            return {}, set()
        head, differing, witnesses = note
        between = b"" if head == timeline.head else git.ask(self._files.root, "diff-tree", *RAW, head, timeline.head)
        changed = {*differing, *self._differing(), *(change.path for change in file_changes("", between or b""))}
        changed = set(filter(is_code, changed))
        return ({}, set()) if between is None or len(changed) > 10 * _PATHS_AT_ONCE else (witnesses, changed)

    def _differing(self) -> set[str]:
        """The files that may differ from the last commit."""
        return {*(change.path for change in self._timeline.pending), *self._timeline.untracked}

    def among(self, sought: list[Sought], paths: set[str] | None) -> dict[Sought, str]:
        """In those paths, or everywhere."""
        if not sought or paths == set():
            return {}
        files = self._files
        if self._timeline.is_commit:
            return self._grep(sought, [files.revision], paths)
        if files.revision == INDEX and paths:
            return self._grep(sought, ["--cached"], paths)
        # The disk is several times quicker to search than the index, so the index is asked only where it differs.
        unstaged = {change.path for change in self._timeline.unstaged} if files.revision == INDEX else set()
        found = self._grep(sought, [], paths, unstaged)
        if files.revision == WORKING_TREE and self._timeline.untracked:
            found = self._grep([name for name in sought if name not in found], ["--untracked"], paths) | found
        # A sparse checkout leaves files off the disk.
        is_all_seen = paths is not None and all(os.path.lexists(files.absolute(path)) for path in paths)
        if not is_all_seen and (missing := [name for name in sought if name not in found]):
            rows = git.fields(self._timeline.objects.ask("ls-files", "-z", "-t"))
            unseen = unstaged.union(row[2:] for row in rows if row[0] == "S" and (not paths or row[2:] in paths))
            is_most = files.revision == INDEX and len(unseen) > 10 * _PATHS_AT_ONCE
            found |= self._grep(missing, ["--cached"], None if is_most else unseen)
        return found

    def _grep(
        self, sought: list[Sought], where: list[str], paths: set[str] | None, skipped: Collection[str] = ()
    ) -> dict[Sought, str]:
        found: dict[Sought, str] = {}
        for is_package in (False, True):
            for names in batched([name for name, kind in sought if kind == is_package], _NAMES_AT_ONCE):
                for some in [[]] if paths is None else batched(sorted(filter(is_code, paths)), _PATHS_AT_ONCE):
                    left = set(names)
                    for path, text in self._matches(names, is_package, where, some):
                        if is_package:
                            used = list(packages_in(path, text, left))
                        else:
                            # The match is a name, which may hold others, as `a-b` holds `a`.
                            word = text.decode()
                            used = [word] * (word in left) if word.isidentifier() else finder(left)(text)
                        for name in () if path in skipped else used:
                            found[name, is_package] = path
                            left.remove(name)
        return found

    def _matches(
        self, names: list[str], is_package: bool, where: list[str], paths: list[str]
    ) -> Iterator[tuple[str, bytes]]:
        """For a package its lines, and for any other name the name."""
        chosen = [f":(literal){path}" for path in paths] or [f":!*{ending}" for ending in _NOT_CODE]
        options = "-azi" if is_package else "-azo", "--no-color", "--no-recurse-submodules"
        command = "-c", "grep.lineNumber=false", "-c", "grep.column=false", "grep", *options
        # Some builds of git lack the quicker engine.
        for engine in (("-P", "-e", rf"(?<!\w){_one_of(names)}(?!\w)"), ("-Fw", *(f"-e{name}" for name in names))):
            process = git.start(self._files.root, *command, *engine, *where, "--", *chosen, environment=_GREP)
            output, complaint = process.communicate()
            if process.returncode < 2:
                break
        # A file that could not be read may hold the name.
        self.has_failed |= process.returncode > 1 or b"unable to read" in complaint
        prefix = f"{self._files.revision}:" if self._timeline.is_commit else ""
        for row in dict.fromkeys(output.split(b"\n")):
            path, _, text = row.partition(b"\0")
            if text and b"\0" not in text and is_code(name := os.fsdecode(path).removeprefix(prefix)):
                yield name, text


def _one_of(words: list[str]) -> str:
    """A pattern that branches letter by letter, which is several times quicker than a list of whole words."""
    if len(words) == 1:
        return re.escape(words[0])
    rests = defaultdict(list)
    for word in words:
        rests[word[:1]].append(word[1:])
    choices = [re.escape(first) + _one_of(rest) for first, rest in rests.items() if first]
    return choices[0] if len(rests) == 1 else f"(?:{'|'.join(choices)})" + "?" * ("" in rests)
