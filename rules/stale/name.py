"""A function, type, constant, variable, flag, slash command or skill that this repository defined is gone.

An agent searches for the name, and then writes it anew or guesses at what replaced it. A name is reported if the
repository defined it when the line was written, and it now occurs in no file but Markdown and lock files. So the name
of a library is never reported, and in a shallow clone only what the pending change removes is.

Names of several words are read from code spans and prose, and in instructions and rules from blocks of code too. One
word counts in a span such as `prepare()` or `Scheduler`. Comments that the pending change leaves behind do not count.
An example, a variable that another program may read, and a name that a block of code defines for itself are hints at
most. If the change put one new name in every place of the old one in its file, the help names it and `--fix` writes it.

Bad:

    ==> AGENTS.md <==
    Totals come from `compute_total()`.
    ==> price.py <==
    def compute_total(order): ...
    ==> price.py (changed later) <==
    def order_total(order): ...

Good:

    ==> AGENTS.md <==
    Totals come from `order_total()`.
    ==> price.py <==
    def order_total(order): ...
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, references

ID = "stale-name"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return references.removed_names(repo)
