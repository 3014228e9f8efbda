"""The tasks of a Taskfile."""

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, table_at

_LONGEST = 200_000


def taskfile_tasks(manifests: Manifests, path: str) -> Tasks:
    """Any name in the namespace of an included file may exist."""
    import yaml

    text = manifests.text(path) or ""
    try:
        data = yaml.load(text, yaml.BaseLoader) if len(text) < _LONGEST else None
    except (yaml.YAMLError, RecursionError):
        return UNKNOWN_TASKS
    tasks, includes = table_at(data, "tasks"), table_at(data, "includes")
    if not tasks or any("flatten" in table_at(included) for included in includes.values()):
        return UNKNOWN_TASKS
    spaces = _with_aliases(includes)
    names = _with_aliases(tasks) + spaces
    return Tasks(frozenset(names), (*(name for name in names if "*" in name), *(f"{space}:*" for space in spaces)))


def _with_aliases(entries: dict[str, object]) -> list[str]:
    aliases = (table_at(entry).get("aliases", ()) for entry in entries.values())
    return [*entries, *(alias for listed in aliases for alias in listed if isinstance(alias, str))]
