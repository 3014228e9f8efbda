"""What can be wrong with each agent's settings for instructions and memory."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from memlint.agents.claude_settings import PLUGIN_IDS
from memlint.agents.opencode import opencode_matches
from memlint.agents.settings import Settings
from memlint.api import Repo, clip, globs, is_outside, nearest
from memlint.project.tasks import table_at


class Fault(NamedTuple):
    # The text to point at.
    word: str
    message: str
    help: str
    doubtful: bool = False


_TYPE_NAMES = {bool: "true or false", int: "a whole number", str: "a string", list: "a list"}
CLAUDE_KEYS = {"claudeMdExcludes": list, "autoMemoryEnabled": bool, "autoMemoryDirectory": str}
CODEX_KEYS = {"project_doc_max_bytes": int, "project_doc_fallback_filenames": list, "project_root_markers": list}
_CODEX_MEMORIES: dict[str, type | range] = {
    **dict.fromkeys(["generate_memories", "use_memories", "dedicated_tools"], bool),
    **dict.fromkeys(["disable_on_external_context", "no_memories_if_mcp_or_web_search"], bool),
    **dict.fromkeys(["extract_model", "consolidation_model"], str),
    "max_raw_memories_for_consolidation": range(1, 4097),
    "max_rollouts_per_startup": range(1, 129),
    "max_unused_days": range(366),
    "max_rollout_age_days": range(91),
    "min_rollout_idle_hours": range(1, 49),
    "min_rate_limit_remaining_percent": range(101),
}
_MODES = ("claude-md", "claude-md-and-agents-md", "claude-md-or-agents-md", "managed-only")


def _strings(value: Any) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _checked(values: dict[str, Any], known: Any, stems: Iterable[str]) -> Iterator[Fault]:
    """Agents keep adding keys, so an unknown one counts only if it is close to a known one."""
    for key, value in values.items():
        kind = known.get(key)
        wanted = int if isinstance(kind, range) else kind
        if kind is None:
            if any(stem in key.lower() for stem in stems) and (guess := nearest(key, known, 0.85)):
                yield Fault(key, f"`{clip(key)}` is not a setting", f"did you mean `{guess}`?")
        elif type(value) is not wanted:
            yield Fault(key, f"`{key}` must be {_TYPE_NAMES[wanted]}", "change the value")
        elif isinstance(kind, range) and value not in kind:
            yield Fault(key, f"`{key}` is out of range, so it is clamped", f"use {kind[0]} to {kind[-1]}")


def claude(repo: Repo, path: str, settings: Settings) -> Iterator[Fault]:
    for fault in _checked(settings.values, CLAUDE_KEYS, ("exclu", "claudemd", "automem", "auto_mem")):
        yield (
            fault._replace(message=f"{fault.message}, or the whole file is ignored")
            if fault.word in CLAUDE_KEYS
            else fault
        )
    for pattern in _strings(settings.get("claudeMdExcludes")):
        if not pattern.startswith(("**", "{", "!")) and not is_outside(pattern) and pattern[1:2] != ":":
            advice = f"start it with `**/`, as in `**/{clip(pattern.lstrip('~').removeprefix('./').lstrip('/'))}`"
            yield Fault(pattern, "this matches nothing, since `claudeMdExcludes` is tried on absolute paths", advice)
    folder = settings.get("autoMemoryDirectory")
    if isinstance(folder, str) and not folder.startswith(("~/", "/")) and folder[1:2] != ":":
        yield Fault("autoMemoryDirectory", "a relative `autoMemoryDirectory` is ignored", "start it with `~/`")
    place = f'`pluginConfigs["{PLUGIN_IDS[0]}"].options` in ~/.claude/settings.json'
    if "instructionFiles" in settings.values:
        yield Fault("instructionFiles", "`instructionFiles` is ignored at the top level", f"set it under {place}")
    for mode in filter(None, (settings.get("pluginConfigs", id, "options", "instructionFiles") for id in PLUGIN_IDS)):
        if path not in repo.reader.at_home(".claude/settings.json"):
            yield Fault("instructionFiles", "a project cannot set `instructionFiles`", f"set it under {place}")
        elif mode not in _MODES:
            yield Fault("instructionFiles", "this mode is unknown, so the default holds", f"use {', '.join(_MODES)}")


def codex(repo: Repo, path: str, settings: Settings) -> Iterator[Fault]:
    user = repo.reader.at_home(".codex/config.toml")
    yield from _checked(settings.values, CODEX_KEYS, ("proj",))
    for name, table in settings.values.items():
        for key in CODEX_KEYS.keys() & table_at(table):
            yield Fault(key, f"`{key}` is ignored under `[{clip(name)}]`", "move it above the first table")
    if "project_root_markers" in settings.values and path not in user:
        yield Fault("project_root_markers", "a project cannot set `project_root_markers`", "set it in ~/.codex")
    for name in _strings(settings.get("project_doc_fallback_filenames")):
        if "/" in name:
            yield Fault(name, "a fallback name with a folder in it is ignored", "link AGENTS.md to that file instead")
    memories = table_at(settings.get("memories"))
    faults = list(_checked(memories, _CODEX_MEMORIES, ("",)))
    yield from faults
    for key in memories.keys() - _CODEX_MEMORIES.keys() - {fault.word for fault in faults}:
        yield Fault(key, f"`{clip(key)}` is not a known key of `[memories]`", "a newer Codex may have it", True)
    yield from _checked(table_at(settings.get("features")), {"memories": bool}, ("memorie", "memory"))
    switches = [on for key in ("memories", "memory_tool") for on in repo.reader.setting([*user, path], "features", key)]
    if memories and True not in switches:
        advice = "set `memories = true` under `[features]`, here or in ~/.codex/config.toml"
        yield Fault("memories", "`[memories]` has no effect while the feature is off", advice, True)


def gemini(repo: Repo, path: str, settings: Settings) -> Iterator[Fault]:
    context = table_at(settings.get("context"))
    names = context.get("fileName", [])
    if "contextFileName" in (*settings.values, *context) and not names:
        yield Fault("contextFileName", "`contextFileName` is not read", 'use `"context": {"fileName": …}`')
    known = {"fileName": str if isinstance(names, str) else list, "importFormat": str, "memoryBoundaryMarkers": list}
    yield from _checked(context, known, ("name", "format", "marker"))
    if context.get("importFormat", "tree") not in ("tree", "flat"):
        yield Fault("importFormat", "`importFormat` must be `tree` or `flat`", "change the value")
    for name in [names] if isinstance(names, str) else _strings(names):
        spelled = None if is_outside(path) or repo.files.exists(name) else repo.files.listing.spelled_like(name)
        if spelled:
            yield Fault(name, f"`{clip(name)}` does not exist", f"did you mean `{spelled}`?")


def opencode(repo: Repo, path: str, settings: Settings) -> Iterator[Fault]:
    yield from _checked(settings.values, {"instructions": list}, ("instr",))
    for entry in _strings(settings.get("instructions")):
        is_ours = not is_outside(path) and not entry.startswith(("~", "/", "{")) and "://" not in entry
        if (
            is_ours
            and not opencode_matches(repo.reader, entry, [""])
            and not repo.files.may_exist(repo.files.join("", entry))
        ):
            # It is also tried in each folder that a session starts in.
            is_guess = not globs.WILDCARDS.isdisjoint(entry) or bool(repo.files.listing.ending(entry))
            yield Fault(entry, f"`{clip(entry)}` matches no file", "correct the entry or remove it", is_guess)


def aider(repo: Repo, path: str, settings: Settings) -> Iterator[Fault]:
    listed = settings.get("read")
    for name in [listed] if isinstance(listed, str) else _strings(listed):
        if not name.startswith("~") and not repo.files.may_exist(repo.files.join("", name)):
            yield Fault(name, f"`{clip(name)}` does not exist", "correct the entry or remove it")
