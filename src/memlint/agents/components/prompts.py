"""Whether an agent drops a skill, a subagent or a command, going by its front matter as that agent parses it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from memlint import limits
from memlint.agents import claude_text
from memlint.agents import spec as s
from memlint.agents.components.shapes import NEWER_RELEASE, has_type, type_name
from memlint.agents.registry import AGENTS
from memlint.config_files import TOML, ConfigFile
from memlint.findings import Place
from memlint.markdown import front_matter
from memlint.markdown.document import Document
from memlint.markdown.front_matter import FrontMatter, Value, extent, parse_lines, parse_yaml
from memlint.wording import clip

_STAND_INS: dict[str, Any] = {
    front_matter.FLAG: True,
    front_matter.NUMBER: 1,
    front_matter.NULL: None,
    front_matter.MAPPING: {},
}
# Keys of Claude Code's subagents, which are copied over with the file and so are no new ones.
_COPIED_KEYS = frozenset("color disallowedTools hooks maxTurns mcpServers memory permissionMode skills".split())


class Drop(NamedTuple):
    place: Place
    cause: str
    help: str
    # Why it is only a hint.
    reason: str = ""
    subject: str | None = None


def key_place(document: Document, key: str) -> Place:
    at = re.search(rf"(?m)^{re.escape(key)}(?=[ \t]*[:=])", document.text)
    return document.place(*at.span()) if at else document.line_place(1)


def misplaced_front_matter(document: Document) -> Drop | None:
    """Front matter that is there for a reader but not for a parser."""
    opening = re.match(r"(?s)(\s*+(?:<!--.*?-->\s*+)?)---[ \t]*\n[A-Za-z_-]+:", document.text[:2000])
    if not opening or document.body_start:
        return None
    place = document.place(opening.end(1), opening.end(1) + 3)
    if opening[1]:
        return Drop(place, "the front matter is not first in the file", "move it to line 1")
    return Drop(place, "the front matter is never closed", "end it with a `---` line")


def parsed(document: Document, parser: str | None) -> FrontMatter | None:
    """None if the file has no front matter."""
    if parser == s.REQUOTED_YAML:
        return claude_text.front_matter(document) if claude_text.front_extent(document)[2] else None
    strict, span = document.front_matter, extent(document.text)
    if not strict or not span:
        return None
    source = document.text[span[0] : span[1]]
    if parser == s.COLONS_QUOTED and strict.fault and len(source) <= limits.FRONT_MATTER_CHARACTERS:
        second = parse_yaml(re.sub(r"(?m)^( *[\w-]+: +)([^\s\"'|>].*)$", _quoted, source), span[0])
        return strict if second.fault else second
    if parser == s.YAML_OR_LINES and (strict.fault or not {"name", "description"} <= strict.fields.keys()):
        return parse_lines(re.sub(r"(?im)^[ \t]*(name|description)[ \t]*:", lambda m: m[1].lower() + ":", source), 0)
    return strict


def _quoted(line: re.Match[str]) -> str:
    value = line[2].rstrip()
    needs_quotes = re.search(r":(?: |$)", value) or (value[0] in "[{@`" and parse_yaml(line[0], 0).fault)
    return "{}'{}'".format(line[1], value.replace("'", "''")) if needs_quotes else line[0]


def _plain(value: Value) -> Any:
    """Text, a list of text, or else any value of the same type."""
    if value.kind == front_matter.LIST:
        return [item.text for item in value.items]
    return _STAND_INS.get(value.kind, value.text)


def fields_of(document: Document, form: s.PromptFormat) -> Mapping[str, Any]:
    if document.path.endswith(".toml"):
        return ConfigFile(document.data, TOML).values
    read = parsed(document, form.parser)
    return {key: _plain(value) for key, value in read.fields.items()} if read else {}


def why_dropped(document: Document, agent: str, form: s.PromptFormat) -> Drop | None:
    if form.most_bytes and len(document.data) > form.most_bytes:
        return Drop(Place(document.path), f"the file is over {form.most_bytes:,} bytes", "move text to other files")
    if not form.parser or not form.needs_front_matter or document.too_large or document.garbled:
        return None
    if document.has_bom and not form.byte_order_mark:
        return Drop(Place(document.path), "the file starts with a byte order mark", "save it as UTF-8 without one")
    if form.parser == s.TOML_FILE:
        if (config := ConfigFile(document.data, TOML)).error:
            place = Place(document.path, config.error_line, 1, config.error_line, 1)
            return Drop(place, f"the file is not valid TOML ({clip(config.error)})", "fix the syntax", subject="toml")
        return next(_field_faults(document, agent, form, config.values), None)
    if not (read := parsed(document, form.parser)):
        advice = "add front matter with `name` and `description`"
        return misplaced_front_matter(document) or Drop(Place(document.path), "there is no front matter", advice)
    if read.fault:
        return yaml_error(document, read)
    if read.repeated_key and form.parser in (s.STRICT_YAML, s.COLONS_QUOTED):
        return Drop(key_place(document, read.repeated_key), f"`{clip(read.repeated_key)}` is given twice", "remove one")
    return next(_field_faults(document, agent, form, {key: _plain(v) for key, v in read.fields.items()}), None)


def yaml_error(document: Document, read: FrontMatter) -> Drop:
    place = document.line_place(document.line_at(read.fault_at))
    reason = "memlint does not parse so much" if "over the limit" in read.fault else ""
    advice = "put the value in quotes, or indent its lines under `|`"
    return Drop(place, f"the front matter is not YAML ({read.fault})", advice, reason, "yaml")


def _field_faults(document: Document, agent: str, form: s.PromptFormat, fields: Mapping[str, Any]) -> Iterator[Drop]:
    def is_missing(key: str) -> bool:
        return key not in fields or (form.refuses_empty and (fields[key] is None or not str(fields[key]).strip()))

    if missing := [f"`{key}`" for key in form.required if is_missing(key)]:
        yield Drop(
            Place(document.path), f"there is no {' and no '.join(missing)}", "add " + ("them" if missing[1:] else "it")
        )
    for key, wanted in form.types.items():
        if key in fields and not has_type(fields[key], wanted):
            yield Drop(
                key_place(document, key), f"`{key}` is not {type_name(wanted)}", "change the value, or remove it"
            )
    for key, most in form.longest.items():
        if (length := len(str(fields.get(key, "")).strip())) > most:
            yield Drop(key_place(document, key), f"`{key}` has {length:,} characters, over {most:,}", "shorten it")
    if form.name_form and isinstance(name := fields.get("name"), str) and not re.fullmatch(form.name_form[0], name):
        yield Drop(key_place(document, "name"), f"`name` must {form.name_form[1]}", "rename it")
    spec = AGENTS[agent]
    for tool in fields.get("tools", ()) if form.checks_tools else ():
        if tool not in spec.tools and any(tool in other.tools for other in AGENTS.values()):
            advice = f"use the name that {spec.title} has for it"
            yield Drop(key_place(document, "tools"), f"`{tool}` is another agent's tool", advice)
    for key in sorted(fields.keys() - set(form.only_keys), key=lambda key: (key not in _COPIED_KEYS, key)):
        if form.only_keys:
            reason = "" if key in _COPIED_KEYS else NEWER_RELEASE
            yield Drop(key_place(document, key), f"`{clip(key)}` is not a known key", "remove it", reason)
