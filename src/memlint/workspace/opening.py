"""Finds the repository that holds a folder, and lists it."""

import os
from collections.abc import Callable
from contextlib import suppress

from memlint import limits
from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.git_stores import Checkout, Commit, Index
from memlint.workspace.ignore import IgnoreRules
from memlint.workspace.listing import Listing
from memlint.workspace.paths import from_system, is_outside
from memlint.workspace.stores import FILE, FOLDER, Disk, Store
from memlint.workspace.tree import INDEX, Workspace

_NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".venv", "__pycache__", "node_modules"})
# A folder that is never made.
_EMPTY_ROOT = ".memlint-no-project"


def home_folder() -> str:
    return from_system(os.path.realpath(os.path.expanduser("~")))


def root_of(folder: str) -> str:
    """The root of the repository that holds the folder, or the folder itself."""
    folder = os.path.realpath(folder)
    return from_system(git.find_root(folder) or folder)


def root_for_audit(root: str) -> str:
    """A home folder that is no repository is no project: an empty root below it leaves every personal file outside."""
    return f"{root.rstrip('/')}/{_EMPTY_ROOT}" if root == home_folder() and git.find_root(root) != root else root


def start_opening(
    disk: Disk, *, tracked_only: bool = False, staged: bool = False, user: bool = False
) -> Callable[[], Workspace]:
    """Sets git to work and returns a function that waits for it, so the caller can do something else meanwhile."""
    root, home = disk.root, home_folder() if user else None
    if git.find_root(root) == root:
        # Python raises this when git is not installed.
        with suppress(FileNotFoundError):
            return _start_index(disk, home) if staged else _start_checkout(disk, home, tracked_only)
    if staged or tracked_only:
        raise UsageError(f"{'--staged' if staged else '--tracked'} needs a git repository, and git on PATH")
    return lambda: Workspace(root, disk, _walk(disk, deep=root != home_folder()), None, False, home)


def _start_index(disk: Disk, home: str | None) -> Callable[[], Workspace]:
    disk.index.start()

    def finish() -> Workspace:
        listing = Listing(disk.index.committed_names())
        return Workspace(disk.root, Index(disk, listing), listing, listing, True, home, INDEX)

    return finish


def _start_checkout(disk: Disk, home: str | None, tracked_only: bool) -> Callable[[], Workspace]:
    commands = [("--cached",)] if tracked_only else [("--cached",), ("--others", "--exclude-standard")]
    listings = [git.start(disk.root, "ls-files", "-z", *flags) for flags in commands]
    git.let_run_ahead(listings[0])

    def finish() -> Workspace:
        names, *others = map(git.finish, listings)
        tracked = Listing(names)
        # A repository inside this one is listed as a folder; it is treated like a submodule.
        listing = Listing(names + others[0].replace(b"/\0", b"\0")) if any(others) else tracked
        return Workspace(
            disk.root, Checkout(disk, tracked, stored_line_ends=True), listing, tracked, tracked_only, home
        )

    return finish


def for_writing(files: Workspace) -> Workspace:
    """The same working tree with its bytes as they are on the disk, whatever line ends git would store."""
    if not isinstance(files.store, Checkout) or files.tracked is None:
        return files
    return files.over(Checkout(files.store.disk, files.tracked, stored_line_ends=False))


def _walk(disk: Disk, deep: bool) -> Listing:
    """What git would list. A home folder is not searched: what agents keep there is found by name."""
    scratch = Disk(disk.root)
    rules = IgnoreRules(lambda path: scratch.read(path) if scratch.kind(path) == FILE else None)
    found, waiting = list[str](), [""]
    while waiting:
        folder = waiting.pop()
        for name in (scratch.names(folder) or _NEVER_WALKED) - _NEVER_WALKED:
            path = f"{folder}/{name}" if folder else name
            is_folder = scratch.kind(path) == FOLDER
            if (deep or not is_folder) and not rules.exclude(path, is_folder):
                (waiting if is_folder else found).append(path)
        if len(scratch.answers) > limits.WALKED_ENTRIES:
            limit = f"{limits.WALKED_ENTRIES:,}"
            raise UsageError(
                f"{disk.root} is no git repository and holds more than {limit} entries, which is the limit"
            )
    return Listing(b"".join(os.fsencode(path) + b"\0" for path in sorted(found)))


def unlisted(root: str, store: Store) -> Workspace:
    """For memlint's own files, where git is not to be asked."""
    return Workspace(root, store, Listing(b""), None, False, None)


def own_files(files: Workspace) -> Workspace:
    """Where the config and the baseline are read. In the working tree they count even if git does not track them."""
    listing = files.tracked or Listing(b"")
    return Workspace(files.root, files.store, listing, files.tracked, bool(files.revision), None, files.revision)


def compared_states(now: Workspace) -> list[Workspace]:
    """What a later run may see: this working tree, only its tracked files, and a fresh clone of those."""
    if not isinstance(now.store, Checkout) or (tracked := now.tracked) is None:
        return [now]
    here, clone = (kind(now.store.disk, tracked, stored_line_ends=True) for kind in (Checkout, _Clone))
    return [now.over(here), *(Workspace(now.root, store, tracked, tracked, True, None) for store in (here, clone))]


class _Clone(Checkout):
    """The working tree without the names that git does not track."""

    def names(self, folder: str) -> frozenset[str] | None:
        names = super().names(folder)
        return names if names is None or is_outside(folder) else names.intersection(self._tracked.children(folder))


def of_commit(now: Workspace, commit: str) -> Workspace:
    store = Commit(now.root, commit)
    listing = Listing.of(store.entries)
    home = None if now.home is None else now.absolute(now.home)
    return Workspace(now.root, store, listing, listing, True, home, commit)
