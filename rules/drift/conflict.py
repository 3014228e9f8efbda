"""Two agents' files for the same folder disagree on one fact.

Each agent then undoes the other's work. The files need not be copies. The facts are those of `decision-conflict`, and
here an install command shows a file's package manager too. A file that makes both choices agrees with either.

Bad:

    ==> AGENTS.md <==
    Indent with 2 spaces.
    ==> GEMINI.md <==
    All source files use 4-space indentation.

Good:

    ==> AGENTS.md <==
    Indent with 2 spaces.
    ==> GEMINI.md <==
    All source files use 2-space indentation.
"""

from collections import defaultdict
from collections.abc import Iterator

from memlint.agents.roles import IMPORTED
from memlint.api import WARNING, Finding, Options, Repo, is_outside

from ..decision._choices import Choice, choices, clashes, is_for_same_files, reported

ID = "drift-conflict"
LEVEL = WARNING
EXPLAINS = ("load-shadowed", "decision-conflict")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for facts in repo.shared(choices):
        for (fact, _), made in facts.items():
            values: dict[str, set[str]] = defaultdict(set)
            for choice in made:
                values[choice.source.path].add(choice.value)
            settled = [choice for choice in made if len(values[choice.source.path]) == 1]
            for earlier, later in clashes(settled, _are_for_different_agents):
                yield reported(
                    fact, earlier, later, "make the two agree, or keep the fact in one file that both agents load"
                )


def _are_for_different_agents(one: Choice, other: Choice) -> bool:
    first, second = one.source, other.source
    if any(is_outside(source.path) or ".local." in source.path for source in (first, second)):
        return False
    if IMPORTED in (first.role, second.role) and first.agents & second.agents:
        return False
    return (first.owner != second.owner or first.agents.isdisjoint(second.agents)) and is_for_same_files(first, second)
