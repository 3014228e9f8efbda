"""What git remembers. It enriches help and fixes, and never changes a verdict."""

from functools import cached_property

from memlint.workspace import git
from memlint.workspace.commits import _RENAMES, _pairs
from memlint.workspace.tree import Workspace

_COMMITS_SEARCHED = 500
_COMMITS_COMPARED = 12


class History:
    """Asks git only when first needed, and a bounded number of times."""

    def __init__(self, files: Workspace) -> None:
        self._files = files
        self._renames: dict[str, dict[str, str]] = {}

    def renamed(self, path: str) -> str | None:
        """Where a missing file or folder is now, if git saw it move."""
        for _ in range(_COMMITS_COMPARED):
            moved = _follow(self._pending, path) or _follow(self._renames_of(self._last_removal.get(path)), path)
            if not moved or self._files.exists(moved):
                return moved
            path = moved
        return None

    @cached_property
    def _head(self) -> str:
        """Later questions name the commit, so their answers hold for as long as this one does."""
        if self._files.tracked is None:
            return ""
        return (self._files.store.git(("rev-parse", "--verify", "--quiet", "HEAD")) or b"").decode().strip()

    @cached_property
    def _pending(self) -> dict[str, str]:
        return _pairs(self._files.store.git(("diff-index", "--cached", *_RENAMES, self._head))) if self._head else {}

    @cached_property
    def _last_removal(self) -> dict[str, str]:
        """The newest commit that removed each file or folder."""
        root = self._files.root
        commits = git.ask(root, "rev-list", "--no-merges", f"-{_COMMITS_SEARCHED}", self._head) if self._head else None
        if not commits or commits.count(b"\n") == 1:
            return {}
        command = ("diff-tree", "--stdin", "-z", "-r", "-t", "--no-renames", "--name-status", "--diff-filter=D")
        rows, commit, removed = iter(git.fields(git.ask(root, *command, given=commits))), "", dict[str, str]()
        for row in rows:
            if row == "D":
                removed.setdefault(next(rows), commit)
            else:
                commit = row
        return removed

    def _renames_of(self, commit: str | None) -> dict[str, str]:
        if commit and commit not in self._renames and len(self._renames) < _COMMITS_COMPARED:
            self._renames[commit] = _pairs(git.ask(self._files.root, "diff-tree", "--no-commit-id", *_RENAMES, commit))
        return self._renames.get(commit or "", {})


def _follow(renames: dict[str, str], path: str) -> str | None:
    """A folder has moved when most of its files did, and all of those to one place."""
    if path in renames:
        return renames[path] or None
    moves = [(old[len(path) :], new) for old, new in renames.items() if old.startswith(path + "/")]
    homes = [new.removesuffix(rest) for rest, new in moves if new.endswith(rest)]
    return homes[0] if len(set(homes)) == 1 and 2 * len(homes) > len(moves) else None
