"""Replays real commits as the hook would see them, and prints the errors and warnings that would stop each one.

Each commit is staged on its parent in a scratch copy. A finding counts if the parent does not have it. The rows are
those of `ecosystem.py`, which can score them and keep their verdicts.
"""

import os
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import clones
from clones import Row, RunFailed, git


def identity(finding: Row, renamed: dict[str, str]) -> tuple[str, str, str]:
    """It outlasts a moved line, a renamed file and a size that has changed."""
    path, message = finding["path"], finding["message"]
    new_path = renamed.get(path, path)
    return finding["rule"], new_path, re.sub(r"\d[\d,.]*", "0", message.replace(path, new_path))


def new_among(findings: list[Row], known: list[Row], renamed: dict[str, str]) -> list[Row]:
    excuses = Counter(identity(finding, renamed) for finding in known)
    new = []
    for finding in findings:
        excuses[identity(finding, {})] -= 1
        if excuses[identity(finding, {})] < 0:
            new.append(finding)
    return new


def renames(copy: Path, parent: str, commit: str) -> dict[str, str]:
    arguments = "diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", parent, commit
    fields = git(copy, *arguments, check=False).split("\0")
    return dict(zip(fields[1::3], fields[2::3], strict=False))


def replay(program: str, clone: Path, count: int) -> Iterator[tuple[str, list[Row] | RunFailed]]:
    """Each commit with what would stop it. Merges and root commits are left out."""
    ordinary = "--min-parents=1", "--max-parents=1", "--topo-order", "--reverse", f"--max-count={count}"
    last: dict[str, list[Row]] = {}
    with clones.scratch_copy(clone) as copy:
        for line in git(clone, "log", *ordinary, "--format=%H %P %cs").splitlines():
            commit, parent, day = line.split()
            try:
                clones.stage(copy, commit, head=parent)
                found = clones.findings(program, copy, "--today", day)
                # Most commits add nothing to the run before, and so need no run on their parent.
                if new := new_among(found, last.get(parent, []), {}):
                    clones.stage(copy, parent, head=parent)
                    known = clones.findings(program, copy, "--today", day)
                    new = new_among(found, known, renames(copy, parent, commit))
            except RunFailed as failure:
                yield commit, failure
            except subprocess.CalledProcessError:
                yield commit, RunFailed("git cannot check it out")
            else:
                last = {commit: found}
                yield commit, new


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the memlint to run")
    parser.add_argument("clones", type=Path, help="a folder of git clones, each named OWNER+NAME")
    parser.add_argument("--commits", type=int, default=100, metavar="N", help="the last N of each clone (default: 100)")
    clones.add_repo_option(parser)
    given = parser.parse_args()
    program = os.path.abspath(shutil.which(given.program) or parser.error(f"{given.program} is not a program"))
    tally = Counter[str]()
    for repo, clone in clones.clones_in(given.clones, given.repo).items():
        for commit, outcome in replay(program, clone, given.commits):
            if isinstance(outcome, RunFailed):
                print(f"{repo}@{commit[:8]}: {outcome}", file=sys.stderr)
                tally["failed"] += 1
            else:
                clones.print_rows([clones.row_of(repo, commit, finding) for finding in outcome])
                tally["stopped" if outcome else "passed"] += 1
    counts = ", ".join(f"{tally[outcome]} {outcome}" for outcome in ("passed", "stopped", "failed"))
    print(f"{tally.total()} commits: {counts}", file=sys.stderr)
    return 1 if tally["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
