"""A personal instruction file, or one machine's memory, is tracked by git.

Everybody's agent then follows one person's notes, and those notes are published. `.claude/agent-memory/` and
`.qwen/team-memory/` are meant to be shared and are left alone. Personal settings get a hint.

Bad:

    ==> CLAUDE.local.md <==
    Use the sandbox tenant shop-dev-7.

Good:

    ==> .gitignore <==
    CLAUDE.local.md
    ==> CLAUDE.local.md <==
    Use the sandbox tenant shop-dev-7.
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Place, Repo, roles

ID = "private-committed"
LEVEL = ERROR


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    # A memory is reported once, at its index if it has one.
    found: dict[str, str] = {}
    for path, file_role in sorted(repo.file_roles.items(), key=lambda pair: pair[1].role != roles.MEMORY):
        if file_role.personal and repo.files.is_tracked(path):
            is_memory = file_role.role in (roles.MEMORY, roles.NOTE)
            found.setdefault(f"{file_role.folder}/" if is_memory else path, path)
    for whole, path in found.items():
        message = f"`{whole}` belongs to one {'person' if whole == path else 'machine'}, but git tracks it"
        advice = "take it out of git with `git rm -r --cached`, and add it to .gitignore"
        reason = "it holds settings, and no instructions" if repo.file_roles[path].role == roles.SETTINGS else ""
        yield Finding(Place(path), message, advice, doubtful=bool(reason), reason=reason)
