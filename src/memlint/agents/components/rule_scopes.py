"""Front matter that gives a rule another scope than its author meant."""

from collections.abc import Iterator

from memlint.agents import claude_text
from memlint.agents.components.prompts import key_place
from memlint.agents.registry import AGENTS
from memlint.agents.scopes import ALWAYS, ON_REQUEST, is_broken_list, scope_of
from memlint.findings import Finding, Place
from memlint.markdown import front_matter
from memlint.markdown.document import Document
from memlint.wording import clip

_SCOPE_WORDS = frozenset("appliesto applyto glob globs path paths".split())


def rule_faults(document: Document, agent: str) -> Iterator[Finding]:
    fields = document.loose_front_matter.fields if document.loose_front_matter else {}
    scope, rules = scope_of(document, agent, ""), AGENTS[agent].rules
    assert rules
    right = next(iter(rules.pattern_keys), None)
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
        advice = "add `alwaysApply`, `globs` or `description`"
        yield Finding(Place(document.path), message, advice, doubtful=True, reason="that may be meant")
    elif agent == "copilot" and is_broken_list(document, "applyTo"):
        effect = "always loads" if scope.when == ALWAYS else "never loads"
        message = f"`applyTo` is not YAML, so Copilot CLI {effect} the file"
        yield Finding(key_place(document, "applyTo"), message, 'write one string, as in `"**/*.go,**/*.py"`')
    elif agent == "copilot" and "applyTo" not in fields and "paths" not in fields:
        message = "without `applyTo`, VS Code does not attach the file by itself"
        advice = 'add `applyTo: "**"`, or a narrower pattern'
        yield Finding(Place(document.path), message, advice, doubtful=True, reason="Copilot CLI loads it")
    elif (key := rules.mode_key) in fields:
        modes, mode = rules.modes, fields[key].text.partition(" #")[0].strip()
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
    elif value.kind == front_matter.LIST and not value.items:
        yield Finding(place, "`paths` is an empty list, so the rule always applies", "give it a pattern, or remove it")


def tolerated(document: Document) -> Finding:
    assert document.front_matter
    line = document.line_at(document.front_matter.fault_at)
    message = f"the front matter is not strict YAML ({document.front_matter.fault}), which some agents do not forgive"
    return Finding(
        document.line_place(line),
        message,
        "put the value in quotes",
        doubtful=True,
        reason="the agents that read it forgive this",
    )
