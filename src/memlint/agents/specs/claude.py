"""Claude Code."""

from memlint.agents import spec as s

PLUGIN_IDS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")
# One value of another type makes it ignore the whole file.
SETTING_TYPES = {
    **dict.fromkeys("claudeMdExcludes permissions.allow permissions.ask permissions.deny".split(), list),
    **dict.fromkeys("permissions env enabledPlugins sandbox statusLine".split(), dict),
    **dict.fromkeys(
        "autoMemoryEnabled alwaysThinkingEnabled enableAllProjectMcpServers includeCoAuthoredBy".split(), bool
    ),
    **dict.fromkeys("autoMemoryDirectory model outputStyle".split(), str),
    "permissions.additionalDirectories": list,
    "cleanupPeriodDays": s.NUMBER,
}
PERMISSION_MODES = ("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions", "manual")
_TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied")
_OTHER_EVENTS = """PostToolBatch Notification UserPromptSubmit UserPromptExpansion SessionStart SessionEnd Stop
    StopFailure Interrupt SubagentStart SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch Setup
    TeammateIdle TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove
    InstructionsLoaded CwdChanged FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand"""
_SKILLS, _SUBAGENTS, _COMMANDS = (".claude/skills",), (".claude/agents",), (".claude/commands",)
_SETTINGS = ".claude/settings.json"

SPEC = s.Spec(
    "Claude Code",
    signs=(".claude",),
    version="2.1.358",
    folders=(".claude",),
    files=("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/AGENTS.md"),
    how_to_point="add a CLAUDE.md that says `@{}`",
    rules=s.RuleFormat((".claude/rules",), pattern_keys=("paths",), wrong_suffix_matters=True),
    memory=(
        s.MemoryFolder(".claude/agent-memory", 1, False),
        s.MemoryFolder(".claude/agent-memory-local", 1, True),
        s.MemoryFolder(".claude/projects", 2, True),
    ),
    mistakes={
        ".claude/CLAUDE.local.md": "CLAUDE.local.md",
        ".claude.md": "CLAUDE.md",
        ".claude/rule/": ".claude/rules/",
        ".claude/skill/": ".claude/skills/",
        ".claude/command/": ".claude/commands/",
        **dict.fromkeys((".claude/agent/", ".claude/subagents/"), ".claude/agents/"),
        **dict.fromkeys((".claude/.mcp.json", ".claude/mcp.json"), ".mcp.json"),
        **dict.fromkeys((".claude/hooks.json", ".claude/hooks/hooks.json"), _SETTINGS),
        **dict.fromkeys((".claude/settings.jsonc", ".claude/config.json"), _SETTINGS),
    },
    moved_by=((".claude", "CLAUDE_CONFIG_DIR", ""), (".claude.json", "CLAUDE_CONFIG_DIR", ".claude.json")),
    prompts=(
        s.PromptFormat(
            s.SKILL,
            _SKILLS,
            _SKILLS,
            recursive=False,
            parser=s.REQUOTED_YAML,
            needs_front_matter=False,
            unique_names=True,
            user_wins=True,
            most_bytes=1_000_000,
        ),
        s.PromptFormat(s.COMMAND, _COMMANDS, _COMMANDS, parser=s.REQUOTED_YAML, needs_front_matter=False),
        s.PromptFormat(
            s.SUBAGENT,
            _SUBAGENTS,
            _SUBAGENTS,
            parser=s.REQUOTED_YAML,
            required=("name", "description"),
            types={"name": str, "description": str, "hooks": (dict, type(None))},
            name_form=("[^:-][^:]*", "have no `:` and not start with `-`"),
            unique_names=True,
        ),
    ),
    settings_files=(
        s.SettingsFile(_SETTINGS, (s.SETTINGS, s.HOOK), user_path=_SETTINGS, from_cwd=True),
        s.SettingsFile(".claude/settings.local.json", (s.SETTINGS, s.HOOK)),
        s.SettingsFile(".mcp.json", (s.SERVER,), user_path=".claude.json"),
    ),
    hooks=s.HookFormat(
        (*_TOOL_EVENTS, *_OTHER_EVENTS.split()),
        _TOOL_EVENTS,
        {"command": ("command",), "prompt": ("prompt",), "agent": ("prompt",), "http": ("url",), "mcp_tool": ("tool",)},
        types={"command": str, "timeout": s.NUMBER, "async": bool},
        matcher_types=(str,),
        guard_events=("PreToolUse", "PermissionRequest"),
        refuses_zero_timeout=True,
        comma_lists=True,
        off_switch="disableAllHooks",
    ),
    servers=s.ServerFormat(
        local_types=("stdio",),
        remote_types=("http", "sse", "streamable-http", "ws"),
        remote_needs_type=True,
        splits_command=True,
    ),
    tools=tuple("Agent Bash Edit Glob Grep MultiEdit NotebookEdit Read Skill Task WebFetch WebSearch Write".split()),
    tools_are_complete=True,
    project_variables=("CLAUDE_PROJECT_DIR",),
    plugin_variables=("CLAUDE_PLUGIN_ROOT",),
    plugin_manifest=".claude-plugin/plugin.json",
    command_settings=("statusLine",),
)
