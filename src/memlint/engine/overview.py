"""What agents load in one session, measured and worded for a report."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from memlint.agents import context as c
from memlint.agents import registry
from memlint.agents.caps import estimate_tokens
from memlint.agents.context import Context, Loaded, Skipped, Visit
from memlint.agents.roles import INSTRUCTIONS, RULE, SETTINGS, FileRole
from memlint.engine.project import Project
from memlint.engine.redaction import concealer
from memlint.view.components import components
from memlint.view.repo import Repo
from memlint.workspace.paths import is_outside, is_within, name_of


class Sent(NamedTuple):
    """`bytes`, `lines` and `tokens` are those of the file; `kept` is how many of the bytes arrive."""

    path: str
    bytes: int
    lines: int
    tokens: int
    truncated: bool
    via: str | None
    depth: int
    on_demand: bool
    real_path: str
    kept: int
    cut_line: int | None
    limit: str | None
    counts: bool


class Unsent(NamedTuple):
    path: str
    reason: str
    cause: str
    real_path: str


class Offered(NamedTuple):
    """A skill, subagent, command, hook or server. Nothing of a command line is kept, since it may hold a key."""

    kind: str
    name: str
    path: str
    line: int
    # Why the agent does not take it up.
    dropped: str | None


class AgentView(NamedTuple):
    agent: str
    title: str
    version: str | None
    cwd: str
    loaded: tuple[Sent, ...]
    skipped: tuple[Unsent, ...]
    budget: int
    # True if the agent itself cuts at the budget; else it is that of `budget-context`.
    is_hard: bool
    components: tuple[Offered, ...]


def overview(project: Project, agent: str | None, cwd: str, reads: tuple[str, ...]) -> list[AgentView]:
    repo = project.view(project.files)
    contexts = [registry.load(name, repo.reader, Visit(cwd, reads)) for name in ([agent] if agent else repo.agents)]
    advice = project.config.setting(project.config.rules["budget-context"], "max")
    skips = [list(_left_out(repo, context)) for context in contexts]
    offers = {context.agent: components(repo, context.agent, cwd) for context in contexts}
    conceal = concealer(repo.reader)
    return [
        AgentView(
            context.agent,
            registry.AGENTS[context.agent].title,
            registry.AGENTS[context.agent].version,
            cwd,
            tuple(_sent(repo, context, file) for file in context.loaded),
            tuple(_unsent(repo, context, skip, conceal) for skip in skipped),
            advice if context.budget is None else context.budget,
            context.budget is not None,
            tuple(
                Offered(kind, conceal(name), repo.files.shown(place.path), place.line, conceal(dropped) or None)
                for kind, name, place, dropped in offers[context.agent]
            ),
        )
        for context, skipped in zip(contexts, skips, strict=True)
    ]


def _sent(repo: Repo, context: Context, file: Loaded) -> Sent:
    document, cut, shown = file.document, file.cut, repo.files.shown
    size = repo.files.store.size(document.path) or 0 if document.too_large else len(document.data)
    return Sent(
        shown(file.path),
        size,
        len(document.lines),
        estimate_tokens(document.text),
        cut is not None,
        file.via and shown(file.via),
        file.depth,
        file.on_demand,
        shown(document.path),
        size - len(document.text[cut.start : cut.end].encode()) if cut else size,
        cut and document.line_at(cut.start),
        cut and cut.limit,
        not file.on_demand and not (context.budget is not None and is_outside(file.path)),
    )


def _left_out(repo: Repo, context: Context) -> Iterator[Skipped]:
    sent = {file.document.path for file in context.loaded}
    for skip in (*context.skipped, *_passed_over(repo, context)):
        yield Skipped(skip.path, c.REPEATED) if repo.files.real(skip.path) in sent else skip


def _passed_over(repo: Repo, context: Context) -> Iterator[Skipped]:
    """The instruction files that the session never came to."""
    named = {file.path for file in context.loaded} | {skip.path for skip in context.skipped}
    file_roles = {
        path: file_role
        for path, file_role in repo.file_roles.items()
        if path not in named
        and (file_role.role in (INSTRUCTIONS, RULE) or _is_misnamed(path, file_role, context.agent))
        if file_role.owner == context.agent or not is_outside(path)
    }
    reads = tuple({f"{s.folder}/*": None for s in file_roles.values() if s.folder and not is_outside(s.folder)})
    later = registry.load(context.agent, repo.reader, Visit(context.cwd, reads, every_scope=True))
    could_load, skipped = {file.document.path for file in later.loaded}, {skip.path: skip for skip in later.skipped}
    for path, file_role in file_roles.items():
        is_elsewhere = not is_outside(path) and not is_within(context.cwd, file_role.folder)
        # It may load under another name, through a link.
        if repo.files.real(path) in could_load:
            yield Skipped(path, c.LATER)
        elif path in skipped:
            yield skipped[path]
        else:
            is_own = file_role.owner == context.agent or name_of(path) in map(name_of, named)
            yield Skipped(path, c.ELSEWHERE if is_elsewhere and is_own else c.UNREAD)


def _is_misnamed(path: str, file_role: FileRole, agent: str) -> bool:
    miss = file_role.near_miss
    if not miss or miss.prompt_role or file_role.role == SETTINGS:
        return False
    return miss.agent == agent and not (miss.may_be_document and "/" in path)


def _unsent(repo: Repo, context: Context, skip: Skipped, conceal: Callable[[str], str]) -> Unsent:
    by = skip.by and repo.files.shown(skip.by)
    if skip.cause == c.SHADOWED:
        reason = f"hidden by {by}"
    elif skip.cause == c.EXTERNAL and repo.files.home is None and not is_within(repo.files.real(skip.path), ""):
        reason = "outside the repository, so not read without --user"
    elif skip.cause == c.EXTERNAL and context.agent == "claude":
        reason = "outside the starting folder, so it needs your approval"
    else:
        reason = c.REASONS[skip.cause]
    if by and skip.cause not in (c.SHADOWED, c.REPEATED):
        reason += f" (imported by {by})"
    return Unsent(
        conceal(repo.files.shown(skip.path)), reason, skip.cause, conceal(repo.files.shown(repo.files.real(skip.path)))
    )
