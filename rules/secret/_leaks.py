"""Turns the secrets that were masked in each file into findings."""

from collections.abc import Iterator

from memlint.agents.roles import LINKED, SCRIPT, SETTINGS
from memlint.api import Finding, Repo, Source
from memlint.secrets import Secret, is_secret_file


def leaks(repo: Repo, kind: str, remedy: str) -> Iterator[Finding]:
    for source in repo.sources:
        secrets = [secret for secret in source.document.secrets if secret.kind == kind]
        # An uncommitted `.env` is where secrets belong. The fault is the import.
        if not secrets or (is_secret_file(source.path) and not repo.files.is_tracked(source.path)):
            continue
        advice = f"{remedy}, since git and the model's provider may have it; name a variable instead"
        if source.role == SETTINGS:
            advice = f"{remedy}, since git may have it; take it from the environment, or from a file that git ignores"
        for secret in secrets:
            place, reason = source.document.place(secret.start, secret.end), _doubt(source, secret)
            message = f"a secret is written here: {secret.label}"
            yield Finding(place, message, advice, doubtful=bool(reason), reason=reason, subject=secret.label)


def _doubt(source: Source, secret: Secret) -> str:
    """Manuals and scripts are full of made-up values, so there only a provider's format is sure."""
    if source.role in (LINKED, SCRIPT) and secret.is_guess:
        return "linked documents and scripts often show made-up values"
    return ""
