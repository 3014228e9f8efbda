"""Two instructions that an agent loads together exclude each other.

The agent follows one of them, and which is chance. Reported are rival choices on one fact (package manager, test
runner, formatter, indentation, quotes, semicolons, line length, coverage, runtime version), an act that is both
asked for and forbidden, however the ban is worded, and an `npm install` beside "Use pnpm, not npm". A nested file, a
rule for some files, a personal `CLAUDE.local.md`, a statement for one language or part of the project, and one that
says that it overrides may all choose differently. With `--user`, the user's own files count.

Bad:

    ==> CLAUDE.md <==
    Always use pnpm to install packages.
    ==> .claude/rules/tooling.md <==
    Always use yarn to install packages.

Good:

    ==> CLAUDE.md <==
    Always use pnpm to install packages.
    ==> docs/CLAUDE.md <==
    Always use yarn to install packages.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, Source, decisions, name_of

ID = "decision-conflict"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for conflict in decisions.conflicting_choices(repo, _are_loaded_together):
        yield conflict.finding("keep one of the two, or say where each holds or which overrides")


def _are_loaded_together(first: Source, second: Source) -> bool:
    is_personal = any(".local." in name_of(source.path) for source in (first, second))
    return first is second or (bool(first.agents & second.agents) and not is_personal)
