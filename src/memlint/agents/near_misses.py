"""Paths that look meant for an agent but that it does not read."""

from functools import cache

from memlint.agents.registry import AGENTS
from memlint.agents.roles import NAMED_FILES, PROMPT_FOLDERS, PROSE_SUFFIXES, RULE_FOLDERS, SKILL, NearMiss
from memlint.agents.spec import PromptFormat
from memlint.workspace.paths import folder_of, name_of

_MAIN_FILES = {name.lower(): name for name in ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")}
_MISTAKES = {wrong: (agent, right) for agent, spec in AGENTS.items() for wrong, right in spec.mistakes.items()}


@cache
def near_miss(path: str) -> NearMiss | None:
    parts = path.split("/")
    # A mistake that starts with `/` is one only at the root.
    for tail in ("/" + path, *("/".join(parts[-length:]) for length in (3, 2, 1))):
        if tail in _MISTAKES:
            agent, right = _MISTAKES[tail]
            return NearMiss(agent, path.removesuffix(tail.lstrip("/")) + right)
    name = parts[-1]
    if "/." in f"/{path}" and name.lower().endswith(PROSE_SUFFIXES) and name.lower() != "readme.md":
        for at in range(len(parts) - 2, -1, -1):
            if parts[at].startswith(".") and (found := _in_hidden_folder(parts[at:])):
                return found._replace(expected="/".join([*parts[:at], found.expected]))
    stem = name.lower().removesuffix(".txt").removesuffix(".markdown").removesuffix(".mdx").removesuffix(".md")
    main = _MAIN_FILES.get(f"{stem.removesuffix('.md')}.md")
    if main and name != main and "." in name:
        return NearMiss(NAMED_FILES[main] or "", path.removesuffix(name) + main, may_be_document=True)
    return None


def _in_hidden_folder(parts: list[str]) -> NearMiss | None:
    folder, below = "/".join(parts[:2]), "/".join(parts[2:])
    if not below:
        is_rule = parts[0] == ".cursor" and folder.endswith(".mdc")
        return NearMiss("cursor", f".cursor/rules/{parts[1]}") if is_rule else None
    if f"{folder}/" in _MISTAKES:
        agent, right = _MISTAKES[f"{folder}/"]
        kind = PROMPT_FOLDERS[right[:-1]][1].kind if right[:-1] in PROMPT_FOLDERS else ""
        is_part_of_skill = kind == SKILL and parts[-1] != "SKILL.md"
        return None if is_part_of_skill else NearMiss(agent, right + below, kind not in ("", SKILL), kind)
    if folder in RULE_FOLDERS:
        agent, rules = RULE_FOLDERS[folder]
        if rules.wrong_suffix_matters and not below.endswith(rules.suffixes):
            stem = below.rpartition(".")[0].removesuffix("instructions").removesuffix("instruction").rstrip("-_.")
            return NearMiss(agent, f"{folder}/{stem if name_of(stem) else stem + 'main'}{rules.suffixes[0]}")
    if folder in PROMPT_FOLDERS and (form := PROMPT_FOLDERS[folder][1]).parser:
        if place := _skill_place(form, below) if form.kind == SKILL else _prompt_place(form, below):
            is_sure = name_of(below).lower() in ("skill.md", "skills.md")
            return NearMiss(PROMPT_FOLDERS[folder][0], f"{folder}/{place}", not is_sure, form.kind)
    return None


def _skill_place(form: PromptFormat, below: str) -> str | None:
    """Where a file in a folder of skills would be found, or None if it is found or is no skill."""
    *folders, name = below.split("/")
    is_skill = name.lower() in ("skill.md", "skills.md")
    is_named_like_folder = folders == [name.removesuffix(".md")]
    if (folders and not is_skill and not is_named_like_folder) or (
        name == "SKILL.md" and folders and (form.recursive or not folders[1:])
    ):
        return None
    skill = folders[-1] if folders else "NAME" if is_skill else name.rpartition(".")[0]
    return f"{folder_of(below) if folders and form.recursive else skill}/SKILL.md"


def _prompt_place(form: PromptFormat, below: str) -> str | None:
    right = (below if form.recursive else name_of(below)).rpartition(".")[0] + form.suffixes[0]
    return right if right != below and below.endswith(".md") and name_of(below) not in NAMED_FILES else None
