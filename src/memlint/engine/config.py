"""Reads `memlint.toml`, or `[tool.memlint]` in `pyproject.toml`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from memlint.agents.reader import strings
from memlint.agents.settings import parse_settings
from memlint.engine.rules import with_plugins
from memlint.errors import UsageError
from memlint.markdown.document import Memo, no_memo
from memlint.view.repo import Retired, Selection
from memlint.view.rule import Rule
from memlint.workspace import globs
from memlint.workspace.opening import unlisted
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace

OFF = "off"
FILE_NAME = "memlint.toml"


class Config(NamedTuple):
    rules: Mapping[str, Rule]
    selection: Selection
    caps: Mapping[str, int]
    # Pairs of file patterns and settings by rule. The first has no patterns and holds everywhere.
    layers: tuple[tuple[tuple[str, ...] | None, Mapping[str, Mapping[str, Any]]], ...]

    def setting(self, rule: Rule, name: str, path: str = "") -> Any:
        for patterns, settings in reversed(self.layers):
            if name in settings.get(rule.id, ()) and (patterns is None or globs.covers(patterns, path)):
                return settings[rule.id][name]
        return rule.level if name == "level" else rule.options[name].get("default")

    def levels(self, rule: Rule) -> set[str]:
        """Every level that the rule has somewhere."""
        overridden = (settings.get(rule.id, {}).get("level") for _, settings in self.layers[1:])
        return {self.setting(rule, "level"), *filter(None, overridden)}


def load_config(files: Workspace, memo: Memo = no_memo) -> Config:
    name, values = _read(files)
    plugins = strings(values.get("plugins"))
    rules = with_plugins(plugins)

    def validate() -> None:
        from memlint.engine.schema import faults

        if found := faults(values, rules, "" if name == FILE_NAME else "tool.memlint"):
            raise UsageError("\n".join(f"{name}: {fault}" for fault in found))

    if values:
        (no_memo if plugins else memo)("valid config", repr(values).encode(), validate)
    selection = Selection(
        tuple(pattern.removeprefix("./").lstrip("/") for pattern in values.get("include", ())),
        _patterns(values, "exclude"),
        tuple(dict.fromkeys(values["agents"])) if "agents" in values else None,
        tuple(Retired(**entry | {"files": _patterns(entry, "files")}) for entry in values.get("retired", ())),
    )
    overrides = [(_patterns(override, "files"), override["rules"]) for override in values.get("overrides", ())]
    return Config(rules, selection, values.get("limits", {}), ((None, values.get("rules", {})), *overrides))


def rules_at(root: str) -> Mapping[str, Rule]:
    """The rules that a repository has, for commands that should work while the rest of its config is wrong."""
    return with_plugins(strings(_read(unlisted(root, Disk(root)))[1].get("plugins")))


def _patterns(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(pattern[1:] if pattern.startswith("./") else pattern for pattern in table.get(key, ()))


def _read(files: Workspace) -> tuple[str, dict[str, Any]]:
    name = FILE_NAME if files.is_present(FILE_NAME) else "pyproject.toml"
    data = files.read(name)
    if name != FILE_NAME and b"tool.memlint" not in (data or b"") and b"\nmemlint" not in (data or b""):
        return name, {}
    if data is None:
        raise UsageError(f"{name} cannot be read: it must be a file in this repository")
    if b"\0" in data:
        raise UsageError(f"{name} is not UTF-8; save it as UTF-8")
    settings = parse_settings(name, data)
    if settings.fault:
        raise UsageError(f"{name}:{settings.fault_line}: not valid TOML: {settings.fault}")
    values = settings.values if name == FILE_NAME else settings.get("tool", "memlint") or {}
    if not isinstance(values, dict):
        raise UsageError(f"{name}: `tool.memlint` must be a table")
    return name, values
