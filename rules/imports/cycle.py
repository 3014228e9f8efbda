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

from memlint.agents import context
from memlint.agents.registry import AGENTS
from memlint.api import WARNING, Finding, Options, Place, Related, Repo

from ._attempts import chain_text, judged_imports

ID = "import-cycle"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported = set()
    for agent, found in repo.shared(judged_imports):
        if found.outcome != context.CYCLE:
            continue
        target = repo.files.real(found.target)
        loop = found.chain[len(found.chain) - 1 - found.chain[::-1].index(target) :]
        if frozenset(loop) not in reported:
            reported.add(frozenset(loop))
            yield Finding(
                found.place,
                f"this import closes a loop: {chain_text(repo, [*loop, target])}",
                "remove it, or put the name in backticks",
                (Related(Place(target), "the loop starts here"),) if len(loop) > 1 else (),
                doubtful=AGENTS[agent].version is None,
            )
