"""Pending changes as a unified diff."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from difflib import unified_diff
from typing import NamedTuple

from memlint.report.text import Screen, inert
from memlint.secrets import find_secrets, is_settings_file, mask, mask_tokens, mask_unconfirmed
from memlint.secrets.suspects import lines_near
from memlint.secrets.withholding import Withheld, is_short
from memlint.workspace.tree import Workspace

_STYLES = {"+": "good", "-": "error", "@": "frame"}


class _Version(NamedTuple):
    """A file before or after the change."""

    # With their line ends, and with secrets masked.
    lines: list[str]
    # Those that may hold a secret, stripped.
    withheld: set[str]


def render(files: Workspace, changes: Mapping[str, bytes], conceal: Callable[[str], str], screen: Screen) -> str:
    """A line that may hold a secret is shown as `…` and the words that change, so such a diff cannot be applied."""
    old = {path: _version(path, files.read(path), conceal) for path in changes}
    new = {path: _version(path, data, conceal) for path, data in changes.items()}
    # A line is known by its text, so that it is still withheld in the file that it moves to.
    withheld = {line for version in (*old.values(), *new.values()) for line in version.withheld}
    hide_suspects = Withheld(withheld).hide_suspects
    other_side = {"-": _words(new.values()), "+": _words(old.values())} if withheld else {}

    def safe(line: str) -> str:
        if line[1:].strip() not in withheld:
            return _inert_line(line[0] + mask_unconfirmed(line[1:]))
        changed = " ".join(word for word in line[1:].split() if line[0] != " " and word not in other_side[line[0]])
        return _inert_line(f"{line[0]}… {hide_suspects(changed)} …" if changed and is_short(changed) else f"{line[0]}…")

    shown = []
    for path in sorted(changes):
        # git wants the name's own bytes, however the locale reads them.
        name = mask_tokens(os.fsencode(path).decode(errors="backslashreplace"))
        source = "/dev/null" if files.read(path) is None else f"a/{name}"
        for line in unified_diff(old[path].lines, new[path].lines, source, f"b/{name}"):
            text = line.rstrip("\r\n")
            shown.append(screen.paint(_STYLES[line[0]], safe(text)) if line[0] in _STYLES else safe(text))
            shown.append(line[len(text) :] or "\n\\ No newline at end of file\n")
    return "".join(shown)


def _version(path: str, data: bytes | None, conceal: Callable[[str], str]) -> _Version:
    text = (data or b"").decode(errors="replace")
    # The scanners know only LF. A space in the place of each CR keeps the offsets.
    secrets = find_secrets(text.replace("\r", " "))
    lines = _lines(conceal(mask(text, secrets)))
    if is_settings_file(path) or "\0" in text or text.encode() != (data or b""):
        withheld = lines
    else:
        near = lines_near(text.split("\n"), ((secret.start, secret.end) for secret in secrets)) if secrets else ()
        # Where it moves to, a line may no longer have a secret beside it, and so have less masked.
        withheld = [form[number - 1] for form in ((lines, _lines(conceal(text))) if near else ()) for number in near]
    return _Version(lines, {line.strip() for line in withheld if any(map(str.isalnum, line))})


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)


def _words(versions: Iterable[_Version]) -> set[str]:
    return {word for version in versions for line in version.lines for word in line.split()}


def _inert_line(line: str) -> str:
    """Tabs and a BOM stay, so that an ordinary diff can be applied. A line that starts with `::` would be a command."""
    safe = re.sub("[^\t\ufeff]+", lambda part: inert(part[0]), line)
    return safe.replace("::", "\\::", 1) if safe.lstrip().startswith("::") else safe
