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

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, Source, decisions, is_outside, roles

ID = "drift-conflict"
LEVEL = WARNING
EXPLAINS = ("load-shadowed", "decision-conflict")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for conflict in decisions.conflicting_choices(repo, _are_for_different_agents, across_agents=True):
        yield conflict.finding("make the two agree, or keep the fact in one file that both agents load")


def _are_for_different_agents(first: Source, second: Source) -> bool:
    if any(is_outside(source.path) or ".local." in source.path for source in (first, second)):
        return False
    if roles.IMPORTED in (first.role, second.role) and first.agents & second.agents:
        return False
    return first.owner != second.owner or first.agents.isdisjoint(second.agents)
