"""Makes the repositories that the benchmark runs on."""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_NOUNS = "booking cabin crew deck fare ferry harbour manifest passenger route sailing ticket tide vehicle".split()
_SENTENCES = (
    "- Always check the {} before the {} is saved; never change a {} in place.",
    "- Prefer small changes to the {}, and add a test for the {} and its {}.",
    "- 修改 {} 之前必须先检查 {}，不要直接改动 {}。",
    "- The {} service owns the {} table. Do not read it from the {} worker.",
)


class Size(NamedTuple):
    packages: int
    files_each: int
    lines_each: int
    imports: int
    findings: int
    commits: int = 0


SIZES = {
    "usual": Size(3, 150, 80, 3, 3),
    "10x files": Size(30, 150, 80, 3, 3),
    "10x lines": Size(3, 150, 800, 3, 3),
    "10x imports": Size(3, 150, 80, 30, 3),
    "10x findings": Size(3, 150, 80, 3, 30),
    "5,000 commits": Size(3, 150, 80, 3, 3, 5_000),
    "50,000 commits": Size(3, 150, 80, 3, 3, 50_000),
    "monorepo": Size(300, 333, 70, 3, 10),
}


def git(root: Path, *arguments: str, given: bytes = b"") -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, *arguments], cwd=root, input=given, check=True, capture_output=True)


def _instructions(draw: random.Random, lines: int, sources: list[str]) -> str:
    rows = ["# Notes", "", "```sh", "pnpm run test", "```"]
    while len(rows) < lines:
        rows += ["", f"## The {draw.choice(_NOUNS)}, part {len(rows)}", ""]
        rows += [draw.choice(_SENTENCES).format(*draw.sample(_NOUNS, 3)) for _ in range(7)]
        rows += [f"- The {draw.choice(_NOUNS)} logic is in `{path}`." for path in draw.sample(sources, 2)]
    return "\n".join(rows) + "\n"


def build(root: Path, size: Size) -> None:
    """Its findings are imports in the wrong letter case, and `GEMINI.md` is a copy for `unify` to merge."""
    draw = random.Random(0)
    files = {"pnpm-lock.yaml": "", ".gitignore": "dist/\nnode_modules/\n", "package.json": '{"scripts": {"test": "x"}}'}
    for number in range(size.packages):
        sources = [f"src/{draw.choice(_NOUNS)}/{draw.choice(_NOUNS)}{n}.ts" for n in range(size.files_each)]
        package = dict.fromkeys(sources, "") | {"CLAUDE.md": _instructions(draw, size.lines_each, sources)}
        package["package.json"] = json.dumps({"name": f"p{number}", "scripts": {"test": "vitest"}})
        files |= {f"packages/p{number}/{name}": text for name, text in package.items()}
    files["AGENTS.md"] = _instructions(draw, size.lines_each, [name for name in files if name.endswith(".ts")])
    files["GEMINI.md"] = files["AGENTS.md"] + "- Round each fare up to a whole cent.\n"
    notes = [f"docs/note{n}.md" for n in range(size.imports + size.findings)]
    files |= {name: f"Note {n} is about the {draw.choice(_NOUNS)}.\n" for n, name in enumerate(notes)}
    imports = notes[: size.imports] + [name.replace("note", "Note") for name in notes[size.imports :]]
    files["CLAUDE.md"] = "".join(f"@{name}\n" for name in ["AGENTS.md", *imports])
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    git(root, "init", "-q", "-b", "main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "-m", "Start")
    if size.commits:
        git(root, "fast-import", "--quiet", "--force", given="".join(_history(draw, files, size.commits)).encode())
        git(root, "reset", "-q", "--hard")


def _history(draw: random.Random, files: dict[str, str], commits: int) -> Iterator[str]:
    """A stream for `git fast-import`, with a commit an hour until now.

    Most commits edit one source file, and one in a hundred edits an instruction. Five files that the instructions
    name, each with a function that they name, are deleted on the way: the first almost at the start.
    """
    sources, notes = [name for name in files if name.endswith(".ts")], "packages/p1/CLAUDE.md"
    doomed = {f"tools{n}/quote{n}.ts": f"export function quoteFare{n}() {{}}\n" for n in range(5)}
    text = files[notes] + "".join(f"- Call `quoteFare{n}()`.\n- Read `{name}`.\n" for n, name in enumerate(doomed))
    deletions = {10 + n * commits // len(doomed): name for n, name in enumerate(doomed)}
    start = int(time.time()) - commits * 3600
    for number in range(commits):
        yield f"commit refs/heads/main\ncommitter Benchmark <benchmark@example.invalid> {start + number * 3600} +0000\n"
        yield _data(f"Change {number}")
        if not number:
            written = files | doomed | {notes: text}
        elif number % 100:
            written = {draw.choice(sources): f"export const {draw.choice(_NOUNS)}Limit = {number};\n"}
        else:
            written = {notes: f"{text}- Keep the last {number} logs.\n"}
        yield from (f"M 100644 inline {name}\n{_data(content)}" for name, content in written.items())
        if number in deletions:
            yield f"D {deletions[number]}\n"


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"
