"""An import lies past the number of hops that the agent follows.

Claude Code follows 4 hops, Gemini CLI 5 and Copilot CLI 8. What lies beyond is dropped without a word.

Bad:

    ==> CLAUDE.md <==
    @one.md
    ==> one.md <==
    @two.md
    ==> two.md <==
    @three.md
    ==> three.md <==
    @four.md
    ==> four.md <==
    @money.md
    ==> money.md <==
    Store money as cents.

Good:

    ==> CLAUDE.md <==
    @money.md
    ==> money.md <==
    Store money as cents.
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Place, Related, Repo, outcomes

from ._attempts import chain_text, with_outcome

ID = "import-too-deep"
LEVEL = ERROR


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported: set[str] = set()
    for attempt, found in with_outcome(repo, outcomes.TOO_DEEP):
        target, top = repo.files.real(found.target), found.chain[0]
        if attempt.gets_anyway(target) or not repo.files.is_file(target):
            continue
        # A later agent with more hops would stop further down the same chain.
        if reported.isdisjoint([*found.chain, target]):
            reported.add(target)
            yield Finding(
                found.place,
                f"{attempt.title} follows {len(found.chain) - 1} hops, "
                f"and `{repo.files.shown(target)}` is one more: {chain_text(repo, [*found.chain, target])}",
                f"import it from {repo.files.shown(top)} itself",
                (Related(Place(top), "the chain starts here"),),
                doubtful=bool(attempt.doubt),
                reason=attempt.doubt,
            )
