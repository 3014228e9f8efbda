"""The targets of a Makefile and of what it includes."""

import re

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks
from memlint.workspace.paths import folder_of

_VARIABLE = r"\$[({]([^$(){}]*)[)}]"
_NESTING, _LONGEST = 6, 4_000


def make_targets(manifests: Manifests, path: str) -> Tasks:
    files, folder = manifests.files, folder_of(path)
    waiting, seen = [path], {path}
    values, targets = {"CURDIR": "."}, set[str]()
    while waiting:
        text = manifests.text(waiting.pop())
        if text is None or "\n<<<<<<<" in text:
            return UNKNOWN_TASKS
        for whole in text.replace("\\\n", " ").split("\n"):
            line = "" if whole.startswith("\t") else whole.partition("#")[0].strip()
            first, _, rest = line.partition(" ")
            head, is_setting, value = line.partition("=")
            if "$(eval" in line or line.startswith(("$(call", "$(foreach")) or ".DEFAULT:" in line.replace(" ", ""):
                return UNKNOWN_TASKS
            if first in ("include", "-include", "sinclude"):
                for written in _expanded(rest, values).split():
                    pattern = files.join(folder, written)
                    found = set(files.listing.matching(pattern))
                    # A file of settings, such as `.env`, holds no targets.
                    if written.startswith("*") or not (found or ".env" in written):
                        return UNKNOWN_TASKS
                    waiting += found - seen
                    seen |= found
            elif is_setting and ":" not in head.rstrip(":"):
                name = head.rstrip(":?+! ").rpartition(" ")[2]
                values[name] = "*" if head.endswith("!") else f"{values.get(name, '')} {value.strip()}".strip()
            elif ":" in line:
                names, _, needs = _expanded(line, values).partition(":")
                targets.update(names.replace("%", "*").split())
                if names.strip() == ".PHONY":
                    targets.update(name for name in needs.split() if "*" not in name)
    patterns = tuple(name for name in targets if "*" in name)
    return Tasks(frozenset(targets).difference(patterns), patterns) if targets else UNKNOWN_TASKS


def _expanded(text: str, values: dict[str, str]) -> str:
    """With `*` for what only make could work out."""
    for _ in range(_NESTING):
        if "$" not in text:
            return text
        if len(text) > _LONGEST:
            return "* :"
        text = re.sub(_VARIABLE, lambda use: values.get(use[1], "*")[:_LONGEST], text)
    return "* " + text[:_LONGEST] if "$" in text.partition(":")[0] else text
