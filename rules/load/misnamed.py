"""A file has a name, letter case, suffix or place that its agent does not read.

Names are exact on Linux, even where they work on macOS or Windows. A document about agents, a file that is imported,
and one that loaded instructions point to are left alone. `AGENT.md` and `.agents/AGENTS.md`, which a few agents do
read, get a hint, as does an `agents.md` that speaks of agents and does not read as instructions.

Bad:

    ==> .cursor/rules/money.md <==
    ---
    alwaysApply: true
    ---
    Store money as cents.

Good:

    ==> .cursor/rules/money.mdc <==
    ---
    alwaysApply: true
    ---
    Store money as cents.
"""

import re
from collections.abc import Iterator

from memlint.agents.near_misses import NearMiss, near_miss
from memlint.agents.registry import AGENTS
from memlint.agents.roles import INSTRUCTIONS
from memlint.api import ERROR, Finding, Options, Place, Repo, Source, folder_of, is_outside, name_of

ID = "load-misnamed"
LEVEL = ERROR
EXPLAINS = ("load-nothing",)
_MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml", "Gemfile", "composer.json")
# What instructions call themselves or their reader, and the sections that they have.
_ADDRESSES = (
    "agents.md",
    "claude.md",
    "gemini.md",
    "coding agent",
    "coding assistant",
    "when working",
    "you are working",
)
_SECTIONS = ("code style", "commands", "conventions", "guidelines", "instructions", "rules", "规范", "约定", "命令")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for path in repo.file_roles:
        miss, source = near_miss(path), repo.by_path.get(repo.files.real(path))
        if not miss or not source or not source.document.text.strip() or _is_meant_otherwise(repo, path, miss, source):
            continue
        agent, expected = miss.agent or "codex", repo.files.shown(miss.expected)
        is_taken = repo.files.exists(miss.expected)
        is_read_by_some = repo.file_roles[path].role == INSTRUCTIONS
        if is_read_by_some and (is_taken or source.agents):
            continue
        is_unsure = is_read_by_some or is_taken or (miss.may_be_document and _is_about_its_name(path, source))
        yield Finding(
            Place(path),
            f"{AGENTS[agent].title} does not read a file of this name in this place",
            f"move its text into `{expected}`" if is_taken else f"rename it to `{expected}`",
            doubtful=is_unsure or ".agents/" in path or path in repo.shared(_pointed_to),
        )


def _is_meant_otherwise(repo: Repo, path: str, miss: NearMiss, source: Source) -> bool:
    agent = miss.agent or "codex"
    if agent in source.agents or (repo.selection.agents is not None and agent not in repo.agents):
        return True
    # Copilot ignores letter case, which does not help the agent whose name it is.
    if source.agents - {"copilot", "windsurf", "kimi"} or len(source.names) > 1:
        return True
    if not miss.may_be_document:
        # At home these are the right places.
        return is_outside(path) and folder_of(miss.expected) == repo.files.home and ".local." not in path
    if "/skills/" in path:
        return not source.document.loose_front_matter
    folder = folder_of(path).removesuffix(".claude").rstrip("/")
    is_project = not folder or any(repo.files.is_file(f"{folder}/{name}") for name in _MANIFESTS)
    is_page = "title" in (source.document.loose_front_matter or ({},))[0] or name_of(folder).startswith("doc")
    return is_page or not is_project


def _is_about_its_name(path: str, source: Source) -> bool:
    """Whether the name tells the file's topic rather than its reader."""
    document, stem = source.document, name_of(path).partition(".")[0]
    if stem.isupper() or "/skills/" in path or stem.lower().removesuffix("s") not in document.lower:
        return False
    has_sections = any(section in heading.text.lower() for heading in document.headings for section in _SECTIONS)
    return not (has_sections or any(address in document.lower for address in _ADDRESSES))


def _pointed_to(repo: Repo) -> set[str]:
    """The near misses whose name, or whose folder, the loaded instructions mention."""
    loaded = (source.document.text for source in repo.texts if source.agents)
    words = {word.rstrip("./") for text in loaded for word in re.findall(r"[\w./-]+", text)}
    names = {name_of(word) for word in words}
    return {path for path in repo.file_roles if name_of(path) in names or folder_of(path) in words - {""}}
