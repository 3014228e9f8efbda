"""Fuzzes everything that reads text: the scanners, the loaders and all rules. Arguments go to libFuzzer.

An input is cut at each form feed into the files of a small repository that exists only in memory.
"""

import sys
import tempfile

import atheris

with atheris.instrument_imports(include=["memlint", "memlint_rules"]):
    from memlint.engine.project import Project
    from memlint.engine.request import Request
    from memlint.report import github, terminal
    from memlint.report.text import Screen
    from memlint.secrets import scan  # noqa: F401

    EMPTY = Project.open(Request(tempfile.mkdtemp(), "2030-01-01", hints=True, cache=False))

NAMES = """CLAUDE.md AGENTS.md GEMINI.md
.claude/rules/a.md .cursor/rules/a.mdc .claude/skills/a/SKILL.md memory/MEMORY.md
.github/instructions/a.instructions.md Makefile justfile package.json pyproject.toml .gitignore .claude/settings.json
.codex/config.toml .gemini/settings.json opencode.json Taskfile.yml mise.toml""".split()
FIXED = {
    "docs/a.md": b"# A\n",
    "src/a.py": b"",
    "src/b.py": b"",
    "package.json": b'{"scripts": {"a": "a"}}',
    "pnpm-lock.yaml": b"",
}


def run_one(data: bytes) -> None:
    first = data[0] if data else 0
    texts = dict(zip(NAMES[first % len(NAMES) :] + NAMES, data[1:].split(b"\f"), strict=False))
    project = EMPTY._replace(memo=lambda fact, content, compute: compute())
    checked = project.check(project.files.with_changes(FIXED | {"CLAUDE.md": data[1:]} | texts))
    for finding in checked.findings:
        place = finding.place
        assert (1, 1) <= place[1:3] <= place[3:5], finding
    report = project.report(checked)
    shown = terminal.render(report, Screen()) + github.render(report) + github.summary(report)
    assert "\x1b" not in shown and "##[" not in shown


if __name__ == "__main__":
    atheris.Setup(sys.argv, run_one)
    atheris.Fuzz()
