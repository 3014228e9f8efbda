"""The recipes, aliases and modules of a justfile and of what it imports."""

import re

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks
from memlint.workspace.paths import folder_of


def just_recipes(manifests: Manifests, path: str) -> Tasks:
    waiting, seen, names = [path], {path}, set[str]()
    while waiting:
        current = waiting.pop()
        text = manifests.text(current)
        if text is None:
            return UNKNOWN_TASKS
        for line in text.split("\n"):
            if not (start := re.match(r"@?([\w-]+)\??(?: +['\"]?([^\s'\"]+))?", line)):
                continue
            if start[1] == "import" and start[2]:
                imported = manifests.files.join(folder_of(current), start[2])
                waiting += {imported} - seen
                seen.add(imported)
            elif start[1] in ("alias", "mod") and start[2]:
                names.add(start[2].partition(":")[0])
            elif ":=" not in line.partition("#")[0]:
                names.add(start[1])
    return Tasks(frozenset(names), tuple(f"{name}::*" for name in names)) if names else UNKNOWN_TASKS
