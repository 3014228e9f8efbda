"""The names that one manifest gives its runner."""

from fnmatch import fnmatchcase
from typing import Any, NamedTuple


class Tasks(NamedTuple):
    names: frozenset[str] = frozenset()
    # Globs, for names that are made by a rule.
    patterns: tuple[str, ...] = ()

    def may_define(self, name: str) -> bool:
        return name in self.names or any(fnmatchcase(name, pattern) for pattern in self.patterns)


# For a manifest that does not parse, or whose names only running something would tell.
UNKNOWN_TASKS = Tasks(patterns=("*",))


def table_at(data: object, *keys: str) -> dict[str, Any]:
    """The table under the keys; empty if anything else is there."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
