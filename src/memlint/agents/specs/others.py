"""The agents of which less is known: their instruction files, and where they keep other prompts."""

from memlint.agents import spec as s
from memlint.config_files import JSONC, Syntax

OPENCODE_SETTINGS = ("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")
QWEN_SETTINGS = ".qwen/settings.json"
_AGENTS_MD, _TEXT = ("AGENTS.md",), (".md", ".txt")
_AMP = ("AGENTS.md | AGENT.md | CLAUDE.md",)
_HERMES = (".hermes.md | HERMES.md | AGENTS.override.md | AGENTS.md | CLAUDE.md | .cursorrules + .cursor/rules/*.mdc",)
_KIMI = (".kimi-code/AGENTS.md", "AGENTS.md | agents.md")
_ZED = (
    ".rules | .cursorrules | .windsurfrules | .clinerules | .github/copilot-instructions.md"
    " | AGENT.md | AGENTS.md | CLAUDE.md | GEMINI.md",
)


def _prompts(kind: str, *folders: str, suffixes: tuple[str, ...] = (".md",)) -> s.PromptFormat:
    """For folders that have the same place in a project and at home."""
    return s.PromptFormat(kind, folders, folders, suffixes)


OPENCODE = s.Spec(
    "OpenCode",
    signs=("opencode.json", "opencode.jsonc", ".opencode", ".config/opencode", ".config/opencode/AGENTS.md"),
    version="1.19.5",
    folders=(".opencode",),
    how_to_point='list "{}" in `instructions`',
    moved_by=(
        (".config/opencode/AGENTS.md", "OPENCODE_CONFIG_DIR", "AGENTS.md"),
        (".config/opencode", "XDG_CONFIG_HOME", "opencode"),
    ),
    prompts=(
        _prompts(s.SKILL, ".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"),
        _prompts(s.SUBAGENT, ".opencode/agents", ".opencode/agent"),
        _prompts(s.COMMAND, ".opencode/commands", ".opencode/command"),
    ),
    settings_files=tuple(
        s.SettingsFile(path, (s.SETTINGS,), JSONC, path if "/" in path else f".config/opencode/{path}")
        for path in OPENCODE_SETTINGS
    ),
)
QWEN = s.Spec(
    "Qwen Code",
    signs=(".qwen",),
    version="0.35.1",
    on_demand=False,
    folders=(".qwen",),
    files=("QWEN.md", ".qwen/QWEN.local.md"),
    user_files=(".qwen/QWEN.md", ".qwen/AGENTS.md"),
    names_setting="context.fileName",
    rules=s.RuleFormat((".qwen/rules",), pattern_keys=("paths",)),
    memory=(s.MemoryFolder(".qwen/projects", 2, True), s.MemoryFolder(".qwen/team-memory", 0, False)),
    moved_by=(
        (".qwen/projects", "QWEN_CODE_MEMORY_BASE_DIR", "projects"),
        (".qwen/projects", "QWEN_RUNTIME_DIR", "projects"),
        (".qwen", "QWEN_HOME", ""),
    ),
    prompts=(
        _prompts(s.SKILL, ".qwen/skills"),
        _prompts(s.SUBAGENT, ".qwen/agents"),
        _prompts(s.COMMAND, ".qwen/commands", suffixes=(".md", ".toml")),
    ),
    settings_files=(s.SettingsFile(QWEN_SETTINGS, (), JSONC, QWEN_SETTINGS),),
)
KIMI = s.Spec(
    "Kimi Code",
    signs=(".kimi-code",),
    version="2.12.0",
    layout=s.Layout((".kimi-code/AGENTS.md", ".agents/AGENTS.md | .agents/agents.md"), _KIMI, _KIMI),
    folders=(".kimi-code",),
    files=(".kimi-code/AGENTS.md",),
    moved_by=((".kimi-code", "KIMI_CODE_HOME", ""),),
)
CLINE_CLI = s.Spec(
    "Cline CLI",
    version="3.0.76",
    layout=s.Layout(
        (".agents/AGENTS.md", ".cline/rules/*.md", "Documents/Cline/Rules/*.md"),
        (".clinerules + .clinerules/*.md + .clinerules/*.txt + .cline/rules/*.md", "AGENTS.md"),
        recursive=False,
        scopes=False,
        from_cwd=True,
        sort_names={".agents/AGENTS.md": "global agents.md", "AGENTS.md": "workspace agents.md"},
    ),
    moved_by=((".cline", "CLINE_DIR", ""),),
)
CLINE = s.Spec(
    "Cline",
    signs=(".cline", "Documents/Cline"),
    layout=s.Layout(
        ("Documents/Cline/Rules/*.md", ".cline/rules/*.md", ".agents/AGENTS.md"),
        (
            ".clinerules + .clinerules/*.md + .clinerules/*.txt + .cline/rules/*.md",
            ".cursorrules",
            ".windsurfrules",
            "AGENTS.md",
        ),
    ),
    folders=(".cline", ".clinerules"),
    files=(".clinerules",),
    rules=s.RuleFormat((".clinerules", ".cline/rules"), _TEXT, ("paths",)),
    prompts=(s.PromptFormat(s.COMMAND, (".clinerules/workflows",)),),
)
WINDSURF = s.Spec(
    "Windsurf",
    signs=(".windsurf", ".devin", ".codeium/windsurf"),
    layout=s.Layout(
        (".codeium/windsurf/memories/global_rules.md",),
        (".devin/rules/*.md | .windsurf/rules/*.md", ".windsurfrules", "AGENTS.md | agents.md"),
        ("AGENTS.md | agents.md",),
        on_demand=True,
        caps=(("/global_rules.md", "windsurf-global-characters"), ("/rules/", "windsurf-rule-characters")),
    ),
    folders=(".windsurf", ".devin"),
    files=(".windsurfrules",),
    rules=s.RuleFormat(
        (".windsurf/rules", ".devin/rules"),
        pattern_keys=("globs",),
        mode_key="trigger",
        modes={"always_on": "", "glob": "globs", "manual": "", "agent": "", "model_decision": "description"},
    ),
    prompts=(s.PromptFormat(s.COMMAND, (".windsurf/workflows",)),),
    settings_files=(s.SettingsFile(".windsurf/mcp.json", ()), s.SettingsFile(".windsurf/hooks.json", ())),
)
ROO = s.Spec(
    "Roo",
    signs=(".roo",),
    layout=s.Layout(
        (".roo/rules/*",), (".roo/rules/* | .roorules | .clinerules", "AGENTS.md | AGENT.md", "AGENTS.local.md")
    ),
    folders=(".roo",),
    files=(".roorules",),
    rules=s.RuleFormat((".roo/rules",), _TEXT),
    prompts=(_prompts(s.COMMAND, ".roo/commands"),),
    settings_files=(s.SettingsFile(".roo/mcp.json", ()),),
)
KIRO = s.Spec(
    "Kiro",
    signs=(".kiro",),
    layout=s.Layout((".kiro/steering/*.md",), (".kiro/steering/*.md", "AGENTS.md"), _AGENTS_MD, on_demand=True),
    folders=(".kiro",),
    rules=s.RuleFormat(
        (".kiro/steering",),
        pattern_keys=("fileMatchPattern",),
        mode_key="inclusion",
        modes={"always": "", "fileMatch": "fileMatchPattern", "manual": "", "auto": "description"},
    ),
    settings_files=(s.SettingsFile(".kiro/settings/mcp.json", ()),),
)
AIDER = s.Spec(
    "Aider",
    signs=(".aider.conf.yml",),
    layout=s.Layout(listed_in=(".aider.conf.yml", "read")),
    how_to_point="add `read: {}`",
    settings_files=(s.SettingsFile(".aider.conf.yml", (s.SETTINGS,), Syntax("YAML"), ".aider.conf.yml"),),
)
ZED = s.Spec(
    "Zed",
    layout=s.Layout((".config/zed/AGENTS.md",), _ZED),
    files=(".rules",),
    moved_by=((".config/zed", "XDG_CONFIG_HOME", "zed"),),
)
WARP = s.Spec(
    "Warp", (".warp",), layout=s.Layout((), ("WARP.md | AGENTS.md",), ("WARP.md | AGENTS.md",)), files=("WARP.md",)
)
JULES = s.Spec("Jules", (".jules",), layout=s.Layout((), _AGENTS_MD))
JUNIE = s.Spec(
    "Junie",
    signs=(".junie",),
    layout=s.Layout(
        (".junie/AGENTS.md",),
        (
            ".junie/AGENTS.md | AGENTS.md + .junie/playbook.md + .junie/rules/*.md"
            " | .junie/guidelines.md + .junie/guidelines/*.md",
        ),
    ),
    folders=(".junie",),
    files=(".junie/AGENTS.md", ".junie/guidelines.md", ".junie/playbook.md"),
    rules=s.RuleFormat((".junie/rules", ".junie/guidelines")),
)
AMP = s.Spec(
    "Amp",
    signs=(".amp", ".config/amp"),
    layout=s.Layout((".config/amp/AGENTS.md", ".config/AGENTS.md"), _AMP, _AMP, on_demand=True, imports=True),
    folders=(".amp",),
    prompts=(s.PromptFormat(s.COMMAND, (".agents/commands",)),),
)
HERMES = s.Spec(
    "Hermes",
    signs=(".hermes",),
    layout=s.Layout(
        (),
        _HERMES,
        _HERMES,
        on_demand=True,
        from_cwd=True,
        caps=(("", "hermes-file-characters"),),
        nested_cap="hermes-nested-characters",
        keeps=(0.7, 0.2),
    ),
    files=("HERMES.md", ".hermes.md"),
    moved_by=((".hermes", "HERMES_HOME", ""),),
)
OPENCLAW = s.Spec(
    "OpenClaw",
    signs=(".openclaw", "SOUL.md + IDENTITY.md"),
    layout=s.Layout(
        root=("AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"),
        caps=(("USER.md", "openclaw-user-characters"), ("", "openclaw-file-characters")),
        total_cap="openclaw-total-characters",
        keeps=(0.7, 0.2),
    ),
)
