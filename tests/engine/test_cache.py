import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sandbox import SCRIPTS, Link, posix_only

START = {"CLAUDE.md": "@a.md\n@gone.md\nSee `src/app.py`.\n", "a.md": "A.\n", "src/app.py": "", "src/b.py": ""}
CHANGES = [
    {"a.md": "@b.md\n"},
    {"a.md": "@c.md\n"},
    {"a.md": Link("gone.md")},
    {"gone.md": "Back.\n"},
    {".gitignore": "gone.md\nCLAUDE.local.md\n"},
    {".gitignore": ""},
    {"CLAUDE.local.md": "@mine.md\n"},
    {"AGENTS.md": "- Until 2030-01-01, keep the v1 routes.\n"},
    {"memlint.toml": "rules.import-missing.level = 'warning'"},
    {"memlint.toml": "rules.import-missing.level = 'wrong'"},
    {
        ".memlint-baseline.jsonl": '{"version": 1}\n'
        '{"path": "CLAUDE.md", "rule": "import-missing", "subject": "@gone.md"}'
    },
    {".claude/settings.json": '{"claudeMdExcludes": ["**/a.md"]}'},
    "add",
    "remove",
]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(CHANGES), min_size=3, max_size=6), st.sampled_from([(), ("--tracked",), ("--hints",)]))
def test_cached_equals_uncached(repo, changes, options):
    repo.git("clean", "-qfdx")
    repo.git("rm", "-qrf", "--ignore-unmatch", ".")
    repo.commit(START)
    for change in changes:
        repo.run(*options)
        if change == "add":
            repo.git("add", "-A")
        elif change == "remove":
            repo.path("src/app.py").unlink(missing_ok=True)
        else:
            repo.write(change)
        for today in ("2031-01-01", "2029-01-01", "2029-01-01"):
            assert repo.run(*options, "--today", today) == repo.run(*options, "--today", today, "--no-cache")


def imported_by_a_run():
    code = "import sys; from memlint.cli import main; main([]); print(*sys.modules, file=sys.stderr)"
    return set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.split())


def test_a_run_imports_only_what_it_needs(repo):
    heavy = {"markdown_it", "jsonschema", "yaml", "rapidfuzz", "importlib.metadata", "memlint.api"}
    repo.commit({"CLAUDE.md": "Be brief.\n", "memlint.toml": "agents = ['claude']"})
    assert {"markdown_it", "jsonschema", "memlint.api"} <= imported_by_a_run()
    assert heavy & imported_by_a_run() == set()
    repo.commit({"src/app.py": ""})
    imported_by_a_run()
    repo.commit({"src/tax.py": ""})
    assert heavy & imported_by_a_run() == set()
    repo.write({"CLAUDE.md": "Be brief. Totals come from `sum_of_cart`.\n"})
    repo.git("add", "-A")
    assert "memlint.api" in imported_by_a_run()


def test_committing_a_checked_edit_needs_no_new_run(repo):
    repo.commit({"CLAUDE.md": "Totals come from `sum_of_cart`.\n", "src/app.py": "A = 1\n"})
    repo.write({"CLAUDE.md": "Totals come from `sum_of_cart`.\n\nBe brief.\n"})
    repo.git("add", "-A")
    imported_by_a_run()
    repo.commit()
    assert "memlint.api" not in imported_by_a_run()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data.replace(b"gone", b"here")]
)
def test_damage_costs_only_time(repo, damage):
    repo.commit(START)
    expected = repo.run()
    for path in (repo.cache / "memlint").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert repo.run() == expected


def test_an_unwritable_cache(repo):
    repo.commit(START)
    repo.cache.write_text("A file stands where the folder should be.")
    assert repo.run() == repo.run("--no-cache")


def test_a_cache_inside_the_repository_is_not_used(repo, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(repo.root / "cache"))
    repo.commit(START)
    assert (repo.run().status, repo.git("status", "--porcelain", "--ignored")) == (1, "")


def test_parallel_runs(repo):
    repo.commit(START)
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda _: subprocess.run([SCRIPTS / "memlint"], capture_output=True, text=True), range(6))
        assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {repo.run("--no-cache")}


@posix_only
def test_a_file_that_became_a_named_pipe(repo):
    repo.commit(START)
    repo.run()
    repo.write({"a.md": None})
    os.mkfifo(repo.path("a.md"))
    assert repo.run() == repo.run("--no-cache")


def test_only_its_own_old_files_are_deleted(repo):
    repo.commit(START)
    repo.run()
    folder = repo.cache / "memlint"
    (folder / "notes.txt").write_text("Mine.")
    (folder / "0a.memlint-cache").write_text("")
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    repo.lint({"a.md": "B.\n"})
    assert (folder / "notes.txt").exists() and not (folder / "0a.memlint-cache").exists()
