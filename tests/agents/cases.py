"""The loading cases: small file trees, each with what a real agent loaded from it. docs/recording.md has the format."""

import base64
import json
import os
import re
import subprocess
from pathlib import Path

AGENTS = ("claude", "codex", "gemini", "copilot", "opencode", "qwen", "kimi", "cline-cli")
# The name of a skill, subagent, command, hook or server whose fate a case records.
PROBE = r"probe-[a-z0-9]+(?:-[a-z0-9]+)*"
RECORDINGS = Path(__file__).parent / "recordings"


def read_cases(agent):
    # Only a line feed ends a case: `splitlines` would also split on characters that JSON leaves unescaped.
    lines = (RECORDINGS / f"{agent}.jsonl").read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def every_case():
    return [case for agent in AGENTS for case in read_cases(agent)]


def id_of(case):
    return f"{case['agent']}/{case['name']}"


def has_probes(case):
    """Such a case is about skills, subagents, commands, hooks or servers, and not about instructions."""
    return "probe-" in str(case["files"])


def recorded(case):
    assert "loaded" in case or "active" in case, "this case is not recorded yet: see docs/recording.md"
    if has_probes(case):
        return {key: case[key] for key in ("active", "refuses") if key in case}
    return {"loaded": case["loaded"], "truncated": case.get("truncated", [])}


def record(case, seen, version):
    """Replaces the case's answer in its file, and gives the case as it now stands."""
    fresh = case | {"refuses": False} | seen | {"version": version}
    fresh = {key: value for key, value in fresh.items() if value or key not in ("truncated", "refuses")}
    cases = [fresh if other["name"] == case["name"] else other for other in read_cases(case["agent"])]
    text = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in cases)
    (RECORDINGS / f"{case['agent']}.jsonl").write_bytes(text.encode())
    return fresh


def lay_out(case, root, commit=True):
    """Writes a case under `root`, whose `repo/` becomes a git repository and `home/` the home folder."""

    def place(name):
        path = path_of(name, root)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    for folder in ("repo", "home", case["cwd"]):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name, value in case["files"].items():
        place(name).write_bytes(_content(value).replace(b"{root}", root.as_posix().encode()))
    for name, target in case.get("symlinks", {}).items():
        place(name).symlink_to(target)
    if case.get("git", True):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        worktree = [f"worktree add -q ../{case['worktree']}"] if "worktree" in case else []
        commits = ["commit -q --allow-empty -m Start"] * bool(commit or worktree)
        for command in ["init -q -b main --template=", "add -A", *commits, *worktree]:
            subprocess.run(["git", *identity, *command.split()], cwd=root / "repo", check=True, capture_output=True)


def variables_of(case, root):
    return {name: value.replace("{root}", root.as_posix()) for name, value in case.get("env", {}).items()}


def path_of(name, root):
    return root / name.replace("{project}", _project(root))


def name_of(path, root):
    """A path as cases spell it: from the case's root, with links left alone."""
    return Path(os.path.relpath(path, root)).as_posix().replace(_project(root), "{project}")


def _project(root):
    """The name of the repository's folder under ~/.claude/projects."""
    return re.sub("[^A-Za-z0-9]", "-", str(root / "repo"))


def _content(value):
    if isinstance(value, list):
        return b"".join(map(_content, value))
    if isinstance(value, str):
        return value.encode()
    return base64.b64decode(value["base64"]) if "base64" in value else value["repeat"].encode() * value["times"]
