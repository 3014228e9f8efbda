"""The cheap test before any question about old versions or dependencies."""

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.project.requirements import MANIFESTS
from memlint.references.verdicts import sources_with_references
from memlint.view.repo import Repo, Source


def own_instructions(repo: Repo) -> list[Source]:
    """Skills, subagents and linked documents name packages and versions for too many other reasons."""
    return [source for source in sources_with_references(repo) if source.role in (INSTRUCTIONS, RULE, IMPORTED)]


def lines_removed_from_manifests(repo: Repo) -> str:
    """Get it through `repo.shared`."""
    paths = [source.path for source in own_instructions(repo)]
    # A line may have come from one of the usual files, even one that is gone now.
    return repo.history.removed_text(MANIFESTS, [*paths, "CLAUDE.md", "AGENTS.md", ".cursorrules"]) if paths else ""
