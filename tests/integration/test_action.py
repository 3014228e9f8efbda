"""The Action's own steps, run as a runner would run them."""

import os
import re
import shutil
import subprocess

import pytest
import yaml

from tests.sandbox import PROJECT, SCRIPTS, posix_only

ACTION = yaml.safe_load((PROJECT / "action.yml").read_text(encoding="utf-8"))
INSTALL, RUN = ACTION["runs"]["steps"]
pytestmark = posix_only


def run_step(step, cwd, environment, values):
    def evaluate(expression):
        return next(filter(None, (values.get(name) for name in re.findall(r"[a-z][\w.-]+", expression))), "")

    own = {name: evaluate(expression) for name, expression in step.get("env", {}).items()}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=cwd, env=os.environ | environment | own, capture_output=True, text=True)


@pytest.fixture(scope="session")
def runner(release, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("runner")
    environment = {"GITHUB_ACTION_PATH": str(release), "RUNNER_TEMP": str(temporary)}
    shutil.copytree(PROJECT / "examples/plugin", temporary / "our plugin")
    done = run_step(INSTALL, temporary, environment, {"inputs.plugins": "\n./our plugin\n"})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    return environment | {"GITHUB_SERVER_URL": "https://github.example.invalid"}


@pytest.fixture
def action(runner, repo, tmp_path):
    def action(values, ref="refs/heads/main", fetch="--depth=1", then=lambda checkout: None):
        """Checks the ref out as actions/checkout does by default, then gives the status and the annotated lines."""
        repo.git("config", "uploadpack.allowFilter", "true")
        checkout = tmp_path / f"checkout{len(list(tmp_path.iterdir()))}"
        repo.git("init", "-q", str(checkout))
        for command in (
            f"remote add origin {repo.root.as_uri()}",
            f"fetch -q {fetch} origin {ref}",
            "checkout -q FETCH_HEAD",
        ):
            repo.git(*command.split(), cwd=checkout)
        then(checkout)
        job = {
            "GITHUB_SHA": repo.git("rev-parse", ref),
            "GITHUB_REF": ref,
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        }
        defaults = {f"inputs.{name}": about["default"] for name, about in ACTION["inputs"].items()}
        done = run_step(
            RUN, checkout, runner | job, defaults | {"github.event.repository.default_branch": "main"} | values
        )
        return done.returncode, re.sub(
            r" file=(.*?),line=(\d+).*", r" \1:\2", done.stdout
        ).splitlines() + done.stderr.splitlines()

    return action


def test_it_is_valid_and_passes_zizmor():
    subprocess.run(
        [SCRIPTS / "check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"],
        cwd=PROJECT,
        check=True,
    )
    subprocess.run([SCRIPTS / "zizmor", "--offline", "action.yml", ".github/workflows"], cwd=PROJECT, check=True)


def test_silent_when_correct_and_annotated_when_not(repo, action, tmp_path):
    repo.commit({"CLAUDE.md": "Be brief.\n"})
    assert action({}) == (0, []) and not (tmp_path / "summary").exists()
    repo.commit({"CLAUDE.md": "@../a.md\n"})
    assert action({}) == (1, ["::warning CLAUDE.md:1"]) and "import-outside" in (tmp_path / "summary").read_text()
    assert action({"inputs.fail-on": "error"}) == (0, ["::warning CLAUDE.md:1"])


def test_inputs_are_not_code(repo, action, tmp_path):
    repo.commit()
    assert action({"inputs.fail-on": f"$(touch {tmp_path}/ran)"})[0] == 2 and not (tmp_path / "ran").exists()
    assert action({"inputs.only-new": "yes"}) == (2, ["::error::the input only-new must be true or false"])


def test_only_new_with_the_default_checkout(repo, action):
    repo.commit({"CLAUDE.md": "@old.md\n@a.md\n", "a.md": "A.\n"})
    start = repo.git("rev-parse", "HEAD")
    repo.git("switch", "-q", "-c", "topic")
    for change in ({"a.md": None}, {"x": ""}, {"y": ""}):
        repo.commit(change)
    repo.git("switch", "-q", "main")
    repo.commit({"pkg/CLAUDE.md": "@added-on-main.md\n"})
    repo.git("switch", "-q", "--detach")
    repo.git("merge", "-q", "--no-edit", "topic")
    repo.git("update-ref", "refs/pull/1/merge", "HEAD")

    only_new, expected = {"inputs.only-new": "true"}, (1, ["::error CLAUDE.md:2"])
    for ref in ("refs/pull/1/merge", "refs/heads/topic"):
        assert action(only_new | {"github.event.pull_request.base.sha": start}, ref) == expected
    for before in (start, "0" * 40, "f" * 40):
        assert action(only_new | {"github.event.before": before}, "refs/heads/topic") == expected
    assert action(only_new | {"github.event.before": repo.git("rev-parse", "topic~")}, "refs/heads/topic") == (0, [])


@pytest.mark.parametrize("fetch", ["--depth=1", "--filter=blob:none", "--depth=1 --filter=blob:none"])
def test_it_fetches_history_with_the_old_files(repo, action, fetch):
    repo.commit({"CLAUDE.md": "@old.md\n", "tax.py": "RATE = 1\n"})
    start = repo.git("rev-parse", "HEAD")
    repo.commit({"tax.py": "RATE = 2\n"})
    repo.commit({"CLAUDE.md": "@old.md\n@new.md\n"})
    checkouts = []
    assert action({}, fetch=fetch, then=checkouts.append) == (1, ["::error CLAUDE.md:1", "::error CLAUDE.md:2"])
    assert repo.git("-c", "protocol.file.allow=never", "show", f"{start}:tax.py", cwd=checkouts[0]) == "RATE = 1"
    only_new = {"inputs.only-new": "true", "github.event.before": start}
    assert action(only_new, fetch=fetch) == (1, ["::error CLAUDE.md:2"])


def test_a_failed_fetch_shows_gits_message(repo, action):
    def cut_off(checkout):
        repo.git("remote", "set-url", "origin", str(repo.home / "gone"), cwd=checkout)

    repo.commit({"CLAUDE.md": "Be brief.\n"})
    status, (line,) = action({}, then=cut_off)
    assert status == 0 and line.startswith("::warning::") and "does not appear to be a git repository" in line
    status, (line,) = action({"inputs.only-new": "true"}, then=cut_off)
    assert status == 2 and line.startswith("::error::") and "does not appear to be a git repository" in line
    assert action({"inputs.fetch-history": "false"}, then=cut_off) == (0, [])


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give a checkout away")
def test_a_checkout_that_another_user_owns(repo, action):
    def give_away(checkout):
        subprocess.run(["chown", "-R", "1001", checkout], check=True)

    repo.commit({"CLAUDE.md": "@old.md\n"})
    only_new = {"inputs.only-new": "true", "github.event.before": repo.git("rev-parse", "HEAD")}
    repo.commit({"CLAUDE.md": "@old.md\n@new.md\n"})
    assert action(only_new, then=give_away) == (1, ["::error CLAUDE.md:2"])
    assert not (repo.home / ".gitconfig").exists()


def test_a_config_that_names_a_plugin(repo, action):
    repo.commit({"AGENTS.md": "# Style\n", "ci/house rules.toml": "plugins = ['house']"})
    assert action({}) == (0, [])
    assert action({"inputs.config": "ci/house rules.toml"}) == (1, ["::warning AGENTS.md:1"])
