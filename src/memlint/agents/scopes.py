"""When a rule file applies, going by its front matter. Each agent spells that differently."""

import re
from functools import cache
from typing import NamedTuple

from memlint.agents import claude_text
from memlint.agents.registry import AGENTS
from memlint.markdown.document import Document
from memlint.markdown.front_matter import LIST, TEXT, FrontMatter, Value, parse_yaml
from memlint.workspace import globs
from memlint.workspace.paths import is_within

ALWAYS, MATCHING, ON_REQUEST = "always", "matching", "on request"


class Scope(NamedTuple):
    when: str = ALWAYS
    # As written.
    patterns: tuple[str, ...] = ()
    # The agent whose rules for globs hold, and the folder that they start from.
    style: str = ""
    base: str = ""

    def takes(self, path: str) -> bool:
        """Whether reading this file brings the rule in."""
        if self.when != MATCHING or not is_within(path, self.base):
            return False
        below = path[len(self.base) :].lstrip("/")
        if self.style == "claude":
            return globs.covers([pattern.lower() for pattern in _claude_globs(self.patterns)], below.lower())
        anywhere = "" if self.style == "cursor" else "**/"
        choices = (choice for pattern in self.patterns for choice in globs.expand_braces(pattern))
        return any(globs.fits(p.removeprefix("./") if "/" in p else anywhere + p, below) for p in choices)


def scope_of(document: Document, style: str, base: str) -> Scope:
    if style == "claude":
        has_key = "paths" in document.text[: claude_text.front_extent(document)[1]]
        patterns = _patterns(claude_text.front_matter(document).fields.get("paths")) if has_key else ()
        is_scoped = any(pattern not in ("", "**") for pattern in _claude_globs(patterns))
        return Scope(MATCHING, patterns, style, base) if is_scoped else Scope()
    rules = AGENTS[style].rules if style else None
    if not rules or not rules.pattern_keys:
        return Scope()
    loose = (document.loose_front_matter or FrontMatter({})).fields
    said = {key: value.text.partition(" #")[0].strip() for key, value in loose.items()}
    key = next((key for key in rules.pattern_keys if key in loose), rules.pattern_keys[0])
    patterns = _written_patterns(document, key)
    if rules.mode_key:
        always, matching, *_ = rules.modes
        mode = {always: ALWAYS, matching: MATCHING}.get(said.get(rules.mode_key, always), ON_REQUEST)
    elif style == "cursor":
        mode = ALWAYS if said.get("alwaysApply") == "true" else MATCHING
    elif style == "copilot" and is_broken_list(document, key):
        # On one line it is taken for one pattern, which matches nothing. On several it is not seen.
        mode = ON_REQUEST if said[key] else ALWAYS
    else:
        mode = ALWAYS if patterns in ((), ("**",), ("**/*",), ("*",)) else MATCHING
    if mode != MATCHING:
        return Scope(mode)
    return Scope(MATCHING, patterns, style, base) if patterns else Scope(ON_REQUEST)


def is_broken_list(document: Document, key: str) -> bool:
    """Whether the key's value is written with quotes, brackets or dashes, and yet is not YAML."""
    value = (document.loose_front_matter or FrontMatter({})).fields.get(key)
    if not value or not (value.items or value.text.startswith(("[", '"', "'"))):
        return False
    is_suspect = document.front_matter and document.front_matter.fault
    return bool(is_suspect and parse_yaml(document.text[value.key_start : value.end] + "\n", 0).fault)


def written_value(document: Document, key: str) -> Value | None:
    """An unquoted glob is often not YAML, so YAML is tried only for the forms that need it."""
    value = (document.loose_front_matter or FrontMatter({})).fields.get(key)
    if value and (value.text[:1] in ("", "[", ">", "|") or " #" in value.text) and document.front_matter:
        return document.front_matter.fields.get(key, value._replace(text=value.text.strip("[]")))
    return value


def _written_patterns(document: Document, key: str) -> tuple[str, ...]:
    return tuple(filter(None, (pattern.strip("\"'") for pattern in _patterns(written_value(document, key)))))


def _patterns(value: Value | None) -> tuple[str, ...]:
    items = () if not value else value.items if value.kind == LIST else (value,)
    return tuple(pattern for item in items if item.kind == TEXT for pattern in globs.split_commas(item.text))


@cache
def _claude_globs(patterns: tuple[str, ...]) -> list[str]:
    """With too many choices a pattern stays as it is, and matches nothing."""
    tidy = map(_claude_spelling, patterns)
    return [choice.removesuffix("/**") for pattern in tidy for choice in globs.expand_braces(pattern) or (pattern,)]


def _claude_spelling(pattern: str) -> str:
    if "{" in pattern:
        # Choices are trimmed, and one choice is enough.
        pattern = re.sub(r"\{([^{},]++)\}", r"\1", "".join(map(str.strip, re.split("([{},])", pattern))))
    # A class cannot be negated: a member that no name holds goes before the `!` or `^`.
    return pattern.replace("[!", "[\0!").replace("[^", "[\0^")
