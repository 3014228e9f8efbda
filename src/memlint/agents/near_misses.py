"""Paths that look meant for an agent but that it does not read."""

from typing import NamedTuple

from memlint.agents.roles import NAMED_FILES, PROSE_SUFFIXES, RULE_FOLDERS
from memlint.workspace.paths import folder_of, name_of


class NearMiss(NamedTuple):
    agent: str
    # The path that the agent would read.
    expected: str
    # True if only the name suggests it, and a document for people could have that name too.
    may_be_document: bool = False


_MAIN_FILES = {name.lower(): name for name in ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")}
_WRONG_TAILS = {
    ".agents/AGENTS.md": "AGENTS.md",
    ".claude/CLAUDE.local.md": "CLAUDE.local.md",
    ".codex/AGENTS.md": "AGENTS.md",
    ".gemini/GEMINI.md": "GEMINI.md",
    ".github/copilot_instructions.md": ".github/copilot-instructions.md",
    ".github/copilot-instruction.md": ".github/copilot-instructions.md",
    ".github/copilot.md": ".github/copilot-instructions.md",
    ".github/instructions/copilot-instructions.md": ".github/copilot-instructions.md",
    ".cursor/rules": ".cursorrules",
    ".cursorrules.md": ".cursorrules",
    ".cursorrule": ".cursorrules",
    ".claude.md": "CLAUDE.md",
    "AGENT.md": "AGENTS.md",
    "AGENTS.local.md": "AGENTS.override.md",
}
_WRONG_FOLDERS = {
    ".claude/rule/": ".claude/rules",
    ".cursor/rule/": ".cursor/rules",
    ".github/instruction/": ".github/instructions",
}


def near_miss(path: str) -> NearMiss | None:
    rooted = "/" + path
    for wrong, right in _WRONG_TAILS.items():
        if rooted.endswith("/" + wrong):
            return NearMiss(NAMED_FILES[right] or "", path.removesuffix(wrong) + right)
    if path == "copilot-instructions.md":
        return NearMiss("copilot", ".github/copilot-instructions.md")
    name = name_of(path)
    if name.lower().endswith(PROSE_SUFFIXES) and name.lower() != "readme.md":
        if found := _misplaced_rule(rooted) or _misplaced_skill(rooted):
            return found._replace(expected=found.expected[1:])
    stem = name.lower().removesuffix(".txt").removesuffix(".markdown").removesuffix(".mdx").removesuffix(".md")
    main = _MAIN_FILES.get(f"{stem.removesuffix('.md')}.md")
    if main and name != main and "." in name:
        return NearMiss(NAMED_FILES[main] or "", path.removesuffix(name) + main, may_be_document=True)
    return None


def _misplaced_rule(path: str) -> NearMiss | None:
    for wrong, right in _WRONG_FOLDERS.items():
        if f"/{wrong}" in path:
            return NearMiss(RULE_FOLDERS[right][0], path.replace(f"/{wrong}", f"/{right}/"))
    if folder_of(path).endswith("/.cursor") and path.endswith(".mdc"):
        return NearMiss("cursor", f"{folder_of(path)}/rules/{name_of(path)}")
    for folder in (".claude/rules", ".cursor/rules", ".github/instructions"):
        agent, suffixes = RULE_FOLDERS[folder]
        if f"/{folder}/" in path and not path.endswith(suffixes):
            stem = path.rpartition(".")[0].removesuffix("instructions").removesuffix("instruction").rstrip("-_.")
            return NearMiss(agent, (stem + "main" if stem.endswith("/") else stem) + suffixes[0])
    return None


def _misplaced_skill(path: str) -> NearMiss | None:
    above, found, below = path.partition("/.claude/skills/")
    *folders, name = below.split("/")
    is_skill = name.lower() in ("skill.md", "skills.md")
    if not found or (folders and not is_skill) or (len(folders) == 1 and name == "SKILL.md"):
        return None
    skill = folders[-1] if folders else "NAME" if is_skill else name.rpartition(".")[0]
    return NearMiss("claude", f"{above}{found}{skill}/SKILL.md", may_be_document=not is_skill)
