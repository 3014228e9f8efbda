"""The config's JSON Schema, composed from the rules' options, and the errors for a config that breaks it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from memlint.agents.caps import CAPS
from memlint.agents.registry import AGENTS
from memlint.view.rule import Rule
from memlint.wording import nearest

if TYPE_CHECKING:
    from jsonschema import ValidationError

Json = dict[str, Any]
_TEXT = {"type": "string", "minLength": 1}
_TYPE_NAMES = {"array": "a list", "object": "a table", "integer": "a whole number", "boolean": "true or false"}


def _table(properties: Mapping[str, Any], **more: Any) -> Json:
    return {"type": "object", "properties": dict(properties), "additionalProperties": False, **more}


def _list(items: Mapping[str, Any], description: str) -> Json:
    return {"type": "array", "items": items, "description": description}


def config_schema(rules: Mapping[str, Rule]) -> Json:
    levels = {"enum": ["off", "hint", "warning", "error"]}
    per_rule = _table(
        {
            id: _table({"level": levels | {"default": rule.level}, **rule.options}, description=rule.summary)
            for id, rule in rules.items()
        }
    )
    files = _list(_TEXT, "Patterns in the style of .gitignore.")
    override = _table({"files": files, "rules": per_rule}, required=["files", "rules"])
    retired = _table({"name": _TEXT, "replacement": _TEXT, "reason": _TEXT, "files": files}, required=["name"])
    keys = {
        "extends": _list(_TEXT, "Configs to build on: paths from this file's folder, or plugin:NAME[/FILE]."),
        "include": _list(_TEXT, "Globs, from the root, of further instruction files."),
        "exclude": _list(_TEXT, "Files that are not checked at all, in the style of .gitignore."),
        "agents": _list({"enum": list(AGENTS)}, "The agents in use. By default they are told from the files."),
        "plugins": _list(_TEXT, "Installed rule packs, by the names of their entry points."),
        "limits": _table({name: {"type": "integer", "minimum": 1, "default": cap} for name, cap in CAPS.items()}),
        "rules": per_rule,
        "overrides": _list(override, "Rule settings for some files. The last that fits wins."),
        "retired": _list(retired, "What instructions must no longer recommend."),
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "memlint", **_table(keys)}


def faults(values: Json, rules: Mapping[str, Rule], prefix: str) -> list[str]:
    from jsonschema import Draft202012Validator, validators

    # To JSON Schema 2.0 is an integer, but TOML tells them apart.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    validator = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    errors = validator(config_schema(rules)).iter_errors(values)
    return sorted(fault for error in errors for fault in _describe(error, prefix))


def _describe(error: "ValidationError", prefix: str) -> list[str]:
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)
    key = (prefix + steps).lstrip(".")
    schema: Any = error.schema
    given: Any = error.instance
    if error.validator == "additionalProperties":
        unknown = [name for name in given if name not in schema["properties"]]
        return [
            f"unknown key `{f'{key}.{name}'.lstrip('.')}`; {_advice(name, schema['properties'])}" for name in unknown
        ]
    if error.validator == "enum":
        return [f"`{key}` cannot be {given!r}; {_advice(str(given), schema['enum'])}"]
    if error.validator == "type" and isinstance(schema["type"], str):
        return [f"`{key}` must be {_TYPE_NAMES.get(schema['type'], 'a ' + schema['type'])}"]
    return [f"`{key}`: {error.message}"]


def _advice(word: str, choices: Any) -> str:
    names = list(map(str, choices))
    if guess := nearest(word, names, 0.55):
        return f"did you mean `{guess}`?"
    return f"choose from {', '.join(names)}" if len(names) <= len(AGENTS) else "`memlint explain` lists the rules"
