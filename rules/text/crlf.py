"""A file has Windows line ends.

Agents read it well, but each carriage return counts towards Codex's limit and that of `MEMORY.md`.

Bad:

    ==> AGENTS.md (saved with CRLF) <==
    Store money as cents.

Good:

    ==> AGENTS.md <==
    Store money as cents.
"""

from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Place, Repo, count

ID = "text-crlf"
LEVEL = HINT


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.texts:
        if lines := source.document.data.count(b"\r\n"):
            advice = "put `*.md text eol=lf` in .gitattributes"
            yield Finding(Place(source.path), f"the file has CRLF at the end of {count(lines, 'line')}", advice)
