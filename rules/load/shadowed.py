"""A file holds instructions that an agent never gets, because another file takes its place.

Claude Code reads `AGENTS.md` files only where it finds no `CLAUDE.md` or `CLAUDE.local.md`, and one at the root hides
those of every folder. Codex reads `AGENTS.override.md` instead of `AGENTS.md`. Nothing is reported if the agent gets
the same statements through an import, a link or a copy, or if the override is personal and ignored by git.

It warns where a personal or thin file does the hiding, or one that a tool made. It is a hint where each agent has a
full file of its own, which is a choice; where one file points to the other in words; and where the agent's behaviour is
known only from its documents.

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
from typing import TYPE_CHECKING

from memlint.api import (
    WARNING,
    Document,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    count,
    folder_of,
    hidden_files,
    is_outside,
    name_of,
    relative_to,
    series,
)

if TYPE_CHECKING:
    from memlint.drift.shadowing import HiddenFile

ID = "load-shadowed"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    causes: dict[tuple[frozenset[str], bool], list[HiddenFile]] = {}
    for hidden in sorted(hidden_files(repo), key=lambda hidden: bool(hidden.doubt)):
        if hidden.rival:
            causes.setdefault((frozenset([hidden.rival.path, hidden.document.path]), False), []).append(hidden)
        else:
            causes.setdefault((frozenset([hidden.by]), bool(hidden.doubt)), []).append(hidden)
    for found in causes.values():
        yield _beside(repo, found, found[0].rival) if found[0].rival else _below(repo, found)


def _agents(found: list["HiddenFile"]) -> str:
    titles = list(dict.fromkeys(hidden.agent_title for hidden in found))
    return f"{series(titles)} never {'loads' if len(titles) == 1 else 'load'}"


def _lost(hidden: "HiddenFile") -> Related:
    return Related(hidden.document.place(hidden.lost.start, hidden.lost.end), "this is not loaded")


def _beside(repo: Repo, found: list["HiddenFile"], rival: Document) -> Finding:
    first = found[0]
    link = f", as {first.by}," if first.by != rival.path == repo.files.real(first.by) else ""
    agents = _agents([hidden for hidden in found if hidden.name == first.name])
    message = f"{agents} {first.name}, because this file{link} takes its place"
    advice = f"move what {first.name} says into this file, or remove this file"
    if first.agent == "claude" and not is_outside(rival.path):
        advice = f"add the line `@{relative_to(first.name, folder_of(rival.path))}` here, or run `memlint unify`"
    elif ".override." in rival.path:
        advice = f"merge this file into {first.name}; if it is personal, untrack it and add it to .gitignore"
    return Finding(
        Place(rival.path), message, advice, (_lost(first),), bool(first.doubt), reason=first.doubt, subject=first.name
    )


def _below(repo: Repo, found: list["HiddenFile"]) -> Finding:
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
        bool(first.doubt),
        reason=first.doubt,
        subject="other folders",
        size=len(files),
    )
