"""`--staged`, and `--tracked` in a hook, judge what would be committed."""

import subprocess

import pytest

from memlint.workspace.objects import IndexFile
from tests.sandbox import SCRIPTS, Link, posix_only

GOOD, BAD, FOUND = "Be brief.\n", "@gone.md\n", ["CLAUDE.md:1 import-missing"]
BASELINE = '{"version": 1}\n{"path": "CLAUDE.md", "rule": "import-missing", "subject": "@gone.md"}\n'


def stage(repo, files):
    repo.write(files)
    repo.git("add", "--", *files)


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
@pytest.mark.parametrize("on_disk", [GOOD, None, Link("elsewhere.md")])
def test_the_working_copy_does_not_count(repo, on_disk, hashes):
    repo.git("init", "-q", f"--object-format={hashes}", "../new")
    repo.root = repo.root.parent / "new"
    stage(repo, {"CLAUDE.md": BAD})
    repo.write({"CLAUDE.md": on_disk})
    assert repo.check("--staged") == repo.check("--staged") == FOUND


def test_the_cache_follows_the_index(repo):
    repo.commit({"CLAUDE.md": GOOD})
    repo.write({"CLAUDE.md": BAD})
    assert repo.check("--staged") == []
    repo.git("add", "-A")
    assert repo.check("--staged") == FOUND
    repo.write({"CLAUDE.md": GOOD})
    assert "`git add` stages your later edits to CLAUDE.md" in repo.run("--staged").err


def test_names_links_and_manifests_are_those_of_the_index(repo):
    files = {"CLAUDE.md": Link("AGENTS.md"), "AGENTS.md": "@docs/a.md\n\nRun `npm run seed`.\n", "docs/a.md": GOOD}
    repo.commit(files | {"package.json": '{"scripts": {"seed": "node seed"}}'})
    repo.write({"docs/a.md": None, "CLAUDE.md": None, "package.json": '{"scripts": {"a": "b"}}'})
    repo.path("docs").rmdir()
    assert repo.check("--staged") == []


@pytest.mark.parametrize("name", ["memlint.toml", "pyproject.toml", ".memlint-baseline.jsonl"])
def test_the_config_and_the_baseline_count_once_staged(repo, name):
    text = BASELINE if name.endswith("jsonl") else "tool.memlint." * ("py" in name) + "exclude = ['CLAUDE.md']"
    repo.commit({"CLAUDE.md": BAD})
    repo.write({name: text})
    assert repo.check("--staged") == FOUND and repo.run().err == ""
    status, _, note = repo.run("--tracked")
    assert status == 0 and f"git does not track {name}" in note
    repo.git("add", name)
    repo.write({name: "damaged ["})
    assert repo.check("--staged") == []


@pytest.mark.parametrize("has_commit", [True, False])
def test_a_file_that_is_only_intended_is_not_committed(repo, has_commit):
    if has_commit:
        repo.commit()
    stage(repo, {"CLAUDE.md": "@empty.md\n@later.md\n", "empty.md": ""})
    repo.write({"later.md": GOOD})
    repo.git("add", "--intent-to-add", "later.md")
    assert repo.check("--staged") == ["CLAUDE.md:2 import-uncommitted"]


@posix_only
def test_a_file_that_git_stores_encrypted_is_read_in_the_clear(repo):
    repo.git("config", "filter.secret.clean", "gzip -n")
    repo.commit({".gitattributes": "CLAUDE.md filter=secret\n", "CLAUDE.md": BAD})
    assert repo.check("--staged") == FOUND


@posix_only
def test_a_filter_does_not_hide_staged_text_that_can_be_read(repo):
    repo.git("config", "filter.tidy.clean", "sed 's/ *$//'")
    stage(repo, {".gitattributes": "CLAUDE.md filter=tidy\n", "CLAUDE.md": BAD})
    repo.write({"CLAUDE.md": GOOD})
    assert repo.check("--staged") == FOUND


@posix_only
def test_since_knows_the_old_findings_of_an_encrypted_file(repo):
    repo.git("config", "filter.secret.clean", "gzip -n")
    repo.commit({".gitattributes": "CLAUDE.md filter=secret\n", "CLAUDE.md": "@gone.md\n@a.md\n", "a.md": GOOD})
    repo.commit({"a.md": None})
    assert repo.check("--since", "HEAD~") == ["CLAUDE.md:2 import-missing"]
    repo.write({"CLAUDE.md": "@new.md\n"})
    assert repo.check("--since", "HEAD") == ["CLAUDE.md:1 import-missing"]


def test_fix_writes_the_working_copy_and_judges_the_index(repo):
    repo.commit({"guide.md": GOOD})
    stage(repo, {"CLAUDE.md": "@Guide.md\n"})
    repo.write({"CLAUDE.md": "Not staged.\n\n@Guide.md\n"})
    status, _, said = repo.run("--staged", "--fix")
    assert (status, repo.read("CLAUDE.md")) == (1, "Not staged.\n\n@guide.md\n") and "git add" in said
    assert repo.git("show", ":CLAUDE.md") == "@Guide.md"


@posix_only
@pytest.mark.parametrize("folder", ["", "../tree"])
def test_real_commits_through_a_plain_hook(repo, folder):
    def commits(*arguments):
        return not subprocess.run(
            ["git", "commit", "-m", "Try", *arguments], cwd=repo.root, capture_output=True
        ).returncode

    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\nmkdir -p sub && cd sub && exec '{SCRIPTS}/memlint' --tracked\n"})
    repo.path(".git/hooks/pre-commit").chmod(0o755)
    stage(repo, {"CLAUDE.md": BAD, "app.py": ""})
    repo.write({"CLAUDE.md": GOOD})
    assert not commits() and commits("-a")
    if folder:
        repo.git("worktree", "add", "-q", folder)
        repo.root = (repo.root / folder).resolve()
    stage(repo, {"CLAUDE.md": BAD, "app.py": "x = 1\n"})
    assert commits("app.py") and not commits("CLAUDE.md") and not commits("-a")


def test_the_hook_of_another_repository_changes_nothing(repo, monkeypatch):
    repo.commit({"CLAUDE.md": BAD})
    repo.git("init", "-q", "../other")
    monkeypatch.setenv("GIT_DIR", str(repo.root.parent / "other/.git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(repo.root.parent / "other/.git/index"))
    assert repo.check("--tracked") == FOUND


def test_every_entry_of_the_index_is_found_and_no_other(repo):
    names = ["a", "a.b", "a b/c", "a0", "ab/c/d", "long" * 40, "规则.md", "z"]
    for count in range(len(names) + 1):
        repo.commit(dict.fromkeys(names[:count], str(count)))
        index = IndexFile(str(repo.root))
        entry = f"100644 {repo.git('rev-parse', ':a')} 0" if count else None
        expected = [entry] * count + [None] * (len(names) + 3 - count)
        assert [index.entry(name) for name in (*names, "", "ab", "龥")] == expected
