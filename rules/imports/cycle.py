"""Imports form a loop.

Claude Code skips the import that closes the loop, and Gemini CLI can send a file twice. Either way it was not meant as
an import: to mention a file, put its name in backticks.

Bad:

    ==> CLAUDE.md <==
    @AGENTS.md
    ==> AGENTS.md <==
    Store money as cents. See also @CLAUDE.md

Good:

    ==> CLAUDE.md <==
    @AGENTS.md
    ==> AGENTS.md <==
    Store money as cents. See also `CLAUDE.md`.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Place, Related, Repo, outcomes

from ._attempts import chain_text, with_outcome

ID = "import-cycle"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported = set()
    for attempt, found in with_outcome(repo, outcomes.CYCLE):
        target = repo.files.real(found.target)
        loop = found.chain[len(found.chain) - 1 - found.chain[::-1].index(target) :]
        if frozenset(loop) not in reported:
            reported.add(frozenset(loop))
            yield Finding(
                found.place,
                f"this import closes a loop: {chain_text(repo, [*loop, target])}",
                "remove it, or put the name in backticks",
                (Related(Place(target), "the loop starts here"),) if len(loop) > 1 else (),
                doubtful=bool(attempt.doubt),
                reason=attempt.doubt,
            )
