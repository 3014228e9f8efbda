"""Two agents' files are copies and now differ in substance.

An edit reached one copy and not the other, so the agents work by different rules. The files of one folder are
compared statement by statement, and so are the skills of one name in it, as in `.claude/skills` and `.agents/skills`.

Titles, agents' names, lines about the file or its source, formatting, wrapping, the order and grouping of sections and
bullets, and sections for one agent are not substance. Wildcards, and the marks and letter case in code, are. Where a
statement stands counts if that clearly changes its meaning: under a ban in one file and a permission in the other,
under rival places such as staging and production, swapped with a like statement, at another point in numbered steps,
or nested otherwise in Python or YAML.

Translations are not copies, nor are files that were written separately, even if a tool put the same marked block into
both. It is a hint if the two share just one section, if each has ten statements of its own and one is mostly its
own, if a generator may have made the difference, or if an installer adapted the text to each agent. So it is if one
file is a tool's marked block and nothing else, or if all that differs is added pointers to skills and agents' files, or
one section that is a table in only one of them.

Bad:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    - Retry a payment 3 times.
    ==> CLAUDE.md <==
    - Store money as cents.
    - Keep times in UTC.
    - Retry a payment 5 times.

Good:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    - Retry a payment 3 times.
    ==> CLAUDE.md <==
    @AGENTS.md
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, drift, roles

ID = "drift-copy"
LEVEL = WARNING
EXPLAINS = ("load-shadowed", "drift-conflict")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for copy, original, differences, _, doubt in drift.copied_files(repo):
        if differences:
            advice = "make both say the same"
            if copy.role == original.role == roles.INSTRUCTIONS:
                merge = "run `memlint unify` to merge them into one file"
                advice = f"settle the changed statements, then {merge}" if differences.is_disputed else merge
            yield Finding(
                differences.place,
                f"this copy of {original.path} differs from it in {differences.summary}",
                advice,
                differences.related,
                doubtful=bool(doubt),
                reason=doubt,
                subject=original.path,
                size=differences.size,
            )
