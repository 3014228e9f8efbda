"""Commands that call a script, target or task."""

from collections.abc import Iterator

from memlint.findings import Finding
from memlint.references.dependencies import dependency_findings
from memlint.references.versions import version_findings
from memlint.view.repo import Repo


def undefined_commands(repo: Repo) -> Iterator[Finding]:
    """The calls of scripts, targets and tasks that nothing defines, and the manifests that do not parse."""
    from memlint.references.commands.stale import findings
    from memlint.references.unparsed import one_for_each_manifest

    found = list(findings(repo))
    yield from (finding for finding in found if not finding.unread)
    yield from one_for_each_manifest([*repo.shared(dependency_findings), *repo.shared(version_findings), *found])
