"""GitHub Copilot: its CLI, and the files that only VS Code reads."""

from memlint.agents import spec as s
from memlint.config_files import JSONC, Syntax

# Folders whose `*.instructions.md` files load as well, parted by commas.
EXTRA_FOLDERS_VARIABLE = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
_OWN, _STRICT = ".github/copilot-instructions.md", Syntax(byte_order_mark=False)
_TOOL_EVENTS = ("preToolUse", "postToolUse", "postToolUseFailure", "PreToolUse", "PostToolUse", "PostToolUseFailure")
_OTHER_EVENTS = """sessionStart sessionEnd userPromptSubmitted userPromptTransformed preMcpToolCall postResult
    prePRDescription errorOccurred agentStop subagentStart subagentStop preCompact permissionRequest notification
    SessionStart SessionEnd UserPromptSubmit Stop SubagentStart SubagentStop PreCompact PermissionRequest Notification
    ErrorOccurred"""
_COMMAND_KEYS = ("bash", "command", "powershell", "exec", "linux", "osx", "windows")

SPEC = s.Spec(
    "Copilot CLI",
    signs=(".copilot",),
    version="1.0.102",
    folders=(".copilot",),
    files=(_OWN,),
    rules=s.RuleFormat(
        (".github/instructions",), (".instructions.md",), ("applyTo", "paths"), wrong_suffix_matters=True
    ),
    mistakes={
        **dict.fromkeys((".github/copilot_instructions.md", ".github/copilot-instruction.md"), _OWN),
        **dict.fromkeys((".github/copilot.md", ".github/instructions/copilot-instructions.md"), _OWN),
        "/copilot-instructions.md": _OWN,
        ".github/instruction/": ".github/instructions/",
        ".github/hooks.json": ".github/hooks/hooks.json",
    },
    moved_by=((".copilot", "COPILOT_HOME", ""),),
    prompts=(
        s.PromptFormat(
            s.SKILL,
            (".github/skills", ".agents/skills", ".claude/skills"),
            (".copilot/skills", ".agents/skills"),
            parser=s.STRICT_YAML,
            types={"description": (str, type(None))},
            longest={"name": 64, "description": 1_024},
            name_form=("[ -~]+", "have only ASCII characters"),
        ),
        s.PromptFormat(
            s.SUBAGENT,
            (".github/agents", ".claude/agents"),
            (".copilot/agents",),
            parser=s.STRICT_YAML,
            required=("description",),
            refuses_empty=False,
            types={"description": str, "hooks": dict},
        ),
        s.PromptFormat(s.COMMAND, (".github/prompts", ".github/chatmodes"), suffixes=(".prompt.md", ".chatmode.md")),
    ),
    settings_files=(
        s.SettingsFile(".github/hooks/*.json", (s.HOOK,), _STRICT, ".copilot/hooks/*.json"),
        s.SettingsFile(".github/mcp.json", (s.SERVER,), user_path=".copilot/mcp-config.json"),
        s.SettingsFile(".mcp.json", (s.SERVER,)),
        s.SettingsFile(".claude/settings.json", (s.HOOK,)),
        s.SettingsFile(".vscode/mcp.json", (s.SERVER,), JSONC, servers_key="servers", editor="VS Code"),
    ),
    hooks=s.HookFormat(
        (*_TOOL_EVENTS, *_OTHER_EVENTS.split()),
        _TOOL_EVENTS,
        {"command": _COMMAND_KEYS, "prompt": ("prompt",), "http": ("url",)},
        default_type="command",
        grouped=(False, True),
        types={"bash": str, "command": str, "timeoutSec": s.NUMBER},
        event_costs=s.FILE,
        follows="claude",
        version=1,
    ),
    servers=s.ServerFormat(
        local_types=("stdio", "local"),
        remote_types=("http", "sse", "streamable-http"),
        may_be_unwrapped=True,
        off_switch=("disabled", True),
    ),
    project_variables=("workspaceFolder", "CLAUDE_PROJECT_DIR"),
)
