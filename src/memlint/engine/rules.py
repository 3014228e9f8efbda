"""Finds rule modules: the built-in ones, and those of the plugins that the config names."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

from memlint.engine.plugins import load_plugin
from memlint.errors import UsageError
from memlint.findings import ERROR, HINT, WARNING
from memlint.view.rule import Rule


@cache
def built_in() -> dict[str, Rule]:
    rules = (rule_of(module, "") for module in _modules(import_module("memlint_rules")))
    return {rule.id: rule for rule in sorted(rules, key=lambda rule: rule.id)}


def with_plugins(names: Iterable[str]) -> dict[str, Rule]:
    rules = dict(built_in())
    for name in dict.fromkeys(names):
        for rule in _plugin(name):
            if rules.setdefault(rule.id, rule) is not rule:
                raise UsageError(f"plugin `{name}` has a rule `{rule.id}`, but that id is taken")
    return rules


def _plugin(name: str) -> list[Rule]:
    rules = load_plugin(name, lambda package: [rule_of(module, name) for module in _modules(package)])
    if not rules:
        raise UsageError(f"plugin `{name}` has no rules")
    return rules


def _modules(module: ModuleType) -> Iterator[ModuleType]:
    """The module, or those of a package whose names do not start with `_`. `pkgutil` is too slow to import."""
    if not hasattr(module, "__path__"):
        yield module
        return
    for name in sorted(name for folder in module.__path__ for name in os.listdir(folder)):
        if name[0] != "_" and name.removesuffix(".py").isidentifier():
            yield from _modules(import_module(f"{module.__name__}.{name.removesuffix('.py')}"))


def rule_of(module: ModuleType, plugin: str) -> Rule:
    if module.LEVEL not in (HINT, WARNING, ERROR):
        raise ValueError(f"LEVEL in {module.__name__} must be HINT, WARNING or ERROR")
    return Rule(
        module.ID,
        module.LEVEL,
        (module.__doc__ or module.ID).strip(),
        module.check,
        getattr(module, "OPTIONS", {}),
        getattr(module, "EXPLAINS", ()),
        getattr(module, "EXPLAINS_ON_LINE", ()),
        plugin,
    )
