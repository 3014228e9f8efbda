"""Which generated-looking runs are credentials: by their format, or by the name that the text gives them."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_letters, digits

from memlint.secrets.labels import COOKIE, cookie_label, label_after, label_before, token_label
from memlint.secrets.providers import DOTTED, FORMATS, MARKED, PUBLIC_CLAIMS, PUBLIC_PREFIXES
from memlint.secrets.source import REACH, TOKEN, Found, Source
from memlint.secrets.values import is_password, is_placeholder, is_random

PEM_BREAK = r"[\s>\"']"
PEM = (
    rf"BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{PEM_BREAK}*+(?:[A-Za-z-]++: .{{0,80}}\n[\s>]*+){{0,4}}"
    rf"([A-Za-z0-9+/]{{40,}}+=*(?:{PEM_BREAK}++[A-Za-z0-9+/=]{{16,}}+)*+"
    rf"(?:(?:{PEM_BREAK}++[A-Za-z0-9+/=]++){{1,2}}(?={PEM_BREAK}*+-----END))?)"
)
COOKIE_CHARACTERS = ascii_letters + digits + "%._~+/-"
CUT_SHORT = ("...", "…", "****")


def recognise(source: Source, runs: list[tuple[int, int]]) -> Iterator[Found]:
    yield from _private_keys(source)
    cell_labels: dict[int, list[str]] | None = None
    for start, end in runs:
        formatted = [*_marked(source, start, end), *_formatted(source, start, end)]
        yield from (found for found in formatted if _is_live(source, found))
        if formatted:
            continue
        start, end = _trimmed(source.text, start, end)
        labels = [label_before(source, start), label_after(source, end)]
        if "|" in source.before(start):
            if cell_labels is None:
                from memlint.secrets.tables import labelled_cells

                cell_labels = {at: names for at, _, names in labelled_cells(source.text)}
            labels += cell_labels.get(start, ())
        label = next(filter(None, map(token_label, labels)), None)
        if not label and (cookie := _cookie(source, start, end)):
            yield cookie
            continue
        value = source.text[start:end]
        if not label or not _could_be_token(value) or _is_public_id(labels[0], value):
            continue
        if source.text.endswith("Basic ", 0, start) and not _is_basic_login(value):
            continue
        if _is_live(source, (start, end, TOKEN, label)):
            yield start, end, TOKEN, label


def _cookie(source: Source, start: int, end: int) -> Found | None:
    """A cookie's value may be percent-encoded or signed, so it can reach beyond the run."""
    run = source.text[start:end].removeprefix("eyJ")
    if not _could_be_token(run) and not re.fullmatch(r"(?:[a-z]*+[0-9]++){3,}+[a-z]*+", run):
        return None
    start -= len(source.before(start)) - len(source.before(start).rstrip(COOKIE_CHARACTERS))
    end += len(source.after(end)) - len(source.after(end).lstrip(COOKIE_CHARACTERS))
    found = start, start + len(source.text[start:end].rstrip(".")), TOKEN, COOKIE
    return found if cookie_label(label_before(source, start)) and _is_live(source, found) else None


def _is_public_id(name: str, value: str) -> bool:
    """The fingerprint of a GPG key, or the address of a blockchain account, which is called a key or a token too."""
    if re.fullmatch("(?:0x)?(?:[0-9A-F]{16}|[0-9A-F]{40})", value) and re.search(r"(?i)sign|\bthe key", name):
        return True
    # One generated key in twenty of that length is valid Base58 by chance.
    if re.fullmatch("[1-9A-HJ-NP-Za-km-z]{43,44}", value):
        return not re.search("(?i)secret|api|aes|密钥|秘钥", name[-40:])
    return bool(re.fullmatch("0x[0-9a-fA-F]{40}", value))


def _private_keys(source: Source) -> Iterator[Found]:
    if "PRIVATE KEY" not in source.text:
        return
    for match in re.finditer(PEM, source.text):
        # A key's first line is mostly a fixed header, which is what a shortened example shows.
        body = match[1]
        is_cut = len(body) < 140 and source.text[match.end() : match.end() + 12].lstrip().startswith(CUT_SHORT)
        if len(body) >= 60 and len(set(body)) > 20 and not is_cut:
            yield *match.span(1), TOKEN, "private key"


def _marked(source: Source, start: int, end: int) -> Iterator[Found]:
    """The values in a run that a marker within it, or shortly before it, gives away."""
    first = start - len(source.before(start))
    nearby = source.text[first:end]
    for label, marker, pattern in MARKED:
        if marker in nearby:
            for match in re.compile(pattern).finditer(source.text, first, end + REACH):
                if match.start(1) < end and match.end(1) > start:
                    yield *match.span(1), TOKEN, label


@cache
def _formats_by_head() -> dict[str, list[tuple[str, str, str]]]:
    index: dict[str, list[tuple[str, str, str]]] = {}
    for label, prefixes, tail in FORMATS:
        for prefix in prefixes.split():
            index.setdefault(prefix[:2], []).append((label, prefix, tail))
    return index


def _formatted(source: Source, start: int, end: int) -> Iterator[Found]:
    """The values in a provider's format that begin a run, or a part of a path within it."""
    text, index = source.text, _formats_by_head()
    covered = start
    for part in text[start:end].split("/"):
        at = start + len(part) - len(part.lstrip("_-+.~"))
        start += len(part) + 1
        if at < covered:
            continue
        for label, prefix, tail in index.get(text[at : at + 2], ()):
            match = text.startswith(prefix, at) and re.compile(tail).match(text, at + len(prefix))
            if match and not source.lowered[match.end() : match.end() + 1].isalnum():
                covered = match.end()
                yield at, covered, TOKEN, label
                break
        part = part.strip("_-+.~")
        if "." in part[23:33] and 49 <= len(part) <= 75:
            yield from ((at, at + len(part), TOKEN, label) for label, whole in DOTTED if re.fullmatch(whole, part))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """A run without the sentence's full stop, and with its Base64 padding."""
    end = start + len(text[start:end].rstrip("."))
    padding = text[end : end + 2]
    return start + text.startswith(":-", start - 1), end + len(padding) - len(padding.lstrip("="))


def _could_be_token(value: str) -> bool:
    if value.startswith((*PUBLIC_PREFIXES, "./", "~/", "eyJ")) or not is_random(value):
        return False
    # Code: a chain of attributes, or a name with an acronym in it.
    if re.fullmatch(
        r"(?:[A-Za-z_]++\d{0,3}\.)++[A-Za-z_]++\d{0,3}|[a-z]{3,}+(?:[A-Z]{1,5}+[a-z]{2,}+)*+[A-Z]{0,5}", value
    ):
        return False
    return not re.search(r"\.[a-z]{2,9}(?:/|$)", value)


def _is_live(source: Source, found: Found) -> bool:
    """Whether a value is whole, generated, and not public by design."""
    start, end, _, label = found
    value = source.text[start:end]
    if value.endswith(CUT_SHORT) or source.text.startswith(CUT_SHORT, end):
        return False
    if label == "JWT":
        _, claims, signature = value.split(".")
        return not any(claim in _decoded(claims) for claim in PUBLIC_CLAIMS) and not is_placeholder(signature)
    if label == "Google API key":
        # The configuration of a Firebase web app ships to every browser.
        nearby = source.around(start, end).lower()
        if "authdomain" in nearby or "firebase" in source.before(start).lower() or "firebaseconfig" in nearby:
            return False
    return not is_placeholder(value)


def _is_basic_login(value: str) -> bool:
    _, colon, password = _decoded(value).decode("latin-1").partition(":")
    return not colon or not password or is_password(password, certain=True)


def _decoded(encoded: str) -> bytes:
    """Base64 in either alphabet, padded or not."""
    from binascii import a2b_base64

    plain = re.sub(r"[^A-Za-z0-9+/]", "", encoded.replace("-", "+").replace("_", "/"))
    return a2b_base64(plain[: len(plain) - (len(plain) % 4 == 1)] + "==")
