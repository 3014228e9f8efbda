"""An instruction file that is meant to be shared is ignored by git.

Agents read it on this machine, and nobody else has it. Personal instructions have names of their own, such as
`CLAUDE.local.md` and `AGENTS.override.md`.

Bad:

    ==> .gitignore <==
    AGENTS.md
    ==> AGENTS.md <==
    Store money as cents.

Good:

    ==> .gitignore <==
    CLAUDE.local.md
    ==> AGENTS.md <==
    Store money as cents.
"""

from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Place, Repo

ID = "load-ignored"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for path in (source.path for source in repo.instructions):
        is_personal = ".local." in path or ".override." in path
        if not is_personal and repo.files.is_untracked_file(path) and repo.files.is_ignored(path):
            advice = "take it out of .gitignore, unless a script writes it for everyone"
            yield Finding(Place(path), "git ignores this file, so only this machine has it", advice)
