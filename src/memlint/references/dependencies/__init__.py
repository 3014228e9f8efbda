"""Packages that the project has stopped depending on."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.view.repo import Repo


def dropped_dependencies(repo: Repo) -> Iterator[Finding]:
    """The lines that still name a package which has left the manifests and the code."""
    from memlint.references.dependencies.manifest_history import lines_removed_from_manifests

    if not repo.shared(lines_removed_from_manifests):
        return iter(())
    from memlint.references.dependencies.dropped import findings

    return findings(repo)
