"""What can be wrong with each agent's settings for instructions and memory."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from memlint.agents.components.shapes import NEWER_RELEASE, Fault, type_name, wrong_types
from memlint.agents.reader import Reader
from memlint.agents.spec import SETTINGS
from memlint.agents.specs import claude, codex
from memlint.config_files import ConfigFile, Keys, table
from memlint.wording import clip, nearest
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside

_MODES = ("claude-md", "claude-md-and-agents-md", "claude-md-or-agents-md", "managed-only")


def _items(config: ConfigFile, *keys: str) -> Iterator[tuple[Keys, str]]:
    """The strings of a setting that takes one or a list, each with its keys."""
    value = config.get(*keys)
    if isinstance(value, str):
        yield keys, value
    elif isinstance(value, list):
        for at, item in enumerate(value):
            if isinstance(item, str):
                yield (*keys, at), item


def _misspelt(values: dict[str, Any], known: Iterable[str], stems: Iterable[str], above: Keys = ()) -> Iterator[Fault]:
    """Agents keep adding keys, so an unknown one counts only if it is close to a known one."""
    for key in values.keys() - set(known):
        if any(stem in key.lower() for stem in stems) and (guess := nearest(key, known, 0.85)):
            yield Fault((*above, key), f"`{clip(key)}` is not a setting", f"did you mean `{guess}`?")


def _checked(values: dict[str, Any], known: Mapping[str, Any], stems: Iterable[str], *above: str) -> Iterator[Fault]:
    yield from _misspelt(values, known, stems, above)
    for key in values.keys() & known.keys():
        wanted = int if isinstance(known[key], range) else known[key]
        if type(values[key]) is not wanted:
            yield Fault((*above, key), f"`{key}` must be {type_name(wanted)}", "change the value")
        elif isinstance(known[key], range) and values[key] not in known[key]:
            advice = f"use {known[key][0]} to {known[key][-1]}"
            yield Fault((*above, key), f"`{key}` is out of range, so it is clamped", advice)


def _claude(reader: Reader, path: str, config: ConfigFile) -> Iterator[Fault]:
    known = [*claude.SETTING_TYPES, "hooks"]
    yield from _misspelt(config.values, known, ("exclu", "claudemd", "automem", "auto_mem", "hook", "permiss"))
    yield from wrong_types(config.values, claude.SETTING_TYPES, (), SETTINGS)
    excludes, mode = config.get("claudeMdExcludes"), config.get("permissions", "defaultMode")
    if isinstance(excludes, list) and not all(isinstance(pattern, str) for pattern in excludes):
        yield Fault(("claudeMdExcludes",), "`claudeMdExcludes` may hold only strings", "change it", costs=SETTINGS)
    if mode is not None and mode not in claude.PERMISSION_MODES:
        advice = f"use one of {', '.join(claude.PERMISSION_MODES)}"
        yield Fault(("permissions", "defaultMode"), "there is no such mode", advice, NEWER_RELEASE, SETTINGS)
    for keys, pattern in _items(config, "claudeMdExcludes") if isinstance(excludes, list) else ():
        if not pattern.startswith(("**", "{", "!")) and not is_outside(pattern) and pattern[1:2] != ":":
            advice = f"start it with `**/`, as in `**/{clip(pattern.lstrip('~').removeprefix('./').lstrip('/'))}`"
            yield Fault(keys, "this matches nothing, since `claudeMdExcludes` is tried on absolute paths", advice)
    folder = config.get("autoMemoryDirectory")
    if isinstance(folder, str) and not folder.startswith(("~/", "/")) and folder[1:2] != ":":
        yield Fault(("autoMemoryDirectory",), "a relative `autoMemoryDirectory` is ignored", "start it with `~/`")
    advice = f'set it under `pluginConfigs["{claude.PLUGIN_IDS[0]}"].options` in ~/.claude/settings.json'
    if "instructionFiles" in config.values:
        yield Fault(("instructionFiles",), "`instructionFiles` is ignored at the top level", advice)
    for keys in (("pluginConfigs", id, "options", "instructionFiles") for id in claude.PLUGIN_IDS):
        if config.get(*keys) and path not in reader.at_home(".claude/settings.json"):
            yield Fault(keys, "a project cannot set `instructionFiles`", advice)
        elif config.get(*keys) and config.get(*keys) not in _MODES:
            yield Fault(keys, "this mode is unknown, so the default holds", f"use {', '.join(_MODES)}")


def _codex(reader: Reader, path: str, config: ConfigFile) -> Iterator[Fault]:
    user = reader.at_home(codex.CONFIG)
    yield from _checked(config.values, codex.SETTING_TYPES, ("proj",))
    for name, inner in config.values.items():
        for key in codex.SETTING_TYPES.keys() & table(inner):
            yield Fault((name, key), f"`{key}` is ignored under `[{clip(name)}]`", "move it above the first table")
    if "project_root_markers" in config.values and path not in user:
        yield Fault(("project_root_markers",), "a project cannot set `project_root_markers`", "set it in ~/.codex")
    for keys, name in _items(config, "project_doc_fallback_filenames"):
        if "/" in name:
            yield Fault(keys, "a fallback name with a folder in it is ignored", "link AGENTS.md to that file instead")
    memories = table(config.get("memories"))
    faults = list(_checked(memories, codex.MEMORY_SETTINGS, ("",), "memories"))
    yield from faults
    for key in memories.keys() - codex.MEMORY_SETTINGS.keys() - {fault.keys[-1] for fault in faults}:
        yield Fault(
            ("memories", key), f"`{clip(key)}` is not a known key of `[memories]`", "check its name", NEWER_RELEASE
        )
    yield from _checked(table(config.get("features")), {"memories": bool}, ("memorie", "memory"), "features")
    switches = [on for key in ("memories", "memory_tool") for on in reader.setting([*user, path], "features", key)]
    if memories and True not in switches:
        advice = "set `memories = true` under `[features]`, here or in ~/.codex/config.toml"
        reason = "each user may turn it on"
        yield Fault(("memories",), "`[memories]` has no effect while the feature is off", advice, reason)


def _gemini(reader: Reader, path: str, config: ConfigFile) -> Iterator[Fault]:
    files, context = reader.files, table(config.get("context"))
    names = context.get("fileName", [])
    for keys in (("contextFileName",), ("context", "contextFileName")):
        if config.get(*keys) is not None and not names:
            yield Fault(keys, "`contextFileName` is not read", 'use `"context": {"fileName": …}`')
    known = {"fileName": str if isinstance(names, str) else list, "importFormat": str, "memoryBoundaryMarkers": list}
    yield from _checked(context, known, ("name", "format", "marker"), "context")
    if context.get("importFormat", "tree") not in ("tree", "flat"):
        yield Fault(("context", "importFormat"), "`importFormat` must be `tree` or `flat`", "change the value")
    for at, name in _items(config, "context", "fileName"):
        if not is_outside(path) and not files.exists(name) and (spelled := files.listing.spelled_like(name)):
            yield Fault(at, f"`{clip(name)}` does not exist", f"did you mean `{spelled}`?", at_value=True)


def _opencode(reader: Reader, path: str, config: ConfigFile) -> Iterator[Fault]:
    from memlint.agents.loaders.opencode import opencode_matches

    files = reader.files
    yield from _checked(config.values, {"instructions": list}, ("instr",))
    chain = files.chain(folder_of(path))
    for keys, entry in _items(config, "instructions") if isinstance(config.get("instructions"), list) else ():
        if is_outside(path) or entry.startswith(("~", "/", "{")) or "://" in entry:
            continue
        if not opencode_matches(reader, entry, chain[: len(chain) - (".opencode/" in path)]):
            if not files.may_exist(files.join("", entry)):
                is_guess = not globs.WILDCARDS.isdisjoint(entry) or bool(files.listing.ending(entry))
                reason = "it is also tried in each folder where a session starts" * is_guess
                yield Fault(keys, f"`{clip(entry)}` matches no file", "correct the entry or remove it", reason)


def _aider(reader: Reader, path: str, config: ConfigFile) -> Iterator[Fault]:
    for keys, name in _items(config, "read") if not is_outside(path) else ():
        if not name.startswith("~") and not reader.files.may_exist(reader.files.join(folder_of(path), name)):
            yield Fault(keys, f"`{clip(name)}` does not exist", "correct the entry or remove it", at_value=True)


# For each agent with a file that holds SETTINGS.
CHECKS = {"claude": _claude, "codex": _codex, "gemini": _gemini, "opencode": _opencode, "aider": _aider}
