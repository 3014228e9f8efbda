"""JSON, JSON with comments, and TOML: their values, and the place of each key."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from memlint.markdown.document import normalised

# The way to a value: names of keys, and positions in lists.
Keys = tuple[str | int, ...]
Span = tuple[int, int]

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_JSON_COMMENT = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_TOML_STRING = r"""(?s:\"{3}(?:\\.|[^\\])*?\"{3,5}|'{3}.*?'{3,5})|'[^'\n]*+'"""


class Syntax(NamedTuple):
    """A language, and what one program's parser forgives in it."""

    language: str = "JSON"
    comments: bool = False
    trailing_commas: bool = False
    byte_order_mark: bool = True


JSON, JSONC, TOML = Syntax(), Syntax(comments=True, trailing_commas=True), Syntax("TOML")


class ConfigFile:
    """One parsed file. Offsets count in its text as a `Document` has it. A file with an `error` has no values."""

    def __init__(self, data: bytes, syntax: Syntax = JSON) -> None:
        self._text, self._is_toml = normalised(data), syntax.language == "TOML"
        self.values: dict[str, Any] = {}
        self.error, self.error_line = "", 1
        try:
            values = self._parse(data, syntax)
        except (ValueError, RecursionError) as error:
            line = re.search(r"line (\d+)", str(error))
            self.error, self.error_line = re.split(r" \(at |: line ", str(error))[0], int(line[1]) if line else 1
        else:
            self.values = values

    def _parse(self, data: bytes, syntax: Syntax) -> dict[str, Any]:
        text = self._text
        if not syntax.byte_order_mark and data.startswith(b"\xef\xbb\xbf"):
            raise ValueError("It starts with a byte order mark")
        if not text.strip():
            return {}
        if self._is_toml:
            import tomllib

            return tomllib.loads(text)
        import json

        if syntax.comments and "/" in text:
            text = re.sub(f"{_STRING}|{_JSON_COMMENT}", lambda found: found[1] or "\n" * found[0].count("\n"), text)
        if syntax.trailing_commas:
            text = re.sub(_STRING + r"|,(?=\s*+[\]}])", lambda found: found[1] or "", text)
        values = json.loads(text.rstrip() or "{}")
        if not isinstance(values, dict):
            raise ValueError("The top level must be an object")
        return values

    def get(self, *keys: str) -> Any:
        value: Any = self.values
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def key_span(self, keys: Keys) -> Span:
        """The name of the last key, or for an item of a list its first token. Failing that, the nearest outer key."""
        while keys and keys not in self._spans:
            keys = keys[:-1]
        return self._spans[keys][0] if keys else (0, 0)

    def value_span(self, keys: Keys) -> Span:
        """The first token of the value, without its quotes."""
        return self._spans[keys][1] if keys in self._spans else self.key_span(keys)

    @cached_property
    def _spans(self) -> dict[Keys, tuple[Span, Span]]:
        return _Scanner(self._text, self._is_toml).scan() if self.values else {}


class _Scanner:
    """Finds places in a text that is known to parse, so it checks nothing."""

    def __init__(self, text: str, is_toml: bool) -> None:
        skipped, strings = ("#.*", _TOML_STRING + "|") if is_toml else (_JSON_COMMENT, "")
        # In TOML a dot parts keys, and what follows a value's first word on its line belongs to that value.
        word = r"(?<==)[ \t]*+[^\s\"'\[{][^,\]}#\n]*+|[^\s\"'\[\]{},=.#]++" if is_toml else r"[^\s\"\[\]{},:/]++"
        tokens = re.finditer(rf"({skipped})|{strings}{_STRING}|{word}|\S", text)
        self._tokens = [token for token in tokens if not token[1]][::-1]
        self._is_toml = is_toml
        self._spans: dict[Keys, tuple[Span, Span]] = {}

    def scan(self) -> dict[Keys, tuple[Span, Span]]:
        with suppress(RecursionError):
            self._tables() if self._is_toml else self._value((), None)
        return self._spans

    def _take(self, mark: str) -> bool:
        return bool(self._tokens and self._tokens[-1][0] == mark and self._tokens.pop())

    def _tables(self) -> None:
        table: Keys = ()
        # How many items each array of tables has so far.
        lengths: dict[Keys, int] = {}
        while self._tokens:
            if not self._take("["):
                self._pair(table)
                continue
            is_item, table, span = self._take("["), (), (0, 0)
            for name, span in self._dotted_key():
                table = (*table, *([lengths[table] - 1] if table in lengths else []), name)
                self._spans.setdefault(table, (span, span))
            if is_item:
                lengths[table] = lengths.get(table, 0) + 1
                table = (*table, lengths[table] - 1)
                self._spans[table] = span, span
            while self._take("]"):
                pass

    def _dotted_key(self) -> Iterator[tuple[str, Span]]:
        while self._tokens:
            token = self._tokens.pop()
            yield token[0].strip(token[0][0] if token[0][0] in "\"'" else ""), _inside(token)
            if not self._take("."):
                return

    def _pair(self, keys: Keys) -> None:
        span = None
        for name, span in self._dotted_key():
            keys = (*keys, name)
            self._spans.setdefault(keys, (span, span))
        self._take("=" if self._is_toml else ":")
        self._value(keys, span)

    def _value(self, keys: Keys, key_span: Span | None) -> None:
        if not self._tokens:
            return
        first, position = self._tokens.pop(), 0
        self._spans[keys] = key_span or _inside(first), _inside(first)
        closer = {"{": "}", "[": "]"}.get(first[0])
        while closer and self._tokens and not self._take(closer):
            self._pair(keys) if closer == "}" else self._value((*keys, position), None)
            # The rest of a number or a date in a TOML list.
            while self._tokens and self._tokens[-1][0] not in (",", closer):
                self._tokens.pop()
            position += self._take(",")


def _inside(token: re.Match[str]) -> Span:
    text = token[0].strip()
    start = token.start() + token[0].index(text)
    quotes = 0 if text[0] not in "\"'" else 3 if len(text) >= 6 and text[:3] == text[0] * 3 else 1
    return start + quotes, start + len(text) - quotes


def strings(value: object) -> list[str]:
    """A setting that takes one string or a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item]


def table(value: object) -> dict[str, Any]:
    """A setting that should hold keys; empty if it holds anything else."""
    return value if isinstance(value, dict) else {}
