"""A file has a name, letter case, suffix or place that its agent does not read.

It covers instructions, rules, skills, subagents, commands, and files of hooks or MCP servers, such as
`.claude/mcp.json`. Names are exact on Linux, even where they work on macOS or Windows.

A document about agents, a file that is imported,
and one that loaded instructions point to are left alone. `AGENT.md` and `.agents/AGENTS.md`, which a few agents do
read, get a hint, as does an `agents.md` that speaks of agents and does not read as instructions. So does a page
without front matter in a subfolder of its own beside working rules.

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

from memlint.api import AGENTS, ERROR, Finding, Options, Place, Repo, Source, folder_of, is_outside, name_of, roles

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
    for path, file_role in repo.file_roles.items():
        miss, source = file_role.near_miss, repo.by_path.get(repo.files.real(path))
        if not miss or not source or not source.document.text.strip() or _is_meant_otherwise(repo, path, miss, source):
            continue
        expected, is_taken = repo.files.shown(miss.expected), repo.files.exists(miss.expected)
        if file_role.role == roles.INSTRUCTIONS and (is_taken or source.agents):
            continue
        is_converted = name_of(path).rpartition(".")[2] != "toml" and expected.endswith(".toml")
        if is_converted:
            advice = f"write it as TOML in `{expected}`"
        else:
            advice = f"move its text into `{expected}`" if is_taken else f"rename it to `{expected}`"
        reason = _why_unsure(repo, path, miss, source)
        message = f"{AGENTS[miss.agent].title} does not read a file of this name in this place"
        yield Finding(Place(path), message, advice, doubtful=bool(reason), reason=reason)


def _why_unsure(repo: Repo, path: str, miss: roles.NearMiss, source: Source) -> str:
    role = repo.file_roles[path].role
    if role == roles.INSTRUCTIONS or path.endswith(".agents/AGENTS.md"):
        return "a few agents do read it"
    if role == roles.SETTINGS:
        return _why_settings_may_be_read(repo, path, miss)
    if repo.files.exists(miss.expected):
        return "the right file exists too"
    if miss.prompt_role == roles.SKILL and any(
        repo.files.is_file(f"{at}/SKILL.md") for at in _folders_above(repo, path)
    ):
        return "it is part of another skill"
    if not source.document.body_start and _is_kept_apart_from_rules(repo, path, miss):
        return "it may be a document that is kept near the rules"
    if miss.prompt_role and source.not_edited:
        return source.not_edited
    if miss.may_be_document and _is_about_its_name(path, miss, source):
        return "it may be a document about that agent"
    return "the instructions send the agent to it" * (path in repo.shared(_pointed_to))


def _is_kept_apart_from_rules(repo: Repo, path: str, miss: roles.NearMiss) -> bool:
    """A team that has working rules knows the suffix, so a subfolder with none in it is for something else."""
    listing, suffix = repo.files.listing, miss.expected.rpartition(".")[2]
    above, rules, below = path.partition("/rules/")
    if not rules or "/" not in below or path.endswith(suffix):
        return False
    working = [name for name in listing.under(f"{above}/rules") if name.endswith(suffix)]
    return bool(working) and not any(name.startswith(f"{above}{rules}{below.partition('/')[0]}/") for name in working)


def _folders_above(repo: Repo, path: str) -> list[str]:
    """Those above the file's own; for a file with another name than a skill's, its own too."""
    return repo.files.chain(folder_of(folder_of(path) if name_of(path) == "SKILL.md" else path))[1:]


def _why_settings_may_be_read(repo: Repo, path: str, miss: roles.NearMiss) -> str:
    """A flag or a plugin's manifest can name any file, and a file may be the source of the one that is read."""
    values, right = repo.reader.settings(path).values, repo.document(miss.expected)
    entries = [entry for key in ("mcpServers", "hooks") if isinstance(values.get(key), dict) for entry in values[key]]
    if not entries and "permissions" not in values:
        return "it holds no hooks or servers"
    if right and entries and all(entry in right.text for entry in entries):
        return "the right file has the same entries"
    others = [source.document for source in repo.with_role(roles.SETTINGS) if source.path != path]
    others += filter(None, map(repo.document, ["package.json", *repo.files.listing.under(".github/workflows")]))
    return "another file passes it to the agent" * any("/".join(path.split("/")[-2:]) in other.text for other in others)


def _is_meant_otherwise(repo: Repo, path: str, miss: roles.NearMiss, source: Source) -> bool:
    agent = miss.agent
    if agent in source.agents or (repo.selection.agents is not None and agent not in repo.agents):
        return True
    # Copilot ignores letter case, which does not help the agent whose name it is.
    if source.agents - {"copilot", "windsurf", "kimi"} or len(source.names) > 1:
        return True
    if not miss.may_be_document:
        # At home these are the right places.
        return is_outside(path) and folder_of(miss.expected) == repo.files.home and ".local." not in path
    if miss.prompt_role:
        return not source.document.loose_front_matter
    folder = folder_of(path).removesuffix(".claude").rstrip("/")
    is_project = not folder or any(repo.files.is_file(f"{folder}/{name}") for name in _MANIFESTS)
    is_page = "title" in (source.document.loose_front_matter or ({},))[0] or name_of(folder).startswith("doc")
    return is_page or not is_project


def _is_about_its_name(path: str, miss: roles.NearMiss, source: Source) -> bool:
    """Whether the name tells the file's topic rather than its reader."""
    document, stem = source.document, name_of(path).partition(".")[0]
    if stem.isupper() or miss.prompt_role or stem.lower().removesuffix("s") not in document.lower:
        return False
    has_sections = any(section in heading.text.lower() for heading in document.headings for section in _SECTIONS)
    return not (has_sections or any(address in document.lower for address in _ADDRESSES))


def _pointed_to(repo: Repo) -> set[str]:
    """The near misses whose name, or whose folder, the loaded instructions mention."""
    loaded = (source.document.text for source in repo.texts if source.agents)
    words = {word.rstrip("./") for text in loaded for word in re.findall(r"[\w./-]+", text)}
    names = {name_of(word) for word in words}
    return {path for path in repo.file_roles if name_of(path) in names or folder_of(path) in words - {""}}
