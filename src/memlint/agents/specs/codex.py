"""Codex CLI."""

from memlint.agents import spec as s
from memlint.config_files import TOML, Syntax

CONFIG = ".codex/config.toml"
SETTING_TYPES = {"project_doc_max_bytes": int, "project_doc_fallback_filenames": list, "project_root_markers": list}
# The keys of `[memories]`. A number outside its range is clamped.
MEMORY_SETTINGS: dict[str, type | range] = {
    **dict.fromkeys(["generate_memories", "use_memories", "dedicated_tools"], bool),
    **dict.fromkeys(["disable_on_external_context", "no_memories_if_mcp_or_web_search"], bool),
    **dict.fromkeys(["extract_model", "consolidation_model"], str),
    "max_raw_memories_for_consolidation": range(1, 4097),
    "max_rollouts_per_startup": range(1, 129),
    "max_unused_days": range(366),
    "max_rollout_age_days": range(91),
    "min_rollout_idle_hours": range(1, 49),
    "min_rate_limit_remaining_percent": range(101),
}
_TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PermissionRequest")
_OTHER_EVENTS = (
    "PreCompact PostCompact SessionStart SessionEnd UserPromptSubmit SubagentStart SubagentStop Stop Interrupt"
)
_SKILLS, _SUBAGENTS, _HOOKS = (".agents/skills", ".codex/skills"), (".codex/agents",), ".codex/hooks.json"

SPEC = s.Spec(
    "Codex",
    signs=(".codex",),
    version="0.177.4",
    on_demand=False,
    folders=(".codex", ".agents"),
    files=("AGENTS.md", "AGENTS.override.md"),
    user_files=(".codex/AGENTS.md", ".codex/AGENTS.override.md"),
    how_to_point='add AGENTS.md, or set `project_doc_fallback_filenames = ["{}"]`',
    names_setting="project_doc_fallback_filenames",
    memory=(s.MemoryFolder(".codex/memories", 0, True), s.MemoryFolder(".codex/memories_extensions", 0, True)),
    mistakes={
        **dict.fromkeys((".agents/AGENTS.md", ".codex/AGENTS.md", "AGENT.md"), "AGENTS.md"),
        "AGENTS.local.md": "AGENTS.override.md",
        ".codex/hooks/hooks.json": _HOOKS,
        ".codex/mcp.json": CONFIG,
    },
    moved_by=((".codex", "CODEX_HOME", ""),),
    prompts=(
        s.PromptFormat(
            s.SKILL,
            _SKILLS,
            _SKILLS,
            parser=s.COLONS_QUOTED,
            byte_order_mark=False,
            required=("description",),
            types={"description": str, "metadata": (dict, type(None))},
            longest={"name": 64},
        ),
        s.PromptFormat(
            s.SUBAGENT,
            _SUBAGENTS,
            _SUBAGENTS,
            (".toml",),
            parser=s.TOML_FILE,
            required=("name", "description", "developer_instructions"),
            declared_by=("config.toml", "agents", "config_file"),
            types={"name": str, "description": str, "developer_instructions": str, "tools": dict},
        ),
        s.PromptFormat(s.COMMAND, (), (".codex/prompts",)),
    ),
    settings_files=(
        s.SettingsFile(CONFIG, (s.SETTINGS, s.HOOK, s.SERVER), TOML, CONFIG, s.START),
        s.SettingsFile(_HOOKS, (s.HOOK,), Syntax(byte_order_mark=False), _HOOKS, only_keys=("hooks", "description")),
    ),
    hooks=s.HookFormat(
        (*_TOOL_EVENTS, *_OTHER_EVENTS.split()),
        _TOOL_EVENTS,
        {"command": ("command",), "prompt": (), "agent": (), "mcp_tool": ()},
        types={"command": str, "timeout": int},
        handler_costs=s.FILE,
        matcher_costs=s.FILE,
        event_costs=s.FILE,
        other_keys=("state", "managed_dir", "windows_managed_dir"),
        follows="claude",
    ),
    servers=s.ServerFormat("mcp_servers", merges=True, entry_costs=s.START, off_switch=("enabled", False)),
    tools=("Bash", "Edit", "Write", "apply_patch"),
    plugin_variables=("PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"),
    plugin_manifest=".codex-plugin/plugin.json",
)
