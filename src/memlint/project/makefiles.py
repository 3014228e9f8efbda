"""The targets of a Makefile and of what it includes."""

import re

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks
from memlint.workspace.paths import folder_of

_VARIABLE = r"\$[({]([^$(){}]*)[)}]"
_NESTING, _LONGEST = 6, 4_000
_INCLUDES = ("include", "-include", "sinclude")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
# Stands for `\:` while a rule is split at its colon.
_ESCAPED_COLON = "\0"


def make_targets(manifests: Manifests, path: str) -> Tasks:
    files, folder = manifests.files, folder_of(path)
    waiting, seen = [path], {path}
    values, recipes = {"CURDIR": "."}, dict[str, list[str]]()
    while waiting:
        text = manifests.plain(waiting.pop())
        if text is None:
            return UNKNOWN_TASKS
        # A tab starts a command only after a rule. Elsewhere it is indentation, as is common inside `ifeq`.
        recipe: list[str] | None = None
        for whole in text.replace("\\\n", " ").split("\n"):
            if whole.startswith("\t") and recipe is not None:
                recipe.append(whole.strip())
                continue
            line = whole.partition("#")[0].replace("\\:", _ESCAPED_COLON).strip()
            first, _, rest = line.replace("\t", " ").partition(" ")
            if not line or (first in _CONDITIONALS and not rest.startswith(":")):
                continue
            recipe = None
            head, is_setting, value = line.partition("=")
            if "$(eval" in line or line.startswith(("$(call", "$(foreach")) or ".DEFAULT:" in line.replace(" ", ""):
                return UNKNOWN_TASKS
            if first in _INCLUDES:
                for written in _expanded(rest, values).split():
                    found = set(files.listing.matching(files.join(folder, written)))
                    # A file of settings, such as `.env`, holds no targets.
                    if written.startswith("*") or not (found or ".env" in written):
                        return UNKNOWN_TASKS
                    waiting += found - seen
                    seen |= found
            elif is_setting and ":" not in head.rstrip(":"):
                name = head.rstrip(":?+! \t").rpartition(" ")[2]
                values[name] = "*" if head.endswith("!") else f"{values.get(name, '')} {value.strip()}".strip()
            elif ":" in line:
                names, _, needs = _expanded(line, values).partition(":")
                recipe = [needs.strip()]
                recipes |= dict.fromkeys(names.replace("%", "*").rstrip("&").split(), recipe)
                if names.strip() == ".PHONY":
                    # Such a target succeeds, although it does nothing.
                    recipes = {name: [] for name in needs.split() if "*" not in name} | recipes
    bodies = {name.replace(_ESCAPED_COLON, ":"): "\n".join(lines).strip() for name, lines in recipes.items()}
    patterns = tuple(name for name in bodies if "*" in name)
    return (
        Tasks({name: body for name, body in bodies.items() if "*" not in name}, patterns) if bodies else UNKNOWN_TASKS
    )


def _expanded(text: str, values: dict[str, str]) -> str:
    """With `*` for what only make could work out."""
    for _ in range(_NESTING):
        if "$" not in text:
            return text
        if len(text) > _LONGEST:
            return "* :"
        text = re.sub(_VARIABLE, lambda use: values.get(use[1], "*")[:_LONGEST], text)
    return "* " + text[:_LONGEST] if "$" in text.partition(":")[0] else text
