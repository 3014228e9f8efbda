"""The MCP servers in one settings file, and what keeps each from starting."""

import re
from collections.abc import Iterator
from typing import Any

from memlint.agents.components.shapes import NEWER_RELEASE, Fault, wrong_types
from memlint.agents.spec import ENTRY, FILE, ServerFormat
from memlint.config_files import Keys, table
from memlint.wording import clip, series

# What the agents call the table, and so what people write for any of them.
TABLE_NAMES = ("mcpServers", "mcp_servers", "mcp-servers", "servers", "mcp")
_ADDRESS_KEYS = ("url", "httpUrl", "serverUrl")
# The types that other programs have, and that are therefore no new ones.
_FOREIGN_TYPES = ("local", "remote", "streamableHttp", "streamable_http")
_EDITOR_VARIABLE = r"\$\{(?:workspaceFolder|input:|env:|userHome)"


def _looks_like_server(value: object) -> bool:
    return not table(value).keys().isdisjoint(("command", *_ADDRESS_KEYS))


def servers_in(values: dict[str, Any], key: str, may_be_unwrapped: bool) -> dict[Keys, Any]:
    """All that look meant as servers, wherever they stand."""
    found: dict[Keys, Any] = {
        (name, server): entry
        for name in TABLE_NAMES
        for server, entry in table(values.get(name)).items()
        if _looks_like_server(entry) or (name == key and isinstance(entry, dict))
    }
    if may_be_unwrapped and not found:
        return {(server,): entry for server, entry in values.items() if _looks_like_server(entry)}
    return found


def server_faults(
    form: ServerFormat, values: dict[str, Any], servers: dict[Keys, Any], may_be_editors: bool
) -> Iterator[Fault]:
    """`may_be_editors` says that nothing else in the project shows the file to be meant for an agent."""
    if values.get(form.key) and not isinstance(values[form.key], dict):
        yield Fault((form.key,), f"`{form.key}` must map names to servers", "make each name a key", costs=FILE)
    read = table(values.get(form.key))
    for keys, entry in servers.items():
        if len(keys) == 1 and not form.may_be_unwrapped:
            yield Fault(keys, f"a server must stand under `{form.key}`", "move it there", costs=ENTRY)
        elif len(keys) == 2 and keys[0] != form.key:
            # One file may serve two programs, each under its own key.
            reason = "the same server also stands where it is read" if keys[1] in read else ""
            is_editors = may_be_editors or "inputs" in values or re.search(_EDITOR_VARIABLE, str(values.get("servers")))
            if keys[0] == "servers" and is_editors:
                reason = reason or "the file seems to be written for VS Code or Visual Studio"
            yield Fault(keys[:1], f"servers are not read from `{keys[0]}`", f"rename it to `{form.key}`", reason, ENTRY)
        elif not is_off(form, entry):
            yield from _in_server(form, keys, entry)


def is_off(form: ServerFormat, entry: dict[str, Any]) -> bool:
    return form.off_switch is not None and entry.get(form.off_switch[0]) is form.off_switch[1]


def _in_server(form: ServerFormat, keys: Keys, entry: dict[str, Any]) -> Iterator[Fault]:
    kind, command, costs = entry.get("type"), entry.get("command"), form.entry_costs
    is_remote, types = any(map(entry.get, form.address_keys)), form.local_types + form.remote_types
    if types and kind is not None and kind not in types:
        reason = "" if kind in _FOREIGN_TYPES else NEWER_RELEASE
        yield Fault((*keys, "type"), "there is no such type of server", f"use one of {series(types, 6)}", reason, costs)
    elif not command and not is_remote:
        message = f"`{clip(str(keys[-1]))}` has neither `command` nor `{form.address_keys[0]}`"
        # Such an entry may only change some settings of a server that each user has.
        is_partial = form.merges and entry.keys().isdisjoint(("args", *_ADDRESS_KEYS))
        yield Fault(keys, message, "add one of them", "the user's settings may give it" * is_partial, costs)
    elif not command and form.remote_needs_type and kind not in form.remote_types:
        yield Fault(keys, "a server with a `url` needs a `type`", 'add `"type": "http"`', costs=costs)
    elif faults := list(wrong_types(entry, form.types, keys, costs)):
        yield from faults
    elif isinstance(command, str) and not form.splits_command and re.match(r"[\w.-]+ +\S", command):
        message = "`command` holds arguments, which are taken for part of the program's name"
        yield Fault((*keys, "command"), message, "move them to `args`", costs=ENTRY)
    else:
        for key in ("args", "env"):
            items = entry.get(key) or ()
            for at, value in items.items() if isinstance(items, dict) else enumerate(items):
                if not isinstance(value, str) and form.only_strings:
                    yield Fault(
                        (*keys, key, at), f"`{key}` may hold only strings", "put the value in quotes", "", costs
                    )
