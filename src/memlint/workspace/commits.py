"""Questions about commits that commands ask, as opposed to rules."""

from memlint.errors import UsageError
from memlint.workspace import git
from memlint.workspace.tree import Workspace

_RENAMES = ("-z", "-r", "-M", "-l2000", "--raw", "--diff-filter=RD")
# git pairs any two empty files as a rename. These begin the id of an empty file, in SHA-1 and SHA-256.
_EMPTY = ("e69de29bb2d1d643", "473a0f4c3be8a936")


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


def _pairs(output: bytes | None) -> dict[str, str]:
    """Where each file went, with "" for one that was deleted."""
    rows, pairs = iter(git.fields(output)), {}
    for row in rows:
        _, _, blob, _, status = row.split()
        old, new = next(rows), "" if status == "D" else next(rows)
        if not blob.startswith(_EMPTY):
            pairs[old] = new
    return pairs
