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

from memlint.api import ERROR, Finding, Options, Repo, outcomes

from ._attempts import in_prose

ID = "import-uncommitted"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("stale-path",)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    files = repo.files
    for attempt in in_prose(repo):
        found = attempt.found
        if (
            not found
            or not (attempt.works or found.outcome == outcomes.MISSING)
            or not files.is_tracked(found.importer.path)
        ):
            continue
        target = files.real(found.target)
        if files.is_tracked(target):
            continue
        place = found.place
        if files.is_ignored(target):
            if attempt.names_a_file(found.mention.path):
                message = f"git ignores `{target}`, so a fresh clone imports nothing here"
                yield Finding(
                    place,
                    message,
                    "if it is personal, import it from CLAUDE.local.md",
                    doubtful=True,
                    reason="the file may be personal",
                )
        elif files.is_untracked_file(target):
            yield Finding(place, f"`{target}` is not in git, so nobody else gets it", "add it to git")
