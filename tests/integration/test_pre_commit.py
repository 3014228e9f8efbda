"""The real pre-commit installs the hook from a git address, and real commits are made."""

import os
import subprocess

from tests.sandbox import SCRIPTS


def test_real_commits(real_home, repo, release, tmp_path):
    config = f"repos:\n- repo: {release.as_uri()}\n  rev: v1\n  hooks:\n  - id: memlint\n"
    repo.commit({".pre-commit-config.yaml": config, "CLAUDE.md": "@a.md\n", "a.md": "A.\n", "app.py": ""})
    environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "hooks")}
    subprocess.run([SCRIPTS / "pre-commit", "install", "--install-hooks"], env=environment | real_home, check=True)

    def commit(*arguments, cwd=repo.root):
        done = subprocess.run(["git", "commit", "-m", "Try", *arguments], cwd=cwd, env=environment, capture_output=True)
        return "passed" if done.returncode == 0 else done.stderr.decode().partition("error[")[2].partition("]")[0]

    repo.write({"app.py": "x = 1\n"})
    assert commit("-a") == "passed"
    repo.git("rm", "-q", "a.md")
    assert commit() == "import-missing"
    repo.git("reset", "-q", "--hard")
    repo.write({"CLAUDE.md": "@a.md\n@b.md\n", "b.md": "B.\n"})
    assert commit("-a") == "import-uncommitted"
    repo.git("add", "b.md")
    assert commit("CLAUDE.md") == "import-uncommitted"
    assert commit("-a") == "passed"

    repo.git("worktree", "add", "-q", "../tree")
    repo.git("rm", "-q", "b.md", cwd="../tree")
    assert commit(cwd=tmp_path / "tree") == "import-missing"
