"""Paths, links, drawn trees and globs that lead nowhere. The analysis is loaded only when a rule runs."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.references.verdicts import findings_for
from memlint.view.repo import Repo


def missing_paths(repo: Repo) -> Iterator[Finding]:
    """The paths, links and anchors that any checked file names, and the scripts of hooks, that are missing."""
    from memlint.references.paths.dead import DeadPaths

    paths = repo.shared(DeadPaths)
    yield from findings_for(paths.others)
    yield from paths.refusals
    if repo.launched_files:
        from memlint.references.paths.launched import missing_scripts

        yield from missing_scripts(repo)


def missing_command_files(repo: Repo) -> Iterator[Finding]:
    """The missing files that commands run or read, and the missing folders that they enter."""
    from memlint.references.paths.dead import DeadPaths

    return findings_for(repo.shared(DeadPaths).in_commands)


def unmatched_scopes(repo: Repo) -> Iterator[Finding]:
    """The patterns in the scope of a rule file that match no file."""
    if any(source.scope.patterns for source in repo.instructions):
        from memlint.references.paths.scopes import dead_patterns

        yield from findings_for(dead_patterns(repo))
