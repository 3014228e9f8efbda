"""What a file is to agents, going by its path alone."""

from functools import cache
from typing import NamedTuple

from memlint.workspace.paths import folder_of, name_of

INSTRUCTIONS, RULE, SKILL, IMPORTED = "instructions", "rule", "skill", "imported"
# The index of a memory, and any other file in it.
MEMORY, NOTE = "memory", "note"
# Prompts that load on request, in Markdown or TOML.
SUBAGENT, COMMAND = "subagent", "command"
# A document in a skill's folder, and a script or data file there that the skill names.
BUNDLED, SCRIPT = "bundled", "script"
# Markdown that an instruction links to or names.
LINKED = "linked"
# A shared file of settings, hooks or MCP servers.
SETTINGS = "settings"
# Text that may reach a prompt but is checked for secrets alone: samples, misnamed files, imported code.
OTHER = "other"


class FileRole(NamedTuple):
    """The part that a file plays."""

    role: str
    # The agent whose own file it is.
    owner: str | None
    # The folder that it speaks for; for memory, the memory folder.
    folder: str
    # Meant for one machine and not for git.
    personal: bool = False
    # The folder of the skill or plugin that it ships in.
    bundle: str | None = None
    # Kept in a plugin or a plain `skills/` folder, where agents do not look until it is installed.
    published: bool = False

    @property
    def scope_style(self) -> str:
        return self.owner or "" if self.role == RULE else ""


# The longer of two tails comes first.
NAMED_FILES = {
    ".claude/CLAUDE.md": "claude",
    ".claude/AGENTS.md": "claude",
    ".github/copilot-instructions.md": "copilot",
    ".junie/AGENTS.md": "junie",
    ".junie/guidelines.md": "junie",
    ".junie/playbook.md": "junie",
    ".kimi-code/AGENTS.md": "kimi",
    ".qwen/QWEN.local.md": "qwen",
    "AGENTS.md": "codex",
    "AGENTS.override.md": "codex",
    "AGENT.md": None,
    "CLAUDE.md": "claude",
    "CLAUDE.local.md": "claude",
    "GEMINI.md": "gemini",
    "QWEN.md": "qwen",
    "WARP.md": "warp",
    "HERMES.md": "hermes",
    ".hermes.md": "hermes",
    ".clinerules": "cline",
    ".cursorrules": "cursor",
    ".roorules": "roo",
    ".rules": "zed",
    ".windsurfrules": "windsurf",
}
RULE_FOLDERS = {
    ".claude/rules": ("claude", (".md",)),
    ".cursor/rules": ("cursor", (".mdc",)),
    ".github/instructions": ("copilot", (".instructions.md",)),
    ".windsurf/rules": ("windsurf", (".md",)),
    ".devin/rules": ("windsurf", (".md",)),
    ".clinerules": ("cline", (".md", ".txt")),
    ".cline/rules": ("cline", (".md", ".txt")),
    ".roo/rules": ("roo", (".md", ".txt")),
    ".kiro/steering": ("kiro", (".md",)),
    ".junie/rules": ("junie", (".md",)),
    ".junie/guidelines": ("junie", (".md",)),
}
PROMPT_FOLDERS = {
    ".claude/agents": (SUBAGENT, "claude", (".md",)),
    ".claude/commands": (COMMAND, "claude", (".md",)),
    ".clinerules/workflows": (COMMAND, "cline", (".md",)),
    ".codex/agents": (SUBAGENT, "codex", (".toml",)),
    ".codex/prompts": (COMMAND, "codex", (".md",)),
    ".cursor/agents": (SUBAGENT, "cursor", (".md",)),
    ".cursor/commands": (COMMAND, "cursor", (".md",)),
    ".gemini/agents": (SUBAGENT, "gemini", (".md",)),
    ".gemini/commands": (COMMAND, "gemini", (".toml",)),
    ".github/agents": (SUBAGENT, "copilot", (".md",)),
    ".github/prompts": (COMMAND, "copilot", (".prompt.md",)),
    ".opencode/agent": (SUBAGENT, "opencode", (".md",)),
    ".opencode/agents": (SUBAGENT, "opencode", (".md",)),
    ".opencode/command": (COMMAND, "opencode", (".md",)),
    ".opencode/commands": (COMMAND, "opencode", (".md",)),
    ".qwen/agents": (SUBAGENT, "qwen", (".md",)),
    ".qwen/commands": (COMMAND, "qwen", (".md", ".toml")),
    ".roo/commands": (COMMAND, "roo", (".md",)),
    ".windsurf/workflows": (COMMAND, "windsurf", (".md",)),
}
SETTINGS_FILES = frozenset(
    """.aider.conf.yml .claude/.mcp.json .claude/hooks.json .claude/mcp.json .claude/settings.json
    .claude/settings.local.json .codex/config.toml .codex/hooks.json .cursor/hooks.json .cursor/mcp.json
    .gemini/settings.json .github/mcp.json .mcp.json .opencode/opencode.json .opencode/opencode.jsonc
    .qwen/settings.json .roo/mcp.json .vscode/mcp.json .windsurf/mcp.json opencode.json opencode.jsonc""".split()
)
# The agent, how many folders lie between this one and a memory, and whether it belongs to one machine.
MEMORY_FOLDERS = {
    ".claude/agent-memory": ("claude", 1, False),
    ".claude/agent-memory-local": ("claude", 1, True),
    ".claude/projects": ("claude", 2, True),
    ".codex/memories": ("codex", 0, True),
    ".codex/memories_extensions": ("codex", 0, True),
    ".qwen/projects": ("qwen", 2, True),
    ".qwen/team-memory": ("qwen", 0, False),
}
AGENT_FOLDERS = frozenset(
    """.agents .amp .claude .cline .clinerules .codex .copilot .cursor .devin .gemini .junie .kimi-code .kiro .opencode
    .qwen .roo .windsurf""".split()
)
_GITHUB_FOLDERS = ("agents", "chatmodes", "instructions", "prompts", "skills")
_SAMPLE_FOLDERS = frozenset(
    """.venv __fixtures__ __snapshots__ 3rdparty fixture fixtures node_modules scaffold scaffolds site-packages template
    templates test-data test-fixtures test_data test_fixtures testdata third-party third_party thirdparty vendor
    vendored""".split()
)
PROSE_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".txt")


@cache
def role_of(path: str) -> FileRole | None:
    parts = path.split("/")
    name = parts[-1]
    inside = next((at for at in range(len(parts) - 2, -1, -1) if _is_agent_folder(parts, at)), None)
    if inside is not None and (found := _in_agent_folder(parts, inside)):
        return found
    for tail in ("/".join(parts[-2:]), name):
        if tail in NAMED_FILES:
            return FileRole(INSTRUCTIONS, NAMED_FILES[tail], path.removesuffix(tail).rstrip("/"), ".local." in name)
    if name == "MEMORY.md":
        return FileRole(MEMORY, None, folder_of(path))
    if name == "SKILL.md":
        return FileRole(SKILL, None, folder_of(path), bundle=folder_of(path), published=True)
    for tail in ("/".join(parts[-2:]), name):
        if tail in SETTINGS_FILES:
            return FileRole(SETTINGS, None, path.removesuffix(tail).rstrip("/"))
    if parts[-3:-1] == [".github", "hooks"] and name.endswith(".json"):
        return FileRole(SETTINGS, None, "/".join(parts[:-3]))
    if inside is not None and name.lower().endswith(PROSE_SUFFIXES):
        return FileRole(OTHER, None, folder_of(path))
    return None


def _is_agent_folder(parts: list[str], at: int) -> bool:
    return parts[at] in AGENT_FOLDERS or (parts[at] == ".github" and parts[at + 1] in _GITHUB_FOLDERS)


def _in_agent_folder(parts: list[str], at: int) -> FileRole | None:
    name, above, below = parts[-1], "/".join(parts[:at]), parts[at + 2 :]
    # Roo has a folder of rules for each mode.
    pair = ".roo/rules" if parts[at] == ".roo" and parts[at + 1].startswith("rules-") else "/".join(parts[at : at + 2])
    if pair in MEMORY_FOLDERS and name.endswith(".md"):
        owner, between, personal = MEMORY_FOLDERS[pair]
        if len(below) > between and (between < 2 or below[1] == "memory"):
            is_index = len(below) == between + 1 and name in ("MEMORY.md", "memory_summary.md")
            return FileRole(MEMORY if is_index else NOTE, owner, "/".join(parts[: at + 2 + between]), personal)
    if rules := (below and RULE_FOLDERS.get(pair)) or (pair != ".clinerules/workflows" and RULE_FOLDERS.get(parts[at])):
        return FileRole(RULE, rules[0], above) if name.endswith(rules[1]) else None
    if below and (prompts := PROMPT_FOLDERS.get(pair)) and name.endswith(prompts[2]):
        if name not in NAMED_FILES and name not in ("README.md", "SKILL.md"):
            return FileRole(prompts[0], prompts[1], above)
    if parts[at + 1] == "skills" and below:
        if name == "SKILL.md" and (len(below) == 2 or (len(below) > 2 and parts[at] != ".claude")):
            return FileRole(
                SKILL, "claude" if parts[at] == ".claude" else None, above, bundle=folder_of("/".join(parts))
            )
        return FileRole(OTHER, None, above) if name.lower().endswith(PROSE_SUFFIXES) else None
    return None


def is_memory_folder(folder: str) -> bool:
    """By name; it also needs a `MEMORY.md`."""
    return name_of(folder).lstrip(".").lower() in ("memory", "memories")


def is_sample(path: str) -> bool:
    """Under test fixtures, templates or vendored code. The name of a rule's or a skill's folder does not count."""
    file_role = role_of(path)
    folder = file_role.folder if file_role and file_role.role in (RULE, SKILL, SUBAGENT, COMMAND) else folder_of(path)
    if file_role and file_role.published:
        folder = folder_of(folder)
    return any(part in _SAMPLE_FOLDERS or "{{" in part for part in folder.lower().split("/"))
