"""Compares the files that different agents get. The analyses are imported only where there is something to compare."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from memlint.agents.context import SHADOWED
from memlint.agents.roles import AGENT_FOLDERS, SKILL
from memlint.markdown.blocks import COMMENT, HEADING, PARAGRAPH, Block
from memlint.markdown.document import Document
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import is_outside, name_of

if TYPE_CHECKING:
    from memlint.drift.copying import Copy
    from memlint.drift.mirroring import StaleMirror
    from memlint.drift.shadowing import HiddenFile

# A notice that a text comes from another file has one of these, in lower case.
_SOURCE_CUES = (
    *("generated", "mirror", "synced", "synchroni", "copy of", "copied", "do not edit", "don't edit", "source:"),
    *("built from", "derived from", "生成", "镜像", "鏡像", "同步", "副本", "请勿", "請勿", "不要"),
)
_BANNER_BLOCKS, _NOTICE_CHARACTERS = 4, 2000


def copied_files(repo: Repo) -> "list[Copy]":
    """Each file for one agent that is a copy of a file for another, with how the two differ."""
    return repo.shared(_copied_files)


def _copied_files(repo: Repo) -> "list[Copy]":
    found: list[Copy] = []
    for sources in repo.shared(counterparts):
        from memlint.drift.pairing import possible_copies

        if pairs := list(possible_copies(repo, sources)):
            from memlint.drift.copying import copies_among

            found += copies_among(repo, sources, pairs)
    return found


def stale_mirrors(repo: Repo) -> "list[StaleMirror]":
    """Each generated file or marked block that differs from its source, or from the same block in another file."""
    sources = [source for source in repo.instructions if _may_hold_mirror(source)]
    if not sources:
        return []
    from memlint.drift.mirroring import stale_in, unlike_blocks

    found = [mirror for source in sources for mirror in stale_in(repo, source.document)]
    # With `--user`: a tool may have installed one block for each of the user's agents.
    at_home = [source for source in sources if is_outside(source.path)]
    return found + [block for group in (*repo.shared(counterparts), at_home) for block in unlike_blocks(repo, group)]


def _may_hold_mirror(source: Source) -> bool:
    return source.document.text.count("<!--") > 1 or any(possible_banners(source.document))


def possible_banners(document: Document) -> Iterator[Block]:
    """The blocks at the top that name a file and say that a text comes from somewhere."""
    if _names_a_file(document.text[: document.body_start + _NOTICE_CHARACTERS]):
        for block in document.blocks[:_BANNER_BLOCKS]:
            if block.kind in (COMMENT, HEADING, PARAGRAPH) and _names_a_file(block.text):
                plain = " ".join(block.text[:_NOTICE_CHARACTERS].lower().replace("*", "").split())
                if any(map(plain.__contains__, _SOURCE_CUES)):
                    yield block


def _names_a_file(text: str) -> bool:
    return ".md" in text or ".txt" in text or "rules" in text


def hidden_files(repo: Repo) -> "list[list[HiddenFile]]":
    """The files with statements that an agent never gets, because it loads another in their place, by cause."""
    for session in repo.contexts:
        skipped = {repo.files.real(skip.path) for skip in session.skipped if skip.cause == SHADOWED}
        if skipped and skipped - {file.document.path for file in session.loaded}:
            from memlint.drift.shadowing import hidden_by_cause

            return hidden_by_cause(repo)
    return []


def repeated_statements(statements: Iterable[Block]) -> Iterator[tuple[Block, Block]]:
    """The statements that occur exactly twice, whatever their formatting, each with its repetition."""
    from memlint.drift.sameness import Holdings, gist_of

    alike: dict[str, list[Block]] = {}
    for statement in statements:
        alike.setdefault(gist_of(statement.text), []).append(statement)
    return ((pair[0], pair[1]) for pair in alike.values() if len(pair) == 2 and Holdings(pair[:1]).holder(pair[1]))


def counterparts(repo: Repo) -> list[list[Source]]:
    """The team's files that do one job for several agents: those of one folder, or the skills of one name in it."""
    groups: dict[tuple[str, str], list[Source]] = {}
    for source in (*repo.instructions, *repo.with_role(SKILL)):
        if source.role != SKILL or _is_installed(source):
            skill = name_of(source.bundle or "") if source.role == SKILL else ""
            groups.setdefault((source.folder, skill), []).append(source)
    # A tool often installs dozens of skills for each agent, byte for byte the same.
    unlike = (group for (_, skill), group in groups.items() if not skill or len({s.document.text for s in group}) > 1)
    shared = ([source for source in group if is_shared(repo, source.path)] for group in unlike if group[1:])
    return [group for group in shared if len(set(map(reader_of, group))) > 1]


def _is_installed(skill: Source) -> bool:
    """In a folder that an agent is known to read. Elsewhere it may be the source that the others are built from."""
    folders = {part for name in skill.names for part in name.split("/")}
    return not skill.published and (".github" in folders or not folders.isdisjoint(AGENT_FOLDERS))


def reader_of(source: Source) -> str | None:
    """Whom a file is for. Several agents read one skills folder, so a skill goes by its folder."""
    return source.bundle if source.role == SKILL else source.owner


def is_shared(repo: Repo, path: str) -> bool:
    return not (is_outside(path) or ".local." in path or ".override." in path or repo.files.is_personal(path))
