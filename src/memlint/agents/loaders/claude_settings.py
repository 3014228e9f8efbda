"""The settings that change what Claude Code loads."""

import re
from typing import NamedTuple

from memlint.agents.loaders.worktrees import main_checkout
from memlint.agents.reader import Reader
from memlint.agents.specs.claude import PLUGIN_IDS
from memlint.config_files import strings
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, is_within

FALLBACK, BOTH, CLAUDE_ONLY, MANAGED_ONLY = "fallback", "claude-md-and-agents-md", "claude-md", "managed-only"


class ClaudeSettings(NamedTuple):
    mode: str
    excludes: list[str]
    # For an absolute folder, the lines of an ignore file that stands in it, in lower case.
    denied: dict[str, list[str]]
    approves_external: bool
    memory_folder: str | None
    # For a session in a linked worktree.
    main_checkout: str | None

    def excludes_path(self, absolute: str) -> bool:
        return any(_excludes(pattern, absolute) for pattern in self.excludes)

    def denies(self, absolute: str) -> bool:
        for base, lines in self.denied.items():
            steps = globs.steps(absolute[len(base) :].lstrip("/").lower()) if is_within(absolute, base) else []
            if any(globs.gitignore_verdict(lines, step, step != steps[-1]) for step in steps):
                return True
        return False


def _excludes(pattern: str, absolute: str) -> bool:
    """A negated pattern brings nothing back: it excludes all that it does not match."""
    glob = pattern.removeprefix("!")
    if glob.startswith("**") and glob[2:3] not in ("", "/"):
        glob = f"**/{glob[1:]}"
    return any(globs.matches(form, absolute) for form in {glob, glob.removesuffix("/**")}) != pattern.startswith("!")


def read_settings(reader: Reader, cwd: str) -> ClaudeSettings:
    files, project = reader.files, reader.project_chain(cwd)[0]
    user = [path for path in reader.at_home(".claude/settings.json") if _is_valid(reader, path)]
    main = None if project else main_checkout(files)
    local = [
        files.join(folder, ".claude/settings.local.json") for folder in dict.fromkeys([main or project, project, cwd])
    ]
    every = user + [path for path in [files.join(cwd, ".claude/settings.json"), *local] if _is_valid(reader, path)]

    modes = [m for id in PLUGIN_IDS for m in reader.setting(user, "pluginConfigs", id, "options", "instructionFiles")]
    mode = modes[0] if modes and modes[0] in (BOTH, CLAUDE_ONLY, MANAGED_ONLY) else FALLBACK
    if any(reader.setting(every, "enabledPlugins", id)[-1:] == [False] for id in PLUGIN_IDS):
        mode = CLAUDE_ONLY
    denied: dict[str, list[str]] = {}
    for path in every:
        for rule in strings(reader.settings(path).get("permissions", "deny")):
            if rule == "Read" or (rule.startswith("Read(") and rule.endswith(")")):
                base, pattern = _denied(reader, cwd, folder_of(path) if path in user else cwd, rule[5:-1])
                denied.setdefault(base, []).append(pattern.lower().removesuffix("/**") or "*")
    approval = ("projects", files.absolute(project), "hasClaudeMdExternalIncludesApproved")
    return ClaudeSettings(
        mode,
        [pattern for value in reader.setting(every, "claudeMdExcludes") for pattern in strings(value)],
        denied,
        reader.setting(reader.at_home(".claude.json"), *approval) == [True],
        _memory_folder(reader, every, main or project),
        main,
    )


def _is_valid(reader: Reader, path: str) -> bool:
    if not reader.settings(path).values:
        return False
    from memlint.agents.components.settings import is_obeyed

    return is_obeyed(reader, "claude", path)


def _denied(reader: Reader, cwd: str, top: str, pattern: str) -> tuple[str, str]:
    """The folder that a pattern starts from, and the rest. `top` is what a single leading `/` stands for."""
    if not pattern or pattern.startswith("//"):
        return "/", pattern[1:]
    if pattern.startswith("~/") and reader.files.home is not None:
        return reader.files.absolute(reader.files.home), pattern[1:]
    return reader.files.absolute(top if pattern.startswith("/") else cwd), pattern.removeprefix("./")


def _memory_folder(reader: Reader, every: list[str], project: str) -> str | None:
    files = reader.files
    switch = [str(value).lower() for value in reader.setting(every, "env", "CLAUDE_CODE_DISABLE_AUTO_MEMORY")][-1:]
    is_off = reader.setting(every, "autoMemoryEnabled")[-1:] == [False] and switch not in (["0"], ["false"])
    if files.home is None or is_off or switch in (["1"], ["true"]):
        return None
    for chosen in strings(reader.setting(every, "autoMemoryDirectory")[-1:]):
        if (chosen.startswith("~/") and chosen != "~/") or is_outside(chosen):
            return files.join(files.home, chosen.removeprefix("~/"))
    return reader.at_home(f".claude/projects/{re.sub('[^A-Za-z0-9]', '-', files.absolute(project))}/memory")[0]
