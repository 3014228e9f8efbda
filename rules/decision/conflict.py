"""Two instructions that an agent loads together exclude each other.

The agent follows one of them, and which is chance. Reported are rival choices on one fact (package manager, test
runner, formatter, indentation, quotes, semicolons, line length, coverage, runtime version) and an act that is both
asked for and forbidden in the same words. A nested file, a rule for some files, a personal `CLAUDE.local.md`, a
statement for one language or part of the project, and one that says that it overrides may all choose differently. With
`--user`, the user's own files count.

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

from memlint.api import WARNING, Finding, Options, Repo, name_of

from ._choices import Choice, choices, clashes, is_for_same_files, reported
from ._log import decisions, ruling

ID = "decision-conflict"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for facts in repo.shared(choices):
        for (fact, _), made in facts.items():
            # A choice that a decision has retired is the fault of `decision-stale`.
            log = repo.shared(decisions)
            live = [one for one in made if one.is_stated and not ruling(log.get(one.value.strip("`"), []), one.source)]
            for earlier, later in clashes(live, _are_loaded_together):
                yield reported(fact, earlier, later, "keep one of the two, or say where each holds or which overrides")


def _are_loaded_together(one: Choice, other: Choice) -> bool:
    first, second = one.source, other.source
    if first is second:
        return True
    is_personal = any(".local." in name_of(source.path) for source in (first, second))
    return bool(first.agents & second.agents) and is_for_same_files(first, second) and not is_personal
