"""The tasks of mise: those in its config files, and those that are files."""

import re

from memlint.project.manifests import Manifests
from memlint.project.tasks import UNKNOWN_TASKS, Tasks, strings_in, table_at

# Longest first, since one may end in another.
MISE_CONFIGS = (
    ".config/mise/config.toml",
    ".config/mise.toml",
    ".mise/config.toml",
    "mise/config.toml",
    ".mise.toml",
    "mise.toml",
)
TASK_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
# Each environment may have a config of its own beside the main one, as in `mise.ci.toml`.
_CONFIG = r"(?:\.?mise|\.config/mise|(?:\.?mise|\.config/mise)/(?:config|conf\.d/[^/.]+))(?:\.[^/]+)?\.toml"


def mise_tasks(manifests: Manifests, path: str) -> Tasks:
    """Of the project that this config belongs to."""
    config = next(config for config in MISE_CONFIGS if path.endswith(config))
    return mise_tasks_in(manifests, path.removesuffix(config).rstrip("/"))


def mise_tasks_in(manifests: Manifests, folder: str) -> Tasks:
    files, bodies = manifests.files, dict[str, str]()
    prefix = f"{folder}/" if folder else ""
    for start in ("mise", ".mise", ".config/mise"):
        for config in files.listing.starting(prefix + start):
            if re.fullmatch(_CONFIG, config.removeprefix(prefix)):
                data = manifests.data(config)
                if data is None or "includes" in table_at(data, "task_config"):
                    return UNKNOWN_TASKS
                for name, task in table_at(data, "tasks").items():
                    aliases = [alias for key in ("alias", "aliases") for alias in strings_in(table_at(task).get(key))]
                    bodies |= dict.fromkeys(aliases, "")
                    bodies[name] = "\n".join(strings_in(task.get("run") if isinstance(task, dict) else task))
    for home in TASK_FOLDERS:
        for script in files.listing.under(prefix + home):
            text = manifests.text(script) or ""
            name = script[len(prefix + home) + 1 :].replace("/", ":").removesuffix(":_default")
            for listed in re.findall(r"MISE\]? +alias(?:es)? *=(.*)", text):
                bodies |= dict.fromkeys(re.findall(r"[\w:.-]+", listed), "")
            bodies |= {name: "", name.rpartition(".")[0] or name: text}
    return Tasks(bodies)
