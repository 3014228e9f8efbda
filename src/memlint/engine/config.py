"""The settings of a run, combined from the config and the files that it extends."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from memlint.config_files import strings
from memlint.engine.config_sources import ConfigSource, read_sources
from memlint.engine.rules import with_plugins
from memlint.errors import UsageError
from memlint.markdown.document import Memo, no_memo
from memlint.view.repo import Retired, Selection
from memlint.view.rule import Rule
from memlint.workspace import globs
from memlint.workspace.opening import unlisted
from memlint.workspace.paths import is_outside
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace

OFF = "off"


class Config(NamedTuple):
    rules: Mapping[str, Rule]
    selection: Selection
    caps: Mapping[str, int]
    # Pairs of file patterns and settings by rule. One with no patterns holds everywhere. The last wins.
    layers: tuple[tuple[tuple[str, ...] | None, Mapping[str, Mapping[str, Any]]], ...]
    # The files that it was read from, the one that extends the others last.
    names: tuple[str, ...] = ()
    # Whether `include` comes from the repository's own config, and not from a shared one.
    own_include: bool = False

    def setting(self, rule: Rule, name: str, path: str = "") -> Any:
        for patterns, settings in reversed(self.layers):
            if name in settings.get(rule.id, ()) and (patterns is None or globs.covers(patterns, path)):
                return settings[rule.id][name]
        return rule.level if name == "level" else rule.options[name].get("default")

    def levels(self, rule: Rule) -> set[str]:
        """Every level that the rule has somewhere."""
        overridden = (settings.get(rule.id, {}).get("level") for patterns, settings in self.layers if patterns)
        return {self.setting(rule, "level"), *filter(None, overridden)}


def load_config(files: Workspace, memo: Memo = no_memo, chosen: str | None = None) -> Config:
    """`chosen` is the absolute path of a file to read in place of the repository's config."""
    sources = read_sources(files, chosen)
    rules = _rules(sources)
    has_plugins = any(rule.plugin for rule in rules.values())
    values: dict[str, Any] = {}
    caps: dict[str, int] = {}
    retired: list[Retired] = []
    layers: list[tuple[tuple[str, ...] | None, Any]] = []
    for source in sources:
        own = source.values
        if own:
            (no_memo if has_plugins else memo)("valid config", repr(own).encode(), partial(_validate, source, rules))
        values |= own
        caps |= own.get("limits", {})
        entries = [Retired(**entry | {"files": _patterns(entry, "files")}) for entry in own.get("retired", ())]
        names = {entry.name for entry in entries}
        retired = [entry for entry in retired if entry.name not in names] + entries
        layers.append((None, own.get("rules", {})))
        layers += [(_patterns(override, "files"), override["rules"]) for override in own.get("overrides", ())]
    selection = Selection(
        tuple(pattern.removeprefix("./").lstrip("/") for pattern in values.get("include", ())),
        _patterns(values, "exclude"),
        tuple(dict.fromkeys(values["agents"])) if "agents" in values else None,
        tuple(retired),
    )
    own_include = bool(sources) and "include" in sources[-1].values and not is_outside(sources[-1].path)
    return Config(rules, selection, caps, tuple(layers), tuple(source.path for source in sources), own_include)


def rules_at(root: str, chosen: str | None = None) -> Mapping[str, Rule]:
    """The rules that a repository has, for commands that should work while the rest of its config is wrong."""
    return _rules(read_sources(unlisted(root, Disk(root)), chosen))


def _rules(sources: list[ConfigSource]) -> Mapping[str, Rule]:
    return with_plugins(name for source in sources for name in strings(source.values.get("plugins")))


def _validate(source: ConfigSource, rules: Mapping[str, Rule]) -> None:
    from memlint.engine.schema import faults

    if found := faults(source.values, rules, source.key_prefix):
        raise UsageError("\n".join(f"{source.path}: {fault}" for fault in found))


def _patterns(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(pattern[1:] if pattern.startswith("./") else pattern for pattern in table.get(key, ()))
