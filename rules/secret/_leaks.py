"""Turns the secrets that were masked in each file into findings."""

from collections.abc import Iterator

from memlint.api import Finding, Repo, is_secret_file, roles

_MADE_UP = "it has no provider's format, and linked documents and a skill's files often show made-up values"
_SHOW_SAMPLES = (roles.LINKED, roles.BUNDLED, roles.SCRIPT)


def leaks(repo: Repo, kind: str, remedy: str) -> Iterator[Finding]:
    for source in repo.sources:
        secrets = [secret for secret in source.document.secrets if secret.kind == kind]
        # An uncommitted `.env` is where secrets belong. The fault is the import.
        if not secrets or (is_secret_file(source.path) and not repo.files.is_tracked(source.path)):
            continue
        advice = f"{remedy}, since git and the model's provider may have it; name a variable instead"
        if source.role == roles.SETTINGS:
            advice = f"{remedy}, since git may have it; take it from the environment, or from a file that git ignores"
        for secret in secrets:
            place = source.document.place(secret.start, secret.end)
            reason = _MADE_UP if source.role in _SHOW_SAMPLES and secret.is_guess else ""
            message = f"a secret is written here: {secret.label}"
            yield Finding(place, message, advice, doubtful=bool(reason), reason=reason, subject=secret.label)
