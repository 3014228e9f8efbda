"""The recordings against the real agents. Opt-in: see docs/recording.md."""

import os
from importlib import import_module

import pytest

from tests.agents import cases
from tests.agents.real.running import Stage, binary_of

_VERSIONS = {}


@pytest.mark.parametrize("case", [case for case in cases.every_case() if binary_of(case["agent"])], ids=cases.id_of)
def test_the_agent_loads_what_is_recorded(case, root):
    agent, stage = case["agent"], Stage(case, root)
    cases.lay_out(case, root)
    recorder = import_module(f"tests.agents.real.{agent.replace('-', '_')}")
    seen = stage.probes(recorder.offered) if cases.has_probes(case) else recorder.observe(stage)
    if os.environ.get("MEMLINT_RECORD"):
        assert "PYTEST_XDIST_WORKER" not in os.environ, "record without -n: the workers would write to one file"
        _VERSIONS[agent] = _VERSIONS.get(agent) or stage.version()
        case = cases.record(case, seen, _VERSIONS[agent])
    assert seen == cases.recorded(case)
