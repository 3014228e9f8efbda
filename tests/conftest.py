"""Every test gets a real git repository and a home folder of its own."""

import os

import pytest
from hypothesis import HealthCheck, settings

from memlint.agents.registry import HOME_VARIABLES
from tests.sandbox import Sandbox

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def repo(tmp_path, monkeypatch):
    sandbox = Sandbox(tmp_path.resolve())
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "XDG_", "PRE_COMMIT")) or name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
            monkeypatch.delenv(name)
    for name in HOME_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name, value in sandbox.environment.items():
        monkeypatch.setenv(name, value)
    sandbox.git("init", "-q", "-b", "main")
    monkeypatch.chdir(sandbox.root)
    return sandbox
