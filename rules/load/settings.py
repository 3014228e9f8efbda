"""A setting, hook or MCP server is ignored, cannot run, or takes other settings down with it.

Agents say little or nothing of these. One malformed `PreToolUse` hook, or one value of the wrong type, makes Claude
Code ignore the whole file. Checked are:

- the hooks and MCP servers of Claude Code, Codex, Gemini CLI, Copilot and Cursor, in plugins too: their form, event,
  matcher and type, and a script that git does not have or that lies in one person's home folder;
- the settings for instructions and memory: Claude Code's `claudeMdExcludes` and auto memory, Codex's `project_doc_*`
  and `[memories]`, Gemini CLI's `context`, OpenCode's `instructions` and Aider's `read`.

An event, type or key that a newer release could know is a hint, and so is a `servers` table that uses an editor's
inputs or variables, or stands in the `.mcp.json` of a repository with no file of Claude Code's own. A missing script
is for `stale-path`.

Bad:

    ==> .codex/config.toml <==
    features.memories = true
    memories.generate_memory = false

Good:

    ==> .codex/config.toml <==
    features.memories = true
    memories.generate_memories = false
"""

import re
from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, clip, settings_faults

ID = "load-settings"
LEVEL = WARNING
EXPLAINS = ("load-nothing",)
_HOME = r"(?i)(?:/Users|/home|(?:[a-z]:|/[a-z]|/mnt/[a-z])/Users)/([^/]+)/"
# Containers and package managers give everybody the same home folder.
_SHARED_HOMES = frozenset("coder codespace linuxbrew node runner shared ubuntu user vscode".split())
# What is in these is built or installed on each machine.
_MADE_LOCALLY = frozenset(".build .venv bin build dist env lib node_modules out target vendor venv".split())


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    yield from settings_faults(repo)
    files = repo.files
    # A script that several hooks of one file run is reported at the first.
    for script in {(each.place.path, each.path): each for each in reversed(repo.launched_anywhere)}.values():
        if ".local." in script.place.path or files.is_personal(script.place.path):
            continue
        runs = f"{script.what} runs `{clip(script.path, 120)}`"
        if home := re.match(_HOME, script.path):
            reason = "every user may have this home folder" * (home[1].lower() in _SHARED_HOMES)
            advice = "start the path from the project's folder, or move the entry to your own settings"
            message = f"{runs}, which is in one person's home folder"
            yield Finding(script.place, message, advice, doubtful=bool(reason), reason=reason)
        elif script.is_elsewhere:
            continue
        elif files.is_personal(script.path) and _MADE_LOCALLY.isdisjoint(script.path.split("/")):
            yield Finding(script.place, f"{runs}, which git ignores, so a fresh clone lacks it", "add it to git")
        elif files.is_tracked(script.place.path) and files.is_untracked_file(script.path):
            if not files.is_ignored(script.path):
                yield Finding(script.place, f"{runs}, which is not in git, so nobody else has it", "add it to git")
        elif script.is_program and repo.wants_hints and files.mode_in_git(script.path) == "100644":
            advice, reason = "run `git add --chmod=+x` on it", "Windows runs it all the same"
            yield Finding(script.place, f"{runs}, which is not executable", advice, doubtful=True, reason=reason)
