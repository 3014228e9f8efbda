"""`memlint context` against what the real agents were recorded to load. No agent runs here."""

import os
import re
import sys
from pathlib import Path

import pytest

from memlint.agents.registry import AGENTS, HOME_VARIABLES
from tests.agents import cases
from tests.sandbox import Sandbox

# Where memlint knowingly answers otherwise than the agent.
KNOWN_DIFFERENCES = {
    "claude/nested-through-linked-folder": "`--touch` follows links among the folders of its path",
    "claude/agents-same-text-but-crlf": "texts are compared without regard to line ends",
    "claude/rule-cr-front-matter": "a lone CR is taken for a line end",
    "claude/memory-cr-lines": "a lone CR is taken for a line end",
    "claude/import-table-code-across-cells": "each row of a table is parsed by itself",
    "claude/import-reference-link": "link definitions are not looked up",
    "claude/import-list-quote-code-span": "a quote in a list is scanned like a list in a quote",
    "claude/import-glued-to-comment": "a comment is blanked, where the agent cuts it out",
    "claude/import-unclosed-second-comment": "an unclosed comment hides the rest of its block",
    "claude/import-front-matter-then-indent": "the first line after front matter keeps its indent",
    "claude/import-other-spaces": "U+0085 is taken for white space",
    "claude/content-short-comment": "`<!-->` is taken for a comment",
    "claude/rule-glob-hash": "a pattern that starts with `#` is not taken for a comment",
    "claude/rule-paths-yes": "`yes` is read as a flag, as in YAML 1.1",
    "claude/rule-paths-nested-list": "a list inside a list is not read",
    "claude/rule-paths-nested-list-on-read": "a list inside a list is not read",
    "claude/exclude-extglob": "extended globs are not understood",
    "gemini/import-cycle-through-link": "a loop is found by real paths, so one hop sooner",
    "copilot/apply-to-number": "front matter is read line by line",
    "copilot/apply-to-quoted-key": "front matter is read line by line",
    "copilot/apply-to-negation-alone": "`!` is not understood",
    "copilot/nested-link-to-root": "a link that loads on demand is listed under its own name",
    "copilot/nested-link-to-nested": "a link that loads on demand is listed under its own name",
}
# The same for single skills, subagents, hooks and servers.
KNOWN_PROBES = {
    "claude/hooks-scripts": {"probe-direct": "a hook is listed even if its script cannot run"},
    "claude/subagents-not-yaml": {"probe-flush": "quoted text may go on in the first column, as in YAML 1.1"},
    "claude/skills-hidden": {"probe-manual": "a skill that only a person may start is listed too"},
    "codex/subagents": dict.fromkeys(["probe-odd-sandbox", "probe-unknown-key"], "its other settings are not checked"),
}
EVERY_CASE = cases.every_case()


def expected(case):
    reason = KNOWN_DIFFERENCES.get(cases.id_of(case))
    marks = [pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)] if reason else []
    return pytest.param(case, marks=marks, id=cases.id_of(case))


def skip_unless_this_system_can_hold(case, root):
    names = [*case["files"], *case.get("symlinks", {}), case["cwd"]]
    if sys.platform == "win32":
        is_posix_name = any(re.search(r'[<>:"\\|?*]|[. ](/|$)', name) for name in names)
        if is_posix_name or "symlinks" in case or "{root}" in str(case["files"]):
            pytest.skip("needs POSIX names, links or absolute paths")
    if any((folder / name).exists() for folder in root.parents for name in (".claude", "CLAUDE.md", "AGENTS.md")):
        pytest.skip("there are instructions above the temporary folder, as there may be on Windows")
    steps = {step.as_posix() for name in names for step in [Path(name), *Path(name).parents]}
    (root / "probe").touch()
    if (root / "PROBE").exists() and len({step.lower() for step in steps}) < len(steps):
        pytest.skip("needs a disk that tells letter case apart")


def context_of(case, root, monkeypatch):
    skip_unless_this_system_can_hold(case, root)
    sandbox = Sandbox(root)
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", *HOME_VARIABLES))]:
        monkeypatch.delenv(name)
    for name, value in (sandbox.environment | cases.variables_of(case, root)).items():
        monkeypatch.setenv(name, value)
    cases.lay_out(case, root, commit=False)

    touch = ["--touch", str(root / case["touch"])] if "touch" in case else []
    return sandbox.json("context", "--agent", case["agent"], "--user", *touch, cwd=str(root / case["cwd"]))


def path_in(report, shown, root):
    return root / "home" / shown[2:] if shown[:2] == "~/" else Path(report["root"], shown)


@pytest.mark.parametrize("case", [expected(case) for case in EVERY_CASE if not cases.has_probes(case)])
def test_context_lists_what_the_agent_loaded(case, root, monkeypatch):
    report = context_of(case, root, monkeypatch)
    loaded = report["agents"][case["agent"]]["loaded"]
    paths = [path_in(report, file["path"], root) for file in loaded]
    files = [(cases.name_of(path, root), file["truncated"]) for path, file in zip(paths, loaded, strict=True)]
    answer = {"loaded": [name for name, _ in files], "truncated": [name for name, is_cut in files if is_cut]}
    assert answer == cases.recorded(case)


@pytest.mark.parametrize("case", list(filter(cases.has_probes, EVERY_CASE)), ids=cases.id_of)
def test_context_lists_what_the_agent_took_up(case, root, monkeypatch):
    # A component is known by the first probe from its place on, so each key of a JSON file gets a line.
    files = {
        name: re.sub(r'(?<=[{,])(?= ?["{])', "\n", text) if name.endswith(".json") else text
        for name, text in case["files"].items()
    }
    report = context_of(case | {"files": files}, root, monkeypatch)
    active = set()
    for component in report["agents"][case["agent"]]["components"]:
        lines = path_in(report, component["path"], root).read_text(encoding="utf-8").split("\n")
        if not component["dropped"]:
            active.update(re.findall(cases.PROBE, " ".join([component["path"], *lines[component["line"] - 1 :]]))[:1])
    assert active ^ set(case["active"]) == set(KNOWN_PROBES.get(cases.id_of(case), ()))


def test_each_case_has_a_name_of_its_own_and_each_known_difference_a_case():
    names = list(map(cases.id_of, EVERY_CASE))
    assert len(set(names)) == len(names)
    assert {*KNOWN_DIFFERENCES, *KNOWN_PROBES} <= set(names)


def test_the_recordings_are_of_the_versions_that_memlint_calls_observed():
    observed = {(name, agent.version) for name, agent in AGENTS.items() if agent.version}
    assert {(case["agent"], case.get("version")) for case in EVERY_CASE} == observed
