"""Cursor, from its documents."""

from memlint.agents import spec as s
from memlint.config_files import JSONC

_EVENTS = """sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop
    beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
    beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit
    workspaceOpen"""
_RULES, _HOOKS, _SERVERS = ".cursor/rules/*.mdc", ".cursor/hooks.json", ".cursor/mcp.json"
_SKILLS = (".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills")

SPEC = s.Spec(
    "Cursor",
    signs=(".cursor",),
    layout=s.Layout((), (_RULES, ".cursorrules", "AGENTS.md", "CLAUDE.md"), (_RULES, "AGENTS.md"), on_demand=True),
    folders=(".cursor",),
    files=(".cursorrules",),
    rules=s.RuleFormat((".cursor/rules",), (".mdc",), ("globs",), wrong_suffix_matters=True),
    mistakes={
        **dict.fromkeys((".cursor/rules", ".cursorrules.md", ".cursorrule"), ".cursorrules"),
        ".cursor/rule/": ".cursor/rules/",
        ".cursor/hooks/hooks.json": _HOOKS,
        ".cursor/.mcp.json": _SERVERS,
    },
    prompts=(
        s.PromptFormat(s.SKILL, _SKILLS, _SKILLS),
        s.PromptFormat(s.SUBAGENT, (".cursor/agents",), (".cursor/agents",)),
        s.PromptFormat(s.COMMAND, (".cursor/commands",), (".cursor/commands",)),
    ),
    settings_files=(
        s.SettingsFile(_HOOKS, (s.HOOK,), JSONC, _HOOKS),
        s.SettingsFile(_SERVERS, (s.SERVER,), JSONC, _SERVERS),
    ),
    hooks=s.HookFormat(
        tuple(_EVENTS.split()),
        (),
        {"command": ("command",), "prompt": ("prompt",)},
        default_type="command",
        grouped=(False,),
        types={"command": str},
    ),
    servers=s.ServerFormat(splits_command=True, only_strings=False),
    project_variables=("workspaceFolder", "CURSOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"),
    plugin_variables=("CURSOR_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"),
    plugin_manifest=".cursor-plugin/plugin.json",
)
