"""Agents' settings files, each parsed as strictly as its agent does."""

import re
from typing import Any, NamedTuple

from memlint.markdown.document import normalised
from memlint.markdown.front_matter import LIST, parse_yaml

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'


class Settings(NamedTuple):
    values: dict[str, Any]
    # Why the agent cannot parse the file, and on which line.
    fault: str = ""
    fault_line: int = 1

    def get(self, *keys: str) -> Any:
        value: Any = self.values
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value


def parse_settings(path: str, data: bytes) -> Settings:
    text = normalised(data)
    if path.endswith(".yml"):
        fields = parse_yaml(text, 0).fields
        return Settings({k: [i.text for i in v.items] if v.kind == LIST else v.text for k, v in fields.items()})
    try:
        if path.endswith(".toml"):
            import tomllib

            values = tomllib.loads(text)
        else:
            import json

            values = json.loads((text if ".claude" in path else _as_plain_json(text, path)).rstrip() or "{}")
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        return Settings({}, re.split(r" \(at |: line ", str(error))[0], int(line[1]) if line else 1)
    return Settings(values) if isinstance(values, dict) else Settings({}, "The top level must be an object")


def _as_plain_json(text: str, path: str) -> str:
    """Gemini CLI and OpenCode allow comments, and OpenCode also trailing commas."""
    if "/" in text:
        text = re.sub(_STRING + r"|//.*|/\*(?s:.*?)(?:\*/|\Z)", lambda m: m[1] or "\n" * m[0].count("\n"), text)
    return re.sub(_STRING + r"|,(?=\s*+[\]}])", lambda m: m[1] or "", text) if "opencode" in path else text
