"""A command runs a script, target or task that nothing defines.

An agent runs the command as written, and then guesses. Commands are read from code spans and shell blocks: the scripts
of npm, pnpm, yarn, bun, Composer, uv and Poetry, the targets of make, just, Task and mise, and script files.

Where the name may also be a program or a subcommand, as after `bun run`, `uv run`, `deno task`, `pdm` or `poe`, it is
reported if git shows that a manifest defined it when the line was written. A name that a manifest in another folder
defines is accepted, unless an option such as `--filter` or `-C` selects one, or the nearest manifest has lost it.
Nothing is reported where only running a manifest would tell its names. A manifest that does not parse is reported here,
once, if a command, a version or a dependency in the instructions relies on it.

Two kinds are hints: a script that moved to a folder in which the file says to run other commands, and one that git
never saw and that the text offers in place of another program's command ("or") or contrasts with another ("vs").

If the change that removed a script added one with the same body, the help names it and `--fix` writes it.

Bad:

    ==> AGENTS.md <==
    Run `make precheck` before each commit.
    ==> Makefile <==
    verify: ; ruff check

Good:

    ==> AGENTS.md <==
    Run `make verify` before each commit.
    ==> Makefile <==
    verify: ; ruff check
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, references

ID = "stale-command"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    yield from references.undefined_commands(repo)
    yield from references.missing_command_files(repo)
