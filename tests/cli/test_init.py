import json
import os
import shutil
import subprocess

import pytest
import yaml

from memlint.edits.setup.origin import installed_from
from tests.sandbox import SCRIPTS, posix_only

CONFIG, WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/memlint.yml"
URL = "https://github.com/acme/memlint"
INIT = ("init", "--repo", URL, "--rev", "v1")
ENTRY = {"repo": URL, "rev": "v1", "hooks": [{"id": "memlint"}]}
TYPES, HOOKS = "default_install_hook_types", ["pre-commit", "pre-merge-commit"]


@pytest.fixture(autouse=True)
def with_pre_commit(monkeypatch):
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")


def test_it_leaves_a_passing_repository_and_is_safe_to_repeat(repo):
    repo.commit({"CLAUDE.md": "@gone.md\n"})
    assert repo.run(*INIT).out.split("\n") == [
        f"Added the hook to {CONFIG}.",
        f"Wrote {WORKFLOW}.",
        "Recorded 1 finding in .memlint-baseline.jsonl, so that only new ones fail.",
        "Ran `pre-commit install`.",
        "Commit these files.",
        "",
    ]
    assert repo.check() == [] and repo.path(".git/hooks/pre-commit").exists()
    assert repo.read(WORKFLOW).endswith("- uses: acme/memlint@v1\n")
    repo.git("add", "-A")
    repo.write({"CLAUDE.md": "@gone.md\n@new.md\n"})
    assert repo.run(*INIT).status == 0 and repo.git("diff", "--name-only") == "CLAUDE.md"


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\nrepos:  # all\n  # First\n  - repo: meta\n    hooks:\n      - id: identity\nci: {}\n",
        "\ufeffrepos:\r\n-   repo: meta\r\n    hooks: [{id: identity}]",
        "# Ours\nrepos: []\n",
        "repos:\nfail_fast: true\n",
        "repos: [{repo: meta, hooks: [{id: identity}]}]\n",
        "# Nothing yet",
    ],
)
def test_an_existing_config_keeps_its_content(repo, text):
    repo.commit({CONFIG: text})
    assert repo.run(*INIT).status == 0
    before, after = yaml.safe_load(text) or {}, repo.read(CONFIG)
    assert yaml.safe_load(after) == before | {"repos": [ENTRY, *(before.get("repos") or [])], TYPES: HOOKS}
    rest = iter(after)
    assert all(char in rest for char in text.replace(" []", ""))
    assert after.count("\r") in (0, after.count("\n"))


@pytest.mark.parametrize("text", ["repos: [", "- a list", "repos: text"])
def test_a_config_that_is_not_one_stops_everything(repo, text):
    repo.commit({CONFIG: text})
    assert (repo.run(*INIT).status, repo.git("status", "--short")) == (2, "")


@pytest.mark.parametrize("source", [[], ["--repo", "https://ann:hunter@git.example.org/memlint.git", "--rev", "1"]])
def test_what_it_writes_is_valid(repo, monkeypatch, source):
    monkeypatch.setattr("memlint.cli.init.installed_from", lambda: None)
    assert "No baseline is needed." in repo.run("init", *source).out
    assert "hunter" not in repo.read(CONFIG) + repo.read(WORKFLOW)
    subprocess.run([SCRIPTS / "pre-commit", "validate-config", CONFIG], check=True)
    subprocess.run([SCRIPTS / "check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW], check=True)
    subprocess.run([SCRIPTS / "zizmor", "--offline", WORKFLOW], check=True)


def test_the_source_is_where_pip_got_it(tmp_path, monkeypatch):
    record = tmp_path / "agent_memlint-1.dist-info"
    record.mkdir()
    (record / "direct_url.json").write_text(json.dumps({"url": URL + ".git", "vcs_info": {"commit_id": "abc"}}))
    monkeypatch.syspath_prepend(tmp_path)
    assert installed_from().action == "acme/memlint@abc"


@pytest.mark.parametrize(
    ("step", "runs_it"),
    [
        ("run: make # add memlint", False),
        ("run: |\n          # add memlint\n          make", False),
        ("{name: Before memlint, run: make}", False),
        ("[memlint", False),
        ("run: pipx run memlint # lint", True),
        ("uses: acme/memlint@v1", True),
        ("{uses: pre-commit/action@v3, with: {extra_args: memlint}}", True),
    ],
)
def test_only_a_step_that_runs_memlint_is_an_existing_job(repo, step, runs_it):
    repo.commit({".github/workflows/ci.yml": f"# memlint\njobs:\n  lint:\n    steps:\n      - {step}\n"})
    assert (repo.run(*INIT).status, repo.path(WORKFLOW).exists()) == (0, not runs_it)


def test_the_baseline_covers_a_tracked_run_and_a_fresh_clone(repo):
    text = "@docs/new.md\n\nSee `src/new.py` and `.github/workflows/ci.yml`.\n"
    repo.commit({"CLAUDE.md": text, "src/old.py": "", "docs/old.md": "Old.\n"})
    repo.write({"src/new.py": "", "docs/new.md": "New.\n"})
    repo.run(*INIT)
    repo.git("add", CONFIG, WORKFLOW, ".memlint-baseline.jsonl")
    repo.git("-c", "core.hooksPath=none", "commit", "-q", "-m", "Add memlint")
    repo.git("clone", "-q", ".", "../clone")
    assert repo.check() == repo.check("--tracked") == repo.check("--tracked", cwd="../clone") == []
    repo.run("baseline")
    assert repo.check("--tracked") == []


@pytest.mark.parametrize("types", ["[commit-msg]", "\n- commit-msg", "[commit-msg, pre-commit]"])
def test_both_hooks_are_installed_beside_the_teams_own(repo, types):
    repo.commit({CONFIG: f"{TYPES}: {types}\nrepos: []\n"})
    assert repo.run(*INIT).status == 0
    assert {path.name for path in repo.path(".git/hooks").iterdir() if not path.suffix} == {"commit-msg", *HOOKS}


def stopped(repo):
    """Which of a correct commit, a faulty commit and a faulty merge the hooks stop."""

    def stops(*command):
        return subprocess.run(["git", *command], capture_output=True).returncode != 0

    repo.git("add", "-A")
    correct = stops("commit", "-m", "Set up")
    repo.git("switch", "-q", "-c", "topic")
    repo.write({"CLAUDE.md": "@gone.md\n"})
    faulty = stops("commit", "-a", "-m", "Break")
    repo.git("commit", "-a", "-n", "--allow-empty", "-m", "Break")
    repo.git("switch", "-q", "main")
    return correct, faulty, stops("merge", "--no-ff", "--no-edit", "topic")


@posix_only
@pytest.mark.parametrize("manager", ["pre-commit", "none", "hooksPath", "husky"])
def test_commits_and_merges_are_really_checked(repo, monkeypatch, manager):
    monkeypatch.setattr("memlint.cli.init.installed_from", lambda: None)
    repo.commit({"CLAUDE.md": "Be brief.\n"})
    if manager == "none":
        which = shutil.which
        monkeypatch.setattr("shutil.which", lambda name, **more: which(name, **more) if name == "memlint" else None)
    elif manager == "hooksPath":
        repo.write({"hooks/pre-commit": "#!/usr/bin/env bash\nexit 0"})
        repo.path("hooks/pre-commit").chmod(0o755)
        repo.git("config", "core.hooksPath", "hooks")
    elif manager == "husky":
        repo.write({".husky/pre-commit": "true\n", ".husky/_/.gitignore": "*"})
        for hook in HOOKS:
            repo.write({f".husky/_/{hook}": f"#!/bin/sh\nexec sh -e .husky/{hook}\n"})
            repo.path(f".husky/_/{hook}").chmod(0o755)
        repo.git("config", "core.hooksPath", ".husky/_")
    assert repo.run("init").status == 0
    assert "Added" not in repo.run("init").out
    assert stopped(repo) == (False, True, True)


@posix_only
@pytest.mark.parametrize(
    ("files", "hooks_path", "why"),
    [
        ({}, "~/hooks", "no folder of this repository"),
        ({"hooks/pre-commit": "#!/usr/bin/env python\n"}, "hooks", "is no shell script"),
        ({"hooks/pre-commit": "#!/bin/sh\n"}, "hooks", "not executable"),
        ({".husky/pre-commit": "npm test\n"}, None, "run `npx husky`"),
        ({"lefthook.yml": "pre-commit: {commands: {memlint: {run: memlint}}}"}, None, "cannot edit lefthook.yml"),
        ({"lefthook.toml": ""}, None, "cannot edit lefthook.toml"),
        (
            {CONFIG: yaml.dump({"repos": [ENTRY | {"hooks": [{"id": "memlint", "stages": ["commit"]}]}]})},
            None,
            "add pre-merge",
        ),
        (
            {CONFIG: "repos: [{repo: local, hooks: [{id: memlint, name: m, entry: memlint, language: system}]}]"},
            None,
            "add `always_run: true`, `pass_filenames: false` and `--tracked`",
        ),
    ],
)
def test_it_says_when_the_hook_is_not_on(repo, files, hooks_path, why):
    repo.commit(files)
    if hooks_path:
        repo.git("config", "core.hooksPath", hooks_path)
    status, said, _ = repo.run(*INIT)
    assert status == 1 and "The hook is not on yet" in said and why in said
    assert not repo.path("~/hooks").exists()


@pytest.mark.parametrize(
    "text",
    [
        "# Nothing yet\n",
        "pre-commit:\n    # Ours\n    commands:\n        lint: {run: make}\n",
        "pre-commit:\n  jobs:\n    - run: make\npre-merge-commit:\n",
        "pre-commit: {commands: {lint: {run: make}}}",
    ],
)
def test_lefthooks_config_keeps_its_content(repo, text):
    repo.commit({"lefthook.yml": text})
    repo.run(*INIT)
    after = repo.read("lefthook.yml")
    assert [yaml.safe_load(after)[hook]["commands"]["memlint"] for hook in HOOKS] == [{"run": "memlint --staged"}] * 2
    rest = iter(after)
    assert all(char in rest for char in text) and not repo.path(CONFIG).exists()


def test_it_says_when_git_ignores_what_it_wrote(repo):
    repo.commit({".gitignore": "*.jsonl\n", "CLAUDE.md": "@gone.md\n"})
    for command in (INIT, ["baseline"]):
        assert "git ignores .memlint-baseline.jsonl" in repo.run(*command).out
    repo.write({".gitignore": ""})
    assert "git ignores" not in repo.run("baseline").out
