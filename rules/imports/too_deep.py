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

from memlint.agents import context
from memlint.agents.registry import AGENTS
from memlint.api import ERROR, Finding, Options, Place, Related, Repo

from ._attempts import chain_text, judged_imports, loaded_files

ID = "import-too-deep"
LEVEL = ERROR


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    loaded = repo.shared(loaded_files)
    reported: set[str] = set()
    for agent, found in repo.shared(judged_imports):
        target, top = repo.files.real(found.target), found.chain[0]
        if found.outcome != context.TOO_DEEP or (agent, target) in loaded or not repo.files.is_file(target):
            continue
        # A later agent with more hops would stop further down the same chain.
        if reported.isdisjoint([*found.chain, target]):
            reported.add(target)
            yield Finding(
                found.place,
                f"{AGENTS[agent].title} follows {len(found.chain) - 1} hops, "
                f"and `{repo.files.shown(target)}` is one more: {chain_text(repo, [*found.chain, target])}",
                f"import it from {repo.files.shown(top)} itself",
                (Related(Place(top), "the chain starts here"),),
                doubtful=AGENTS[agent].version is None,
            )
