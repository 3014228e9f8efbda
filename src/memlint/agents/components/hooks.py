"""The hooks in one settings file, and what keeps each from running."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from memlint.agents.components.shapes import NEWER_RELEASE, Fault, has_type, wrong_types
from memlint.agents.registry import AGENTS
from memlint.agents.spec import ENTRY, FILE, NUMBER, SETTINGS, HookFormat, Spec
from memlint.config_files import Keys, table
from memlint.wording import clip, nearest, series

# People expect events for these, but they are the business of git or of one tool, which a matcher picks.
_NO_EVENTS = r"(?i)commit|push|merge|save|edit|write|bash|command|test|build|deploy|lint|format|^on"
# Hardly any program starts and ends in so few milliseconds, and such a number is a usual timeout in seconds.
_TOO_BRIEF = 120


class Handler(NamedTuple):
    event: str
    keys: Keys
    values: dict[str, Any]


def handlers_in(hooks: object) -> Iterator[Handler]:
    """All that look meant as handlers, however they are laid out."""

    def below(event: str, keys: Keys, value: object, depth: int) -> Iterator[Handler]:
        if isinstance(value, list) and depth < 3:
            for position, item in enumerate(value):
                yield from below(event, (*keys, position), item, depth + 1)
        elif isinstance(value, dict) and "hooks" in value and depth < 3:
            yield from below(event, (*keys, "hooks"), value["hooks"], depth + 1)
        elif isinstance(value, dict):
            yield Handler(event, keys, value)

    for event, entries in table(hooks).items():
        yield from below(event, ("hooks", event), entries, 0)


def hook_faults(spec: Spec, form: HookFormat, values: dict[str, Any]) -> Iterator[Fault]:
    hooks = values.get("hooks")
    for event in (key for key in form.events if key in values):
        yield Fault((event,), f"`{event}` is ignored outside `hooks`", 'put the events inside `"hooks": {…}`')
    if form.version and values.get("version", form.version) != form.version:
        yield Fault(("version",), f"`version` must be {form.version}", "change it", NEWER_RELEASE, FILE)
    if hooks and not isinstance(hooks, dict):
        yield Fault(("hooks",), "`hooks` must map each event to a list", "name the event as a key", costs=FILE)
    for event, entries in table(hooks).items():
        if event in form.events:
            for fault in _in_event(spec, form, event, entries):
                yield fault._replace(costs=SETTINGS) if fault.costs and event in form.guard_events else fault
        elif event not in form.other_keys and entries and event[:1].isalpha() and not isinstance(entries, (str, bool)):
            yield _unknown_event(spec, form, event)


def _unknown_event(spec: Spec, form: HookFormat, event: str) -> Fault:
    """Agents keep adding events, so a name that could be a new one only hints."""
    guess = nearest(re.sub("[-_]", "", event), form.events, 0.8)
    owners = [agent for agent, other in AGENTS.items() if other.hooks and event in other.hooks.events]
    is_in_style = event.isalpha() and event[0].isupper() == form.events[0][0].isupper()
    is_mistake = guess or owners or not is_in_style or (spec.version and re.search(_NO_EVENTS, event))
    may_follow = form.follows in owners and (guess or "").lower() != event.lower()
    advice = f"did you mean `{guess}`?" if guess else f"use one of its events, such as `{form.events[0]}`"
    reason = NEWER_RELEASE if may_follow or not is_mistake else ""
    return Fault(("hooks", event), f"there is no event `{clip(event)}`", advice, reason, ENTRY)


def _in_event(spec: Spec, form: HookFormat, event: str, entries: object) -> Iterator[Fault]:
    if not isinstance(entries, list):
        if entries is not None:
            yield Fault(("hooks", event), f"`{event}` must be a list", "put its entries in `[…]`", "", form.event_costs)
        return
    for position, entry in enumerate(entries):
        keys, is_group = ("hooks", event, position), "hooks" in table(entry)
        if not isinstance(entry, dict) or is_group not in form.grouped:
            right = '{"hooks": [{"type": "command", "command": …}]}' if form.grouped[0] else '{"command": …}'
            costs = form.ungrouped_costs if isinstance(entry, dict) else form.handler_costs
            yield Fault(keys, f"an entry of `{event}` has the wrong form", f"write `{right}`", costs=costs)
            continue
        matcher = entry.get("matcher", "")
        if not has_type(matcher, form.matcher_types):
            message, advice = "`matcher` must be a string", 'name the tools, as in `"A|B"`'
            yield Fault((*keys, "matcher"), message, advice, costs=form.matcher_costs)
        elif matcher and event in form.tool_events and (problem := _dead_matcher(spec, form, matcher)):
            yield Fault((*keys, "matcher"), f"the matcher fits no tool, since {problem[0]}", problem[1])
        if not is_group:
            yield from _in_handler(form, keys, entry)
        elif isinstance(entry["hooks"], list):
            for at, handler in enumerate(entry["hooks"]):
                yield from _in_handler(form, (*keys, "hooks", at), handler)
        else:
            yield Fault((*keys, "hooks"), "`hooks` must be a list", "put it in `[…]`", costs=form.handler_costs)


def _in_handler(form: HookFormat, keys: Keys, handler: object) -> Iterator[Fault]:
    kind, costs = table(handler).get("type", form.default_type), form.handler_costs
    if not isinstance(handler, dict):
        yield Fault(keys, "a hook must be a mapping", 'write `{"type": "command", "command": …}`', costs=costs)
    elif not isinstance(kind, str):
        yield Fault(keys, "the hook has no `type`", 'add `"type": "command"`', costs=costs)
    elif kind not in form.handlers:
        # A hook with a command is no new type of hook.
        reason = "" if {"command", "bash", "script"} & handler.keys() else NEWER_RELEASE
        advice = f"use one of {series([*form.handlers], 6)}"
        yield Fault((*keys, "type"), "there is no such type of hook", advice, reason, costs)
    elif (needed := form.handlers[kind]) and not any(map(handler.get, needed)):
        yield Fault(keys, f"the hook has no `{needed[0]}`", "add it, or remove the hook", costs=costs)
    else:
        yield from wrong_types(handler, form.types, keys, costs)
        timeout = handler.get("timeout")
        if timeout == 0 and form.refuses_zero_timeout:
            yield Fault((*keys, "timeout"), "`timeout` must be above 0", "raise it, or remove it", costs=costs)
        elif form.timeout_in_milliseconds and isinstance(timeout, NUMBER) and 0 < timeout <= _TOO_BRIEF:
            message = f"`timeout` counts milliseconds here, so the hook is stopped after {timeout} ms"
            yield Fault((*keys, "timeout"), message, f"write {int(timeout * 1000)}")


def _dead_matcher(spec: Spec, form: HookFormat, matcher: str) -> tuple[str, str] | None:
    """Why, and what to do. The pattern is never run, since it could take any time."""
    if matcher.strip() == "*":
        return None
    if re.search(r"(?:^|[|(])[*+]", matcher):
        return (
            "it is a regular expression, and this one is not valid",
            "match the tool's name, as in `A|B` or `mcp__.*`",
        )
    without_groups = re.sub(r"\((?=[\w./])(?![.\w][*?])[^()]*\)(?![*?])", "\0", matcher)
    choices = re.split("[|,]" if form.comma_lists else r"\|", without_groups)
    problems = [_dead_choice(spec, choice.strip()) for choice in choices]
    return problems[0] if all(problems) else None


def _dead_choice(spec: Spec, choice: str) -> tuple[str, str] | None:
    if "==" in choice or (choice.endswith("\0") and choice[:-1] in spec.tools):
        return "it is tried on the tool's name alone", "name only the tool, and test its input in the hook"
    if re.fullmatch(r"\w+(?:, ?\w+)+", choice):
        return "a comma does not part names", "use `|`"
    if not spec.tools or any(choice in tool for tool in spec.tools):
        return None
    if twin := next((tool for tool in spec.tools if tool.lower() == choice.lower()), None):
        return "letter case counts", f"write `{twin}`"
    if spec.tools_are_complete and any(choice in other.tools for other in AGENTS.values()):
        return f"`{choice}` is another agent's tool", f"use the name that {spec.title} has for it"
    return None
