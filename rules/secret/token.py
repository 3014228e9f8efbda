"""A provider's key, a token or a private key is written in a file that agents read.

It goes to the model's provider in every session, and to everyone who can read the repository. Instruction files, what
they import, skills, commands and memory are all scanned, fixtures and templates too. Placeholders, published examples
and keys that are public by design are left alone. The value is masked in all output, even with this rule off.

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
    return leaks(repo, "token", "revoke it, since git and the model's provider may have it; name a variable instead")
