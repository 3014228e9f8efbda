"""Finds the repository that holds a folder, and lists it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from memlint import limits
from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.ignore import IgnoreRules
from memlint.workspace.listing import Listing
from memlint.workspace.paths import from_system, is_outside
from memlint.workspace.stores import FILE, FOLDER, Commit, Disk, Store
from memlint.workspace.tree import Workspace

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


def start_opening(disk: Disk, *, tracked_only: bool = False, user: bool = False) -> Callable[[], Workspace]:
    """Sets git to work and returns a function that waits for it, so the caller can do something else meanwhile."""
    root, home = disk.root, home_folder() if user else None
    commands = [("--cached",)] if tracked_only else [("--cached",), ("--others", "--exclude-standard")]
    try:
        in_git = git.find_root(root) == root
        listings = [git.start(root, "ls-files", "-z", *flags) for flags in commands if in_git]
    except FileNotFoundError:
        listings = []
    if not listings and tracked_only:
        raise UsageError("--tracked needs a git repository, and git on PATH")

    def finish() -> Workspace:
        if not listings:
            return Workspace(root, disk, _walk(disk, deep=root != home_folder()), None, False, home)
        tracked, *others = map(git.finish, listings)
        index = Listing(tracked)
        # A repository inside this one is listed as a folder; it is treated like a submodule.
        listing = Listing(tracked + others[0].replace(b"/\0", b"\0")) if any(others) else index
        return Workspace(root, disk, listing, index, tracked_only, home)

    return finish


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
    """For memlint's own files, which count whether or not git tracks them yet."""
    return Workspace(root, store, Listing(b""), None, False, None)


def tracked_states(now: Workspace) -> list[Workspace]:
    """What `--tracked` sees here, where it can tell an untracked file from a missing one, and in a fresh clone."""
    if (index := now.tracked) is None:
        return []
    return [Workspace(now.root, store, index, index, True, None) for store in (now.store, _Clone(now.root, index))]


class _Clone(Disk):
    """The working tree without the names that git does not track."""

    def __init__(self, root: str, tracked: Listing) -> None:
        super().__init__(root)
        self._tracked = tracked

    def names(self, folder: str) -> frozenset[str] | None:
        names = super().names(folder)
        return names if names is None or is_outside(folder) else names.intersection(self._tracked.children(folder))


@contextmanager
def at_commit(now: Workspace, commit: str) -> Iterator[Workspace]:
    with closing(Commit(now.root, commit)) as store:
        listing = Listing(os.fsencode("".join(f"{path}\0" for path in store.entries)))
        yield Workspace(now.root, store, listing, listing, True, None if now.home is None else now.absolute(now.home))
