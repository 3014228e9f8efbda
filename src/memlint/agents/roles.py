"""What a file is to agents, going by its path alone. The tables here are gathered from the specs."""

from functools import cache
from typing import NamedTuple

from memlint.agents.registry import AGENTS
from memlint.agents.spec import SettingsFile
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
PROSE_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".txt")


class NearMiss(NamedTuple):
    """Says of a path that it looks meant for an agent, which does not read it."""

    agent: str
    # The path that the agent would read.
    expected: str
    # True if only the name suggests it, and a document for people could have that name too.
    may_be_document: bool = False
    # The role that it would have there, if it is a skill, a subagent or a command.
    prompt_role: str = ""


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
    near_miss: NearMiss | None = None

    @property
    def scope_style(self) -> str:
        return self.owner or "" if self.role == RULE else ""


# Several agents read `AGENT.md`, and it is the own file of none.
NAMED_FILES = {"AGENT.md": None} | {name: agent for agent, spec in AGENTS.items() for name in spec.files}
RULE_FOLDERS = {
    folder: (agent, spec.rules) for agent, spec in AGENTS.items() if spec.rules for folder in spec.rules.folders
}
MEMORY_FOLDERS = {row.folder: (agent, row) for agent, spec in AGENTS.items() for row in spec.memory}
# A folder that several agents read belongs to the first.
PROMPT_FOLDERS = {
    folder: (agent, form)
    for agent, spec in reversed(AGENTS.items())
    for form in spec.prompts
    for folder in (*form.folders, *form.user_folders)
}
_SETTINGS_FILES = [(agent, row) for agent, spec in AGENTS.items() for row in spec.settings_files]
AGENT_FOLDERS = frozenset(folder for spec in AGENTS.values() for folder in spec.folders)
_GITHUB_FOLDERS = {name_of(folder) for folder in (*RULE_FOLDERS, *PROMPT_FOLDERS) if folder.startswith(".github/")}
_SAMPLE_FOLDERS = frozenset(
    """.venv __fixtures__ __snapshots__ 3rdparty fixture fixtures node_modules scaffold scaffolds site-packages template
    templates test-data test-fixtures test_data test_fixtures testdata third-party third_party thirdparty vendor
    vendored""".split()
)
_TEST_FOLDERS = frozenset({"__tests__", "test", "tests"})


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
    if name.endswith((".json", ".jsonc", ".toml", ".yml")) and (readers := settings_readers(path)):
        return FileRole(SETTINGS, readers[0][0], readers[0][2], ".local." in name)
    if inside is not None and name.lower().endswith(PROSE_SUFFIXES):
        return FileRole(OTHER, None, folder_of(path))
    return None


def _is_agent_folder(parts: list[str], at: int) -> bool:
    """An agent that memlint does not know counts too, if it keeps skills in the usual way."""
    if parts[at] == ".github":
        return parts[at + 1] in _GITHUB_FOLDERS
    return parts[at] in AGENT_FOLDERS or (parts[at].startswith(".") and parts[at + 1] == "skills")


def _in_agent_folder(parts: list[str], at: int) -> FileRole | None:
    name, above, below = parts[-1], "/".join(parts[:at]), parts[at + 2 :]
    # Roo has a folder of rules for each mode.
    pair = ".roo/rules" if parts[at] == ".roo" and parts[at + 1].startswith("rules-") else "/".join(parts[at : at + 2])
    if pair in MEMORY_FOLDERS and name.endswith(".md"):
        agent, (_, depth, personal) = MEMORY_FOLDERS[pair]
        if len(below) > depth and (depth < 2 or below[1] == "memory"):
            is_index = len(below) == depth + 1 and name in ("MEMORY.md", "memory_summary.md")
            return FileRole(MEMORY if is_index else NOTE, agent, "/".join(parts[: at + 2 + depth]), personal)
    if parts[at + 1] in ("skills", "skill") and below:
        if name == "SKILL.md" and below[1:]:
            # Only Claude Code's folder is a sign of who is in use; tools that install skills fill all the others.
            return FileRole(SKILL, "claude" if parts[at] == ".claude" else None, above, bundle="/".join(parts[:-1]))
        return FileRole(OTHER, None, above) if name.lower().endswith(PROSE_SUFFIXES) else None
    if below and pair in PROMPT_FOLDERS:
        agent, form = PROMPT_FOLDERS[pair]
        is_prompt = name.endswith(form.suffixes) and name not in NAMED_FILES and name != "README.md"
        return FileRole(form.kind, agent, above) if is_prompt else None
    if rules := (below and RULE_FOLDERS.get(pair)) or RULE_FOLDERS.get(parts[at]):
        return FileRole(RULE, rules[0], above) if name.endswith(rules[1].suffixes) else None
    return None


@cache
def settings_readers(path: str, at_home: bool = False) -> list[tuple[str, SettingsFile, str]]:
    """Each agent that reads such a file, with its row and the folder that the file is for. The owner is first."""
    found = []
    for agent, row in _SETTINGS_FILES:
        start, star, end = (row.user_path if at_home else row.path).partition("*")
        above, matched, rest = f"/{path}".rpartition(f"/{start}")
        if start and matched and (rest.endswith(end) if star else not rest):
            found.append((agent, row, above[1:]))
    return sorted(found, key=lambda reader: len(reader[2]))


def is_memory_folder(folder: str) -> bool:
    """By name; it also needs a `MEMORY.md`."""
    return name_of(folder).lstrip(".").lower() in ("memory", "memories")


def is_sample(path: str, file_role: FileRole | None = None) -> bool:
    """Under test fixtures, templates or vendored code. Names inside a folder of rules, or a skill, do not count."""
    file_role = file_role or role_of(path)
    folder = folder_of(path)
    if file_role and file_role.role in (RULE, SKILL, SUBAGENT, COMMAND):
        folder = folder_of(file_role.folder) if file_role.published and file_role.role == SKILL else file_role.folder
    parts = folder.lower().split("/")
    # Tests have instructions of their own, but nobody installs a skill from among them.
    if file_role and file_role.published and not _TEST_FOLDERS.isdisjoint(parts):
        return True
    return any(part in _SAMPLE_FOLDERS or "{{" in part for part in parts)
