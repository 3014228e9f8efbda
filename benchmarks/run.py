"""Times whole processes and prints a Markdown table. It needs `memlint` and `pre-commit` on PATH, and Linux or macOS.

`agnix` and `skillsaw` are timed too if they are on PATH.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from editor import Editor
from repositories import SIZES, build, git

HOOK_CONFIG = """\
repos:
  - repo: local
    hooks:
      - {id: memlint, name: memlint, entry: memlint --tracked, language: system,
         always_run: true, pass_filenames: false}
"""
INSTRUCTION, CODE = "packages/p0/CLAUDE.md", "packages/p0/fares.ts"
KEYSTROKE, PEAK = "a keystroke in an editor", "peak MB, cold"


class Job(NamedTuple):
    command: str
    # The file that is edited and staged just before, if any.
    edits: str = ""


JOBS = {
    "cold": Job("memlint --no-cache"),
    "nothing changed": Job("memlint"),
    "a commit of code": Job("memlint --staged", CODE),
    "a commit that edits an instruction": Job("memlint --staged", INSTRUCTION),
    "`--staged`, cold": Job("memlint --staged --no-cache", INSTRUCTION),
    "one file edited": Job("memlint", INSTRUCTION),
    "`context`": Job("memlint context", INSTRUCTION),
    "`--since`": Job("memlint --since HEAD", INSTRUCTION),
    "`--fix`": Job("memlint --fix", INSTRUCTION),
    "`unify`": Job("memlint unify", INSTRUCTION),
    "`split`": Job("memlint split AGENTS.md --config ../tight.toml", INSTRUCTION),
    "`hook`": Job("memlint hook", INSTRUCTION),
    "`hook`, unrelated edit": Job("memlint hook"),
    "the Action's check": Job("memlint --tracked --no-cache --format github", INSTRUCTION),
    "commit through pre-commit": Job("git -c user.name=B -c user.email=b@example.invalid commit -qm Edit", INSTRUCTION),
}
PEERS = {"agnix": Job("agnix ."), "skillsaw": Job("skillsaw lint --no-custom-rules .")}


def timed(root: Path, job: Job) -> tuple[float, float]:
    """Milliseconds and peak megabytes."""
    event = {"cwd": str(root), "hook_event_name": "PostToolUse", "tool_input": {"file_path": job.edits or CODE}}
    with tempfile.TemporaryFile() as given:
        given.write(json.dumps(event).encode())
        given.seek(0)
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(job.command.split(), cwd=root, stdin=given, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"`{job.command}` ended with status {process.returncode}")
    return elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(root: Path, job: Job) -> tuple[float, float]:
    # The job before this one has changed the repository, so the cache has to catch up first.
    if job.edits != INSTRUCTION and job.command.startswith("memlint") and "--no-cache" not in job.command:
        timed(root, job)
    if job.edits:
        if "--staged" in job.command:
            git(root, "commit", "-q", "--allow-empty", "--no-verify", "-m", "Work")
        number = time.monotonic_ns()
        with open(root / job.edits, "a", encoding="utf-8") as file:
            file.write(f"export const fare{number} = 1;\n" if job.edits == CODE else f"- Keep log number {number}.\n")
        git(root, "add", job.edits)
    outcome = timed(root, job)
    if "--fix" in job.command:
        git(root, "checkout", "--", "CLAUDE.md")
    return outcome


def keystroke(root: Path, rounds: int) -> float:
    """Milliseconds from a change of an open buffer to its findings, while a line that names a file is typed."""
    editor = Editor(["memlint", "lsp"], root, {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    text, times = (root / INSTRUCTION).read_text(encoding="utf-8"), []
    editor.open(INSTRUCTION, text)
    for character in "- Fares are in `src/fare/rates.ts`.\n" * max(rounds // 5, 1):
        text += character
        start = time.perf_counter()
        editor.change(INSTRUCTION, text)
        times.append(time.perf_counter() - start)
    editor.close()
    return statistics.median(times) * 1000


def column(folder: Path, size: str, rows: list[str], rounds: int) -> dict[str, float]:
    root = folder / re.sub(r"\W", "-", size)
    build(root, SIZES[size])
    (folder / "tight.toml").write_text(f"rules.budget-lines.max = {SIZES[size].lines_each * 3 // 4}\n")
    (root / ".pre-commit-config.yaml").write_text(HOOK_CONFIG)
    git(root, "add", ".pre-commit-config.yaml")
    subprocess.run(["pre-commit", "install"], cwd=root, check=True, capture_output=True)
    # skillsaw takes minutes on the monorepo.
    peers = {
        name: job for name, job in PEERS.items() if shutil.which(name) and (name, size) != ("skillsaw", "monorepo")
    }
    jobs = {name: job for name, job in (JOBS | peers).items() if name in rows}
    # Interleaved, so that a busy moment hits every job alike. The first round fills the caches.
    runs = [{name: measure(root, job) for name, job in jobs.items()} for _ in range(rounds + 1)][1:]
    figures = {name: statistics.median(run[name][0] for run in runs) for name in jobs}
    if KEYSTROKE in rows:
        figures[KEYSTROKE] = keystroke(root, rounds)
    if "cold" in jobs:
        figures[PEAK] = max(run["cold"][1] for run in runs)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", action="append", choices=list(SIZES), help="only this repository; may be repeated")
    parser.add_argument("--job", default="", metavar="PATTERN", help="only the rows that match, such as 'cold|split'")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    if not (rows := [name for name in [*JOBS, KEYSTROKE, *PEERS] if re.search(given.job, name)]):
        parser.error(f"no job matches; they are: {'; '.join([*JOBS, KEYSTROKE, *PEERS])}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = os.path.join(folder, "cache")
        columns = {size: column(Path(folder), size, rows, given.rounds) for size in given.size or SIZES}
    print(f"| Median ms | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in [*rows, PEAK]:
        if any(row in times for times in columns.values()):
            cells = [f"{times[row]:,.0f}" if row in times else "not run" for times in columns.values()]
            print(f"| {row} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
