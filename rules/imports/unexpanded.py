"""An agent in use reads the file but does not expand its imports.

Codex, OpenCode and Cursor see only the text `@path`, and may or may not choose to open the file.

Bad:

    ==> AGENTS.md <==
    @docs/style.md
    ==> docs/style.md <==
    Name every constraint.

Good:

    ==> AGENTS.md <==
    Before you change the schema, read `docs/style.md`.
    ==> docs/style.md <==
    Name every constraint.
"""

from collections.abc import Iterator

from memlint.api import AGENTS, HINT, Finding, Options, Repo, folder_of, series

ID = "import-unexpanded"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        for mention in source.mentions:
            target = repo.files.real(repo.files.join(folder_of(source.path), mention.path))
            receivers = repo.by_path[target].agents if target in repo.by_path else frozenset()
            left_out = [AGENTS[agent].title for agent in repo.agents if agent in source.agents - receivers]
            if left_out and target.endswith(".md") and repo.files.is_file(target):
                yield Finding(
                    source.document.place(mention.start, mention.end),
                    f"`{repo.files.shown(target)}` is not loaded for {series(left_out)}",
                    "say in words when to read the file, or move its text here",
                )
