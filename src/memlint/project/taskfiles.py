"""The tasks of a Taskfile."""

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, strings_in, table_at

_LONGEST = 200_000


def taskfile_tasks(manifests: Manifests, path: str) -> Tasks:
    """Any name in the namespace of an included file may exist."""
    data = manifests.data(path) if len(manifests.text(path) or "") < _LONGEST else None
    tasks, includes = table_at(data, "tasks"), table_at(data, "includes")
    if not tasks or any("flatten" in table_at(included) for included in includes.values()):
        return UNKNOWN_TASKS
    spaces = [*includes, *_aliases(includes)]
    bodies = dict.fromkeys([*_aliases(tasks), *spaces], "") | {name: _body(task) for name, task in tasks.items()}
    return Tasks(bodies, (*(name for name in bodies if "*" in name), *(f"{space}:*" for space in spaces)))


def _aliases(entries: dict[str, object]) -> list[str]:
    return [alias for entry in entries.values() for alias in strings_in(table_at(entry).get("aliases"))]


def _body(task: object) -> str:
    """Only plain commands are compared: YAML's aliases can make a nested value huge."""
    commands = task.get("cmds", task.get("cmd")) if isinstance(task, dict) else task
    is_plain = not isinstance(commands, list) or all(isinstance(command, str) for command in commands)
    return "\n".join(strings_in(commands)) if is_plain else ""
