"""Follows `@` imports. A `Dialect` says how one agent does it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from memlint import limits
from memlint.agents import context as c
from memlint.agents.context import Context, Import, Loaded, Mention, Skipped, Visit
from memlint.agents.reader import Reader
from memlint.markdown.document import Document
from memlint.workspace.paths import folder_of, is_outside


class Dialect(NamedTuple):
    mentions: Callable[[Document], Sequence[Mention]]
    hops: int
    # Whether a link's imports resolve from its target's folder, not its own.
    from_real_path: bool = False
    expands_home: bool = False


# Given a target's path and its document, if any: the cause for which the agent refuses it, or None.
Gate = Callable[[str, Document | None], str | None]


class Session:
    """Gathers what one agent loads and skips."""

    def __init__(self, reader: Reader, agent: str, visit: Visit) -> None:
        self.reader, self.files, self.agent, self.visit = reader, reader.files, agent, visit
        self.loaded: list[Loaded] = []
        self.skipped: list[Skipped] = []
        self.imports: list[Import] = []
        self._mentions: dict[str, Sequence[Mention]] = {}

    def context(self, budget: int | None = None) -> Context:
        sent = {file.path for file in self.loaded}
        skipped = {skip.path: skip for skip in reversed(self.skipped) if skip.path not in sent}
        parts = tuple(self.loaded), tuple(reversed(skipped.values())), tuple(self.imports)
        return Context(self.agent, self.visit.cwd, *parts, budget)

    def skip(self, path: str, cause: str, by: str | None = None) -> None:
        self.skipped.append(Skipped(path, cause, by))

    def open(self, path: str) -> Document | None:
        """The document, unless there is none or it is blank."""
        document = self.reader.document(path)
        if document and document.text.strip():
            return document
        if document or self.files.is_present(path):
            self.skip(path, c.BLANK if document else c.NOT_A_FILE)
        return None

    def first_of(self, paths: Sequence[str]) -> str | None:
        """The first that is a file. It hides the rest, even if it is empty."""
        present = [path for path in paths if self.files.is_file(path)]
        for hidden in present[1:]:
            self.skip(hidden, c.SHADOWED, present[0])
        return present[0] if present else None

    def expand(self, top: Loaded, dialect: Dialect, gate: Gate, seen: set[str] | None) -> list[Loaded]:
        """The file, then its imports, depth first. With no `seen`, a file is sent as often as it is imported."""
        found: list[Loaded] = []

        def descend(file: Loaded, chain: tuple[str, ...]) -> None:
            found.append(file)
            document = file.document
            if seen is not None:
                seen.add(document.path)
            if "@" not in document.text:
                return
            if document.path not in self._mentions:
                self._mentions[document.path] = dialect.mentions(document)
            base = folder_of(document.path if dialect.from_real_path else file.path)
            for mention in self._mentions[document.path]:
                if len(self.imports) > limits.IMPORTS:
                    return
                target = self.locate(base, mention.path, dialect.expands_home)
                outcome = judge(target, chain)
                self.imports.append(Import(document, mention, base, target, outcome, chain))
                if outcome == c.LOADED and (child := self.reader.document(target)):
                    descend(Loaded(target, child, file.path, len(chain), top.on_demand), (*chain, child.path))
                elif outcome != c.MISSING or "." in mention.path:
                    self.skip(target, outcome, file.path)

        def judge(target: str, chain: tuple[str, ...]) -> str:
            real, kind = self.files.real(target), self.files.kind(target)
            if len(self.imports) == limits.IMPORTS:
                return c.PAST_LIMIT
            if kind is None:
                return c.EXTERNAL if target.startswith("~/") or is_outside(real) else c.MISSING
            # An agent that keeps no list of what it has sent does not count the top file as part of a loop.
            if real in chain[seen is None :]:
                return c.CYCLE
            if seen is not None and real in seen:
                return c.REPEATED
            if len(chain) > dialect.hops:
                return c.TOO_DEEP
            document = self.reader.document(target)
            return gate(target, document) or (c.NOT_A_FILE if not document else c.LOADED)

        descend(top, (top.document.path,))
        return found

    def locate(self, base: str, written: str, expands_home: bool = True) -> str:
        if expands_home and written.startswith("~/"):
            return written if self.files.home is None else self.files.join(self.files.home, written[2:])
        return self.files.join(base, written)
