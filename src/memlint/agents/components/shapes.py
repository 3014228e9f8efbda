"""What the checks of settings share: a fault with its cost, and the test of a table's types."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from memlint.agents.spec import NUMBER, Types
from memlint.config_files import Keys, table
from memlint.wording import clip

_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    NUMBER: "a number",
    str: "a string",
    list: "a list",
    dict: "a mapping",
}
NEWER_RELEASE = "a newer release may know it"


class Fault(NamedTuple):
    """Something wrong at a key of a settings file. No message quotes a value that could hold a secret."""

    keys: Keys
    message: str
    help: str
    # Why it is only a hint.
    reason: str = ""
    # What is lost by it: one of the costs in `spec.py`, or "" if the entry is still taken up.
    costs: str = ""
    # Whether to point at the value and not at the key.
    at_value: bool = False


def type_name(wanted: Any) -> str:
    return _TYPE_NAMES.get(wanted) or _TYPE_NAMES[wanted[0]]


def has_type(value: object, wanted: Any) -> bool:
    """Unlike `isinstance`, this takes no flag for a number."""
    return type(value) in (wanted if isinstance(wanted, tuple) else (wanted,))


def wrong_types(values: dict[str, Any], types: Types, above: Keys, costs: str) -> Iterator[Fault]:
    for dotted, wanted in types.items():
        outer, _, key = dotted.rpartition(".")
        holder = table(values.get(outer)) if outer else values
        if key in holder and not has_type(holder[key], wanted):
            keys = (*above, *dotted.split("."))
            yield Fault(keys, f"`{clip(key)}` must be {type_name(wanted)}", "change the value", costs=costs)
