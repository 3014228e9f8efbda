"""What agents load, for programs."""

from memlint.engine.overview import AgentView
from memlint.report.json import dump


def render(root: str, views: list[AgentView]) -> str:
    agents = {
        view.agent: {
            "loaded": [file._asdict() for file in view.loaded],
            "skipped": [file._asdict() for file in view.skipped],
            "components": [component._asdict() for component in view.components],
            "budget": view.budget,
            "budget_cuts": view.is_hard,
            "observed_version": view.version,
        }
        for view in views
    }
    return dump({"root": root, "agents": agents})
