"""Packages that the project has stopped depending on."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.view.repo import Repo


def dropped_dependencies(repo: Repo) -> Iterator[Finding]:
    """The lines that still name a package which has left the manifests and the code."""
    return (finding for finding in repo.shared(dependency_findings) if not finding.unread)


def dependency_findings(repo: Repo) -> list[Finding]:
    """Also those about manifests that do not parse. Get it through `repo.shared`."""
    from memlint.references.dependencies.manifest_history import lines_removed_from_manifests

    if not repo.shared(lines_removed_from_manifests):
        return []
    from memlint.references.dependencies.dropped import findings

    return list(findings(repo))
