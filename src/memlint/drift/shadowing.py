"""Finds the statements that an agent never gets, because it loads another file in the place of theirs."""

from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents import context
from memlint.agents.context import Context
from memlint.agents.registry import AGENTS
from memlint.agents.roles import AGENT_FOLDERS, INSTRUCTIONS, RULE
from memlint.drift import is_shared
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
from memlint.drift.banners import banner_of
from memlint.drift.comparison import Text, has_news
from memlint.drift.sameness import Holdings, plain_words
from memlint.markdown.blocks import Block
from memlint.markdown.document import Document
from memlint.markdown.markers import marked_stretches
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, is_outside, name_of, relative_to

# With the name of the file, these send an agent to the one in whichever folder it works in.
_ANY_FOLDER = (
    *("nearest", "nested", "closest", "scoped", "each ", "every ", "own ", "subdirector", "subfolder", "local ", "*/"),
    *("per-", "子目录", "就近", "各", "每个", "最近"),
)
# A file that points to the loaded one and has no more statements than this may only be explaining why.
_SHORT = 3
# A file with fewer statements of its own is too thin to have been meant as all that its agent is told.
_FULL = 10
# Texts on different subjects share less of their words than this.
_RETOLD = 0.5
_EXAMPLES = frozenset({"demo", "demos", "example", "examples", "sample", "samples"})


class HiddenFile(NamedTuple):
    """A file that an agent passes over, because of the file `by`."""

    agent: str
    agent_title: str
    # The name that is passed over, the file behind it, and the first statement that the agent does not get.
    name: str
    document: Document
    lost: Block
    by: str
    # The loaded file for the same folder, if there is one.
    rival: Document | None
    # Why the team may mean it so, or "".
    doubt: str


def hidden_by_cause(repo: Repo) -> list[list[HiddenFile]]:
    """A cause is a pair of files for one folder, or a file that hides those of other folders. Sure ones come first."""
    causes: dict[tuple[frozenset[str], bool], list[HiddenFile]] = {}
    for hidden in sorted(_hidden_files(repo), key=lambda hidden: bool(hidden.doubt)):
        if hidden.rival:
            causes.setdefault((frozenset([hidden.rival.path, hidden.document.path]), False), []).append(hidden)
        else:
            causes.setdefault((frozenset([hidden.by]), bool(hidden.doubt)), []).append(hidden)
    return list(causes.values())


def _hidden_files(repo: Repo) -> Iterator[HiddenFile]:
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


def _retells(loaded: Document, hidden: Document) -> bool:
    """Whether a full file has many of the words of what it lacks, as when a tool writes one text for each agent."""
    ours = Text(loaded)
    lacking = (statement for statement in substance_of(hidden) if not ours.holdings.holder(statement))
    known, needed = (
        {word for statement in part for word in plain_words(statement.text) if word.isalpha()}
        for part in (ours.statements, lacking)
    )
    return len(ours.statements) >= _FULL and len(known & needed) > _RETOLD * len(needed)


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

    def judge(self, name: str, document: Document, by: str) -> Iterator[HiddenFile]:
        home, by_home = self._home(name), self._home(by)
        rival = self.repo.document(by) if home == by_home or is_outside(by) else self.own.get(home)
        rival_name = name_of(by)
        if any(is_import_list(s) and rival_name in s.text for s in document.statements):
            return
        # What is generated from the loaded file has nothing more to tell.
        if rival and (banner := banner_of(document, self.repo.files)) and rival.path in banner[1]:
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
        if not lost:
            return
        doubt = ""
        if any(self._points_to(folder, name, home) for folder in folders):
            doubt = "a loaded file points to it in words"
        elif points_back and (len(lost) <= _SHORT or self._sends_agent_away(document, rival_name)):
            doubt = f"it points to {rival_name}"
        elif self._is_written_apart(rival.path if rival else by, name_of(name), is_beside=bool(rival)):
            doubt = "each agent has a full file of its own"
        elif rival and is_shared(self.repo, by) and _retells(rival, document):
            doubt = "the loaded file covers much the same in its own words"
        elif not rival and any(part in AGENT_FOLDERS for part in home.split("/")):
            doubt = "it lies among an agent's settings, and may only describe them"
        elif not rival and not _EXAMPLES.isdisjoint(home.split("/")):
            doubt = "it belongs to an example, which may be opened as a project of its own"
        elif not AGENTS[self.agent].version:
            doubt = "the agent's behaviour is known only from its documents"
        yield HiddenFile(self.agent, AGENTS[self.agent].title, name, document, lost[0], by, rival, doubt)

    def _sends_agent_away(self, document: Document, rival_name: str) -> bool:
        """Naming both the agent and its file, as in "Claude Code reads CLAUDE.md", says that the split is meant."""
        return any(
            self.agent in plain_words(statement.text.replace(rival_name, " ")) and not is_upkeep_note(statement.text)
            for statement in document.statements
            if rival_name in statement.text
        )

    def _is_written_apart(self, by: str, hidden_name: str, is_beside: bool) -> bool:
        """Whether the team wrote the hiding file in full. A link to a file that is no agent's does not count."""
        files, document = self.repo.files, self.repo.document(by)
        file_role = self.repo.file_roles.get(document.path) if document else None
        if not (document and file_role and file_role.owner and is_shared(self.repo, by)):
            return False
        # A file that hides those of other folders does so by accident, unless it stands apart from its neighbour too.
        neighbour = self.repo.document(files.join(file_role.folder, hidden_name))
        if not is_beside and (not neighbour or neighbour in self.documents.get(file_role.folder, ())):
            return False
        # What a tool put there is not the team's choice.
        blocks = [(marked.begin.start, marked.end.end) for marked in marked_stretches(document) if marked.end]
        return len(Text(document).without(blocks).statements) >= _FULL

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
