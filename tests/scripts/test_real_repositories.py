"""The ecosystem and replay tools, on a folder with one small clone."""

import json
import subprocess
import sys

import pytest

from tests.sandbox import PROJECT, SCRIPTS

MEMLINT = str(SCRIPTS / "memlint")


@pytest.fixture
def tool(repo, tmp_path):
    """Runs a script. By then `clones` holds the repository as `acme/shop`."""

    def run(script, *arguments):
        if not (tmp_path / "clones").exists():
            repo.git("clone", "-q", "--bare", ".", str(tmp_path / "clones/acme+shop"))
        command = [sys.executable, PROJECT / "scripts" / script, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)

    return run


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_findings_are_labelled_compared_and_scored(repo, tool, tmp_path):
    repo.commit({"CLAUDE.md": "@one.md\n@two.md\n@three.md\n"})
    labels, run = ("--labels", "labels.jsonl"), ("--clones", "clones")
    one, two, three = rows(tool("ecosystem.py", "unlabelled", MEMLINT, *run, *labels))
    (tmp_path / "old.jsonl").write_text(
        "\n".join(map(json.dumps, [one | {"verdict": "defect"}, two | {"verdict": "fine"}, three | {"line": 9}]))
    )
    tool("ecosystem.py", "add", "old.jsonl", "labels.jsonl")
    assert "one.md" not in (tmp_path / "labels.jsonl").read_text()
    assert rows(tool("ecosystem.py", "unlabelled", MEMLINT, *run, *labels, "--at-labels")) == [three]
    place = f"acme/shop@{repo.git('rev-parse', 'HEAD')[:8]} CLAUDE.md"
    assert tool("ecosystem.py", "compare", "old.jsonl", MEMLINT, *run, *labels).stdout.splitlines() == [
        "## import-missing: 1 came, 1 went",
        "",
        f"+ [unlabelled] {place}:3 error: {three['message']}",
        f"- [unlabelled] {place}:9 error: {three['message']}",
        "",
        "| Rule | Build | Right | Wrong | Precision | Unlabelled |",
        "|---|---|--:|--:|--:|--:|",
        "| import-missing | old | 1 | 1 | 50% | 1 |",
        "| import-missing | new | 1 | 1 | 50% | 1 |",
    ]


def test_a_failed_run_is_a_finding(repo, tool):
    repo.commit({"CLAUDE.md": "Be brief.\n", "memlint.toml": "["})
    assert [row["rule"] for row in rows(tool("ecosystem.py", "run", MEMLINT, "--clones", "clones"))] == ["run-failed"]


def test_replay_lists_only_what_each_commit_brings(repo, tool):
    repo.commit({"CLAUDE.md": "@old.md\n@guide.md\n", "guide.md": "Be brief.\n"})
    repo.commit({"CLAUDE.md": "# Shop\n\n@old.md\n@guide.md\n"})
    repo.commit({"guide.md": None})
    breaking = repo.git("rev-parse", "HEAD")
    repo.commit({"main.py": ""})
    done = tool("replay.py", MEMLINT, "clones")
    assert [(row["commit"], row["line"], row["rule"]) for row in rows(done)] == [(breaking, 4, "import-missing")]
    assert done.stderr == "3 commits: 2 passed, 1 stopped, 0 failed\n"
