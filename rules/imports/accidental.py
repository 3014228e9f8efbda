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

from memlint.api import HINT, Finding, Options, Repo, clip, outcomes

from ._attempts import with_outcome

ID = "import-accidental"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for attempt, found in with_outcome(repo, outcomes.LOADED, outcomes.MISSING, outcomes.NOT_A_FILE):
        path = found.mention.path
        is_bare_word = path.islower() and path.isalnum() and not (attempt.block and attempt.stands_alone)
        if found.outcome == outcomes.LOADED and (not attempt.block or is_bare_word):
            effect = f"loads `{repo.files.shown(found.target)}`"
        elif attempt.agent == "gemini" and found.outcome != outcomes.LOADED and not path.endswith(".md"):
            effect = "puts an error in its place"
        else:
            continue
        yield Finding(
            found.place,
            f"{attempt.title} takes `@{clip(path)}` for an import and {effect}",
            "put it in backticks, with the `@` right after the first",
        )
