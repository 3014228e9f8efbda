"""A file holds instructions that an agent never gets, because another file takes its place.

Claude Code reads `AGENTS.md` files only where it finds no `CLAUDE.md` or `CLAUDE.local.md`, and one at the root hides
those of every folder. Codex reads `AGENTS.override.md` instead of `AGENTS.md`. Nothing is reported if the agent gets
the same statements through an import, a link or a copy, or if the override is personal and ignored by git. It is a hint
if the loaded file points to the hidden one in words, or if the agent's behaviour is only known from its documents.

Bad:

    ==> AGENTS.md <==
    Store money as cents.
    ==> CLAUDE.md <==
    Use plan mode for schema changes.

Good:

    ==> AGENTS.md <==
    Store money as cents.
    ==> CLAUDE.md <==
    @AGENTS.md
    Use plan mode for schema changes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents import context
from memlint.agents.registry import AGENTS
from memlint.agents.roles import INSTRUCTIONS, RULE
from memlint.api import (
    WARNING,
    Block,
    Context,
    Document,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    count,
    folder_of,
    is_outside,
    name_of,
    relative_to,
    series,
)
from memlint.drift.audience import (
    has_cue,
    is_for_one_agent,
    is_import_list,
    is_pointer,
    is_upkeep_note,
    one_agent_parts,
    plain_text,
    substance_of,
    title_of,
)
from memlint.drift.comparison import has_news
from memlint.drift.sameness import Holdings

ID = "load-shadowed"
LEVEL = WARNING
# With the name of the file, these send an agent to the one in whichever folder it works in.
_ANY_FOLDER = (
    *("nearest", "nested", "closest", "scoped", "each ", "every ", "own ", "subdirector", "subfolder", "local ", "*/"),
    *("per-", "子目录", "就近", "各", "每个", "最近"),
)
# A file that points to the loaded one and has no more statements than this may only be explaining why.
_SHORT = 3


class _Hidden(NamedTuple):
    agent: str
    # The name that is passed over, the file behind it, and the first statement that the agent does not get.
    name: str
    document: Document
    lost: Block
    by: str
    # The loaded file for the same folder, if there is one.
    rival: Document | None
    doubtful: bool


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    causes: dict[tuple[frozenset[str], bool], list[_Hidden]] = {}
    for hidden in sorted(_hidden_files(repo), key=lambda hidden: hidden.doubtful):
        if hidden.rival:
            causes.setdefault((frozenset([hidden.rival.path, hidden.document.path]), False), []).append(hidden)
        else:
            causes.setdefault((frozenset([hidden.by]), hidden.doubtful), []).append(hidden)
    for found in causes.values():
        yield _beside(repo, found, found[0].rival) if found[0].rival else _below(repo, found)


def _hidden_files(repo: Repo) -> Iterator[_Hidden]:
    judged = set()
    for session in repo.contexts:
        skipped = [skip for skip in session.skipped if skip.cause == context.SHADOWED]
        loaded = {file.document.path for file in session.loaded} if skipped else set()
        received = None
        for name, _, by in skipped:
            source = repo.by_path.get(real := repo.files.real(name))
            if real in loaded or (session.agent, real) in judged or not by or is_outside(name):
                continue
            judged.add((session.agent, real))
            if source and source.role in (INSTRUCTIONS, RULE) and not _is_personal_override(repo, by):
                received = received or _Received(repo, session)
                yield from received.judge(name, source.document, by)


def _is_personal_override(repo: Repo, path: str) -> bool:
    return ".override." in path and repo.files.is_personal(path)


class _Received:
    """What one session loads, by the folder that it speaks for."""

    def __init__(self, repo: Repo, session: Context) -> None:
        self.repo, self.agent = repo, session.agent
        self.documents: dict[str, list[Document]] = {}
        self.own: dict[str, Document] = {}
        self._holdings: dict[str, Holdings] = {}
        self._mentions: dict[tuple[str, str], str] = {}
        homes: dict[str | None, str] = {}
        for file in session.loaded:
            file_role = repo.file_roles.get(file.path)
            home = homes.get(file.via, file_role.folder if file_role else folder_of(file.path))
            homes[file.path] = home = "" if is_outside(home) else home
            self.documents.setdefault(home, []).append(file.document)
            if file_role and file_role.role == INSTRUCTIONS and not file.via:
                self.own.setdefault(file_role.folder, file.document)

    def judge(self, name: str, document: Document, by: str) -> Iterator[_Hidden]:
        home, by_home = self._home(name), self._home(by)
        rival = self.repo.document(by) if home == by_home or is_outside(by) else self.own.get(home)
        rival_name = name_of(by)
        if any(is_import_list(s) and rival_name in s.text for s in document.statements):
            return
        folders = [folder for folder in self.repo.files.chain(home) if folder in self.documents]
        points_back = rival_name in document.text
        lost = []
        for statement in substance_of(document):
            if not all(self._lacks(folder, statement) for folder in folders):
                continue
            is_own = is_for_one_agent(statement) or statement.position in one_agent_parts(document)
            if not is_own and not (points_back and is_pointer(statement, rival_name)):
                lost.append(statement)
                if len(lost) > _SHORT * points_back:
                    break
        if lost:
            is_told = any(self._points_to(folder, name, home) for folder in folders)
            # "For Claude Code, see CLAUDE.md" says that the split is meant.
            is_told |= points_back and f"for {AGENTS[self.agent].title.lower()}, see" in document.lower
            doubtful = is_told or not AGENTS[self.agent].version or (points_back and len(lost) <= _SHORT)
            yield _Hidden(self.agent, name, document, lost[0], by, rival, doubtful)

    def _home(self, name: str) -> str:
        file_role = self.repo.file_roles.get(name)
        return file_role.folder if file_role else folder_of(name)

    def _lacks(self, folder: str, statement: Block) -> bool:
        if folder not in self._holdings:
            statements = (s for document in self.documents[folder] for s in document.statements)
            self._holdings[folder] = Holdings(statements, any_agent=True)
        return not self._holdings[folder].holder(statement) and has_news(statement, self._holdings[folder])

    def _points_to(self, folder: str, name: str, home: str) -> bool:
        key = folder, name_of(name)
        if key not in self._mentions:
            self._mentions[key] = "\n".join(
                statement.text
                for document in self.documents[folder]
                if key[1] in document.text
                for statement in document.statements
                if key[1] in statement.text
                and not (is_import_list(statement) or is_upkeep_note(statement.text) or statement == title_of(document))
            )
        mentions = self._mentions[key]
        return relative_to(name, folder) in mentions or (
            folder != home and any(has_cue(plain_text(line), _ANY_FOLDER) for line in mentions.split("\n", 50))
        )


def _agents(found: list[_Hidden]) -> str:
    titles = list(dict.fromkeys(AGENTS[hidden.agent].title for hidden in found))
    return f"{series(titles)} never {'loads' if len(titles) == 1 else 'load'}"


def _lost(hidden: _Hidden) -> Related:
    return Related(hidden.document.place(hidden.lost.start, hidden.lost.end), "this is not loaded")


def _beside(repo: Repo, found: list[_Hidden], rival: Document) -> Finding:
    first = found[0]
    link = f", as {first.by}," if first.by != rival.path == repo.files.real(first.by) else ""
    agents = _agents([hidden for hidden in found if hidden.name == first.name])
    message = f"{agents} {first.name}, because this file{link} takes its place"
    advice = f"move what {first.name} says into this file, or remove this file"
    if first.agent == "claude" and not is_outside(rival.path):
        advice = f"add the line `@{relative_to(first.name, folder_of(rival.path))}` here, or run `memlint unify`"
    elif ".override." in rival.path:
        advice = f"merge this file into {first.name}; if it is personal, untrack it and add it to .gitignore"
    return Finding(Place(rival.path), message, advice, (_lost(first),), first.doubtful, subject=first.name)


def _below(repo: Repo, found: list[_Hidden]) -> Finding:
    first, files = found[0], {hidden.name: hidden for hidden in found}
    what = first.name if len(files) == 1 else f"{count(len(files), 'file')} in other folders ({series([*files], 3)})"
    advice = f"give each folder a {name_of(first.by)} of its own"
    if first.agent == "claude":
        advice = "put a CLAUDE.md with the line `@AGENTS.md` in the same folder, which `memlint unify` does"
    return Finding(
        Place(repo.files.real(first.by)),
        f"{_agents(found)} {what}, because {first.by} exists",
        advice,
        tuple(map(_lost, files.values())),
        first.doubtful,
        subject="other folders",
        size=len(files),
    )
