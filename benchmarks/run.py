"""Times whole processes and prints Markdown tables. It needs `memlint` and `pre-commit` on PATH, and Linux or macOS.

`agnix` and `skillsaw` are timed too if they are on PATH.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from repositories import SIZES, build, git

HOOK_CONFIG = """\
repos:
  - repo: local
    hooks:
      - {id: memlint, name: memlint, entry: memlint --tracked, language: system,
         always_run: true, pass_filenames: false}
"""
PEERS = {"agnix": ["agnix", "."], "skillsaw": ["skillsaw", "lint", "--no-custom-rules", "."]}
# Each job's command, and whether an instruction file is edited just before it.
JOBS = {
    "cold": (["memlint", "--no-cache"], False),
    "warm": (["memlint"], False),
    "one file edited": (["memlint"], True),
    "`context`": (["memlint", "context"], True),
    "`--since`": (["memlint", "--since", "HEAD"], True),
    "`--fix`": (["memlint", "--fix"], True),
    "`unify`": (["memlint", "unify"], True),
    "`hook`": (["memlint", "hook"], True),
    "`hook`, unrelated edit": (["memlint", "hook"], False),
    "the Action's check": (["memlint", "--tracked", "--no-cache", "--format", "github"], True),
    "commit through pre-commit": (
        ["git", "-c", "user.name=B", "-c", "user.email=b@example.invalid", "commit", "-qm", "Edit"],
        True,
    ),
}


def measure(root: Path, command: list[str], edits: bool) -> tuple[float, float]:
    """Milliseconds and peak megabytes."""
    edited = "packages/p0/CLAUDE.md" if edits else "package.json"
    event = {"cwd": str(root), "hook_event_name": "PostToolUse", "tool_input": {"file_path": edited}}
    if edits:
        with open(root / edited, "a", encoding="utf-8") as file:
            file.write(f"- Keep log number {time.monotonic_ns()}.\n")
        git(root, "add", edited)
    with tempfile.TemporaryFile() as given:
        given.write(json.dumps(event).encode())
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=root, stdin=given, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {process.returncode}")
    if "--fix" in command:
        git(root, "checkout", "--", "CLAUDE.md")
    return elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def medians(root: Path, jobs: dict[str, tuple[list[str], bool]], rounds: int) -> dict[str, float]:
    """Interleaved, so that a busy moment hits every job alike. The first round fills the caches."""
    runs = [{name: measure(root, *job) for name, job in jobs.items()} for _ in range(rounds + 1)][1:]
    times = {name: statistics.median(run[name][0] for run in runs) for name in jobs}
    return times | {"peak MB, cold": max(run["cold"][1] for run in runs)}


def column(folder: Path, size: str, rounds: int) -> dict[str, float]:
    root = folder / size.replace(" ", "-")
    build(root, SIZES[size])
    (root / ".pre-commit-config.yaml").write_text(HOOK_CONFIG)
    git(root, "add", ".pre-commit-config.yaml")
    subprocess.run(["pre-commit", "install"], cwd=root, check=True, capture_output=True)
    # skillsaw takes minutes on the monorepo.
    peers = [name for name in PEERS if shutil.which(name) and (name, size) != ("skillsaw", "monorepo")]
    unedited = {name: job for name, job in JOBS.items() if not job[1]} | {name: (PEERS[name], False) for name in peers}
    return medians(root, {"cold": JOBS["cold"]} | {n: j for n, j in JOBS.items() if j[1]}, rounds) | medians(
        root, unedited, rounds
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", action="append", choices=list(SIZES), help="only this repository; may be repeated")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = os.path.join(folder, "cache")
        columns = {size: column(Path(folder), size, given.rounds) for size in given.size or SIZES}
    print(f"| Median ms | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in [*JOBS, *PEERS, "peak MB, cold"]:
        if any(row in times for times in columns.values()):
            cells = [f"{times[row]:,.0f}" if row in times else "not run" for times in columns.values()]
            print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
