"""Claude Code."""

from memlint.agents import claude_text
from memlint.agents import context as c
from memlint.agents.context import Context, Cut, Loaded, Visit
from memlint.agents.loaders.claude_settings import BOTH, FALLBACK, MANAGED_ONLY, read_settings
from memlint.agents.loaders.importing import Dialect, Session
from memlint.agents.memory import memory_cut
from memlint.agents.reader import Reader, folders_between
from memlint.agents.scopes import ALWAYS, Scope, scope_of
from memlint.markdown.document import Document
from memlint.workspace.paths import is_outside, is_within, name_of, suffix_of

DIALECT = Dialect(claude_text.mentions, hops=4, from_real_path=True, expands_home=True)
_SHARED, _LOCAL, _AGENTS = ("CLAUDE.md", ".claude/CLAUDE.md"), ("CLAUDE.local.md",), ("AGENTS.md", ".claude/AGENTS.md")
# The header above a nested AGENTS.md counts towards its cap. It holds the absolute path, so a usual length is assumed.
_HEADER_CHARACTERS, _PREVIEW_CHARACTERS = 80, 2_000


def load(reader: Reader, visit: Visit) -> Context:
    session = _ClaudeSession(reader, visit)
    session.start()
    if visit.reads or visit.every_scope:
        session.read_files()
    return session.context()


class _ClaudeSession(Session):
    def __init__(self, reader: Reader, visit: Visit) -> None:
        super().__init__(reader, "claude", visit)
        self.settings = read_settings(reader, visit.cwd)
        self.seen: set[str] = set()
        self.on_demand = False
        # The CLAUDE file that turns the AGENTS.md fallback off for the session.
        self.blocker: str | None = None
        # What an AGENTS.md and its imports are compared with.
        self.project_files: list[Loaded] = []

    def start(self) -> None:
        if self.settings.mode != MANAGED_ONLY:
            for user in self.reader.at_home(".claude"):
                self.loaded += self._named(user, ("CLAUDE.md",), user=True) + self._rules(user, user=True)[0]
            by_folder = {}
            for folder in self.files.chain(self.visit.cwd):
                # A worktree inside the main checkout has its own copy of all but the personal file.
                is_shared = not self._is_in_main_checkout(folder)
                shared = self._named(folder, _SHARED) if is_shared else []
                rules, local = self._rules(folder)[0], self._named(folder, _LOCAL)
                by_folder[folder] = shared + rules + local
                self.project_files += by_folder[folder]
                self.blocker = self.blocker or next((file.path for file in shared + local), None)
            fallbacks = self._agents_files(dict.fromkeys(by_folder, self.blocker))
            self.loaded += [file for folder, own in by_folder.items() for file in own + fallbacks[folder]]
            self.project_files += [file for found in fallbacks.values() for file in found]
        if self.settings.memory_folder is not None:
            self._memory(self.settings.memory_folder)

    def read_files(self) -> None:
        self.seen, self.on_demand = set(), True
        found = [file for user in self.reader.at_home(".claude") for file in self._rules(user, user=True)[1]]
        blockers = {}
        for folder in folders_between(self.visit.cwd, self.visit.reads):
            own = self._named(folder, _SHARED + _LOCAL)
            blockers[folder] = self.blocker or next((file.path for file in own), None)
            self.project_files += own
            found += own + [file for part in self._rules(folder) for file in part]
        found += [file for folder in self.files.chain(self.visit.cwd) for file in self._rules(folder)[1]]
        cap = self.reader.caps["claude-on-demand-characters"]
        found = [file._replace(cut=claude_text.cut(file.document, cap)) for file in found]
        for files in self._agents_files(blockers).values():
            found += [file._replace(cut=self._preview(file.document)) for file in files]
        sent = set(map(_known_as, self.loaded)).union(self.visit.reads)
        self.loaded += [file for file in found if _known_as(file) not in sent]

    def _is_in_main_checkout(self, folder: str) -> bool:
        main = self.settings.main_checkout
        return main is not None and is_outside(folder) and is_within(folder, main)

    def _named(self, folder: str, names: tuple[str, ...], user: bool = False) -> list[Loaded]:
        return [
            file for path in self.reader.candidates(folder, names) for file in self._with_imports(path, user, self.seen)
        ]

    def _with_imports(self, path: str, user: bool, seen: set[str], is_agents: bool = False) -> list[Loaded]:
        document = self.open(path)
        if not document:
            return []
        if cause := c.REPEATED if document.path in seen else self._refusal(path, document, user):
            self.skip(path, cause)
            return []

        def gate(target: str, imported: Document | None) -> str | None:
            if not imported:
                return c.NOT_A_FILE
            may_leave = user or (self.settings.approves_external and (is_agents or not self.on_demand))
            return self._barred(target, imported.path, may_leave) or self._refusal(target, imported, user)

        return self.expand(Loaded(path, document, on_demand=self.on_demand), DIALECT, gate, seen)

    def _refusal(self, path: str, document: Document, user: bool) -> str | None:
        settings = self.settings
        if settings.excludes or settings.denied:
            absolute, real = self.files.absolute(path), self.files.absolute(document.path)
            if settings.excludes_path(absolute) or (not user and any(map(settings.denies, {absolute, real}))):
                return c.EXCLUDED
        return c.TOO_LARGE if document.too_large else None if claude_text.sent_text(document) else c.BLANK

    def _barred(self, name: str, real: str, may_leave: bool) -> str | None:
        """What stops an import or a linked rule, but not a CLAUDE.md."""
        if not may_leave and not (is_within(name, self.visit.cwd) and is_within(real, self.visit.cwd)):
            return c.EXTERNAL
        return None if suffix_of(name) in claude_text.EXTENSIONS else c.EXTENSION

    def _rules(self, folder: str, user: bool = False) -> tuple[list[Loaded], list[Loaded]]:
        """The files that are always on, and the scoped ones that the reads bring in. Each import has its own scope."""
        always, matching = list[Loaded](), list[Loaded]()
        tops = self.reader.candidates(folder, ["rules" if user else ".claude/rules"])
        for path in (path for top in tops for path in self.files.walk(top)):
            if not path.endswith(".md") or (not user and self._is_in_main_checkout(folder)):
                continue
            real = self.files.real(path)
            if real != path:
                excluded = self.settings.excludes_path(self.files.absolute(real))
                may_leave = user or (self.settings.approves_external and not self.on_demand)
                if cause := c.EXCLUDED if excluded else self._barred(real, real, may_leave):
                    self.skip(path, cause)
                    continue
            for file in self._with_imports(path, user, self.seen):
                scope = scope_of(file.document, "claude", self.visit.cwd if user else folder)
                if scope.when == ALWAYS:
                    always.append(file)
                elif self.on_demand and (self.visit.every_scope or self._is_read(scope)):
                    matching.append(file)
                else:
                    self.skip(file.path, c.SCOPED)
        return always, matching

    def _is_read(self, scope: Scope) -> bool:
        spell = self.files.absolute if is_outside(scope.base) else str
        return any(scope.takes(spell(path)) for path in self.visit.reads)

    def _agents_files(self, blockers: dict[str, str | None]) -> dict[str, list[Loaded]]:
        """By folder. A plugin loads them, with a list of its own of the files that it has seen."""
        found, seen = {folder: list[Loaded]() for folder in blockers}, set[str]()
        sent = {file.path for file in self.loaded + self.project_files}
        for folder, path in ((at, path) for at in blockers for path in self.reader.candidates(at, _AGENTS)):
            if path in sent or self._is_in_main_checkout(folder) or not self.reader.document(path):
                continue
            if self.settings.mode not in (FALLBACK, BOTH):
                self.skip(path, c.EXCLUDED)
            elif self.settings.mode == FALLBACK and blockers[folder]:
                self.skip(path, c.SHADOWED, blockers[folder])
            else:
                for file in self._with_imports(path, False, seen, is_agents=True):
                    if twin := self._same_text(file.document):
                        self.skip(file.path, c.REPEATED, twin)
                    elif file.path not in sent:
                        found[folder].append(file)
        return found

    def _same_text(self, document: Document) -> str | None:
        text = claude_text.sent_text(document)
        holders = (file for file in self.project_files if text[-80:] in file.document.text or "<!--" in text)
        return next((file.path for file in holders if claude_text.sent_text(file.document) == text), None)

    def _preview(self, document: Document) -> Cut | None:
        cap = self.reader.caps["claude-nested-agents-characters"]
        preview = claude_text.cut(document, cap - _HEADER_CHARACTERS) and claude_text.cut(document, _PREVIEW_CHARACTERS)
        return preview and preview._replace(limit=f"a preview, since it is over {cap:,} characters")

    def _memory(self, folder: str) -> None:
        path = self.files.join(folder, "MEMORY.md")
        document = self.reader.document(path)
        if not document:
            # Without an index, one is made up from the names of the notes.
            notes = "".join(f"- {name_of(note)}\n" for note in self.files.walk(folder) if note.endswith(".md"))
            document = Document(path, notes.encode(errors="replace"))
        if document.too_large:
            self.skip(path, c.TOO_LARGE)
        elif document.path not in self.seen and claude_text.sent_text(document):
            self.loaded.append(Loaded(path, document, cut=memory_cut(self.reader, "claude", document)))


def _known_as(file: Loaded) -> str:
    """A linked rule goes by its real path, and any other file by the name that it was reached by."""
    return file.document.path if ".claude/rules/" in file.path else file.path
