"""Every agent that memlint knows."""

from importlib import import_module
from typing import TYPE_CHECKING

from memlint.agents.specs import claude, codex, copilot, cursor, gemini, others

if TYPE_CHECKING:
    from memlint.agents.context import Context, Visit
    from memlint.agents.reader import Reader

AGENTS = {
    "claude": claude.SPEC,
    "codex": codex.SPEC,
    "gemini": gemini.SPEC,
    "copilot": copilot.SPEC,
    "opencode": others.OPENCODE,
    "cursor": cursor.SPEC,
    "windsurf": others.WINDSURF,
    "cline": others.CLINE,
    "cline-cli": others.CLINE_CLI,
    "roo": others.ROO,
    "kiro": others.KIRO,
    "aider": others.AIDER,
    "zed": others.ZED,
    "warp": others.WARP,
    "jules": others.JULES,
    "junie": others.JUNIE,
    "amp": others.AMP,
    "qwen": others.QWEN,
    "kimi": others.KIMI,
    "hermes": others.HERMES,
    "openclaw": others.OPENCLAW,
}
# The environment variables that `--user` follows.
HOME_VARIABLES = (*{row[1] for spec in AGENTS.values() for row in spec.moved_by}, copilot.EXTRA_FOLDERS_VARIABLE)


def load(agent: str, reader: "Reader", visit: "Visit") -> "Context":
    if layout := AGENTS[agent].layout:
        context: Context = import_module("memlint.agents.loaders.layout").load(agent, layout, reader, visit)
    else:
        context = import_module(f"memlint.agents.loaders.{agent}").load(reader, visit)
    return context
