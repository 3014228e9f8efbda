"""A file in git imports one that is only on this disk.

It works for its author and loads nothing for anybody else. A target that `.gitignore` covers is taken to be personal,
and gets a hint.

Bad:

    ==> CLAUDE.md <==
    @docs/style.md
    ==> docs/style.md (not added to git) <==
    Name every constraint.

Good:

    ==> CLAUDE.md <==
    @docs/style.md
    ==> docs/style.md <==
    Name every constraint.
"""

from collections.abc import Iterator

from memlint.agents import context
from memlint.api import ERROR, Finding, Options, Repo

from ._attempts import WORKING, attempts
from ._intent import names_a_file

ID = "import-uncommitted"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("stale-path",)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    files = repo.files
    for attempt in repo.shared(attempts):
        found = attempt.found
        if not found or found.outcome not in (*WORKING, context.MISSING) or not files.is_tracked(found.importer.path):
            continue
        target = files.real(found.target)
        if files.is_tracked(target):
            continue
        place = found.place
        if files.is_ignored(target):
            if names_a_file(repo, attempt, found.mention.path):
                message = f"git ignores `{target}`, so a fresh clone imports nothing here"
                yield Finding(place, message, "if it is personal, import it from CLAUDE.local.md", doubtful=True)
        elif files.is_untracked_file(target):
            yield Finding(place, f"`{target}` is not in git, so nobody else gets it", "add it to git")
