"""Gemini CLI."""

from memlint.agents import spec as s
from memlint.config_files import Syntax

SETTINGS = ".gemini/settings.json"
_TOOL_EVENTS = ("BeforeTool", "AfterTool")
_OTHER_EVENTS = """BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection Notification PreCompress
    SessionStart SessionEnd"""
_TOOLS = """activate_skill ask_user glob google_web_search grep_search list_directory read_file read_many_files replace
    run_shell_command search_file_content web_fetch write_file write_todos"""
_SUBAGENT_KEYS = """kind name description display_name tools mcp_servers model temperature max_turns timeout_mins
    agent_card_url agent_card_json auth"""
_SKILLS, _SUBAGENTS, _COMMANDS = (".gemini/skills", ".agents/skills"), (".gemini/agents",), (".gemini/commands",)

SPEC = s.Spec(
    "Gemini CLI",
    signs=(SETTINGS,),
    version="0.72.0",
    folders=(".gemini",),
    files=("GEMINI.md",),
    user_files=(".gemini/GEMINI.md",),
    how_to_point="add a GEMINI.md that says `@{}`, or set `context.fileName`",
    names_setting="context.fileName",
    memory=(s.MemoryFolder(".gemini/tmp", 2, True),),
    mistakes={".gemini/GEMINI.md": "GEMINI.md", ".gemini/hooks.json": SETTINGS, ".gemini/mcp.json": SETTINGS},
    moved_by=((".gemini", "GEMINI_CLI_HOME", ".gemini"),),
    prompts=(
        s.PromptFormat(
            s.SKILL,
            _SKILLS,
            _SKILLS,
            recursive=False,
            parser=s.YAML_OR_LINES,
            required=("name", "description"),
            refuses_empty=False,
        ),
        s.PromptFormat(
            s.SUBAGENT,
            _SUBAGENTS,
            _SUBAGENTS,
            recursive=False,
            parser=s.STRICT_YAML,
            required=("name", "description"),
            types={"description": str, "tools": list, "model": str, "max_turns": s.NUMBER, "temperature": s.NUMBER},
            name_form=("[a-z0-9_-]+", "have only lower-case letters, digits, `-` and `_`"),
            only_keys=tuple(_SUBAGENT_KEYS.split()),
            checks_tools=True,
        ),
        s.PromptFormat(
            s.COMMAND,
            _COMMANDS,
            _COMMANDS,
            (".toml",),
            parser=s.TOML_FILE,
            required=("prompt",),
            refuses_empty=False,
            types={"prompt": str, "description": str},
        ),
    ),
    settings_files=(
        s.SettingsFile(
            SETTINGS,
            (s.SETTINGS, s.HOOK, s.SERVER),
            Syntax(comments=True, byte_order_mark=False),
            SETTINGS,
            s.START,
            from_cwd=True,
        ),
    ),
    hooks=s.HookFormat(
        (*_TOOL_EVENTS, *_OTHER_EVENTS.split()),
        _TOOL_EVENTS,
        {"command": ("command",), "plugin": (), "runtime": ("name",)},
        matcher_costs=s.EVENT,
        other_keys=("enabled", "disabled", "notifications"),
        timeout_in_milliseconds=True,
    ),
    servers=s.ServerFormat(address_keys=("url", "httpUrl", "tcp")),
    tools=tuple(_TOOLS.split()),
    tools_are_complete=True,
    project_variables=("GEMINI_PROJECT_DIR", "CLAUDE_PROJECT_DIR"),
    plugin_variables=("extensionPath",),
    plugin_manifest="gemini-extension.json",
)
