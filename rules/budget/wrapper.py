"""A `CLAUDE.md` that imports `AGENTS.md` has grown long.

Such a wrapper is for the little that only Claude Code needs. What piles up in it is lost on every other agent.

Bad:

    ==> memlint.toml <==
    rules.budget-wrapper.max = 2
    ==> AGENTS.md <==
    Store money as cents.
    ==> CLAUDE.md <==
    @AGENTS.md
    Use plan mode for schema changes.
    Keep times in UTC.

Good:

    ==> memlint.toml <==
    rules.budget-wrapper.max = 2
    ==> AGENTS.md <==
    Store money as cents.
    Keep times in UTC.
    ==> CLAUDE.md <==
    @AGENTS.md
    Use plan mode for schema changes.
"""

from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Repo, name_of

ID = "budget-wrapper"
LEVEL = HINT
OPTIONS = {"max": {"type": "integer", "minimum": 1, "default": 100, "description": "Lines in a wrapper."}}


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for found in (found for context in repo.contexts for found in context.imports):
        wrapper = found.importer
        if name_of(wrapper.path) == "CLAUDE.md" and name_of(found.target) == "AGENTS.md":
            if (lines := len(wrapper.lines)) > (most := options("max", wrapper.path)):
                message = f"this wrapper has {lines:,} lines, over the advised {most:,}"
                advice = "move what holds for every agent into AGENTS.md"
                yield Finding(wrapper.line_place(most + 1), message, advice, subject="", size=lines)
