"""The command as a process, in the states that real checkouts are in."""

import os
import shutil
import signal
import subprocess

import pytest

from memlint import __version__
from tests.fake_secrets import token
from tests.sandbox import PROJECT, SCRIPTS, posix_only

FILES = {"CLAUDE.md": "@docs/a.md\n@gone.md\n", "docs/a.md": "规则\n", "pkg/CLAUDE.md": "@gone.md\n"}
FOUND = ["CLAUDE.md:2 import-missing", "pkg/CLAUDE.md:1 import-missing"]


def test_any_folder_gives_the_whole_repository_and_paths_narrow_it(repo):
    repo.commit(FILES)
    assert repo.check(cwd="docs") == repo.check("../repo", cwd="~/") == FOUND
    assert repo.check(".", cwd="pkg") == FOUND[1:]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["contxt"], "contxt does not exist; did you mean `memlint context`?"),
        (["--today", "soon"], "'soon' is not a date"),
        (["--config", "."], ". is not a regular file"),
        (["--root", "gone"], "gone is not a folder"),
        (["explain", "stale-paht"], "did you mean `stale-path`?"),
        (["context", "--touch", ".."], "--touch takes a file"),
    ],
)
def test_wrong_usage(repo, arguments, complaint):
    status, out, err = repo.run(*arguments)
    assert (status, out) == (2, "") and complaint in err


def test_version(repo):
    assert repo.run("--version") == (0, f"memlint {__version__}\n", "")


def test_a_bug_is_status_3_and_quotes_nothing(repo, monkeypatch):
    monkeypatch.setattr("memlint.engine.session.report", lambda request: {}["private text"])
    status, _, err = repo.run()
    assert status == 3 and "KeyError" in err and "private" not in err


def test_the_readme_shows_the_examples_real_report(repo):
    shutil.copytree(PROJECT / "examples/shop", repo.root, dirs_exist_ok=True)
    assert repo.lint({}) == []
    repo.git("apply", "--index", str(PROJECT / "examples/shop.patch"))
    shown = repo.run("--staged").out
    assert shown.count("-->") > 2 and shown in (PROJECT / "README.md").read_text(encoding="utf-8")


def test_tracked_leaves_out_untracked_files(repo):
    repo.commit(FILES)
    repo.write({"new/CLAUDE.md": "@gone.md\n"})
    assert (repo.check("--tracked"), len(repo.check())) == (FOUND, 3)


def test_a_deletion_that_is_not_staged_counts(repo):
    repo.commit(FILES)
    repo.write({"docs/a.md": None, "pkg/CLAUDE.md": None})
    assert repo.check() == ["CLAUDE.md:1 import-missing", FOUND[0]]


def test_a_worktree(repo):
    repo.commit(FILES)
    repo.git("worktree", "add", "-q", "../tree")
    assert repo.check("--tracked", cwd="../tree/pkg") == FOUND


def test_a_sparse_checkout_gives_the_same_verdict(repo):
    repo.commit(FILES)
    repo.git("sparse-checkout", "set", "elsewhere")
    assert not repo.path("docs").exists() and repo.check() == repo.check("--tracked") == FOUND


def test_nothing_in_a_submodule_is_missing(repo):
    repo.commit({"CLAUDE.md": "@lib/guide.md\n"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    assert repo.check() == []
    repo.write({"lib/guide.md": "@gone.md\n"})
    assert repo.check() == repo.check("--tracked") == []


def test_a_merge_in_progress(repo):
    repo.commit(FILES)
    repo.git("switch", "-q", "-c", "topic")
    repo.commit({"pkg/CLAUDE.md": "@gone.md\n\nOne.\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"pkg/CLAUDE.md": "@gone.md\n\nTwo.\n"})
    assert subprocess.run(["git", "merge", "topic"], capture_output=True).returncode == 1
    assert repo.check("--tracked") == repo.check("--staged") == [*FOUND, "pkg/CLAUDE.md:3 text-conflict"]


def test_no_git_on_path(repo, monkeypatch):
    repo.commit(FILES | {".gitignore": "out/\n", "out/CLAUDE.md": "@gone.md\n"})
    monkeypatch.setenv("PATH", str(repo.home))
    assert repo.check() == FOUND
    assert repo.run("--tracked") == (2, "", "memlint: --tracked needs a git repository, and git on PATH\n")


def test_a_damaged_index_is_an_error_and_not_a_pass(repo):
    repo.commit(FILES)
    repo.write({".git/index": "damaged"})
    status, _, err = repo.run()
    assert status == 2 and err.startswith("memlint: git failed")


def test_a_console_that_is_not_utf8(repo):
    repo.commit({"CLAUDE.md": "规则 @gone.md\n"})
    for arguments, status in (([], 1), (["context", "--agent", "claude"], 0)):
        done = subprocess.run(
            [SCRIPTS / "memlint", *arguments], env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
        )
        assert (done.returncode, done.stderr) == (status, b"") and b"gone.md" in done.stdout


@pytest.mark.parametrize(
    "locale", [{"PYTHONIOENCODING": "gbk"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
def test_a_piped_diff_applies_in_any_locale(repo, locale):
    repo.commit({"规则/CLAUDE.md": "规则 é\n@Guide.md\n", "规则/guide.md": "Guide.\n"})
    done = subprocess.run([SCRIPTS / "memlint", "--diff"], env=os.environ | locale, capture_output=True)
    subprocess.run(["git", "apply"], input=done.stdout, check=True)
    assert repo.read("规则/CLAUDE.md") == "规则 é\n@guide.md\n"


@posix_only
@pytest.mark.parametrize(("command", "status"), [(">&-", 1), ("context >&-", 0), ("gone 2>&-", 2)])
def test_a_closed_stream_leaves_the_status_alone(repo, command, status):
    repo.commit(FILES)
    done = subprocess.run(["sh", "-c", f'"$0" {command}', SCRIPTS / "memlint"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")


def test_a_token_in_a_name_is_neither_shown_nor_cached(repo):
    folder, rule = token(), f".claude/rules/{token(1)}.md"
    repo.commit({f"{folder}/CLAUDE.md": "@Guide.md\n", f"{folder}/guide.md": "Guide.\n", rule: "Be brief.\n"})
    commands = [[], ["--diff"], ["context"], ["context", "--agent", "claude"], ["context", "--format", "json"]]
    shown = "".join(repo.run(*command, cwd=cwd).out for command in commands for cwd in ("", folder))
    cached = "".join(path.read_text("latin-1") for path in repo.cache.glob("*/*"))
    assert cached and not any(token(seed)[at : at + 8] in shown + cached for seed in (0, 1) for at in (4, 32))
    assert repo.check(folder) == repo.check() == [f"{'•' * len(folder)}/CLAUDE.md:1 import-missing"]


@posix_only
def test_a_closed_pipe(repo):
    repo.commit(FILES)
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = subprocess.run([SCRIPTS / "memlint"], stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c(repo):
    """A stand-in for git interrupts memlint while it waits."""
    repo.write({"~/git": f"#!/bin/sh\nkill -{signal.SIGINT:d} $PPID\nexec {shutil.which('sleep')} 1\n"})
    repo.path("~/git").chmod(0o755)
    done = subprocess.run(
        [SCRIPTS / "memlint", "--tracked"], env=os.environ | {"PATH": str(repo.home)}, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
