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
        ("exclude = ['旧版/']".encode("gbk"), " is not UTF-8; save it as UTF-8"),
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


@pytest.mark.parametrize(
    "text",
    [
        "[tool]\n  memlint.exclude = ['old/']",
        "tool = {memlint = {exclude = ['old/']}}",
        "[ 'tool' . \"memlint\" ]\nexclude = ['old/']",
        "[tool.\"meml\\u0069nt\"]\nexclude = ['old/']",
    ],
)
def test_any_spelling_of_the_table_is_read(repo, text):
    assert repo.lint(BROKEN | {"pyproject.toml": text}) == ["CLAUDE.md:1 import-missing"]


@pytest.mark.parametrize(("text", "status"), [("[tool]\nmemlint.x = [", 2), ("dev = ['agent-memlint==1'", 0)])
def test_a_broken_pyproject_stops_the_run_only_if_it_configures_memlint(repo, text, status):
    repo.commit({"pyproject.toml": text})
    assert repo.run().status == status


def test_an_include_that_matches_nothing_is_an_error_unless_it_is_shared(repo):
    repo.commit({"memlint.toml": "include = ['ai/*.md', 'notes']", "notes/a.md": "Be brief.\n"})
    status, _, complaint = repo.run()
    assert status == 2 and "`ai/*.md` in `include` matches no file" in complaint and "notes" not in complaint
    repo.commit({"house.toml": repo.read("memlint.toml"), "memlint.toml": "extends = ['house.toml']"})
    status, _, note = repo.run()
    assert status == 0 and "`ai/*.md`" in note


def test_a_named_path_that_is_not_checked_is_named(repo):
    repo.commit({"CLAUDE.md": "Be brief.\n", "notes.md": "", "src/a.py": "", "pkg/CLAUDE.md": "Use hooks.\n"})
    for _ in range(2):
        notes = repo.run(".", "CLAUDE.md", "notes.md", "src", "pkg").err.splitlines()
        assert [note.split()[2] for note in notes] == ["notes.md", "src"]


def test_the_repositorys_own_settings_win(repo):
    house = "exclude = ['CLAUDE.md']\n[[overrides]]\nfiles = ['old/']\nrules.import-missing.level = 'off'"
    files = {"ci/base.toml": house, "ci/house.toml": "extends = ['base.toml']"}
    assert repo.lint(BROKEN | files | {"memlint.toml": "extends = ['ci/house.toml', 'ci/base.toml']"}) == []
    own = "extends = ['ci/house.toml']\nexclude = []\n"
    assert repo.lint({"memlint.toml": own}) == ["CLAUDE.md:1 import-missing"]
    assert len(repo.lint({"memlint.toml": own + "rules.import-missing.level = 'error'"})) == 2


@pytest.mark.parametrize(
    ("base", "complaint"),
    [
        ("extends = ['../memlint.toml']", "`extends` makes a loop: memlint.toml -> ci/a.toml -> memlint.toml"),
        ("extends = ['gone.toml']", "ci/a.toml: `extends` names ci/gone.toml, which does not exist"),
        ("extends = ['../../home/a.toml']", "which is outside the repository"),
        ("extends = ['plugin:gone']", "plugin `gone` is not installed"),
        ("extends = 'b.toml'", "ci/a.toml: `extends` must be a list"),
        ("exlude = []", "ci/a.toml: unknown key `exlude`"),
    ],
)
def test_a_faulty_extends_names_the_file(repo, base, complaint):
    repo.commit({"memlint.toml": "extends = ['ci/a.toml']", "ci/a.toml": base, "ci/b.toml": "", "~/a.toml": ""})
    status, _, said = repo.run()
    assert status == 2 and complaint in said


def test_a_config_that_a_plugin_ships(repo, install, tmp_path):
    install("shipping", "")
    (tmp_path / "site/memlint.toml").write_text("extends = ['old.toml']")
    (tmp_path / "site/old.toml").write_text("exclude = ['old/']")
    assert repo.lint(BROKEN | {"memlint.toml": "extends = ['plugin:pack']"}) == ["CLAUDE.md:1 import-missing"]
    (tmp_path / "site/old.toml").write_text("")
    assert len(repo.check()) == 2
    repo.commit({"memlint.toml": "extends = ['plugin:pack/../home/a.toml']", "~/a.toml": ""})
    assert "outside that plugin" in repo.run().err


@pytest.mark.parametrize("name", ["~/house.toml", "untracked/house.toml"])
@pytest.mark.parametrize("mode", [[], ["--staged"]])
def test_a_chosen_config_replaces_the_repositorys(repo, name, mode):
    repo.commit(BROKEN | {"memlint.toml": "exclude = ['CLAUDE.md']"})
    chosen = [*mode, "--config", str(repo.path(name))]
    assert "which does not exist" in repo.run(*chosen).err
    repo.write({name: "extends = ['base.toml']", name.replace("house", "base"): "exclude = ['old/']"})
    assert (repo.check(*mode), repo.check(*chosen)) == ([], ["CLAUDE.md:1 import-missing"])
    repo.write({name: ""})
    assert len(repo.check(*chosen)) == 2


@pytest.mark.parametrize("name", [".memlint.toml", "pyproject.toml"])
def test_settings_that_are_passed_over_are_named(repo, name):
    repo.commit({"memlint.toml": "", name: "tool.memlint." * ("py" in name) + "exclude = ['old/']"})
    assert f"the settings in {name} were not used" in repo.run().err
    repo.commit({"memlint.toml": f"extends = ['{name}']"})
    assert repo.run().err == ""
