"""Where the secrets are in a text. Rules report these spans, and every output masks them."""

from collections.abc import Iterable
from typing import NamedTuple

from memlint.secrets.masking import MASK, covered, hide, masker

__all__ = [
    "MASK",
    "Secret",
    "find_secrets",
    "is_secret_file",
    "is_settings_file",
    "mask",
    "mask_suspects",
    "mask_tokens",
    "mask_unconfirmed",
    "masker",
    "unconfirmed_secrets",
]

_SETTINGS_SUFFIXES = tuple(".json .jsonc .json5 .toml .yml .yaml .ini .cfg .conf .properties .xml .npmrc".split())
_CREDENTIAL_WORDS = (
    "pass pwd secret key token cookie credential login auth 密 钥 鑰 口令 令牌 授权 授權 凭证 憑證".split()
)


class Secret(NamedTuple):
    """The place of a secret's value. No field holds any of the value."""

    start: int
    end: int
    kind: str  # "token" or "password"
    label: str  # such as "GitHub token" or "password in a URL"

    @property
    def is_guess(self) -> bool:
        """Only the words around it say that it is a secret: it has no provider's format."""
        from memlint.secrets.labels import LABELS

        return self.kind == "password" or self.label in LABELS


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
    """The text with bullets for each secret, its repeats and the suspect words near it. Offsets and lines are kept."""
    spans = [(secret.start, secret.end) for secret in (find_secrets(text) if secrets is None else secrets)]
    if not spans:
        return text
    from memlint.secrets.suspects import is_unmistakable, outside_imports, suspects_near

    suspects = outside_imports(text, suspects_near(covered(text, spans), spans))
    return covered(hide(text, spans + [(s, e) for s, e in suspects if is_unmistakable(text[s:e])]), suspects)


def mask_suspects(text: str) -> str:
    """For a text that was not decoded well. The label of a password is lost there, and its ASCII value is not."""
    from memlint.secrets.suspects import outside_imports, suspects_in

    return covered(text, outside_imports(text, suspects_in(text)))


def unconfirmed_secrets(line: str) -> list[str]:
    """The words that look like a secret, on a line that speaks of a credential in wording that no scanner knows."""
    lowered = line.lower()
    if not any(word in lowered for word in _CREDENTIAL_WORDS):
        return []
    from memlint.secrets.suspects import is_unmistakable, suspects_in

    # A long name in code can read as generated too, but seldom has two digits.
    words = (line[start:end] for start, end in suspects_in(line))
    return [word for word in words if sum(map(str.isdigit, word)) > 1 and is_unmistakable(word)]


def mask_unconfirmed(line: str) -> str:
    return masker(unconfirmed_secrets(line))(line)


def mask_tokens(text: str) -> str:
    """For paths, and for messages that quote them. A token shows by its shape, but a password needs its sentence."""
    return hide(text, [(secret.start, secret.end) for secret in find_secrets(text) if secret.kind == "token"])


def is_secret_file(path: str) -> bool:
    """Whether a file of this name exists to hold secrets."""
    from memlint.secrets.files import holds_secrets

    return holds_secrets(path)


def is_settings_file(path: str) -> bool:
    """Whether a file of this name holds values and not prose, so that any line of it may hold a secret."""
    return path.lower().endswith(_SETTINGS_SUFFIXES) or is_secret_file(path)
