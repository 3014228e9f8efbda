"""The scripts that the manifests of JavaScript, Python and PHP hold."""

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, table_at

_PYTHON_TABLES = (
    "project.scripts project.gui-scripts tool.poetry.scripts tool.pdm.scripts tool.poe.tasks tool.rye.scripts"
)


def package_scripts(manifests: Manifests, path: str) -> Tasks:
    """Of a `package.json`, a `deno.json` or a `composer.json`."""
    return _scripts(manifests.data(path), "bin scripts tasks")


def python_scripts(manifests: Manifests, path: str) -> Tasks:
    data = manifests.data(path)
    is_dynamic = "scripts" in str(table_at(data, "project").get("dynamic"))
    return UNKNOWN_TASKS if is_dynamic or "include" in table_at(data, "tool", "poe") else _scripts(data, _PYTHON_TABLES)


def _scripts(data: object, tables: str) -> Tasks:
    if data is None:
        return UNKNOWN_TASKS
    return Tasks(
        {name: str(body) for keys in tables.split() for name, body in table_at(data, *keys.split(".")).items()}
    )
