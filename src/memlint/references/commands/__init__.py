"""Commands that call a script, target or task."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.view.repo import Repo


def undefined_commands(repo: Repo) -> Iterator[Finding]:
    """The calls of scripts, targets and tasks that nothing defines, and the broken manifests that hide some."""
    from memlint.references.commands.stale import findings

    return findings(repo)
