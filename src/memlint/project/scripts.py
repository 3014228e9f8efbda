"""The scripts of a `package.json` and of a `pyproject.toml`."""

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, table_at


def package_scripts(manifests: Manifests, path: str) -> Tasks:
    data = manifests.data(path)
    return UNKNOWN_TASKS if data is None else Tasks(frozenset([*table_at(data, "scripts"), *table_at(data, "bin")]))


def python_scripts(manifests: Manifests, path: str) -> Tasks:
    data = manifests.data(path)
    if data is None or "scripts" in str(table_at(data, "project").get("dynamic")):
        return UNKNOWN_TASKS
    places = ("project", "scripts"), ("project", "gui-scripts"), ("tool", "poetry", "scripts")
    return Tasks(frozenset(name for keys in places for name in table_at(data, *keys)))
