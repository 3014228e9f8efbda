"""Finds the files that agents may read, and the agents in use."""

from collections.abc import Iterable, Iterator

from memlint.agents import codex, gemini
from memlint.agents.near_misses import near_miss
from memlint.agents.reader import Reader
from memlint.agents.registry import AGENTS
from memlint.agents.roles import (
    AGENT_FOLDERS,
    BUNDLED,
    COMMAND,
    INSTRUCTIONS,
    MEMORY,
    MEMORY_FOLDERS,
    NAMED_FILES,
    NOTE,
    OTHER,
    PROMPT_FOLDERS,
    PROSE_SUFFIXES,
    RULE_FOLDERS,
    SCRIPT,
    SETTINGS,
    SKILL,
    SUBAGENT,
    FileRole,
    is_memory_folder,
    role_of,
)
from memlint.workspace.paths import folder_of, is_outside, name_of
from memlint.workspace.tree import Workspace

# One of these is in every name that can matter. Searching for them is far quicker than looking at each name.
_TELLTALES = ("/.", ".m", ".M", ".txt\0", "opencode.json")
_STEMS = (*{name.lower()[:4] for name in NAMED_FILES if "/" not in name}, "copilot", "memory.", "skill.", "opencode.")
_SKILL_FOLDERS = (".claude/skills", ".agents/skills")
_PLUGIN_MANIFESTS = (".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json")
_SCRIPT_SUFFIXES = (".sh", ".bash", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".json", ".yaml", ".yml", ".toml")


def discover(reader: Reader, include: Iterable[str]) -> dict[str, FileRole]:
    """By the name that an agent would use, which may be a link."""
    files = reader.files
    extra_names = gemini.file_names(reader, "") + codex.fallback_names(reader, [".codex/config.toml"])
    stems = (*_STEMS, *map(str.lower, extra_names))
    holders = (path for telltale in _TELLTALES for path in files.listing.containing(telltale))
    listed = {path for path in holders if "/." in path or name_of(path).lower().startswith(stems)}
    listed.update(files.listing.starting("."))
    found: dict[str, FileRole] = {}
    links = _folder_links(files, listed)
    behind_links = (path for link in links for path in files.walk(link))
    # A personal file is ignored by git, and lies beside the shared one.
    personal = (path.removesuffix("md") + "local.md" for path in listed if path.endswith("/CLAUDE.md"))
    for path in sorted(listed.union(_by_name(files, ""), personal, behind_links, _at_home(reader))):
        file_role = role_of(path)
        if file_role and file_role.role == SETTINGS and path not in files.listing:
            continue
        if not file_role and name_of(path) in extra_names:
            found[path] = FileRole(INSTRUCTIONS, None, folder_of(path))
        # Such as `.claude/CLAUDE.local.md`, which has the name of instructions but not the place.
        elif near_miss(path) and (not file_role or (file_role.role == INSTRUCTIONS and file_role.owner)):
            found[path] = FileRole(OTHER, file_role and file_role.owner, folder_of(path))
        elif file_role:
            found[path] = file_role
    found |= dict(_in_plugins(files, listed, found))
    found |= dict(_in_skills(reader, found))
    found |= {link: FileRole(OTHER, None, folder_of(link)) for link in links if link not in found}
    for path in (path for pattern in include for path in _included(files, pattern)):
        if path not in found or found[path].role in (OTHER, BUNDLED, SUBAGENT, COMMAND):
            found[path] = FileRole(INSTRUCTIONS, None, "")
    for file_role in list(found.values()):
        if file_role.role == MEMORY and not file_role.owner and is_memory_folder(file_role.folder):
            notes = (note for note in files.walk(file_role.folder) if note.endswith(".md") and note not in found)
            found |= {note: FileRole(NOTE, None, file_role.folder) for note in notes}
    return {path: file_role for path, file_role in sorted(found.items()) if _is_file_or_link(files, path)}


def _in_plugins(files: Workspace, listed: set[str], found: dict[str, FileRole]) -> Iterator[tuple[str, FileRole]]:
    for manifest in sorted(path for path in listed if path.endswith(_PLUGIN_MANIFESTS)):
        plugin = folder_of(folder_of(manifest))
        owner = name_of(folder_of(manifest))[1:].removesuffix("-plugin")
        shipped = FileRole(SETTINGS, owner, plugin, bundle=plugin, published=True)
        for path in (manifest, files.join(plugin, "hooks/hooks.json"), files.join(plugin, ".mcp.json")):
            if path in files.listing and path != ".mcp.json":
                yield path, shipped
        for role, folder in ((COMMAND, "commands"), (SUBAGENT, "agents")):
            for path in files.listing.under(files.join(plugin, folder)):
                if path.endswith(".md") and name_of(path) != "README.md" and path not in found:
                    yield path, shipped._replace(role=role)


def _in_skills(reader: Reader, found: dict[str, FileRole]) -> Iterator[tuple[str, FileRole]]:
    """Outer skills come first, so a file belongs to the nearest. A skill at the root does not own the repository."""
    files = reader.files
    for path in sorted((path for path in found if found[path].role == SKILL), key=len):
        skill, folder = found[path]._replace(owner=None), folder_of(path)
        if not folder or not (document := reader.document(path)):
            continue
        for name in files.listing.under(folder) if path in files.listing else files.walk(folder):
            if name in found and (found[name].role != OTHER or near_miss(name)):
                continue
            if name.lower().endswith(PROSE_SUFFIXES) and "/node_modules/" not in name:
                yield name, skill._replace(role=BUNDLED)
            elif name.endswith(_SCRIPT_SUFFIXES) and name in files.listing and name_of(name) in document.text:
                yield name, skill._replace(role=SCRIPT)


def _included(files: Workspace, pattern: str) -> Iterator[str]:
    """A folder stands for the prose in it."""
    yield from files.listing.matching(pattern)
    folder = pattern.rstrip("/")
    if folder != pattern or files.is_folder(folder):
        yield from (path for path in files.listing.matching(f"{folder}/**") if path.endswith(PROSE_SUFFIXES))


def _is_file_or_link(files: Workspace, path: str) -> bool:
    return files.is_present(path) and not files.is_folder(path)


def _by_name(files: Workspace, folder: str) -> Iterator[str]:
    """Agents pay no heed to `.gitignore`, so the known places are looked up on the disk too."""
    yield from (files.join(folder, name) for name in (*NAMED_FILES, ".claude/CLAUDE.local.md"))
    memory = [place for place in MEMORY_FOLDERS if not place.endswith("projects")]
    for place in (*RULE_FOLDERS, *memory, *PROMPT_FOLDERS):
        yield from files.walk(files.join(folder, place))
    for skills in (files.join(folder, place) for place in _SKILL_FOLDERS):
        yield from (files.join(skills, f"{name}/SKILL.md") for name in files.children(skills))


def _folder_links(files: Workspace, listed: set[str]) -> list[str]:
    """Links that stand for an agent's folder, or for one of its rules or skills. git lists each as one name."""
    near = (path for path in listed if not AGENT_FOLDERS.isdisjoint(path.split("/")[-3:]))
    links = (path for path in near if "." not in name_of(path)[1:] and files.link_target(path))
    return [link for link in links if files.real(link) not in files.chain(folder_of(link))]


def _at_home(reader: Reader) -> Iterator[str]:
    files = reader.files
    for home in reader.at_home(""):
        # A file at the top of the home folder speaks only for what lies below it.
        is_above = home in files.chain("")
        yield from (path for path in _by_name(files, home) if is_above or folder_of(path) != home)
        yield from reader.at_home(".codex/AGENTS.md", ".gemini/GEMINI.md")
        for projects in reader.at_home(".claude/projects", ".qwen/projects"):
            for name in files.children(projects):
                yield from files.walk(files.join(projects, f"{name}/memory"))
        for folder in reader.at_home(".codex/prompts", ".codex/skills"):
            yield from (path for path in files.walk(folder) if path.endswith(PROSE_SUFFIXES))


def agents_in_use(reader: Reader, file_roles: dict[str, FileRole]) -> tuple[str, ...]:
    files = reader.files
    owners = {
        file_role.owner for file_role in file_roles.values() if file_role.role not in (SUBAGENT, COMMAND, SETTINGS)
    }
    misses = [near_miss(path) for path in file_roles if not is_outside(path)]
    owners |= {miss.agent for miss in misses if miss and not miss.may_be_document}
    if any(name_of(path) == "AGENTS.md" for path in file_roles):
        owners.add("claude")

    def has_sign(sign: str) -> bool:
        return any(all(files.exists(files.join(at, n)) for n in sign.split(" + ")) for at in ["", *reader.at_home("")])

    return tuple(name for name, agent in AGENTS.items() if name in owners or any(map(has_sign, agent.signs)))
