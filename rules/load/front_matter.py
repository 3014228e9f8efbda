"""Front matter that the agent drops or misreads.

A rule whose scope is lost applies always or never, and a skill without its description is not chosen. Each agent has
its own key for a scope: `paths` for Claude Code, `globs` for Cursor, `applyTo` for Copilot. Cursor's unquoted `globs`
is valid.

Skills, subagents and commands are parsed as each agent that reads their folder parses them, TOML included. It warns
where that agent drops the file or loses its description. A skill in a plugin or a plain `skills/` folder is held to the
Agent Skills specification. It is a hint where the agents forgive the fault, where only an agent that borrows another's
folder drops the file, and where the file is generated, pinned by a lock file or archived.

Bad:

    ==> .claude/rules/sql.md <==
    ---
    globs: "db/*.sql"
    ---
    Name every constraint.
    ==> db/schema.sql <==

Good:

    ==> .claude/rules/sql.md <==
    ---
    paths: "db/*.sql"
    ---
    Name every constraint.
    ==> db/schema.sql <==
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, front_matter_faults

ID = "load-front-matter"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return front_matter_faults(repo)
