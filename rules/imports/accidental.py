"""An agent takes a piece of prose for an import.

Gemini CLI replaces any `@word` that it cannot find with an error message in the prompt. Claude Code loads a file that
happens to be named like a handle, and imports from code spans and comments inside list items.

Bad:

    ==> GEMINI.md <==
    Give each exported function a @throws tag.

Good:

    ==> GEMINI.md <==
    Give each exported function a `@throws` tag.
"""

from collections.abc import Iterator

from memlint.agents import context
from memlint.agents.registry import AGENTS
from memlint.api import HINT, Finding, Options, Repo, clip

from ._attempts import attempts, judged_imports

ID = "import-accidental"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    in_prose = {(attempt.document.path, attempt.start): attempt for attempt in repo.shared(attempts)}
    for agent, found in repo.shared(judged_imports):
        path, attempt = found.mention.path, in_prose.get((found.importer.path, found.mention.start))
        is_bare_word = path.islower() and path.isalnum() and not (attempt and attempt.stands_alone)
        if found.outcome == context.LOADED and (not attempt or is_bare_word):
            effect = f"loads `{repo.files.shown(found.target)}`"
        elif agent == "gemini" and found.outcome in (context.MISSING, context.NOT_A_FILE) and not path.endswith(".md"):
            effect = "puts an error in its place"
        else:
            continue
        yield Finding(
            found.place,
            f"{AGENTS[agent].title} takes `@{clip(path)}` for an import and {effect}",
            "put it in backticks, with the `@` right after the first",
        )
