"""A file holds instructions that an agent never gets, because another file takes its place.

Claude Code reads `AGENTS.md` files only where it finds no `CLAUDE.md` or `CLAUDE.local.md`, and one at the root hides
those of every folder. Codex reads `AGENTS.override.md` instead of `AGENTS.md`. Nothing is reported if the agent gets
the same statements through an import, a link or a copy, or if the override is personal and ignored by git.

It warns where a personal or thin file does the hiding, or one that a tool made. It is a hint where each agent has a
full file of its own, which is a choice; where a tool's full file covers much the same ground; where one file points to
the other in words; where the hidden file belongs to an example project or lies in a folder such as `.claude/agents`;
and where the agent's behaviour is known only from its documents.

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

from memlint.api import (
    WARNING,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    count,
    drift,
    folder_of,
    is_outside,
    name_of,
    relative_to,
    series,
)

ID = "load-shadowed"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for found in drift.hidden_files(repo):
        first = found[0]
        if first.rival:
            found = [hidden for hidden in found if hidden.name == first.name]
        titles = list(dict.fromkeys(hidden.agent_title for hidden in found))
        never = f"{series(titles)} never {'loads' if len(titles) == 1 else 'load'}"
        lost = {
            hidden.name: Related(hidden.document.place(hidden.lost.start, hidden.lost.end), "this is not loaded")
            for hidden in found[: 1 if first.rival else None]
        }
        if first.rival:
            finding = _beside(repo, never, first.agent, first.name, first.by, first.rival.path)
        else:
            finding = _below(repo, never, first.agent, list(lost), first.by)
        yield finding._replace(related=tuple(lost.values()), doubtful=bool(first.doubt), reason=first.doubt)


def _beside(repo: Repo, never: str, agent: str, hidden: str, by: str, loaded: str) -> Finding:
    link = f", as {by}," if by != loaded == repo.files.real(by) else ""
    advice = f"move what {hidden} says into this file, or remove this file"
    if agent == "claude" and not is_outside(loaded):
        advice = f"add the line `@{relative_to(hidden, folder_of(loaded))}` here, or run `memlint unify`"
    elif ".override." in loaded:
        advice = f"merge this file into {hidden}; if it is personal, untrack it and add it to .gitignore"
    return Finding(Place(loaded), f"{never} {hidden}, because this file{link} takes its place", advice, subject=hidden)


def _below(repo: Repo, never: str, agent: str, hidden: list[str], by: str) -> Finding:
    what = hidden[0] if len(hidden) == 1 else f"{count(len(hidden), 'file')} in other folders ({series(hidden, 3)})"
    advice = f"give each folder a {name_of(by)} of its own"
    if agent == "claude":
        advice = "put a CLAUDE.md with the line `@AGENTS.md` in the same folder, which `memlint unify` does"
    message = f"{never} {what}, because {by} exists"
    return Finding(Place(repo.files.real(by)), message, advice, subject="other folders", size=len(hidden))
