"""The recipes, aliases and modules of a justfile and of what it imports."""

import re

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks
from memlint.workspace.paths import folder_of


def just_recipes(manifests: Manifests, path: str) -> Tasks:
    waiting, seen, bodies, modules = [path], {path}, dict[str, str](), list[str]()
    while waiting:
        current = waiting.pop()
        text = manifests.plain(current)
        if text is None:
            return UNKNOWN_TASKS
        # Each item starts in the first column, and a recipe's lines are indented.
        for item in re.split(r"\n(?=\S)", text):
            if not (start := re.match(r"@?([\w-]+)(\??)(?: +['\"]?([^\s'\"]+))?", item)):
                continue
            word, is_optional, argument = start.groups()
            if word == "import" and argument and ":" not in item.partition("\n")[0]:
                imported = manifests.files.join(folder_of(current), argument)
                if not is_optional or manifests.files.may_exist(imported):
                    waiting += {imported} - seen
                    seen.add(imported)
            elif word == "mod" and argument and ":" not in argument:
                modules.append(argument)
            elif word == "alias" and argument and ":=" in item:
                bodies[argument.partition(":")[0]] = ""
            elif not re.match(r"(?:(?:export|set|eager) +)?[\w-]+ *:=", item):
                bodies[word] = item[start.end(1) :].strip() if "\n" in item.strip() else ""
    bodies |= dict.fromkeys(modules, "")
    return Tasks(bodies, tuple(f"{name}::*" for name in modules)) if bodies else UNKNOWN_TASKS
