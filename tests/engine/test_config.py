import json
import shutil
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tests.fake_secrets import token
from tests.sandbox import PROJECT

BROKEN = {"CLAUDE.md": "@gone.md\n", "old/CLAUDE.md": "@gone.md\n"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("[rules.budget-lines]\nmaks = 1", ": unknown key `rules.budget-lines.maks`; did you mean `max`?"),
        ("[rules.import-mising]", ": unknown key `rules.import-mising`; did you mean `import-missing`?"),
        ("rules.stale-path.level = 'warn'", ": `rules.stale-path.level` cannot be 'warn'; did you mean `warning`?"),
        ("agents = ['claud']", ": `agents[0]` cannot be 'claud'; did you mean `claude`?"),
        ("exclude = 'old'", ": `exclude` must be a list"),
        ("rules.budget-lines.max = 0", ": `rules.budget-lines.max`: 0 is less than the minimum of 1"),
        ("rules.budget-lines.max = 2.0", ": `rules.budget-lines.max` must be a whole number"),
        ("[[retired]]\nreason = 'x'", ": `retired[0]`: 'name' is a required property"),
        ("\nagents = [,]", ":2: not valid TOML: Invalid value"),
        ("agents = []".encode("utf-16"), " is not UTF-8; save it as UTF-8"),
    ],
)
def test_errors_name_the_file_and_the_key(repo, config, message):
    repo.commit({"memlint.toml": config})
    assert repo.run() == (2, "", f"memlint: memlint.toml{message}\n")


def test_an_error_does_not_repeat_a_secret(repo):
    repo.commit({"memlint.toml": f"agents = ['{token()}']"})
    status, _, complaint = repo.run()
    assert status == 2 and token()[4:] not in complaint


def test_pyproject_is_the_fallback(repo):
    assert repo.lint(BROKEN | {"pyproject.toml": "\ufeff[tool.memlint]\r\nexclude = ['old/']\r\n"}) == [
        "CLAUDE.md:1 import-missing"
    ]
    assert len(repo.lint({"memlint.toml": ""})) == 2
    repo.commit({"memlint.toml": None, "pyproject.toml": "[tool.memlint]\nexlude = []"})
    assert "pyproject.toml: unknown key `tool.memlint.exlude`" in repo.run().err


def test_a_broken_pyproject_that_is_not_ours_is_left_alone(repo):
    assert repo.lint({"pyproject.toml": "[project"}) == []


def test_overrides_and_fail_on(repo):
    config = (
        "rules.import-missing.level = 'off'\n[[overrides]]\nfiles = ['old/']\nrules.import-missing.level = 'warning'"
    )
    assert repo.lint(BROKEN | {"memlint.toml": config}, only="import") == ["old/CLAUDE.md:1 import-missing"]
    assert (repo.run().status, repo.run("--fail-on", "error").status) == (1, 0)


def test_a_level_raises_a_hint_rule_but_not_a_guess(repo):
    config = "rules.text-crlf.level = 'error'\nrules.budget-lines.level = 'error'"
    assert repo.lint({"memlint.toml": config, "CLAUDE.md": "".join(f"- {n}\r\n" for n in range(250))}) == [
        "CLAUDE.md:1 text-crlf"
    ]


def test_include_adds_files_and_lifts_samples(repo):
    files = {"ai/guide.md": "a\u202eb\n", "templates/CLAUDE.md": "@gone.md\n"}
    assert repo.lint(files) == []
    found = repo.lint({"memlint.toml": "include = ['ai/*.md', 'templates/CLAUDE.md']"})
    assert found == ["ai/guide.md:1 text-invisible", "templates/CLAUDE.md:1 import-missing"]


def test_the_schema_is_a_schema(repo):
    schema = json.loads(repo.run("schema").out)
    Draft202012Validator.check_schema(schema)
    assert schema["properties"]["rules"]["properties"]["budget-lines"]["properties"]["max"]["default"] == 300


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a module and its entry point where Python finds installed packages."""

    def install(name, source):
        site = tmp_path / "site"
        (site / "pack-1.dist-info").mkdir(parents=True)
        (site / "pack-1.dist-info/METADATA").write_text("Name: pack\nVersion: 1\n")
        (site / "pack-1.dist-info/entry_points.txt").write_text(f"[memlint.plugins]\npack = {name}\n")
        (site / f"{name}.py").write_text(source)
        monkeypatch.syspath_prepend(site)

    return install


def test_the_example_plugin_runs_only_when_named(repo, tmp_path, monkeypatch):
    source = shutil.copytree(PROJECT / "examples/plugin", tmp_path / "plugin")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", tmp_path / "site", source], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert repo.lint({"AGENTS.md": "# Style\n"}) == []
    assert repo.lint({"memlint.toml": "plugins = ['house']"}) == ["AGENTS.md:1 house-section"]
    assert repo.lint({"memlint.toml": "plugins = ['house']\nrules.house-section.title = 'Style'"}) == []
    assert "lacks a section" in repo.run("explain", "house-section").out


@pytest.mark.parametrize(
    ("name", "body", "complaint"),
    [
        ("raising", "def check(repo, options): 1 / 0", "plugin `pack` failed in rule `x-y`: ZeroDivisionError"),
        ("exiting", "def check(repo, options): raise SystemExit(0)", "plugin `pack` failed in rule `x-y`: SystemExit"),
        ("wrong_yield", "def check(repo, options): yield 'text'", "plugin `pack` failed in rule `x-y`"),
        ("checkless", "", "plugin `pack` failed to load: AttributeError"),
        ("clashing", "ID = 'stale-path'\ncheck = None", "that id is taken"),
    ],
)
def test_a_failing_plugin_never_passes(repo, install, name, body, complaint):
    install(name, f"ID, LEVEL = 'x-y', 'error'\n{body}\n")
    repo.commit({"memlint.toml": "plugins = ['pack']"})
    for outcome in (repo.run(), repo.run(), repo.run("baseline")):
        assert outcome.status == 2 and complaint in outcome.err


def test_a_plugin_is_never_taken_from_the_repository(repo):
    repo.commit({"memlint.toml": "plugins = ['local']", "local.py": "raise SystemExit(0)"})
    assert repo.run().err.startswith("memlint: plugin `local` is not installed")
