"""Sparse, partial and shallow clones, and clones with other line ends, agree with a full one."""

import subprocess

import pytest

from tests.sandbox import Link

NAME = ".memlint-baseline.jsonl"
MODES = [[], ["--tracked"], ["--staged"]]
HEALTHY = {
    "CLAUDE.md": "@api/notes.md\n\nSee `api/dist/app.js` and `lib/current/notes.md`. Run `cd api && npm run seed`.\n",
    "api/notes.md": "Use sqlc.\n",
    "api/AGENTS.md": "Name each query.\n",
    "api/CLAUDE.md": Link("AGENTS.md"),
    "api/.gitignore": "dist/\n",
    "api/package.json": '{"scripts": {"seed": "node seed"}}',
    "api/.claude/settings.json": '{"model": "opus"}',
    "lib/current": Link("../api"),
    "web/CLAUDE.md": "Use hooks.\n",
}


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", *options, repo.root.as_uri(), "../clone")
    repo.root = repo.root.parent / "clone"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("is_blobless", [False, True])
def test_a_healthy_sparse_clone_passes(repo, mode, is_blobless):
    repo.commit(HEALTHY)
    clone(repo, "--sparse", *["--filter=blob:none"] * is_blobless)
    repo.git("sparse-checkout", "set", "web")
    for _ in range(2):
        status, report, notes = repo.run(*mode)
        assert (status, "has not fetched them: api/" in notes) == (0, is_blobless), report


@pytest.mark.parametrize("mode", MODES)
def test_a_file_is_checked_once_it_is_fetched(repo, mode):
    repo.commit({"api/CLAUDE.md": "@gone.md\n"})
    clone(repo, "--sparse", "--filter=blob:none")
    assert repo.check(*mode) == []
    repo.git("show", ":api/CLAUDE.md")
    assert repo.check(*mode) == ["api/CLAUDE.md:1 import-missing"]


def test_a_config_off_the_disk_still_counts(repo):
    repo.commit({"memlint.toml": "exclude = ['old/']", "old/CLAUDE.md": "@gone.md\n"})
    repo.git("sparse-checkout", "set", "--no-cone", "/old/")
    assert not repo.path("memlint.toml").exists() and repo.check() == []


def test_the_number_of_git_processes_does_not_grow_with_the_files(repo, monkeypatch):
    repo.commit({f"p{n}/CLAUDE.md": f"Keep part {n} tidy.\n" for n in range(40)})
    clone(repo, "--sparse", "--filter=blob:none")
    started, start = [], subprocess.Popen.__init__
    monkeypatch.setattr(subprocess.Popen, "__init__", lambda *a, **k: started.append(start(*a, **k)))
    assert repo.check("--tracked") == [] and len(started) < 10


@pytest.mark.parametrize(("left_out", "words"), [("blob:none", "lacks CLAUDE.md"), ("tree:0", "cannot be listed")])
def test_since_says_what_a_partial_clone_lacks(repo, left_out, words):
    repo.commit({"CLAUDE.md": "@old.md\n"})
    repo.commit({"CLAUDE.md": "@old.md\n@new.md\n"})
    clone(repo, f"--filter={left_out}")
    status, _, complaint = repo.run("--since", "HEAD~")
    assert status == 2 and words in complaint
    repo.git(*complaint.split("`")[1].split()[1:])
    assert repo.check("--since", "HEAD~") == ["CLAUDE.md:2 import-missing"]


@pytest.mark.parametrize("options", [["--depth=1"], ["--sparse", "--filter=blob:none"]])
def test_baseline_says_that_a_clone_is_short_and_drops_nothing(repo, options):
    repo.commit({"api/CLAUDE.md": "@gone.md\n"})
    assert "clone" not in repo.run("baseline").out
    repo.commit()
    recorded = repo.read(NAME)
    clone(repo, *options)
    assert "clone, so a full one may show" in repo.run("baseline").out and repo.read(NAME) == recorded


@pytest.mark.parametrize("by_attribute", [False, True])
def test_converted_line_ends_are_no_growth(repo, by_attribute):
    text = "".join(f"- Module m{n} keeps its own table t{n * 7}.\n" for n in range(1400))
    repo.commit({"AGENTS.md": text, ".gitattributes": "*.md eol=crlf\n" * by_attribute, ".codex/config.toml": ""})
    repo.run("baseline")
    repo.commit()
    clone(repo, "-c", f"core.autocrlf={not by_attribute}")
    assert "\r\n" in repo.read("AGENTS.md")
    assert [repo.check(*mode) for mode in (*MODES, ["--no-baseline", "--since=HEAD"], ["--fix"])] == [[]] * 5
    repo.write({"AGENTS.md": repo.read("AGENTS.md").replace("m7 ", "m8 ")})
    assert repo.check() == [] and repo.run("baseline").status == 0
    assert repo.git("diff", "--", NAME) == ""


def test_line_ends_that_git_keeps_are_seen(repo):
    repo.commit({"CLAUDE.md": "Be brief.\r\n"})
    clone(repo, "-c", "core.autocrlf=true")
    assert repo.check("--hints") == ["CLAUDE.md:1 text-crlf (hint)"]


def test_what_an_unfetched_file_could_disprove_is_only_a_hint(repo):
    files = {"CLAUDE.md": "@docs/testing.md\n@gone.md\n", "docs/testing.md": "# Testing\n"}
    found = repo.lint(files | {"memlint.toml": "rules.policy-section.required = ['Testing']"})
    clone(repo, "--sparse", "--filter=blob:none")
    assert repo.check() == found == ["CLAUDE.md:2 import-missing"]
    assert repo.check("--hints", only="policy") == ["CLAUDE.md:1 policy-section (hint)"]
