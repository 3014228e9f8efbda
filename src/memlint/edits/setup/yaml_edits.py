"""Adds to a YAML file and leaves every other byte alone, comments included."""

import json
import re
from textwrap import indent
from typing import Any, cast

import yaml

from memlint.edits.fixing import edited
from memlint.errors import UsageError
from memlint.findings import Edit
from memlint.markdown.document import Document, normalised

# What a file of another shape than expected can raise.
MISSHAPEN = (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError, RecursionError)


def load(name: str, data: bytes) -> Any:
    document = Document(name, data)
    if document.not_utf8_at is not None or document.too_large:
        raise UsageError(f"{name} is not UTF-8 text, so nothing was written")
    return yaml.safe_load(normalised(data)) or {}


def with_added(name: str, data: bytes, keys: tuple[str, ...], addition: str) -> bytes:
    """`addition` is YAML for items or keys to put in the list or mapping under `keys`, which is made if need be.

    The result is parsed again. If it is not the old content plus the addition, this raises ValueError.
    """
    expected = _merged(load(name, data), keys, yaml.safe_load(addition))
    document = Document(name, data)
    start, end, new = _insertion(normalised(data), keys, addition)
    after = edited(document, [Edit(document.place(start, end), new)])
    if load(name, after) != expected:
        raise ValueError(name)
    return after


def scalar(text: str) -> str:
    return text if re.fullmatch(r"[\w./@:+-]+", text) and yaml.safe_load(text) == text else json.dumps(text)


def _merged(old: Any, keys: tuple[str, ...], new: Any) -> Any:
    if keys:
        return (old or {}) | {keys[0]: _merged((old or {}).get(keys[0]), keys[1:], new)}
    if isinstance(new, list):
        return new + (old or [])
    # PyYAML would let a key stand twice.
    if new.keys() & set(old or ()):
        raise ValueError(new)
    return new | (old or {})


def _insertion(text: str, keys: tuple[str, ...], addition: str) -> tuple[int, int, str]:
    """The addition goes first under its key, where no comment can belong to it. A new top-level key goes last."""
    key, node = None, cast(Any, yaml.compose(text))
    while keys and node and (pair := next((pair for pair in node.value if pair[0].value == keys[0]), None)):
        (key, node), keys = pair, keys[1:]
    for name in reversed(keys):
        addition = f"{name}:\n{indent(addition, '  ')}"
    if node and node.value and node.flow_style:
        start = node.start_mark.index + 1
        return start, start, json.dumps(yaml.safe_load(addition))[1:-1] + ", "
    if key is None:
        return len(text), len(text), "\n" * (text[-1:] not in ("", "\n")) + addition
    if not node.value:
        new = indent(addition, " " * (key.start_mark.column + 2)).rstrip("\n")
        return text.index(":", key.end_mark.index) + 1, node.end_mark.index, "\n" + new
    next_line = text.index("\n", key.end_mark.index) + 1
    return next_line, next_line, indent(addition, " " * node.start_mark.column)
