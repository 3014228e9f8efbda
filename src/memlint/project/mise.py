"""The tasks of mise: those in a config file, and those that are files."""

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, table_at
from memlint.workspace.paths import folder_of, name_of

_TASK_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")


def mise_tasks(manifests: Manifests, path: str) -> Tasks:
    files, folder = manifests.files, folder_of(path)
    folder = folder_of(folder) if name_of(folder) == ".config" else folder
    # Each environment may have a config of its own beside the main one.
    beside = [files.join(folder, name) for name in files.listing.children(folder) if name.endswith(".toml")]
    names: set[str] = set()
    for config in {path, *(other for other in beside if name_of(other).lstrip(".").startswith("mise."))}:
        data = manifests.data(config)
        if data is None or "includes" in table_at(data, "task_config"):
            return UNKNOWN_TASKS
        for name, task in table_at(data, "tasks").items():
            alias = table_at(task).get("alias", [])
            names.update([name], map(str, alias if isinstance(alias, list) else [alias]))
    for home in (files.join(folder, name) for name in _TASK_FOLDERS):
        for script in files.listing.under(home):
            if "alias=" in (manifests.text(script) or "").replace(" ", ""):
                return UNKNOWN_TASKS
            name = script[len(home) + 1 :].replace("/", ":").removesuffix(":_default")
            names.update([name, name.partition(".")[0]])
    return Tasks(frozenset(names))
