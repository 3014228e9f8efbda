"""Adds memlint to lefthook's config."""

from memlint.edits.setup import yaml_edits
from memlint.edits.setup.scripts import COMMAND, HOOKS, checks_the_index
from memlint.workspace.tree import Workspace

_NAMES = [
    f"{stem}.{suffix}"
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
    for suffix in ("yml", "yaml", "toml", "json", "jsonc")
]


def config_name(files: Workspace) -> str | None:
    return next(filter(files.is_file, _NAMES), None)


def with_hook(name: str, data: bytes) -> bytes | None:
    """None unless the config is YAML of the usual shape."""
    if not name.endswith((".yml", ".yaml")):
        return data if checks_the_index(data.decode(errors="replace")) else None
    try:
        for hook in HOOKS:
            if not checks_the_index(repr(yaml_edits.load(name, data).get(hook))):
                data = yaml_edits.with_added(name, data, (hook, "commands"), f"memlint:\n  run: {COMMAND}\n")
    except yaml_edits.MISSHAPEN:
        return None
    return data
