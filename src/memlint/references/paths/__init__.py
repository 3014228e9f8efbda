"""Paths, links, drawn trees and globs that lead nowhere."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.references.paths.dead import DeadPaths
from memlint.references.verdicts import findings_for
from memlint.view.repo import Repo


def missing_paths(repo: Repo) -> Iterator[Finding]:
    """The paths, links and anchors that any checked file names and the repository lacks."""
    return findings_for(repo.shared(DeadPaths).others)


def missing_command_files(repo: Repo) -> Iterator[Finding]:
    """The missing files that commands run or read, and the missing folders that they enter."""
    return findings_for(repo.shared(DeadPaths).in_commands)
