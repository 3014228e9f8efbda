"""The settings that change what Claude Code loads."""

import re
from typing import NamedTuple

from memlint.agents.reader import Reader, strings
from memlint.workspace import globs
from memlint.workspace.paths import is_outside, is_within

FALLBACK, BOTH, CLAUDE_ONLY, MANAGED_ONLY = "fallback", "claude-md-and-agents-md", "claude-md", "managed-only"
PLUGIN_IDS = ("cc-plugin-agents-md@builtin", "agents-md@builtin")


class ClaudeSettings(NamedTuple):
    mode: str
    excludes: list[str]
    # Pairs of an absolute folder and a pattern below it.
    denied: list[tuple[str, str]]
    approves_external: bool
    memory_folder: str | None

    def excludes_path(self, absolute: str) -> bool:
        return any(globs.matches(pattern, absolute) for pattern in self.excludes)

    def denies(self, absolute: str) -> bool:
        below = [(pattern, absolute[len(base) :]) for base, pattern in self.denied if is_within(absolute, base)]
        return any(globs.covers([pattern], path.lstrip("/")) for pattern, path in below)


def read_settings(reader: Reader, cwd: str) -> ClaudeSettings:
    files, project = reader.files, reader.project_chain(cwd)[0]
    user = reader.at_home(".claude/settings.json")
    local = [files.join(folder, ".claude/settings.local.json") for folder in dict.fromkeys([project, cwd])]
    every = [*user, files.join(cwd, ".claude/settings.json"), *local]

    modes = [m for id in PLUGIN_IDS for m in reader.setting(user, "pluginConfigs", id, "options", "instructionFiles")]
    mode = modes[0] if modes and modes[0] in (BOTH, CLAUDE_ONLY, MANAGED_ONLY) else FALLBACK
    if any(reader.setting(every, "enabledPlugins", id)[-1:] == [False] for id in PLUGIN_IDS):
        mode = CLAUDE_ONLY
    lists = [value for value in reader.setting(every, "claudeMdExcludes") if isinstance(value, list)]
    rules = [rule for value in reader.setting(every, "permissions", "deny") for rule in strings(value)]
    approval = ("projects", files.absolute(project), "hasClaudeMdExternalIncludesApproved")
    return ClaudeSettings(
        mode,
        [pattern for value in lists for pattern in strings(value)],
        [_denied(reader, cwd, rule[5:-1]) for rule in rules if rule.startswith("Read(") and rule.endswith(")")],
        reader.setting(reader.at_home(".claude.json"), *approval) == [True],
        _memory_folder(reader, every, project),
    )


def _denied(reader: Reader, cwd: str, pattern: str) -> tuple[str, str]:
    if pattern.startswith("//"):
        return "/", pattern[1:]
    if pattern.startswith("~/") and reader.files.home is not None:
        return reader.files.absolute(reader.files.home), pattern[1:]
    return reader.files.absolute(cwd), pattern.removeprefix("./")


def _memory_folder(reader: Reader, every: list[str], project: str) -> str | None:
    files = reader.files
    if files.home is None or reader.setting(every, "autoMemoryEnabled")[-1:] == [False]:
        return None
    for chosen in strings(reader.setting(every, "autoMemoryDirectory")[-1:]):
        if chosen.startswith("~/") or is_outside(chosen):
            return files.join(files.home, chosen.removeprefix("~/"))
    return files.join(files.home, f".claude/projects/{re.sub('[^A-Za-z0-9]', '-', files.absolute(project))}/memory")
