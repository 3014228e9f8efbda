"""Every `@` in prose that an agent in use looked at, with what the agent made of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents import context
from memlint.agents.context import Import
from memlint.agents.registry import AGENTS
from memlint.api import Block, Context, Document, Place, Repo, folder_of
from memlint.markdown.blocks import COMMENT, HTML, PROSE
from memlint.markdown.inlines import CODE_SPAN, INLINE_COMMENT, blanked

WORKING = (context.LOADED, context.REPEATED, context.CYCLE)
_LONGEST_PATH = 260


class Attempt(NamedTuple):
    agent: str
    document: Document
    block: Block
    start: int
    # The text from after the `@` to the end of its line, or the length of a long path.
    rest: str
    base: str
    # None if the agent does not take it for an import at all.
    found: Import | None

    @property
    def word(self) -> str:
        return self.rest.split(None, 1)[0]

    @property
    def stands_alone(self) -> bool:
        """On a line of its own, but for a bullet."""
        line_start = self.document.line_start(self.document.line_at(self.start))
        before = self.document.text[max(line_start, self.block.start, self.start - 20) : self.start]
        return not before.strip(" \t*_") and self.rest.strip() == self.word

    @property
    def title(self) -> str:
        return AGENTS[self.agent].title

    def place(self, length: int) -> Place:
        """The `@` and that many characters."""
        return self.document.place(self.start, self.start + 1 + length)


def judged_imports(repo: Repo) -> list[tuple[str, Import]]:
    """The imports of the files that are checked, each once for an agent."""
    judges = repo.shared(_judges)
    unique: dict[object, tuple[str, Import]] = {}
    for session in repo.contexts:
        for found in session.imports:
            if session.agent in judges.get(found.importer.path, ()):
                key = session.agent, found.importer.path, found.mention.start, found.outcome
                unique.setdefault(key, (session.agent, found))
    return list(unique.values())


def loaded_files(repo: Repo) -> set[tuple[str, str]]:
    """Each agent with the real path of each file that it gets."""
    return {(session.agent, file.document.path) for session in repo.contexts for file in session.loaded}


def _judges(repo: Repo) -> dict[str, dict[str, str]]:
    """For each file, the agents by whose rules its imports are judged, with the folder that each starts from.

    Other agents read Claude Code's and Gemini CLI's files in passing, so they count only where neither does.
    """
    checked = {source.path for source in repo.texts if "@" in source.document.text}
    judges: dict[str, dict[str, str]] = {}
    for session in repo.contexts:
        for path, base in _expanded(session):
            if path in checked and (session.agent in ("claude", "gemini") or path not in judges):
                judges.setdefault(path, {}).setdefault(session.agent, base)
    return judges


def _expanded(session: Context) -> Iterator[tuple[str, str]]:
    yield from ((found.importer.path, found.base) for found in session.imports)
    # These two may have dropped every mention in a file, and that is worth a look too.
    for file in session.loaded if session.agent in ("claude", "gemini") else ():
        if file.via or not file.path.endswith("MEMORY.md"):
            yield file.document.path, folder_of(file.document.path if session.agent == "claude" else file.path)


def attempts(repo: Repo) -> list[Attempt]:
    records: dict[tuple[str, str, int], Import] = {}
    for agent, found in repo.shared(judged_imports):
        key = agent, found.importer.path, found.mention.start
        if key not in records or found.outcome in WORKING:
            records[key] = found
    # What lies past the limit on imports was not followed, so nothing can be said of it.
    unfinished = {agent for agent, found in repo.shared(judged_imports) if found.outcome == context.PAST_LIMIT}
    return [
        Attempt(agent, document, block, start, rest, base, records.get((agent, path, start)))
        for path, judges in repo.shared(_judges).items()
        for document in [repo.by_path[path].document]
        for block, start, rest in at_signs_in_prose(document)
        for agent, base in judges.items()
        if (agent, path, start) in records or (agent in ("claude", "gemini") and agent not in unfinished)
    ]


def at_signs_in_prose(document: Document) -> Iterator[tuple[Block, int, str]]:
    """Leaves out code, comments, addresses and an escaped `@`."""
    for block in document.blocks:
        if "@" not in block.text or not (block.kind in PROSE or (block.kind == COMMENT and block.closed)):
            continue
        inlines = document.inlines(block._replace(kind=HTML) if block.kind == COMMENT else block)
        hidden = [
            span
            if span.kind in (CODE_SPAN, INLINE_COMMENT)
            else span._replace(outer_start=span.start, outer_end=span.end)
            for span in inlines
        ]
        prose = blanked(block.text, block.start, hidden)
        for sign in re.finditer(r"(?<![A-Za-z0-9.+/\\@-])@(?=\S)", prose):
            rest = block.text[sign.end() : sign.end() + _LONGEST_PATH].partition("\n")[0]
            yield block, block.start + sign.start(), rest


def chain_text(repo: Repo, paths: list[str]) -> str:
    return " -> ".join(map(repo.files.shown, paths))
