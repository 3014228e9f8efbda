"""One repository as a rule sees it."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from memlint.agents import claude_text, registry
from memlint.agents.components import LaunchedFile
from memlint.agents.context import Context, Loaded, Mention, Visit
from memlint.agents.reader import Reader
from memlint.agents.roles import (
    BUNDLED,
    COMMAND,
    IMPORTED,
    INSTRUCTIONS,
    LINKED,
    MEMORY,
    NOTE,
    OTHER,
    PROSE_SUFFIXES,
    RULE,
    SCRIPT,
    SETTINGS,
    SKILL,
    SUBAGENT,
    FileRole,
    is_sample,
)
from memlint.agents.scopes import Scope, scope_of
from memlint.history.evidence import History
from memlint.markdown.document import Document
from memlint.project.manifests import Manifests
from memlint.secrets import is_secret_file
from memlint.view.components import settings_readings
from memlint.view.discovery import agents_in_use, discover
from memlint.view.links import linked_documents
from memlint.view.upkeep import Upkeep
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, suffix_of

if TYPE_CHECKING:
    from memlint.agents.components.settings import SettingsReading

_Result = TypeVar("_Result")
_TEXTS = (INSTRUCTIONS, RULE, SKILL, MEMORY, NOTE, IMPORTED)
# A file with several names plays the first of these parts that any of them gives it.
_PRECEDENCE = (*_TEXTS, SUBAGENT, COMMAND, BUNDLED, LINKED, SETTINGS, SCRIPT, OTHER)


class Retired(NamedTuple):
    """A `[[retired]]` entry of the config."""

    name: str
    replacement: str = ""
    reason: str = ""
    # Patterns in the style of `.gitignore`; none means everywhere.
    files: tuple[str, ...] = ()


class Selection(NamedTuple):
    """What the config says about the repository, as opposed to the rules."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    agents: tuple[str, ...] | None = None
    retired: tuple[Retired, ...] = ()


class Source(NamedTuple):
    """A file that is checked, under its real path however many names it has."""

    document: Document
    role: str
    # The folder that it speaks for: "pkg" for `pkg/.claude/CLAUDE.md` and for what that imports.
    folder: str
    names: tuple[str, ...]
    # The agent whose own file it is, if any, and the agents in use that load it.
    owner: str | None
    agents: frozenset[str]
    scope: Scope
    # The folder of the skill or plugin that it ships in.
    bundle: str | None = None
    # Kept in a plugin or a plain `skills/` folder to be installed elsewhere, so it may speak of other projects.
    published: bool = False
    # The instruction files that link to it or name it.
    linked_from: tuple[str, ...] = ()
    # Why the team does not edit it, in words that can be a hint's reason, or "".
    not_edited: str = ""

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def mentions(self) -> list[Mention]:
        """What Claude Code would take for imports in it, whichever agent reads it."""
        return claude_text.mentions(self.document) if "@" in self.document.text else []


class Repo:
    """Everything is worked out when first asked for, and once."""

    def __init__(
        self,
        reader: Reader,
        selection: Selection,
        today: str,
        rule_ids: Collection[str] = (),
        history: History | None = None,
    ) -> None:
        self.reader, self.files, self.selection = reader, reader.files, selection
        # As YYYY-MM-DD.
        self.today = today
        self.rule_ids = rule_ids
        self.manifests = Manifests(self.files)
        self.history = history or History(self.files)
        # False when nobody will see a hint, so that a rule may skip that work. The engine sets it.
        self.wants_hints = True
        self.document = reader.document
        self._upkeep = Upkeep(reader)
        self._shared: dict[Callable[[Repo], Any], Any] = {}

    def shared(self, analysis: "Callable[[Repo], _Result]") -> _Result:
        """The result of `analysis(repo)`, worked out once however many rules ask."""
        if analysis not in self._shared:
            self._shared[analysis] = analysis(self)
        result: _Result = self._shared[analysis]
        return result

    def is_excluded(self, path: str) -> bool:
        return globs.covers(self.selection.exclude, path)

    def is_sample(self, path: str) -> bool:
        """Checked for secrets alone, unless `include` names it."""
        if is_outside(path) or not is_sample(path, self._found.get(path)):
            return False
        return not any(globs.matches(pattern, path) for pattern in self.selection.include)

    @cached_property
    def _found(self) -> dict[str, FileRole]:
        found = discover(self.reader, self.selection.include)
        return {path: file_role for path, file_role in found.items() if not self.is_excluded(path)}

    @cached_property
    def file_roles(self) -> dict[str, FileRole]:
        """The names that agents may look at, links that lead nowhere and near misses included; no samples."""
        return {path: file_role for path, file_role in self._found.items() if not self.is_sample(path)}

    @cached_property
    def agents(self) -> tuple[str, ...]:
        """Those in use."""
        chosen = self.selection.agents
        return agents_in_use(self.reader, self.file_roles) if chosen is None else chosen

    @cached_property
    def contexts(self) -> tuple[Context, ...]:
        """All that each agent in use can load: one session from the root that reads a file in every folder.

        An agent that loads nothing on a read has a further session for each folder with instructions.
        """
        homes = {file_role.folder for file_role in self.file_roles.values() if file_role.role in (INSTRUCTIONS, RULE)}
        folders = sorted(folder for folder in homes if folder and not is_outside(folder))
        everything = Visit("", tuple(f"{folder}/*" for folder in folders), every_scope=True)
        own = sorted({s.folder for s in self.file_roles.values() if s.role == INSTRUCTIONS and s.owner != "claude"})
        starts = [Visit(folder) for folder in own if folder and not is_outside(folder)]
        return tuple(
            registry.load(agent, self.reader, visit)
            for agent in self.agents
            for visit in [everything, *(() if registry.AGENTS[agent].loads_nested else starts)]
        )

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        """Every file that is checked, sorted by path. Samples and imported code have the role "other"."""
        named: dict[str, list[tuple[str, FileRole]]] = {}
        for name, file_role in self._found.items():
            if document := self.document(name):
                part = file_role if name in self.file_roles else file_role._replace(role=OTHER)
                named.setdefault(document.path, []).append((name, part))
        loaders: dict[str, set[str]] = {}
        for context in self.contexts:
            for file, file_role in self._parts(context):
                loaders.setdefault(file.document.path, set()).add(context.agent)
                if self.document(file.path) and not self.is_excluded(file.document.path):
                    named.setdefault(file.document.path, []).append((file.path, file_role))
        found = {path: self._source(names, frozenset(loaders.get(path, ()))) for path, names in named.items()}
        for path, hosts in self._linked(found).items():
            part = FileRole(OTHER if self.is_sample(path) else LINKED, None, hosts[0].folder)
            source = self._source([*named.get(path, ()), (path, part)], frozenset(loaders.get(path, ())))
            found[path] = source._replace(linked_from=tuple(host.path for host in hosts))
        return tuple(found[path] for path in sorted(found))

    def _linked(self, sources: dict[str, Source]) -> dict[str, list[Source]]:
        """The documents that are one hop from an instruction, with the instructions that lead there."""
        hosts: dict[str, list[Source]] = {}
        for _, source in sorted(sources.items()):
            if source.role in (INSTRUCTIONS, RULE, IMPORTED) or (source.role == SKILL and source.bundle == ""):
                for path in linked_documents(self.files, source.document, source.folder):
                    if not self.is_excluded(path) and self.document(path):
                        hosts.setdefault(path, []).append(source)
        return hosts

    def _parts(self, context: Context) -> Iterator[tuple[Loaded, FileRole]]:
        folders: dict[str | None, str] = {}
        for file in context.loaded:
            known = self.file_roles.get(file.path)
            if known and known.role in _TEXTS:
                file_role = known
            elif file.via is None:
                role = MEMORY if file.path.endswith("MEMORY.md") else INSTRUCTIONS
                owner = context.agent if is_outside(file.path) and role == INSTRUCTIONS else None
                file_role = FileRole(
                    role, owner, folder_of(file.path) if file.on_demand or role == MEMORY else context.cwd
                )
            else:
                is_prose = file.path.lower().endswith(PROSE_SUFFIXES) or not suffix_of(file.path)
                is_ours = is_prose and not is_secret_file(file.path) and not self.files.in_submodule(file.document.path)
                file_role = FileRole(IMPORTED if is_ours else OTHER, None, folders.get(file.via, ""))
            folders[file.path] = file_role.folder
            yield file, file_role

    def _source(self, names: list[tuple[str, FileRole]], agents: frozenset[str]) -> Source:
        real = self.files.real(names[0][0])
        name, file_role = min(names, key=lambda pair: (_PRECEDENCE.index(pair[1].role), pair[0] != real))
        document = self.document(name)
        assert document
        scope = scope_of(document, file_role.scope_style, file_role.folder) if file_role.role == RULE else Scope()
        spellings = tuple(dict.fromkeys([name, *(other for other, _ in names)]))
        place = file_role.role, file_role.folder, spellings, file_role.owner
        not_edited = self._upkeep.why_not_edited(document, file_role)
        return Source(document, *place, agents, scope, file_role.bundle, file_role.published, (), not_edited)

    @cached_property
    def settings_readings(self) -> "list[SettingsReading]":
        """Each file of settings, hooks or servers, as its agent reads it."""
        return settings_readings(self)

    @cached_property
    def launched_files(self) -> tuple[LaunchedFile, ...]:
        """The files in the repository that must be there for a hook or an MCP server to run.

        One that is on this disk but not in git is left out, since it is not missing.
        """
        inside = (file for file in self.launched_anywhere if not file.is_elsewhere)
        return tuple(file for file in inside if not self.files.is_untracked_file(file.path))

    @cached_property
    def launched_anywhere(self) -> tuple[LaunchedFile, ...]:
        """The same, with those that are named by an absolute path or from the home folder."""
        readings = (reading for reading in self.settings_readings if not is_outside(reading.path))
        return tuple(dict.fromkeys(file for reading in readings for file in reading.launched_files()))

    def with_role(self, *roles: str) -> tuple[Source, ...]:
        return tuple(source for source in self.sources if source.role in roles)

    @cached_property
    def instructions(self) -> tuple[Source, ...]:
        """Instruction files and rules."""
        return self.with_role(INSTRUCTIONS, RULE)

    @cached_property
    def texts(self) -> tuple[Source, ...]:
        """Instructions, rules, skills, memory and imported prose."""
        return self.with_role(*_TEXTS)

    @cached_property
    def by_path(self) -> dict[str, Source]:
        return {source.path: source for source in self.sources}
