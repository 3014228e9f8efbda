"""What git remembers. It enriches help and fixes, and never changes a verdict."""

from functools import cached_property

from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.tree import Workspace

_COMMITS_SEARCHED = 500
_COMMITS_COMPARED = 12
_RENAMES = ("-z", "-r", "-M", "-l2000", "--raw", "--diff-filter=RD")
# git pairs any two empty files as a rename. These begin the id of an empty file, in SHA-1 and SHA-256.
_EMPTY = ("e69de29bb2d1d643", "473a0f4c3be8a936")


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


def _pairs(output: bytes | None) -> dict[str, str]:
    """Where each file went, with "" for one that was deleted."""
    rows, pairs = iter(git.fields(output)), {}
    for row in rows:
        _, _, blob, _, status = row.split()
        old, new = next(rows), "" if status == "D" else next(rows)
        if not blob.startswith(_EMPTY):
            pairs[old] = new
    return pairs


def _follow(renames: dict[str, str], path: str) -> str | None:
    """A folder has moved when most of its files did, and all of those to one place."""
    if path in renames:
        return renames[path] or None
    moves = [(old[len(path) :], new) for old, new in renames.items() if old.startswith(path + "/")]
    homes = [new.removesuffix(rest) for rest, new in moves if new.endswith(rest)]
    return homes[0] if len(set(homes)) == 1 and 2 * len(homes) > len(moves) else None


def merge_base(files: Workspace, ref: str) -> str:
    if files.tracked is None:
        raise UsageError("--since needs a git repository, and git on PATH")
    if base := git.ask(files.root, "merge-base", "--end-of-options", ref, "HEAD"):
        return base.decode().strip()
    known = git.ask(files.root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    fault = f"`{ref}` and HEAD have no commit in common" if known else f"git does not know `{ref}`"
    if git.ask(files.root, "rev-parse", "--is-shallow-repository") != b"true\n":
        raise UsageError(f"--since: {fault}")
    branch = ref.removeprefix("origin/")
    is_branch = not branch.startswith("HEAD") and git.ask(files.root, "check-ref-format", "--branch", branch)
    what, then = f" +{branch}:refs/remotes/origin/{branch}", f" and pass `--since origin/{branch}`"
    fetch = f"`git fetch --unshallow origin{what}`{then}" if is_branch else "`git fetch --unshallow origin`"
    raise UsageError(f"--since: {fault} in this shallow clone; run {fetch}")


def published_at(checkout: str) -> tuple[str, str] | None:
    """The address of a checkout's `origin`, and the commit that its branch has there."""
    if git.find_root(checkout) != checkout:
        return None
    answers = git.ask(checkout, "config", "remote.origin.url"), git.ask(checkout, "rev-parse", "@{upstream}")
    url, commit = ((answer or b"").decode().strip() for answer in answers)
    return (url, commit) if url and commit else None


def renames_since(files: Workspace, commit: str) -> dict[str, str]:
    return _pairs(git.ask(files.root, "diff-index", "--cached", *_RENAMES, commit))


def uncommitted(files: Workspace, paths: list[str]) -> list[str]:
    """Those of the files whose present text git could not bring back."""
    present = [path for path in paths if files.is_present(path)]
    if files.tracked is None or not present:
        return present
    status = git.start(files.root, "status", "--porcelain", "-z", "--no-renames", "--", *present)
    changed = {row[3:] for row in git.fields(git.finish(status))}
    return [path for path in present if path in changed or not files.is_tracked(path)]
