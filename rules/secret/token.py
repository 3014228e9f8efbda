"""A provider's key, a token, a session cookie or a private key is written in a file that agents read.

It goes to the model's provider in every session, and to everyone who can read the repository. Instruction files, what
they import or link to, skills, subagents, commands and memory are all scanned, fixtures and templates too. So are the
shared settings of hooks and MCP servers: their `env`, headers, arguments and URLs. Placeholders, references such as
`${TOKEN}`, published examples and keys that are public by design are left alone. In a linked document or a skill's
bundled file, a value that has no provider's format gets a hint.

Even with this rule off, no output shows the value. Of its line and the three lines on each side, a report shows only
the name that a finding is about, and a diff only the words that change. On any other line that speaks of a credential,
words that look like one are masked.

Bad:

    ==> CLAUDE.md <==
    Open pull requests with ghp_<36 random characters>.

Good:

    ==> CLAUDE.md <==
    Open pull requests with the token in `$GITHUB_TOKEN`.
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Repo

from ._leaks import leaks

ID = "secret-token"
LEVEL = ERROR


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return leaks(repo, "token", "revoke it")
