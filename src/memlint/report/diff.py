"""Pending changes as a unified diff."""

import os
import re
from collections.abc import Callable, Mapping
from difflib import unified_diff

from memlint.report.text import Screen, inert
from memlint.secrets import mask, mask_tokens
from memlint.workspace.tree import Workspace

_STYLES = {"+": "good", "-": "error", "@": "frame"}


def render(files: Workspace, changes: Mapping[str, bytes], conceal: Callable[[str], str], screen: Screen) -> str:
    def lines(data: bytes | None) -> list[str]:
        return re.findall(r".*\n|.+", conceal(mask((data or b"").decode(errors="replace"))))

    shown = []
    for path, data in sorted(changes.items()):
        before = files.read(path)
        # git wants the name's own bytes, however the locale reads them.
        name = mask_tokens(os.fsencode(path).decode(errors="backslashreplace"))
        for line in unified_diff(
            lines(before), lines(data), "/dev/null" if before is None else f"a/{name}", f"b/{name}"
        ):
            text = line.rstrip("\r\n")
            safe = _inert_line(text)
            shown.append(screen.paint(_STYLES[line[0]], safe) if line[0] in _STYLES else safe)
            shown.append(line[len(text) :] or "\n\\ No newline at end of file\n")
    return "".join(shown)


def _inert_line(line: str) -> str:
    """Tabs and a BOM stay, so that an ordinary diff can be applied. A line that starts with `::` would be a command."""
    safe = re.sub("[^\t\ufeff]+", lambda part: inert(part[0]), line)
    return safe.replace("::", "\\::", 1) if safe.lstrip().startswith("::") else safe
