"""The question that a loader is asked, and its answer."""

from typing import NamedTuple

from memlint.findings import Place
from memlint.markdown.document import Document

# Why a file is not loaded, or what became of an import.
LOADED, REPEATED, CYCLE, TOO_DEEP, PAST_LIMIT = "loaded", "repeated", "cycle", "too-deep", "past-limit"
MISSING, NOT_A_FILE, EXTERNAL, EXTENSION, BLANK = "missing", "not-a-file", "external", "extension", "blank"
TOO_LARGE, EXCLUDED, SHADOWED, SCOPED, STARVED = "too-large", "excluded", "shadowed", "scoped", "starved"
LATER, ELSEWHERE, UNREAD = "later", "elsewhere", "unread"
REASONS = {
    REPEATED: "its text is already loaded",
    CYCLE: "the import loops",
    TOO_DEEP: "it is too many imports deep",
    PAST_LIMIT: "memlint's limit on imports is reached",
    MISSING: "it does not exist",
    NOT_A_FILE: "it is not a readable file",
    EXTERNAL: "it is outside the folder that imports may come from",
    EXTENSION: "files with this extension are skipped",
    BLANK: "it has no text to send",
    TOO_LARGE: "it is over 4 MiB",
    EXCLUDED: "a setting excludes it",
    SHADOWED: "another file takes its place",
    SCOPED: "it loads only for a matching file, or on request",
    STARVED: "the budget is used up before it",
    LATER: "it loads when a file in its folder is read",
    ELSEWHERE: "it loads only in a session started in its folder",
    UNREAD: "this agent does not read that name or place",
}


class Visit(NamedTuple):
    """A session that starts in `cwd` and then reads files."""

    cwd: str = ""
    reads: tuple[str, ...] = ()
    # Load every scoped rule, to learn all that the agent can ever get.
    every_scope: bool = False


class Cut(NamedTuple):
    """The text from `start` to `end` never reaches the model."""

    start: int
    end: int
    # Such as "200 lines".
    limit: str
    # False if the limit or its effect is not confirmed.
    verified: bool = True


class Loaded(NamedTuple):
    """One file in the prompt. `path` is the name that it was reached by, and `document.path` the real one."""

    path: str
    document: Document
    via: str | None = None
    depth: int = 0
    on_demand: bool = False
    cut: Cut | None = None


class Skipped(NamedTuple):
    path: str
    cause: str
    # The file that hides it, or that tried to import it.
    by: str | None = None


class Mention(NamedTuple):
    """What an agent takes for an import. The span starts at the `@`, and `path` is what it looks for."""

    start: int
    end: int
    path: str


class Import(NamedTuple):
    importer: Document
    mention: Mention
    # The folder that the mention is resolved from, and where it leads.
    base: str
    target: str
    outcome: str
    # The real paths from the top file down to the importer.
    chain: tuple[str, ...]

    @property
    def place(self) -> Place:
        return self.importer.place(self.mention.start, self.mention.end)


class Context(NamedTuple):
    agent: str
    cwd: str
    # In prompt order.
    loaded: tuple[Loaded, ...]
    skipped: tuple[Skipped, ...] = ()
    imports: tuple[Import, ...] = ()
    # The agent's own cap on the bytes of project files at the start, if it has one.
    budget: int | None = None
