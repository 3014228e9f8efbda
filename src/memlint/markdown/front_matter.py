"""The YAML at the top of a file, read two levels deep and with positions."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from memlint import limits

if TYPE_CHECKING:
    from yaml import Node

TEXT, FLAG, NUMBER, NULL, LIST, MAPPING = "text", "flag", "number", "null", "list", "mapping"
_KINDS = {"bool": FLAG, "int": NUMBER, "float": NUMBER, "null": NULL, "seq": LIST, "map": MAPPING}

_NO_FLAG = r"(?!(?i:yes|no|true|false|on|off|null) *[\n,\]])"
_SCALAR = rf"""(?:true|false|"[^"\\\n]++"|'[^'\n]++'|{_NO_FLAG}(?:[^\W\d_]|[/(]|<\w)(?:[^:#\n]|:[^\s]|(?<! )#)*+) *\n"""
_KEY, _WORD = r"[A-Za-z][\w-]{0,99}+:", rf"{_NO_FLAG}[A-Za-z][\w|-]*+"
# One line of a key with a scalar, with words in brackets, or with a block of text; or of an item or inner key.
_PLAIN_LINE = (
    rf"(  - |  {_KEY} |{_KEY} )({_SCALAR})|({_KEY})(?: (\[{_WORD}(?:, {_WORD})*+\])| ([|>]-?(?:\n  \S.*)++))?\n"
)


class Value(NamedTuple):
    """A scalar has `text`. A list has `items`, and so has a mapping, for its values."""

    kind: str
    text: str
    start: int
    end: int
    items: "tuple[Value, ...]" = ()
    key_start: int = 0


class FrontMatter(NamedTuple):
    fields: Mapping[str, Value]
    # Why it is not a YAML mapping, and where.
    fault: str = ""
    fault_at: int = 0
    # A key that stands twice at the top, which strict parsers refuse.
    repeated_key: str = ""


def extent(text: str) -> tuple[int, int, int] | None:
    """Where the front matter's text starts and ends, and where the body starts."""
    if text.startswith("---") and (opening := re.match(r"---[ \t]*\n", text)):
        if closing := re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE).search(text, opening.end()):
            return opening.end(), closing.start(), closing.end()
    return None


def parse_yaml(source: str, base: int) -> FrontMatter:
    """Only nodes are built, so aliases are never expanded."""
    if len(source) > limits.FRONT_MATTER_CHARACTERS:
        return FrontMatter({}, f"it is over the limit of {limits.FRONT_MATTER_CHARACTERS:,} characters", base)
    if plain := _parse_plain(source, base):
        return plain
    import yaml

    try:
        top = yaml.compose(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        at = min(mark.index, len(source) - 1) if mark else 0
        return FrontMatter({}, getattr(error, "problem", None) or "it cannot be parsed", base + at)
    if not isinstance(top, yaml.MappingNode):
        return FrontMatter({}, "it is not a list of `key: value` lines" if top else "", base)
    pairs = [(key, value) for key, value in top.value if isinstance(key.value, str)]
    fields = {k.value: _value(v, base, 1)._replace(key_start=base + k.start_mark.index) for k, v in pairs}
    repeated = (k.value for k, _ in pairs if fields[k.value].key_start != base + k.start_mark.index)
    return FrontMatter(fields, repeated_key=next(repeated, ""))


def _parse_plain(source: str, base: int) -> FrontMatter | None:
    """None unless it has only the simplest forms. Most has, and PyYAML takes 11 ms to import."""
    if not source.replace("\n", "").isprintable():
        return None
    fields: dict[str, Value] = {}
    at, key, pattern = 0, "", re.compile(_PLAIN_LINE)
    while line := pattern.match(source, at):
        at, opening = line.end(), line[1] or line[3]
        value = _plain_value(line, base)
        if not opening.startswith(" "):
            if (key := opening.rstrip(": ")) in fields:
                return None
            fields[key] = value._replace(key_start=base + line.start())
            continue
        kind, outer = LIST if opening == "  - " else MAPPING, fields.get(key)
        if not outer or outer.kind not in (NULL, kind) or source[outer.start - base] == "[" or outer.items[100:]:
            return None
        start = outer.start if outer.items else base + line.start() + 2
        fields[key] = outer._replace(kind=kind, start=start, end=base + at, items=(*outer.items, value))
    return FrontMatter(fields) if at == len(source) else None


def _plain_value(line: re.Match[str], base: int) -> Value:
    if line[2]:
        written, start = line[2].rstrip(), base + line.start(2)
        return Value(FLAG if written in ("true", "false") else TEXT, _unquoted(written), start, start + len(written))
    if line[4]:
        start = base + line.start(4)
        words = (Value(TEXT, w[0], start + w.start(), start + w.end()) for w in re.finditer(r"[\w|-]+", line[4]))
        return Value(LIST, "", start, start + len(line[4]), tuple(words))
    if line[5]:
        style, *lines = line[5].split("\n  ")
        text = ("\n" if style[0] == "|" else " ").join(lines) + "\n" * (len(style) == 1)
        return Value(TEXT, text, base + line.start(5), base + line.end())
    return Value(NULL, "", base + line.end(3), base + line.end(3))


def _value(node: "Node", base: int, levels: int) -> Value:
    kind = _KINDS.get(node.tag.rpartition(":")[2], TEXT)
    span = base + node.start_mark.index, base + node.end_mark.index
    if isinstance(node.value, str):
        return Value(kind, node.value, *span)
    children = [child[1] if isinstance(child, tuple) else child for child in node.value] if levels else []
    return Value(kind, "", *span, tuple(_value(child, base, levels - 1) for child in children))


def parse_lines(source: str, base: int) -> FrontMatter:
    """Reads `key: rest of the line` and simple lists, as agents do whose front matter need not be YAML."""
    fields: dict[str, Value] = {}
    key = repeated = ""
    for line in re.finditer(r"^(?:([\w-]+):|[ \t]*-(?= ))[ \t]*(.*)", source, re.MULTILINE):
        written, start = line[2].rstrip(), base + line.start(2)
        value = Value(TEXT if written else NULL, _unquoted(written), start, start + len(written))
        if key := line[1] or key:
            if line[1]:
                repeated = repeated or (key if key in fields else "")
                fields[key] = value._replace(key_start=base + line.start())
            elif fields[key].kind != TEXT and len(fields[key].items) < limits.BRACE_PATTERNS:
                fields[key] = fields[key]._replace(kind=LIST, end=value.end, items=(*fields[key].items, value))
    return FrontMatter(fields, repeated_key=repeated)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1 else text
