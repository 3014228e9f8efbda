"""Every agent that memlint knows."""

from importlib import import_module
from typing import NamedTuple

from memlint.agents import documented, gemini
from memlint.agents.context import Context, Visit
from memlint.agents.documented import Layout
from memlint.agents.reader import Reader


class Agent(NamedTuple):
    title: str
    # What shows at the root that it is in use, besides its instruction files. `+` joins names that must all exist.
    signs: tuple[str, ...] = ()
    # The release that was observed; such an agent has a module of its own. The others have a layout.
    version: str | None = None
    layout: Layout | None = None
    # Whether reading a file brings in the instructions of its folder.
    loads_nested: bool = True


def _documented(title: str, signs: tuple[str, ...], layout: Layout) -> Agent:
    return Agent(title, signs, None, layout, layout.on_demand)


_AGENTS_MD = ("AGENTS.md",)
_AMP = ("AGENTS.md | AGENT.md | CLAUDE.md",)
_HERMES = (".hermes.md | HERMES.md | AGENTS.override.md | AGENTS.md | CLAUDE.md | .cursorrules + .cursor/rules/*.mdc",)
_KIMI = (".kimi-code/AGENTS.md", "AGENTS.md | agents.md")
_ZED = (
    ".rules | .cursorrules | .windsurfrules | .clinerules | .github/copilot-instructions.md"
    " | AGENT.md | AGENTS.md | CLAUDE.md | GEMINI.md",
)

AGENTS = {
    "claude": Agent("Claude Code", (".claude",), "2.1.358"),
    "codex": Agent("Codex", (".codex",), "0.177.4", loads_nested=False),
    "gemini": Agent("Gemini CLI", (".gemini/settings.json",), "0.72.0"),
    "copilot": Agent("Copilot CLI", (".copilot",), "1.0.102"),
    "opencode": Agent("OpenCode", ("opencode.json", "opencode.jsonc", ".opencode", ".config/opencode"), "1.19.5"),
    "cursor": _documented(
        "Cursor",
        (".cursor",),
        Layout(
            (),
            (".cursor/rules/*.mdc", ".cursorrules", "AGENTS.md", "CLAUDE.md"),
            (".cursor/rules/*.mdc", "AGENTS.md"),
            True,
        ),
    ),
    "windsurf": _documented(
        "Windsurf",
        (".windsurf", ".devin", ".codeium/windsurf"),
        Layout(
            (".codeium/windsurf/memories/global_rules.md",),
            (".devin/rules/*.md | .windsurf/rules/*.md", ".windsurfrules", "AGENTS.md | agents.md"),
            ("AGENTS.md | agents.md",),
            on_demand=True,
            caps=(("/global_rules.md", "windsurf-global-characters"), ("/rules/", "windsurf-rule-characters")),
        ),
    ),
    "cline": _documented(
        "Cline",
        (".cline", "Documents/Cline"),
        Layout(
            ("Documents/Cline/Rules/*.md",),
            (
                ".clinerules + .clinerules/*.md + .clinerules/*.txt + .cline/rules/*.md",
                ".cursorrules",
                ".windsurfrules",
                "AGENTS.md",
            ),
        ),
    ),
    "roo": _documented("Roo", (".roo",), Layout((), (".roo/rules/* | .roorules", "AGENTS.md | AGENT.md"))),
    "kiro": _documented(
        "Kiro", (".kiro",), Layout((".kiro/steering/*.md",), (".kiro/steering/*.md", "AGENTS.md"), _AGENTS_MD, True)
    ),
    "aider": _documented("Aider", (".aider.conf.yml",), Layout(listed_in=(".aider.conf.yml", "read"))),
    "zed": _documented("Zed", (), Layout((".config/zed/AGENTS.md",), _ZED)),
    "warp": _documented("Warp", (".warp",), Layout((), ("WARP.md | AGENTS.md",), ("WARP.md | AGENTS.md",))),
    "jules": _documented("Jules", (".jules",), Layout((), _AGENTS_MD)),
    "junie": _documented(
        "Junie",
        (".junie",),
        Layout(
            (".junie/AGENTS.md",),
            (
                ".junie/AGENTS.md | AGENTS.md + .junie/playbook.md + .junie/rules/*.md"
                " | .junie/guidelines.md + .junie/guidelines/*.md",
            ),
        ),
    ),
    "amp": _documented(
        "Amp",
        (".amp", ".config/amp"),
        Layout((".config/amp/AGENTS.md", ".config/AGENTS.md"), _AMP, _AMP, True, dialect=gemini.DIALECT),
    ),
    "qwen": _documented(
        "Qwen Code",
        (".qwen",),
        Layout(
            (".qwen/QWEN.md",),
            ("QWEN.md", "AGENTS.md", ".qwen/QWEN.local.md"),
            ("QWEN.md", "AGENTS.md"),
            dialect=gemini.DIALECT,
        ),
    ),
    "kimi": _documented(
        "Kimi Code", (".kimi-code",), Layout((".kimi-code/AGENTS.md", ".agents/AGENTS.md"), _KIMI, _KIMI)
    ),
    "hermes": _documented(
        "Hermes",
        (".hermes",),
        Layout((), _HERMES, _HERMES, True, caps=(("", "hermes-file-characters"),), keeps=(0.7, 0.2)),
    ),
    "openclaw": _documented(
        "OpenClaw",
        (".openclaw", "SOUL.md + IDENTITY.md"),
        Layout(
            root=("AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"),
            caps=(("USER.md", "openclaw-user-characters"), ("", "openclaw-file-characters")),
            total_cap="openclaw-total-characters",
            keeps=(0.7, 0.2),
        ),
    ),
}


def load(agent: str, reader: Reader, visit: Visit) -> Context:
    if layout := AGENTS[agent].layout:
        return documented.load(agent, layout, reader, visit)
    context: Context = import_module(f"memlint.agents.{agent}").load(reader, visit)
    return context
