"""A rule's scope matches no file.

The rule is then never loaded. A dead pattern beside live ones is reported if it names a folder that is gone, or a
place whose files git saw removed. Otherwise it is taken to be there for files yet to come. Each agent's own way of
matching is used. `--fix` follows a folder that was surely renamed.

A scope that names no folder, such as `**/*.go`, or a folder that exists and only file types that the repository lacks,
may be dormant on purpose. It is a hint, unless git saw the last such file removed after the pattern was written.

Bad:

    ==> .claude/rules/sql.md <==
    ---
    paths: "db/*.sql"
    ---
    Name every constraint.
    ==> database/schema.sql <==

Good:

    ==> .claude/rules/sql.md <==
    ---
    paths: "database/*.sql"
    ---
    Name every constraint.
    ==> database/schema.sql <==
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, references

ID = "stale-glob"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return references.unmatched_scopes(repo)
