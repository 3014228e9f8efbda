"""What git calls a rename is not always one."""

import pytest


@pytest.mark.parametrize(("text", "expected"), [("", "@old/a.md\n"), ("Some text.\n", "@new/b.md\n")])
def test_two_empty_files_are_no_rename(repo, text, expected):
    repo.commit({"CLAUDE.md": "@old/a.md\n", "old/a.md": text})
    repo.commit({"old/a.md": None, "new/b.md": text})
    repo.run("--fix")
    assert repo.read("CLAUDE.md") == expected


@pytest.mark.parametrize(("moved", "folder"), [("a", "jobs"), ("ab", "tasks"), ("abc", "tasks")])
def test_a_folder_has_moved_when_most_of_it_has(repo, moved, folder):
    files = {name: f"print({name * 40!r})\n" for name in "abc"}
    repo.commit({"AGENTS.md": "Jobs live in `src/jobs/`.\n"} | {f"src/jobs/{name}.py": files[name] for name in files})
    repo.git("rm", "-qr", "src/jobs")
    repo.commit({f"src/tasks/{name}.py": files[name] for name in moved})
    repo.run("--fix")
    assert repo.read("AGENTS.md") == f"Jobs live in `src/{folder}/`.\n"
