"""What the ecosystem and replay tools share: scratch copies of clones, and memlint's findings as rows."""

import json
import os
import re
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Row = dict[str, Any]
# A clone is someone else's repository. The user's git filters and hooks must not run on it, and nothing is fetched.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_NO_LAZY_FETCH": "1",
}


class RunFailed(Exception):
    """memlint ended without a report."""


def add_repo_option(parser: ArgumentParser) -> None:
    parser.add_argument("--repo", default="", metavar="PATTERN", help="only clones whose OWNER/NAME matches this")


def clones_in(folder: Path, pattern: str) -> dict[str, Path]:
    """By OWNER/NAME. Each clone's folder is named OWNER+NAME."""
    named = {path.name.replace("+", "/", 1): path.resolve() for path in sorted(folder.iterdir()) if path.is_dir()}
    return {name: path for name, path in named.items() if re.search(pattern, name)}


def git(root: Path, *arguments: str, given: str = "", check: bool = True) -> str:
    command, data = ["git", *arguments], os.fsencode(given)
    done = subprocess.run(command, cwd=root, env=_ENVIRONMENT, input=data, capture_output=True, check=check)
    return os.fsdecode(done.stdout).strip()


@contextmanager
def scratch_copy(clone: Path) -> Iterator[Path]:
    """It shares the clone's objects and has no files yet. memlint's cache lies beside it and goes with it."""
    with tempfile.TemporaryDirectory() as folder:
        git(Path(folder), "clone", "--quiet", "--shared", "--no-checkout", str(clone), "repo")
        yield Path(folder, "repo")


def stage(copy: Path, commit: str, head: str) -> None:
    """Puts the files of `commit` in the index and the working tree, with HEAD detached at `head`."""
    (copy / ".git/HEAD").write_bytes(f"{head}\n".encode())
    try:
        git(copy, "read-tree", "--reset", "-u", commit)
    except subprocess.CalledProcessError:
        # A filtered clone lacks its largest files. This way git writes all the others.
        git(copy, "read-tree", "--reset", commit)
        git(copy, "clean", "-qfdx")
        git(copy, "checkout-index", "-af", check=False)
        # The absent ones must not look deleted, nor the others changed.
        git(copy, "update-index", "--skip-worktree", "-z", "--stdin", given=git(copy, "ls-files", "--deleted", "-z"))
        git(copy, "update-index", "-q", "--refresh", check=False)


def findings(program: str, copy: Path, *arguments: str) -> list[Row]:
    command = [program, "--tracked", "--no-baseline", "--format", "json", *arguments]
    environment = _ENVIRONMENT | {"XDG_CACHE_HOME": str(copy.parent / "cache")}
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) or not done.stdout:
        raise RunFailed(f"status {done.returncode}: {done.stderr.strip()}")
    found: list[Row] = json.loads(done.stdout)["findings"]
    return found


def row_of(repo: str, commit: str, finding: Row) -> Row:
    """A label with its verdict left open, and what it takes to judge it."""
    place = {"file": finding["path"], "line": finding["line"], "column": finding["column"]}
    details = {name: finding[name] for name in ("severity", "message", "help")}
    related = [f"{other['path']}:{other['line']}" for other in finding["related"]]
    label = {"repo": repo, "commit": commit, **place, "rule": finding["rule"], "verdict": ""}
    return {**label, **details, "related": related}


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def print_rows(rows: list[Row]) -> None:
    sys.stdout.buffer.write(serialised(rows))
    sys.stdout.flush()


def serialised(rows: list[Row]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode("utf-8", "backslashreplace")
