"""Two selections of the `@` signs that agents looked at."""

from collections.abc import Iterator

from memlint.api import ImportAttempt, Repo, import_attempts, outcomes


def in_prose(repo: Repo) -> list[ImportAttempt]:
    """Those that a reader could take for an import."""
    return [attempt for attempt in import_attempts(repo) if attempt.block]


def with_outcome(repo: Repo, *wanted: str) -> Iterator[tuple[ImportAttempt, outcomes.Import]]:
    """Those that an agent took for an import, with one of these results, in the order in which agents meet them."""
    attempts = {id(found): each for each in import_attempts(repo) for found in each.tries if found.outcome in wanted}
    met = (found for session in repo.contexts for found in session.imports) if attempts else ()
    return ((attempts[id(found)], found) for found in met if id(found) in attempts)


def chain_text(repo: Repo, paths: list[str]) -> str:
    return " -> ".join(map(repo.files.shown, paths))
