"""Names of functions, types, variables, flags, slash commands and skills."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.view.repo import Repo


def removed_names(repo: Repo) -> Iterator[Finding]:
    """The names that the repository defined when a line was written, and has no more."""
    from memlint.references.names.stale import findings

    return findings(repo)
