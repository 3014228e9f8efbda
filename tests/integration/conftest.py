import os
import shutil
import subprocess

import pytest

from tests.sandbox import PROJECT

SHIPPED = ["src", "rules", "action", "action.yml", ".pre-commit-hooks.yaml", "pyproject.toml", "README.md"]


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A git repository that holds the project as it is in the working tree."""
    folder = tmp_path_factory.mktemp("release")
    for name in SHIPPED:
        if (PROJECT / name).is_dir():
            shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        else:
            shutil.copy(PROJECT / name, folder)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in ("init -q", "add -A", "commit -q --no-gpg-sign -m Release", "update-ref refs/tags/v1 HEAD"):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *command.split()], cwd=folder, env=environment, check=True)
    return folder


@pytest.fixture(scope="session")
def real_home():
    """pip's settings live there, and these tests install packages."""
    return {name: os.environ[name] for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME") if name in os.environ}
