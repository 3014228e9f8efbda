import json

import pytest

from tests.fake_secrets import token

PATCH = "*** Begin Patch\n*** Update File: CLAUDE.md\n@@\n+@gone.md\n*** End Patch\n"


def event(repo, tool_input, name="PostToolUse"):
    return json.dumps({"cwd": str(repo.root), "hook_event_name": name, "tool_input": tool_input})


def feedback(repo, *arguments):
    status, out, err = repo.run("hook", stdin=event(repo, *arguments))
    assert (status, err) == (0, "")
    return out and json.loads(out)["hookSpecificOutput"]


@pytest.mark.parametrize(
    ("tool_input", "name"),
    [
        ({"file_path": "CLAUDE.md"}, "PostToolUse"),
        ({"command": PATCH}, "PostToolUse"),
        ({"file_path": "CLAUDE.md"}, "AfterTool"),
    ],
    ids=["claude", "codex", "gemini"],
)
def test_the_agent_hears_of_faults_in_what_it_edited(repo, tool_input, name):
    repo.commit({"CLAUDE.md": f"@gone.md\n{token()}\n", "other/CLAUDE.md": "@gone.md\n"})
    answer = feedback(repo, tool_input, name)
    lines = answer["additionalContext"].split("\n")[1:]
    assert answer["hookEventName"] == name and token() not in answer["additionalContext"]
    assert [line.split(": ")[0] for line in lines] == [
        "- error[import-missing] CLAUDE.md:1:1",
        "- error[secret-token] CLAUDE.md:2:1",
    ]


@pytest.mark.parametrize("lines", [200, 201])
def test_memory_in_the_home_folder(repo, lines):
    name = "~/.claude/projects/-shop/memory/MEMORY.md"
    repo.write({name: "".join(f"- Note {n}\n" for n in range(lines))})
    answer = feedback(repo, {"file_path": str(repo.path(name))})
    assert (answer and "line 201 is lost" in answer["additionalContext"]) == (lines == 201 or "")


def test_long_feedback_is_capped(repo):
    repo.commit({"CLAUDE.md": " ".join(f"@gone{n}.md" for n in range(500))})
    assert 5_000 < len(feedback(repo, {"file_path": "CLAUDE.md"})["additionalContext"]) < 7_000


@pytest.mark.parametrize(
    "tool_input",
    [{"command": "git mv src/price.py src/tariff.py"}, {"command": "*** Delete File: src/price.py\n"}],
    ids=["shell", "patch"],
)
def test_the_agent_hears_once_what_its_edit_to_code_broke(repo, tool_input):
    repo.commit({"src/price.py": "A = 1\n", "src/tax.py": "B = 1\n", "CLAUDE.md": "@gone.md\nSee `src/price.py`.\n"})
    assert feedback(repo, {"file_path": "src/tax.py"}) == feedback(repo, {"command": "ls"}) == ""
    repo.write({"src/price.py": None})
    lines = feedback(repo, tool_input)["additionalContext"].split("\n")[1:]
    assert [line.split(": ")[0] for line in lines] == ["- warning[stale-path] CLAUDE.md:2:6"]
    assert feedback(repo, {"file_path": "src/tax.py"}) == ""


def test_its_own_failures_never_block(repo):
    repo.commit({"CLAUDE.md": "Hi.\n", "memlint.toml": "wrong = 1"})
    runs = [repo.run("hook", stdin=text) for text in ("", "[]", event(repo, {"file_path": "CLAUDE.md"}))]
    assert [(run.status, run.out) for run in [*runs, repo.run("hook", "--wrong")]] == [(1, "")] * 4


@pytest.mark.parametrize("folder", [".claude/worktrees/topic", "../other"])
def test_a_file_is_checked_in_its_own_worktree(repo, folder):
    repo.commit({"CLAUDE.md": "@a.md\n", "a.md": "A.\n", ".gitignore": ".claude/\n"})
    repo.git("worktree", "add", "-q", folder)
    repo.write({f"{folder}/CLAUDE.md": "@a.md\n@gone.md\n"})
    lines = feedback(repo, {"file_path": f"{folder}/CLAUDE.md"})["additionalContext"].split("\n")[1:]
    assert [line.split(": ")[0] for line in lines] == ["- error[import-missing] CLAUDE.md:2:1"]


def test_an_agent_started_in_the_home_folder(repo):
    name = "~/.claude/CLAUDE.md"
    repo.write({name: "See [the plan](docs/plan.md).\n\n@~/gone.md\n"})
    given = {"cwd": str(repo.home), "hook_event_name": "PostToolUse", "tool_input": {"file_path": ".claude/CLAUDE.md"}}
    answer = json.loads(repo.run("hook", stdin=json.dumps(given)).out)["hookSpecificOutput"]["additionalContext"]
    assert [line.split(": ")[0] for line in answer.split("\n")[1:]] == [f"- error[import-missing] {name}:3:1"]
