"""Two selections of the `@` signs that agents looked at."""

from collections.abc import Iterator

from memlint.agents import context as outcomes
from memlint.api import Repo
from memlint.view.imports import ImportAttempt, import_attempts


def in_prose(repo: Repo) -> list[ImportAttempt]:
    """Those that a reader could take for an import."""
    return [attempt for attempt in import_attempts(repo) if attempt.block]


def with_outcome(repo: Repo, *wanted: str) -> Iterator[tuple[ImportAttempt, outcomes.Import]]:
    """Those that an agent took for an import, with one of these results."""
    return ((attempt, found) for attempt in import_attempts(repo) for found in attempt.tries if found.outcome in wanted)


def chain_text(repo: Repo, paths: list[str]) -> str:
    return " -> ".join(map(repo.files.shown, paths))
