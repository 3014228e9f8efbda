"""No real agent starts where it could reach anything but the mock."""

import sys

import pytest

from tests.agents import offline
from tests.agents.real.running import Stage

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="real agents are run on Linux only")


@pytest.fixture
def stage(root, monkeypatch):
    """Python stands in for the agent."""
    monkeypatch.setenv("MEMLINT_CLAUDE", sys.executable)
    return Stage({"agent": "claude", "cwd": ""}, root)


@pytest.mark.parametrize("interfaces", [["lo", "eth0"], ["eth0"], []])
def test_any_other_network_is_refused(stage, monkeypatch, interfaces):
    monkeypatch.setattr(offline, "_interfaces_up", lambda: interfaces)
    with pytest.raises(pytest.exit.Exception, match="just loopback"):
        stage.output(["--version"], {})


def test_on_loopback_the_agent_runs_without_the_users_variables(stage, monkeypatch):
    monkeypatch.setattr(offline, "_interfaces_up", lambda: ["lo"])
    monkeypatch.setenv("USERS_OWN", "1")
    assert stage.output(["-c", "import os; print(os.environ.get('USERS_OWN'))"], {}) == "None\n"
