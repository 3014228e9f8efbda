"""Shows what a change to memlint does on real repositories, and how often each rule is right there.

A BUILD is a memlint program, or a `.jsonl` file that `run` or `replay.py` printed, which saves running it again.
A label has `repo`, `commit`, `file`, `line`, `rule`, a `verdict` of `defect` or `fine`, and may have a `column`.
"""

import os
import shutil
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import clones
from clones import Row, RunFailed, print_rows, read_rows

LABELS = Path(__file__).resolve().parents[1] / "labels"
DEFECT, FINE, UNLABELLED = "defect", "fine", "unlabelled"
# Nothing else is kept, since a message may quote the repository's text.
LABEL_FIELDS = ("repo", "commit", "file", "line", "column", "rule", "verdict")
FAILED_RUN = {"rule": "run-failed", "severity": "error", "path": "", "line": 1, "column": 1, "help": "", "related": []}
Verdicts = dict[tuple[Any, ...], str]


def key_of(row: Row) -> tuple[Any, ...]:
    return row["repo"], row["commit"], row["file"], row["line"], row["rule"], row.get("column", 0)


def read_labels(path: Path) -> Verdicts:
    files = sorted(path.glob("*.jsonl")) if path.is_dir() else [path] if path.exists() else []
    return {key_of(label): label["verdict"] for file in files for label in read_rows(file)}


def verdict_on(row: Row, labels: Verdicts) -> str:
    """A label without a column speaks for its whole line."""
    return labels.get(key_of(row)) or labels.get(key_of(row | {"column": 0})) or UNLABELLED


def rows_of(build: str, given: Namespace, labels: Verdicts) -> list[Row]:
    rows = read_rows(Path(build)) if build.endswith(".jsonl") else run_build(build, given, labels)
    return [row for row in rows if row["rule"].startswith(given.rule) and (given.hints or row["severity"] != "hint")]


def run_build(build: str, given: Namespace, labels: Verdicts) -> list[Row]:
    if not given.clones or not (program := shutil.which(build)):
        sys.exit(f"{build} is not a program" if given.clones else "to run a program, name a folder with --clones")
    rows = []
    for repo, clone in clones.clones_in(given.clones, given.repo).items():
        labelled = sorted({commit for name, commit, *_ in labels if name == repo})
        for commit, day, copy in _states(clone, labelled if given.at_labels else ["HEAD"]):
            try:
                found = clones.findings(os.path.abspath(program), copy, "--today", day, *["--hints"] * given.hints)
            except RunFailed as failure:
                # A run that failed must not read as findings that went, so it is a finding itself.
                found = [FAILED_RUN | {"message": str(failure)}]
                print(f"{repo}@{commit[:8]}: {failure}", file=sys.stderr)
            rows += [clones.row_of(repo, commit, finding) for finding in found]
    return rows


def _states(clone: Path, revisions: list[str]) -> Iterator[tuple[str, str, Path]]:
    """Each is judged on the day of its commit, so that a label on an end date stays true."""
    if not revisions:
        return
    with clones.scratch_copy(clone) as copy:
        for revision in revisions:
            commit, day = clones.git(clone, "log", "-1", "--format=%H %cs", revision).split()
            clones.stage(copy, commit, commit)
            yield commit, day, copy


def print_changes(old: list[Row], new: list[Row], labels: Verdicts) -> None:
    """A reworded message is no change; a change of level is one."""
    before, after = ({(*key_of(row), row["severity"]): row for row in rows} for rows in (old, new))
    changes = defaultdict(list)
    for sign, these, those in (("+", after, before), ("-", before, after)):
        for key in sorted(these.keys() - those.keys()):
            changes[these[key]["rule"]].append((sign, these[key]))
    for rule, signed in sorted(changes.items()):
        came = sum(sign == "+" for sign, _ in signed)
        print(f"## {rule}: {came} came, {len(signed) - came} went\n")
        for sign, row in signed:
            place = f"{row['repo']}@{row['commit'][:8]} {row['file']}:{row['line']}"
            print(f"{sign} [{verdict_on(row, labels)}] {place} {row['severity']}: {row['message']}")
        print()


def print_scores(builds: dict[str, list[Row]], labels: Verdicts) -> None:
    """Hints are scored apart, since only errors and warnings stop a commit."""
    tallies = defaultdict(Counter)
    for build, rows in builds.items():
        for row in rows:
            tallies[row["rule"] + " (hint)" * (row["severity"] == "hint"), build][verdict_on(row, labels)] += 1
    print("| Rule | Build | Right | Wrong | Precision | Unlabelled |\n|---|---|--:|--:|--:|--:|")
    for rule in sorted({rule for rule, _ in tallies}):
        for build in builds:
            right, wrong, unknown = (tallies[rule, build][verdict] for verdict in (DEFECT, FINE, UNLABELLED))
            precision = f"{right / (right + wrong):.0%}" if right + wrong else ""
            print(f"| {rule} | {build} | {right} | {wrong} | {precision} | {unknown} |")


def add_labels(judged: Path, target: Path) -> None:
    rows = [row for row in read_rows(judged) if row["verdict"]]
    if unknown := {row["verdict"] for row in rows} - {DEFECT, FINE}:
        sys.exit(f"a verdict is `{DEFECT}` or `{FINE}`, not {sorted(unknown)}")
    kept = {key_of(row): row for row in [*(read_rows(target) if target.exists() else ()), *rows]}
    labels = [{name: kept[key][name] for name in LABEL_FIELDS if name in kept[key]} for key in sorted(kept)]
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(clones.serialised(labels))


def parse_arguments() -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, builds, summary in (
        ("run", 1, "print every finding as a row"),
        ("unlabelled", 1, "print the findings that have no label, as rows to fill in"),
        ("score", 1, "print each rule's precision"),
        ("compare", 2, "list the findings that came and went, and score both builds"),
    ):
        command = commands.add_parser(name, help=summary)
        command.add_argument("builds", nargs=builds, metavar="BUILD")
        command.add_argument("--clones", type=Path, help="a folder of git clones, each named OWNER+NAME")
        clones.add_repo_option(command)
        command.add_argument("--rule", default="", metavar="PREFIX", help="only these rules")
        command.add_argument("--hints", action="store_true")
        command.add_argument("--labels", type=Path, default=LABELS, help="a file of labels, or a folder of them")
        command.add_argument("--at-labels", action="store_true", help="check each labelled commit instead of HEAD")
    command = commands.add_parser("add", help="keep the verdicts of filled-in rows as labels")
    command.add_argument("judged", type=Path)
    command.add_argument("target", type=Path, help="a file in labels/")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    if given.command == "add":
        add_labels(given.judged, given.target)
        return
    labels = read_labels(given.labels)
    runs = [rows_of(build, given, labels) for build in given.builds]
    if given.command == "compare":
        print_changes(*runs, labels)
        print_scores(dict(zip(("old", "new"), runs, strict=True)), labels)
    elif given.command == "score":
        print_scores({Path(given.builds[0]).name: runs[0]}, labels)
    else:
        print_rows([row for row in runs[0] if given.command == "run" or verdict_on(row, labels) == UNLABELLED])


if __name__ == "__main__":
    main()
