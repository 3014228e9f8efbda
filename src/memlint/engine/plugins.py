"""Finds an installed plugin by the name of its entry point."""

import os
from collections.abc import Callable
from types import ModuleType
from typing import TypeVar

from memlint.errors import UsageError
from memlint.workspace.paths import from_system

ENTRY_POINTS = "memlint.plugins"
_Result = TypeVar("_Result")


def plugin_folder(name: str) -> str:
    """Where the plugin's package or module is installed, with the configs that it ships."""
    module = load_plugin(name, lambda module: module)
    folder = next(iter(module.__path__)) if hasattr(module, "__path__") else os.path.dirname(module.__file__ or "")
    return from_system(os.path.realpath(folder))


def load_plugin(name: str, use: Callable[[ModuleType], _Result]) -> _Result:
    """What `use` makes of the plugin's module. A failure of either is reported as the plugin's."""
    from importlib.metadata import entry_points

    installed = entry_points(group=ENTRY_POINTS)
    if name not in installed.names:
        others = ", ".join(sorted(installed.names)) or "none"
        raise UsageError(f"plugin `{name}` is not installed beside memlint (installed: {others})")
    try:
        return use(installed[name].load())
    except (Exception, SystemExit) as error:
        raise UsageError(f"plugin `{name}` failed to load: {type(error).__name__}: {error}") from None
