"""Questions about commits that commands ask, as opposed to rules."""

import os

from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.objects import EMPTY_FILE
from memlint.workspace.paths import from_system
from memlint.workspace.tree import Workspace

# A known finding must also have the same subject, so a weak likeness of the files is enough.
_RENAMES = ("-z", "-r", "-M25%", "-l2000", "--raw", "--diff-filter=RD")
_RENAMES_FOLLOWED = 12


def merge_base(files: Workspace, ref: str) -> str:
    if files.tracked is None:
        raise UsageError("--since needs a git repository, and git on PATH")
    if base := git.ask(files.root, "merge-base", "--end-of-options", ref, "HEAD"):
        return base.decode().strip()
    known = git.ask(files.root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    fault = f"`{ref}` and HEAD have no commit in common" if known else f"git does not know `{ref}`"
    if not is_shallow(files):
        raise UsageError(f"--since: {fault}")
    branch = ref.removeprefix("origin/")
    is_branch = not branch.startswith("HEAD") and git.ask(files.root, "check-ref-format", "--branch", branch)
    what, then = f" +{branch}:refs/remotes/origin/{branch}", f" and pass `--since origin/{branch}`"
    fetch = f"`git fetch --unshallow origin{what}`{then}" if is_branch else "`git fetch --unshallow origin`"
    raise UsageError(f"--since: {fault} in this shallow clone; run {fetch}")


def is_shallow(files: Workspace) -> bool:
    return files.tracked is not None and files.store.git(("rev-parse", "--is-shallow-repository")) == b"true\n"


def is_partial(files: Workspace) -> bool:
    """Whether the clone was made with a filter, such as `blob:none`."""
    keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return files.tracked is not None and bool(files.store.git(("config", "--get-regexp", keys)))


def hooks_folder(files: Workspace) -> tuple[str, bool]:
    """Where git looks for hooks, as an absolute path, and whether `core.hooksPath` chose it."""
    folder = os.fsdecode(git.finish(git.start(files.root, "rev-parse", "--git-path", "hooks"))).removesuffix("\n")
    is_chosen = git.ask(files.root, "config", "core.hooksPath") is not None
    return from_system(os.path.realpath(os.path.join(files.root, folder))), is_chosen


def published_at(checkout: str) -> tuple[str, str] | None:
    """The address of a checkout's `origin`, and the commit that its branch has there."""
    if git.find_root(checkout) != checkout:
        return None
    answers = git.ask(checkout, "config", "remote.origin.url"), git.ask(checkout, "rev-parse", "@{upstream}")
    url, commit = ((answer or b"").decode().strip() for answer in answers)
    return (url, commit) if url and commit else None


class Moves:
    """Where the files that are gone have moved to, in the staged change or in any commit."""

    def __init__(self, files: Workspace) -> None:
        self._files = files
        self._seen: dict[str, str | None] | None = None

    def of(self, path: str) -> str | None:
        """The present name; "" if the file was deleted; None if git cannot tell, as in a shallow clone."""
        files = self._files
        for _ in range(_RENAMES_FOLLOWED):
            # A baseline is a file like any other, so a path in it may be one that no program can be given.
            if not path or not path.isprintable() or files.is_present(path):
                return path
            # A file that git still tracks has been moved without telling git.
            if files.tracked is None or files.is_tracked(path) or (moved := self._step(path)) is None:
                return None
            path = moved
        return None

    def _step(self, path: str) -> str | None:
        ask = self._files.store.git
        if self._seen is None:
            self._seen = {**_pairs(ask(("diff-index", "--cached", *_RENAMES, "HEAD", "--")))}
        if path not in self._seen:
            last = (ask(("rev-list", "-1", "HEAD", "--", path)) or b"").decode().strip()
            pairs = _pairs(ask(("diff-tree", "--no-commit-id", *_RENAMES, last))) if last else {}
            self._seen = {path: None, **pairs, **self._seen}
        return self._seen[path]


def uncommitted(files: Workspace, paths: list[str]) -> list[str]:
    """Those of the files whose present text git could not bring back."""
    present = [path for path in paths if files.is_present(path)]
    if files.tracked is None or not present:
        return present
    status = git.start(files.root, "status", "--porcelain", "-z", "--no-renames", "--", *present)
    changed = {row[3:] for row in git.fields(git.finish(status))}
    return [path for path in present if path in changed or not files.is_tracked(path)]


def _pairs(output: bytes | None) -> dict[str, str]:
    """Where each file went, with "" for one that was deleted."""
    rows, pairs = iter(git.fields(output)), {}
    for row in rows:
        _, _, blob, _, status = row.split()
        old, new = next(rows), "" if status == "D" else next(rows)
        # git pairs any two empty files as a rename.
        if not blob.startswith(EMPTY_FILE):
            pairs[old] = new
    return pairs
