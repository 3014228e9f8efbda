"""Turns the secrets that were masked in each file into findings."""

from collections.abc import Iterator

from memlint.api import Finding, Repo
from memlint.secrets import is_secret_file


def leaks(repo: Repo, kind: str, advice: str) -> Iterator[Finding]:
    for source in repo.sources:
        # An uncommitted `.env` is where secrets belong. The fault is the import.
        if is_secret_file(source.path) and not repo.files.is_tracked(source.path):
            continue
        for secret in source.document.secrets:
            if secret.kind == kind:
                place = source.document.place(secret.start, secret.end)
                yield Finding(place, f"a secret is written here: {secret.label}", advice, subject=secret.label)
