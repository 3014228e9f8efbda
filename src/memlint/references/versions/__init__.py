"""Versions of runtimes and packages."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.view.repo import Repo


def changed_versions(repo: Repo) -> Iterator[Finding]:
    """The versions that matched a manifest when a line was written, and match none now."""
    return (finding for finding in repo.shared(version_findings) if not finding.unread)


def version_findings(repo: Repo) -> list[Finding]:
    """Also those about manifests that do not parse. Get it through `repo.shared`."""
    from memlint.references.dependencies.manifest_history import lines_removed_from_manifests

    if not repo.shared(lines_removed_from_manifests):
        return []
    from memlint.references.versions.stale import findings

    return list(findings(repo))
