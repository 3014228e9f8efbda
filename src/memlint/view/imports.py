"""Every `@` that an agent in use looked at: what the agent made of it, and what its author meant."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from memlint.agents import claude_text, context
from memlint.agents.context import Context, Import
from memlint.agents.registry import AGENTS
from memlint.agents.roles import PROSE_SUFFIXES
from memlint.findings import Place
from memlint.markdown.blocks import COMMENT, HTML, PROSE, Block
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, INLINE_COMMENT, blanked
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, name_of, suffix_of

_WORKING = (context.LOADED, context.REPEATED, context.CYCLE)
_LONGEST_PATH = 260
# Other agents read these two agents' files in passing, so they count only where neither does.
_MAIN_AGENTS = ("claude", "gemini")
# Where a path ends for a reader: before closing punctuation, a line number or an anchor, or after its extension.
_PATH_END = r"(?<=\w)(?=[^\w/.-]|\.(?:\W|$)|$)|(?<=/)(?=[^\w.]|$)|(?<=[A-Za-z0-9])(?=[^\x00-\x7f])"
_DATA_SUFFIXES = frozenset("json toml txt yaml yml".split())
_STAND_INS = frozenset("bar example file filename foo name path xxx your-file".split())


class ImportAttempt:
    """One `@` as one agent sees it."""

    class Target(NamedTuple):
        """An existing path, and the length of the text after the `@` that names it."""

        path: str
        length: int

    def __init__(
        self,
        repo: Repo,
        agent: str,
        document: Document,
        start: int,
        base: str,
        block: Block | None,
        tries: list[Import],
    ) -> None:
        self._repo, self.agent, self.document, self.start = repo, agent, document, start
        # The folder that its path starts from.
        self.base = base
        # None if it stands in code or a comment, where a reader takes it for no import.
        self.block = block
        # One for each different outcome, as a file may be reached in several ways. None if the agent sees no import.
        self.tries = tries
        self.found = next(
            (found for found in reversed(tries) if found.outcome in _WORKING), tries[0] if tries else None
        )
        # The text from after the `@` to the end of its line, or the length of a long path.
        offset = start + 1 - (block.start if block else 0)
        self.rest = (block or document).text[offset : offset + _LONGEST_PATH].partition("\n")[0]
        self.title = AGENTS[agent].title
        # Why a finding about it can only be a hint, or "".
        self.doubt = "" if AGENTS[agent].version else f"{self.title} is known from its documents alone"

    @property
    def word(self) -> str:
        return self.rest.split(None, 1)[0]

    @property
    def works(self) -> bool:
        return self.found is not None and self.found.outcome in _WORKING

    @property
    def would_send(self) -> bool:
        """Whether the agent sends the target's text to the model, on a machine that has the file."""
        barred = (context.EXCLUDED, context.NOT_A_FILE, context.TOO_DEEP)
        return any(found.outcome not in barred and not self.skips_extension_of(found.target) for found in self.tries)

    @property
    def is_in_html(self) -> bool:
        return self.block is not None and self.block.kind == HTML

    @property
    def stands_alone(self) -> bool:
        """On a line of its own, but for a bullet."""
        line_start = self.document.line_start(self.document.line_at(self.start))
        before = self.document.text[
            max(line_start, self.block.start if self.block else 0, self.start - 20) : self.start
        ]
        return not before.strip(" \t*_") and self.rest.strip() == self.word

    def place(self, length: int) -> Place:
        """The `@` and that many characters."""
        return self.document.place(self.start, self.start + 1 + length)

    def gets_anyway(self, path: str) -> bool:
        """Whether the agent loads the file in some way, or this clone does not have it to tell."""
        files = self._repo.files
        return (self.agent, files.real(path)) in self._repo.shared(_loaded_files) or files.is_unfetched(path)

    def skips_extension_of(self, path: str) -> bool:
        return self.agent == "claude" and suffix_of(path) not in claude_text.EXTENSIONS

    def spelled(self, path: str) -> str:
        """An import of a relative path, written so that the agent follows it."""
        starts_well = re.match("[A-Za-z0-9._]" if self.agent == "claude" else "[A-Za-z.]", path)
        return "@" + ("" if starts_well else "./") + path.replace(" ", "\\ ")

    @cached_property
    def written_path(self) -> str:
        """The word after the `@`, without what is attached to its end."""
        word = self.found.mention.path.replace(" ", "\\ ") if self.found else self.word
        named = re.match(r"[^#]*?\.[A-Za-z0-9]+(?![A-Za-z0-9_/\\-]|\.\w)", word)
        return named[0] if named else re.split(r"[#,;:!?)\]\"'\u3000-\u303f\uff00-\uffef]", word)[0].rstrip(".")

    @cached_property
    def intended_target(self) -> Target | None:
        """The file that a reader would find, or failing that the folder."""
        files = self._repo.files
        readings = [self.Target(files.join(self.base, path), length) for path, length in _readings(self.rest)]
        folders = (r for r in readings if r.length == len(self.written_path) and files.is_folder(r.path))
        return next((reading for reading in readings if files.is_file(reading.path)), None) or next(folders, None)

    def names_a_file(self, path: str) -> bool | None:
        """False for a handle, package, decorator or sample; None if it could be either."""
        files, suffix, first = self._repo.files, suffix_of(path), path.partition("/")[0]
        has_base = "/" in path and any(files.is_folder(files.join(base, first)) for base in (self.base, ""))
        is_sample = name_of(path).partition(".")[0].lower() in _STAND_INS and "/" not in path and not self.stands_alone
        if is_sample or "path/to/" in path or "..." in path or any(mark in path for mark in "<>{}$[]"):
            return False
        if not has_base and "/" in path and self._is_package_scope(first):
            return False
        if path.lower().endswith(PROSE_SUFFIXES) or path.startswith(("./", "../")):
            return True
        has_known_suffix = suffix in claude_text.EXTENSIONS - {"", "org"}
        if self.stands_alone and (has_base or has_known_suffix):
            return True
        if has_known_suffix:
            return True if has_base or ("/" not in path and suffix in _DATA_SUFFIXES) else None
        return None if has_base else False

    def _is_package_scope(self, scope: str) -> bool:
        manifests = self._repo.manifests
        paths = {manifests.nearest(folder, "package.json") for folder in (folder_of(self.document.path), "")}
        return any(f'"@{scope}/' in (manifests.text(path) or "") for path in paths if path)


def _readings(rest: str) -> Iterator[tuple[str, int]]:
    """Longest first."""
    span = " ".join(rest.split(" ")[:5])
    for end in sorted({end.start() for end in re.finditer(_PATH_END, span)}, reverse=True)[-12:]:
        path = span[:end].lstrip("\"'").replace("\\ ", " ").replace("\\_", "_").replace("\\", "/").replace("%20", " ")
        # `@types/node` does not mean a file `types`, nor does `@docs are here` mean a file of that whole name.
        if path.strip("./") and (suffix_of(path) or not (" " in path or span[end : end + 1] in ("@", "\\"))):
            yield path, end


def import_attempts(repo: Repo) -> list[ImportAttempt]:
    """Every `@` that an agent in use looked at, in each file that is checked."""
    return repo.shared(_attempts)


def _attempts(repo: Repo) -> list[ImportAttempt]:
    judges = _judges(repo)
    tries: dict[tuple[str, str], dict[int, dict[str, Import]]] = {}
    # What lies past the limit on imports was not followed, so nothing can be said of it.
    unfinished = set()
    for session in repo.contexts:
        for found in session.imports:
            if session.agent in judges.get(found.importer.path, ()):
                in_file = tries.setdefault((session.agent, found.importer.path), {})
                in_file.setdefault(found.mention.start, {}).setdefault(found.outcome, found)
                unfinished |= {session.agent} if found.outcome == context.PAST_LIMIT else set()
    attempts = []
    for path, bases in judges.items():
        document = repo.by_path[path].document
        in_prose = dict(_at_signs_in_prose(document))
        for agent, base in bases.items():
            seen = tries.get((agent, path), {})
            for start in sorted({*seen, *(in_prose if agent in _MAIN_AGENTS and agent not in unfinished else ())}):
                found_here = list(seen.get(start, {}).values())
                attempts.append(ImportAttempt(repo, agent, document, start, base, in_prose.get(start), found_here))
    return attempts


def _loaded_files(repo: Repo) -> set[tuple[str, str]]:
    """Each agent with the real path of each file that it gets."""
    return {(session.agent, file.document.path) for session in repo.contexts for file in session.loaded}


def _judges(repo: Repo) -> dict[str, dict[str, str]]:
    """For each file, the agents by whose rules its imports are judged, with the folder that each starts from."""
    checked = {source.path for source in repo.texts if "@" in source.document.text}
    judges: dict[str, dict[str, str]] = {}
    for session in repo.contexts:
        for path, base in _expanded(session):
            if path in checked and (session.agent in _MAIN_AGENTS or path not in judges):
                judges.setdefault(path, {}).setdefault(session.agent, base)
    return judges


def _expanded(session: Context) -> Iterator[tuple[str, str]]:
    yield from ((found.importer.path, found.base) for found in session.imports)
    # These may have dropped every mention in a file, and that is worth a look too.
    for file in session.loaded if session.agent in _MAIN_AGENTS else ():
        if file.via or not file.path.endswith("MEMORY.md"):
            yield file.document.path, folder_of(file.document.path if session.agent == "claude" else file.path)


def _at_signs_in_prose(document: Document) -> Iterator[tuple[int, Block]]:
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
        yield from (
            (block.start + sign.start(), block) for sign in re.finditer(r"(?<![A-Za-z0-9.+/\\@-])@(?=\S)", prose)
        )
