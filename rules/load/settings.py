"""A setting for instructions or memory is misspelt, out of range or without effect.

Agents ignore such a setting, or clamp it, without a word. Claude Code's `claudeMdExcludes` and auto memory, Codex's
`project_doc_*` and `[memories]`, Gemini CLI's `context`, OpenCode's `instructions` and Aider's `read` are checked.
Other settings are not.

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

from memlint.agents.registry import AGENTS
from memlint.api import WARNING, Finding, Options, Place, Repo

from . import _setting_faults as faults

ID = "load-settings"
LEVEL = WARNING
EXPLAINS = ("load-nothing",)
# For each agent: its settings files, words of which one is in any such file that concerns instructions, and the check.
_SETTINGS = {
    "claude": ((".claude/settings.json", ".claude/settings.local.json"), ("exclu", "mem", "instruc"), faults.claude),
    "codex": ((".codex/config.toml",), ("project_", "memor"), faults.codex),
    "gemini": ((".gemini/settings.json",), ("context",), faults.gemini),
    "opencode": (("opencode.json", "opencode.jsonc", ".opencode/opencode.json"), ("instr",), faults.opencode),
    "aider": ((".aider.conf.yml",), ("read",), faults.aider),
}


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    folders = sorted({"", *repo.reader.at_home(""), *(source.folder for source in repo.instructions)})
    for agent in _SETTINGS.keys() & repo.agents:
        names, words, find_faults = _SETTINGS[agent]
        homes = folders if agent == "codex" else ["", *repo.reader.at_home("")]
        for path in {repo.files.join(folder, name) for folder in homes for name in names}:
            document = repo.document(path)
            if not document or not any(word in document.lower for word in words):
                continue
            settings = repo.reader.settings(path)
            if settings.fault:
                message = f"{AGENTS[agent].title} cannot parse this file ({settings.fault}), so its settings are lost"
                place = Place(document.path, settings.fault_line, 1, settings.fault_line, 1)
                yield Finding(place, message, "mend the syntax", subject="")
            for word, message, advice, is_doubtful in find_faults(repo, path, settings):
                at = re.search(rf"(?<![\w./-]){re.escape(word)}(?![\w/-])", document.text)
                place = document.place(*at.span()) if at else Place(document.path)
                yield Finding(place, message, advice, doubtful=is_doubtful)
