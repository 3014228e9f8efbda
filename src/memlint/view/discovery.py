"""Finds the files that agents may read, and the agents in use."""

from collections.abc import Iterable, Iterator

from memlint.agents import roles
from memlint.agents.near_misses import near_miss
from memlint.agents.reader import Reader
from memlint.agents.registry import AGENTS
from memlint.agents.roles import INSTRUCTIONS, OTHER, PROSE_SUFFIXES, SETTINGS, SKILL, FileRole, role_of
from memlint.config_files import strings, table
from memlint.workspace.paths import folder_of, is_outside, name_of
from memlint.workspace.tree import Workspace

_PLAIN_NAMES = [
    name
    for spec in AGENTS.values()
    for name in (*spec.files, spec.plugin_manifest, *(row.path for row in spec.settings_files))
    if name[:1].isalpha()
]
# One of these is in every name that can matter. Searching for them is far quicker than looking at each name.
_TELLTALES = ("/.", ".m", ".M", ".txt\0", *(name for name in _PLAIN_NAMES if ".m" not in name))
_STEMS = (*{name.lower()[:4] for name in _PLAIN_NAMES}, "copilot", "memory.", "skill.")
_MARKETPLACE = ".claude-plugin/marketplace.json"
_SCRIPT_SUFFIXES = (".sh", ".bash", ".ps1", ".py", ".js", ".mjs", ".cjs", ".ts", ".json", ".yaml", ".yml", ".toml")


def discover(reader: Reader, include: Iterable[str]) -> dict[str, FileRole]:
    """By the name that an agent would use, which may be a link."""
    files = reader.files
    extra_names = _names_from_settings(reader)
    stems = (*_STEMS, *map(str.lower, extra_names))
    holders = (path for telltale in _TELLTALES for path in files.listing.containing(telltale))
    listed = {path for path in holders if "/." in path or name_of(path).lower().startswith(stems)}
    listed.update(files.listing.starting("."))
    links = _folder_links(files, listed)
    behind_links = (path for link in links for path in files.walk(link))
    # A personal file is ignored by git, and lies beside the shared one.
    shared = (folder_of(path) for path in listed if path.endswith("/CLAUDE.md"))
    personal = (path for folder in shared for path in reader.candidates(folder, ["CLAUDE.local.md"]))
    found: dict[str, FileRole] = {}
    for path in sorted(listed.union(_by_name(reader, ""), personal, behind_links, _at_home(reader))):
        file_role = _role_at(reader, path, extra_names)
        # Settings that git ignores, and those at home, are where keys belong.
        if file_role and (file_role.role != SETTINGS or path in listed):
            found[path] = file_role
    found |= dict(_in_plugins(reader, listed, found))
    found |= dict(_in_skills(reader, found))
    found |= {link: FileRole(OTHER, None, folder_of(link)) for link in links if link not in found}
    for path in (path for pattern in include for path in included(files, pattern)):
        if path not in found or found[path].role in (OTHER, roles.BUNDLED, roles.SUBAGENT, roles.COMMAND):
            found[path] = FileRole(INSTRUCTIONS, None, "", near_miss=near_miss(path))
    for file_role in list(found.values()):
        if file_role.role == roles.MEMORY and not file_role.owner and roles.is_memory_folder(file_role.folder):
            notes = (note for note in files.walk(file_role.folder) if note.endswith(".md") and note not in found)
            found |= {note: FileRole(roles.NOTE, None, file_role.folder) for note in notes}
    return {path: file_role for path, file_role in sorted(found.items()) if _is_file_or_link(files, path)}


def _names_from_settings(reader: Reader) -> list[str]:
    """The further names that a setting gives to instruction files."""
    return [
        name.strip()
        for spec in AGENTS.values()
        if spec.names_setting
        for path in (spec.settings_files[0].path, *reader.at_home(spec.settings_files[0].user_path))
        for name in strings(reader.settings(path).get(*spec.names_setting.split(".")))
        if name.strip()
    ]


def _role_at(reader: Reader, path: str, extra_names: list[str]) -> FileRole | None:
    usual = reader.usual_name(path)
    file_role, miss = role_of(usual), near_miss(usual)
    # Beside a skill's own file, it is one of the skill's documents.
    if miss and miss.prompt_role == SKILL and reader.files.is_file(skill := f"{folder_of(path)}/SKILL.md"):
        miss = miss if path == skill else None
    if not file_role and name_of(path) in extra_names:
        return FileRole(INSTRUCTIONS, None, folder_of(path), near_miss=miss)
    if miss and not path.lower().endswith(PROSE_SUFFIXES) and miss.expected.endswith((".json", ".toml")):
        file_role = FileRole(SETTINGS, None, folder_of(path))
    # Such as `.claude/CLAUDE.local.md`, which has the name of instructions but not the place.
    elif miss and (not file_role or (file_role.role == INSTRUCTIONS and file_role.owner)):
        file_role = FileRole(OTHER, file_role and file_role.owner, folder_of(path))
    elif file_role and usual != path and file_role.bundle:
        file_role = file_role._replace(bundle=folder_of(path))
    elif file_role and usual != path and file_role.role in (roles.MEMORY, roles.NOTE):
        file_role = file_role._replace(folder=path.removesuffix(usual[len(file_role.folder) :]))
    return file_role._replace(near_miss=miss) if file_role and miss else file_role


def _plugins(reader: Reader, listed: set[str]) -> Iterator[tuple[str, str, str]]:
    """The agent, folder and manifest of each. A marketplace may list a plugin that has no manifest."""
    candidates = sorted(path for path in listed if path.endswith(".json"))
    for agent, spec in AGENTS.items():
        for path in candidates if spec.plugin_manifest else ():
            if f"/{path}".endswith(f"/{spec.plugin_manifest}"):
                yield agent, path.removesuffix(spec.plugin_manifest).rstrip("/"), path
    entries = reader.settings(_MARKETPLACE).get("plugins") if _MARKETPLACE in listed else None
    for entry in entries if isinstance(entries, list) else ():
        for source in strings(table(entry).get("source")):
            if source.startswith("./") and not is_outside(folder := reader.files.join("", source)):
                yield "claude", folder, ""


def _in_plugins(reader: Reader, listed: set[str], found: dict[str, FileRole]) -> Iterator[tuple[str, FileRole]]:
    """A file that the plugins of several agents share belongs to the first."""
    files = reader.files
    for agent, plugin, manifest in reversed(list(_plugins(reader, listed))):
        shipped = FileRole(SETTINGS, agent, plugin, bundle=plugin, published=True)
        for path in (manifest, files.join(plugin, "hooks/hooks.json"), files.join(plugin, ".mcp.json")):
            if path in files.listing:
                yield path, shipped
        for role, folder in ((roles.COMMAND, "commands"), (roles.SUBAGENT, "agents")):
            suffixes = (".md", ".toml") if role == roles.COMMAND else (".md",)
            for path in files.listing.under(files.join(plugin, folder)):
                if path.endswith(suffixes) and name_of(path) != "README.md" and path not in found:
                    yield path, shipped._replace(role=role)


def _in_skills(reader: Reader, found: dict[str, FileRole]) -> Iterator[tuple[str, FileRole]]:
    """Outer skills come first, so a file belongs to the nearest. A skill at the root does not own the repository."""
    files = reader.files
    for path in sorted((path for path in found if found[path].role == SKILL), key=len):
        skill, folder = found[path]._replace(owner=None, near_miss=None), folder_of(path)
        if not folder or not (document := reader.document(path)):
            continue
        for name in files.listing.under(folder) if path in files.listing else files.walk(folder):
            if name in found and (found[name].role != OTHER or found[name].near_miss):
                continue
            if name.lower().endswith(PROSE_SUFFIXES) and "/node_modules/" not in name:
                yield name, skill._replace(role=roles.BUNDLED)
            elif name.endswith(_SCRIPT_SUFFIXES) and name in files.listing and name_of(name) in document.text:
                yield name, skill._replace(role=roles.SCRIPT)


def included(files: Workspace, pattern: str) -> Iterator[str]:
    """The files that one entry of `include` names. A folder stands for the prose in it."""
    yield from files.listing.matching(pattern)
    folder = pattern.rstrip("/")
    if folder != pattern or files.is_folder(folder):
        yield from (path for path in files.listing.matching(f"{folder}/**") if path.endswith(PROSE_SUFFIXES))


def _is_file_or_link(files: Workspace, path: str) -> bool:
    return files.is_present(path) and not files.is_folder(path)


def _by_name(reader: Reader, folder: str | None) -> Iterator[str]:
    """Agents pay no heed to `.gitignore`, so the known places are looked up on the disk too. None stands for home."""
    files = reader.files

    def at(*names: str) -> list[str]:
        return reader.at_home(*names) if folder is None else reader.candidates(folder, names)

    yield from at(*roles.NAMED_FILES, ".claude/CLAUDE.local.md")
    for place in (*roles.RULE_FOLDERS, *roles.MEMORY_FOLDERS, *roles.PROMPT_FOLDERS):
        for top in filter(files.is_folder, at(place)):
            if place in roles.PROMPT_FOLDERS and roles.PROMPT_FOLDERS[place][1].kind == SKILL:
                yield from _skills_below(files, top, levels=2)
            elif place in roles.MEMORY_FOLDERS and roles.MEMORY_FOLDERS[place][1].depth == 2:
                projects = files.children(top) if folder is None else ()
                yield from (path for name in projects for path in files.walk(files.join(top, f"{name}/memory")))
            else:
                yield from files.walk(top)


def _skills_below(files: Workspace, folder: str, levels: int) -> Iterator[str]:
    for child in (files.join(folder, name) for name in files.children(folder)):
        if files.is_present(skill := files.join(child, "SKILL.md")):
            yield skill
        elif levels > 1:
            yield from _skills_below(files, child, levels - 1)


def _folder_links(files: Workspace, listed: set[str]) -> list[str]:
    """Links that stand for an agent's folder, or for one of its rules or skills. git lists each as one name."""
    near = (path for path in listed if not roles.AGENT_FOLDERS.isdisjoint(path.split("/")[-3:]))
    links = (path for path in near if "." not in name_of(path)[1:] and files.link_target(path))
    return [link for link in links if files.real(link) not in files.chain(folder_of(link))]


def _at_home(reader: Reader) -> Iterator[str]:
    for home in reader.at_home(""):
        # A file at the top of the home folder speaks only for what lies below it.
        is_above = home in reader.files.chain("")
        yield from (path for path in _by_name(reader, None) if is_above or folder_of(path) != home)
        yield from reader.at_home(*(name for spec in AGENTS.values() for name in spec.user_files))


def agents_in_use(reader: Reader, file_roles: dict[str, FileRole]) -> tuple[str, ...]:
    """Tools that install prompts, hooks and servers write them for every agent, so those are no sign."""
    files, owners = reader.files, set[str | None]()
    for path, (role, owner, *_, miss) in file_roles.items():
        if role not in (roles.SUBAGENT, roles.COMMAND, SETTINGS):
            owners.add(owner)
            if miss and not miss.may_be_document and not miss.prompt_role and not is_outside(path):
                owners.add(miss.agent)
    if any(name_of(path) == "AGENTS.md" for path in file_roles):
        owners.add("claude")

    def has_sign(sign: str) -> bool:
        names = sign.split(" + ")
        return any(paths and all(map(files.exists, paths)) for paths in (names, reader.at_home(*names)))

    return tuple(name for name, agent in AGENTS.items() if name in owners or any(map(has_sign, agent.signs)))
