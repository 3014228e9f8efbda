"""Where the secrets are in a text. Rules report these spans, and every output masks them."""

from collections.abc import Iterable
from typing import NamedTuple

from memlint.secrets.masking import MASK, hide, masker

__all__ = ["MASK", "Secret", "find_secrets", "is_secret_file", "mask", "mask_tokens", "masker"]


class Secret(NamedTuple):
    """The place of a secret's value. No field holds any of the value."""

    start: int
    end: int
    kind: str  # "token" or "password"
    label: str  # such as "GitHub token" or "password in a URL"


def find_secrets(text: str) -> tuple[Secret, ...]:
    """The secrets in a text with LF line ends, in order and not overlapping."""
    from memlint.secrets.scan import scan

    secrets: list[Secret] = []
    # The sort is stable, so of two readings of one value the first and more specific gives the label.
    for start, end, kind, label in sorted(scan(text), key=lambda found: found[0]):
        if not secrets or start >= secrets[-1].end:
            secrets.append(Secret(start, end, kind, label))
        elif end > secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=end)
    return tuple(secrets)


def mask(text: str, secrets: Iterable[Secret] | None = None) -> str:
    """The text with a bullet for each character of each secret and of its repeats. Offsets and lines are kept."""
    spans = [(secret.start, secret.end) for secret in (find_secrets(text) if secrets is None else secrets)]
    return hide(text, spans)


def mask_tokens(text: str) -> str:
    """For paths, and for messages that quote them. A token shows by its shape, but a password needs its sentence."""
    return mask(text, [secret for secret in find_secrets(text) if secret.kind == "token"])


def is_secret_file(path: str) -> bool:
    """Whether a file of this name exists to hold secrets."""
    from memlint.secrets.files import holds_secrets

    return holds_secrets(path)
