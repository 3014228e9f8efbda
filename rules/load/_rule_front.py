"""Faults in the front matter of rules."""

import re
from collections.abc import Iterator

from memlint.agents import claude_text
from memlint.agents.scopes import ALWAYS, ON_REQUEST, scope_of
from memlint.api import Document, Finding, Place, clip
from memlint.markdown import front_matter

_SCOPE_KEYS = {"claude": "paths", "cline": "paths", "copilot": "applyTo", "cursor": "globs", "windsurf": "globs"}
_SCOPE_WORDS = frozenset("appliesto applyto glob globs path paths".split())
# The key that says when a rule applies, with the further key that each of its values needs.
_MODES = {
    "windsurf": (
        "trigger",
        {"always_on": "", "manual": "", "agent": "", "model_decision": "description", "glob": "globs"},
    ),
    "kiro": ("inclusion", {"always": "", "manual": "", "auto": "description", "fileMatch": "fileMatchPattern"}),
}


def key_place(document: Document, key: str) -> Place:
    at = re.search(rf"(?m)^{re.escape(key)}(?=[ \t]*:)", document.text)
    return document.place(*at.span()) if at else document.line_place(1)


def displaced(document: Document) -> Finding | None:
    """Front matter that is there for a reader but not for a parser."""
    opening = re.match(r"(?s)(\s*+(?:<!--.*?-->\s*+)?)---[ \t]*\n[A-Za-z_-]+:", document.text[:2000])
    if not opening or document.body_start:
        return None
    place = document.place(opening.end(1), opening.end(1) + 3)
    if opening[1]:
        return Finding(place, "the front matter is ignored, since it is not first in the file", "move it to line 1")
    return Finding(place, "the front matter is ignored, since it is never closed", "end it with a `---` line")


def rule_faults(document: Document, agent: str) -> Iterator[Finding]:
    fields = document.loose_front_matter.fields if document.loose_front_matter else {}
    scope, right = scope_of(document, agent, ""), _SCOPE_KEYS.get(agent)
    is_always_on = "alwaysApply" in fields and fields["alwaysApply"].text == "true"
    for key, value in fields.items():
        is_foreign = key.lower().replace("_", "").replace("-", "") in _SCOPE_WORDS and right not in (None, key)
        narrows = (value.text.strip("[]\"' ") or value.items) and value.text.strip("[]\"' ") not in ("**", "**/*", "*")
        if is_foreign and narrows and not scope.patterns and not is_always_on and right not in fields:
            effect = "always applies" if scope.when == ALWAYS else "never applies by itself"
            yield Finding(key_place(document, key), f"`{key}` is ignored here, so the rule {effect}", f"use `{right}`")
            return
    if agent == "claude" and "paths" in fields:
        yield from _claude_faults(document, scope.when == ALWAYS)
    elif agent == "cursor" and scope.when == ON_REQUEST and not fields:
        message = "the rule has no front matter, so Cursor uses it only when it is asked for by name"
        yield Finding(Place(document.path), message, "add `alwaysApply`, `globs` or `description`", doubtful=True)
    elif agent == "copilot" and "applyTo" not in fields and "paths" not in fields:
        message = "without `applyTo`, VS Code does not attach the file by itself"
        yield Finding(Place(document.path), message, 'add `applyTo: "**"`, or a narrower pattern', doubtful=True)
    elif agent in _MODES and (key := _MODES[agent][0]) in fields:
        modes, mode = _MODES[agent][1], fields[key].text.partition(" #")[0].strip()
        if mode not in modes:
            yield Finding(
                key_place(document, key), f"`{key}` cannot be `{clip(mode)}`", f"use one of {', '.join(modes)}"
            )
        elif modes[mode] and modes[mode] not in fields:
            yield Finding(key_place(document, key), f"`{key}: {mode}` needs `{modes[mode]}`", "add that key")


def _claude_faults(document: Document, is_always_on: bool) -> Iterator[Finding]:
    read, place = claude_text.front_matter(document), key_place(document, "paths")
    value = read.fields.get("paths")
    if not is_always_on:
        if document.front_matter and document.front_matter.fault:
            yield tolerated(document)
    elif read.fault:
        message = f"the front matter is not YAML ({read.fault}), so `paths` is lost and the rule always applies"
        yield Finding(place, message, "put each pattern in quotes")
    elif not value:
        message = "the front matter ends at the `---` inside a value, so `paths` is lost and the rule always applies"
        yield Finding(place, message, "remove those dashes")
    elif value.kind in (front_matter.MAPPING, front_matter.NUMBER, front_matter.FLAG):
        yield Finding(place, "`paths` is not a pattern or a list, so the rule always applies", "make it a list")


def tolerated(document: Document) -> Finding:
    assert document.front_matter
    line = document.line_at(document.front_matter.fault_at)
    message = f"the front matter is not strict YAML ({document.front_matter.fault}), which some agents do not forgive"
    return Finding(document.line_place(line), message, "put the value in quotes", doubtful=True)
