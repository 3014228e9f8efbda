"""Pairs a repository's skills, subagents, commands and settings files with the agents that read them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from memlint.agents import spec as s
from memlint.agents.components import Component
from memlint.agents.registry import AGENTS
from memlint.agents.roles import PROMPT_FOLDERS, SETTINGS, FileRole, settings_readers
from memlint.config_files import table
from memlint.findings import Place
from memlint.workspace.paths import folder_of, is_outside, name_of

if TYPE_CHECKING:
    from memlint.agents.components.settings import SettingsReading
    from memlint.view.repo import Repo


class PromptReader(NamedTuple):
    agent: str
    form: s.PromptFormat
    # The folder that it finds the file in, such as `.agents/skills`.
    folder: str

    @property
    def is_owner(self) -> bool:
        return PROMPT_FOLDERS[self.folder][0] == self.agent


def prompt_readers(repo: "Repo", path: str, file_role: FileRole) -> Iterator[PromptReader]:
    """The agents that find a skill, subagent or command under this name, in use or not."""
    below = repo.reader.usual_name(path)[len(file_role.folder) :].lstrip("/")
    for agent, spec in AGENTS.items() if not file_role.published else ():
        for form in (form for form in spec.prompts if form.kind == file_role.role):
            for folder in form.user_folders if is_outside(path) else form.folders:
                if below.startswith(folder + "/") and path.endswith(form.suffixes):
                    if form.recursive or below.count("/", len(folder) + 1) == (form.kind == s.SKILL):
                        is_declared = _is_declared(repo, path, form, repo.files.join(file_role.folder, folder))
                        yield PromptReader(agent, form._replace(required=()) if is_declared else form, folder)


def _is_declared(repo: "Repo", path: str, form: s.PromptFormat, folder: str) -> bool:
    if not form.declared_by:
        return False
    (settings, section, key), home = form.declared_by, folder_of(folder)
    entries = table(repo.reader.settings(repo.files.join(home, settings)).values.get(section)).values()
    return any(repo.files.join(home, str(table(entry).get(key))) == path for entry in entries)


def settings_readings(repo: "Repo") -> "list[SettingsReading]":
    """Each settings file as its own agent reads it, unless the config rules that agent out."""
    chosen = repo.selection.agents
    rows: dict[str, tuple[str, s.SettingsFile, str]] = {}
    shipped = {}
    for path, file_role in repo.file_roles.items():
        if file_role.role == SETTINGS and file_role.published and path != ".mcp.json":
            shipped[path] = file_role
        elif file_role.role == SETTINGS and not file_role.near_miss:
            rows[path] = next((row for row in settings_readers(path) if chosen is None or row[0] in chosen), _NOBODY)
    for agent in AGENTS if chosen is None else chosen:
        for path, row in _by_name(repo, agent, ""):
            rows.setdefault(path, (agent, row, ""))
    wanted = {path: row for path, row in rows.items() if row[1].holds and not repo.is_excluded(path)}
    if not wanted and not shipped:
        return []
    from memlint.agents.components.settings import SettingsReading

    readings = [
        # A `.mcp.json` in a subfolder is often a plugin's, whose folder has no manifest.
        SettingsReading(repo.reader, agent, row, path, folder, bool(folder) and row.path == ".mcp.json")
        for path, (agent, row, folder) in wanted.items()
        if _is_readable(repo, path)
    ]
    for path, file_role in shipped.items():
        choices = [
            SettingsReading(repo.reader, agent, _plugin_row(repo, path), path, file_role.folder, True)
            for agent, spec in AGENTS.items()
            if spec.plugin_manifest and _is_readable(repo, path)
            if agent == file_role.owner or repo.files.is_file(repo.files.join(file_role.folder, spec.plugin_manifest))
        ]
        # A plugin for several agents has one `hooks/hooks.json`, which is for the agent that it suits best.
        readings += sorted(choices, key=lambda reading: len(reading.faults))[:1]
    return readings


_NOBODY = ("", s.SettingsFile("", ()), "")


def _is_readable(repo: "Repo", path: str) -> bool:
    document = repo.document(path)
    return bool(document and not document.too_large)


def _plugin_row(repo: "Repo", path: str) -> s.SettingsFile:
    if name_of(path) in (".mcp.json", "hooks.json"):
        return s.SettingsFile(path, (s.SERVER if name_of(path) == ".mcp.json" else s.HOOK,))
    # A manifest holds them itself, or only names their files.
    values = repo.reader.settings(path).values
    holds = (s.HOOK,) * ("hooks" not in table(values.get("hooks")) and bool(table(values.get("hooks"))))
    return s.SettingsFile(path, holds + (s.SERVER,) * bool(table(values.get("mcpServers"))))


def _by_name(repo: "Repo", agent: str, cwd: str) -> Iterator[tuple[str, s.SettingsFile]]:
    """The settings files of a session in `cwd`, whether or not git has them. The user's come first."""
    files, rows = repo.files, AGENTS[agent].settings_files
    places = [(path, row) for row in rows if row.user_path for path in repo.reader.at_home(row.user_path)]
    for row in rows:
        places += [(files.join(folder, row.path), row) for folder in ([cwd] if row.from_cwd else {"": 0, cwd: 0})]
    for place, row in places:
        folder, star, suffix = place.partition("/*")
        paths = files.walk(folder) if star else [place]
        yield from ((path, row) for path in paths if path.endswith(suffix) and files.is_file(path))


def components(repo: "Repo", agent: str, cwd: str) -> list[Component]:
    """All that looks meant for a session in `cwd`, with why the agent drops each, if it does."""
    from memlint.agents.components.settings import SettingsReading

    found = list(_prompts(repo, agent, cwd))
    for form in (form for form in AGENTS[agent].prompts if form.unique_names):
        found = _one_for_each_name(found, form)
    for path, row in _by_name(repo, agent, cwd):
        if not row.editor and _is_readable(repo, path):
            found += SettingsReading(repo.reader, agent, row, path, cwd if row.from_cwd else "").components()
    for path, file_role in repo.file_roles.items():
        if (miss := file_role.near_miss) and miss.agent == agent and file_role.role == SETTINGS:
            kind = s.SERVER if "mcp" in name_of(path) else s.HOOK
            found.append(Component(kind, "all", Place(path), "this agent does not read that name or place"))
    return found


def _one_for_each_name(found: list[Component], form: s.PromptFormat) -> list[Component]:
    """Within one folder the disk's order decides; here the later wins."""
    rivals = [each for each in found if each.kind == form.kind and not each.dropped]
    rivals.sort(key=lambda each: is_outside(each.place.path) == form.user_wins)
    losers = set(rivals) - set({each.name: each for each in rivals}.values())
    return [each._replace(dropped="another has the same name") if each in losers else each for each in found]


def _prompts(repo: "Repo", agent: str, cwd: str) -> Iterator[Component]:
    from memlint.agents.components.prompts import fields_of, why_dropped

    chain = repo.files.chain(cwd)
    for path, file_role in repo.file_roles.items():
        document, miss = repo.document(path), file_role.near_miss
        is_skill = name_of(path).lower() == "skill.md"
        name = name_of(folder_of(path)) if is_skill else name_of(path).partition(".")[0]
        if not document or not (is_outside(path) or any(path.startswith(f"{at}/.".lstrip("/")) for at in chain)):
            continue
        form = next((r.form for r in prompt_readers(repo, path, file_role) if r.agent == agent), None)
        if form:
            drop = why_dropped(document, agent, form)
            if "name" in form.required:
                name = str(fields_of(document, form).get("name") or name)
            yield Component(form.kind, name, Place(path), drop.cause if drop else "")
        elif miss and miss.agent == agent and miss.prompt_role and (document.body_start or not miss.may_be_document):
            yield Component(miss.prompt_role, name, Place(path), "this agent does not read that name or place")
