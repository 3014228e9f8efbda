"""An import names an absolute path, or leaves the repository.

It depends on one machine's layout, and Claude Code skips it until each user approves. A leading `/` is the root of the
file system, not of the repository. `@~/` is fine, and so is any import in a personal file.

Bad:

    ==> CLAUDE.md <==
    @../handbook/style.md

Good:

    ==> CLAUDE.md <==
    @docs/style.md
    ==> docs/style.md <==
    Name every constraint.
"""

import posixpath
import re
from collections.abc import Iterator

from memlint.api import WARNING, Edit, Finding, ImportAttempt, Options, Repo, clip, is_outside, relative_to, roles

from ._attempts import in_prose

ID = "import-outside"
LEVEL = WARNING
EXPLAINS_ON_LINE = ("stale-path", "import-accidental", "private-detail")
_MACHINE_PATH = r"[A-Za-z]:[\\/]|/(?:Users|Volumes|etc|home|mnt|opt|private|root|srv|tmp|usr|var|workspaces?)/"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    files = repo.files
    for attempt in in_prose(repo):
        source = repo.by_path[attempt.document.path]
        if is_outside(source.path) or ".local." in source.names[0] or attempt.rest.startswith("~"):
            continue
        written = attempt.word if attempt.rest[1:2] == ":" else attempt.written_path
        place, advice = attempt.place(len(written)), "move the file into the repository, or use `@~/`"
        if _is_absolute(attempt, written):
            meant = [path for path in (files.join("", written), files.join("", written[1:])) if path in files.listing]
            right = attempt.spelled(relative_to(meant[0], attempt.base)) if meant else ""
            message, fix = f"`{clip(written, 200)}` is an absolute path", (Edit(place, right),) if right else ()
            yield Finding(place, message, f"write `{right}`" if right else advice, fix=fix)
        elif attempt.found and written[:1] != "/" and _leaves(repo, attempt.base, attempt.found.mention.path):
            yield Finding(place, f"`{clip(written, 200)}` leads out of the repository", advice)


def _is_absolute(attempt: ImportAttempt, written: str) -> bool:
    """`@/lib/db.ts` in a sentence is a bundler's alias."""
    if attempt.document.text[attempt.start - 1 : attempt.start].strip():
        return False
    is_document = written.startswith("/") and written.lower().endswith(roles.PROSE_SUFFIXES)
    return is_document or re.match(_MACHINE_PATH, written) is not None


def _leaves(repo: Repo, base: str, path: str) -> bool:
    """Going out and back in counts: it works only while the checkout has this name."""
    climbs = posixpath.normpath(posixpath.join(base, path)).startswith("../")
    return climbs or is_outside(repo.files.real(repo.files.join(base, path)))
