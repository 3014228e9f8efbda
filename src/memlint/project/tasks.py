"""The names that one manifest gives its runner."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple


class Tasks(NamedTuple):
    # What each name runs, in a form that is equal for equal definitions. It is "" for an alias or a bare declaration.
    bodies: Mapping[str, str]
    # Globs, for names that are made by a rule.
    patterns: tuple[str, ...] = ()

    def may_define(self, name: str) -> bool:
        return name in self.bodies or any(fnmatchcase(name, pattern) for pattern in self.patterns)


# For a manifest that does not parse, or whose names only running something would tell.
UNKNOWN_TASKS = Tasks({}, ("*",))


def table_at(data: object, *keys: str) -> dict[str, Any]:
    """The table under the keys; empty if anything else is there."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def strings_in(value: object) -> list[str]:
    """For a key that takes one string or a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
