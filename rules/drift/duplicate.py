"""Two agents' files are identical copies, kept by hand.

They agree today, and the next edit to only one of them ends that. A generated mirror is not kept by hand.

Bad:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    ==> CLAUDE.md <==
    - Store money as cents.
    - Keep times in UTC.

Good:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    ==> CLAUDE.md <==
    @AGENTS.md
"""

from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Place, Related, Repo, drift, roles

ID = "drift-duplicate"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for copy, original, differences, is_generated, _ in drift.copied_files(repo):
        if not differences and not is_generated and not copy.bundle:
            can_unify = copy.role == original.role == roles.INSTRUCTIONS
            yield Finding(
                Place(copy.path),
                f"this file says the same as {original.path}, so every edit is needed twice",
                "run `memlint unify` to keep one file" if can_unify else "generate one from the other",
                (Related(Place(original.path), "the other copy"),),
                subject=original.path,
            )
