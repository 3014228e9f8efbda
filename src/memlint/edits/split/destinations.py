"""Where a section can go so that an agent still finds it when it is needed."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, dropwhile
from typing import NamedTuple

from memlint.agents.roles import INSTRUCTIONS, MEMORY, PROSE_SUFFIXES, RULE, SKILL, role_of
from memlint.drift.polarity import bans_or_limits
from memlint.edits.links import slug
from memlint.edits.split.sections import Section
from memlint.markdown.blocks import HEADING
from memlint.markdown.inlines import CODE_SPAN, LINK
from memlint.view.repo import Repo, Source
from memlint.workspace.globs import steps
from memlint.workspace.paths import folder_of, is_within, name_of, relative_to

# For each agent, the path of a scoped rule and its front matter.
_RULES = {
    "claude": (".claude/rules/{}.md", "paths:\n  - {quoted}"),
    "cursor": (".cursor/rules/{}.mdc", "globs: {plain}\nalwaysApply: false"),
    "copilot": (".github/instructions/{}.instructions.md", "applyTo: {quoted}"),
}
_NESTED_NAMES = ("AGENTS.md", "GEMINI.md")
# What is in these is run or read from elsewhere, so no work in them would bring a rule in.
_TOOL_FOLDERS = frozenset("bin doc docs script scripts tools".split())
_FEWEST_PATHS, _SHARE_OF_PATHS, _LONGEST_NAME = 3, 0.9, 48


class Destination(NamedTuple):
    path: str
    # The folder for whose files the agent loads it by itself, if there is one.
    scope: str = ""
    front_matter: str = ""

    @property
    def kind(self) -> str:
        role = role_of(self.path)
        if role and role.role == RULE:
            return f"a rule for {self.scope}/" if self.scope else "a rule"
        return "a nested file" if role and role.role == INSTRUCTIONS else "a linked document"


def scoped_destination(repo: Repo, source: Source, section: Section, taken: Collection[str]) -> Destination | None:
    """A rule or a nested file, if the section speaks of one folder."""
    if source.role != INSTRUCTIONS or not (folder := _folder_spoken_of(repo, source, section)):
        return None
    if nested := [name for name in _NESTED_NAMES if name in map(name_of, source.names)]:
        path = repo.files.join(folder, nested[0])
        # A file for another agent there would hide it, or differ from it.
        has_rival = any(role.folder == folder and role.role == INSTRUCTIONS for role in repo.file_roles.values())
        return Destination(path, folder) if not has_rival and _is_free(repo, path, taken) else None
    if source.owner in _RULES:
        pattern = repo.files.join(source.folder, _RULES[source.owner][0])
        if rule := _free_path(repo, pattern, section, taken):
            return destination_at(repo, source, section, rule)
    return None


def linked_destination(repo: Repo, source: Source, section: Section, taken: Collection[str]) -> Destination | None:
    if source.role in (SKILL, MEMORY):
        folders = [repo.files.join(folder_of(source.path), "references" * (source.role == SKILL))]
    else:
        folders = [repo.files.join(source.folder, name) for name in ("docs/agents", "agent-docs")]
    paths = (_free_path(repo, repo.files.join(folder, "{}.md"), section, taken) for folder in folders)
    return next((Destination(path) for path in paths if path), None)


def destination_at(repo: Repo, source: Source, section: Section, path: str) -> Destination:
    """A new rule is scoped to the folder that the section speaks of."""
    role = role_of(path)
    if role and role.role == INSTRUCTIONS and role.folder != source.folder:
        return Destination(path, role.folder)
    if role and role.role == RULE and role.owner in _RULES and not repo.files.exists(path):
        if (folder := _folder_spoken_of(repo, source, section)) and is_within(folder, role.folder):
            glob = f"{relative_to(folder, role.folder)}/**"
            fields = _RULES[role.owner][1].format(plain=glob, quoted=json.dumps(glob, ensure_ascii=False))
            return Destination(path, folder, f"---\n{fields}\n---")
    return Destination(path)


def _free_path(repo: Repo, pattern: str, section: Section, taken: Collection[str]) -> str | None:
    words = re.findall(r"[^\W_]+", slug(re.sub(r"(?<=[^\]])[(（].*", "", section.title).replace("/", " ")))
    name = "-".join(dropwhile(str.isdigit, words))[:_LONGEST_NAME].strip("-") or "notes"
    # Where letter case does not count, `claude.md` would be loaded.
    name += "-notes" * (role_of(f"{name.upper()}.md") is not None)
    paths = (f"{name}-{number}".removesuffix("-1").join(pattern.rsplit("{}", 1)) for number in count(1))
    path = next(
        p for p in paths if p not in taken and not (repo.files.is_present(p) or repo.files.listing.spelled_like(p))
    )
    return path if _is_free(repo, path, taken) else None


def _is_free(repo: Repo, path: str, taken: Collection[str]) -> bool:
    files = repo.files
    is_blocked = files.real(path) != path or any(map(files.is_file, steps(path))) or files.in_submodule(path)
    return not (is_blocked or path in taken or files.is_ignored(path) or repo.is_excluded(path) or repo.is_sample(path))


def _folder_spoken_of(repo: Repo, source: Source, section: Section) -> str:
    """The deepest folder that holds nearly all the paths which the section names."""
    if any(node.kind != HEADING or bans_or_limits(node.block) for node in section.above):
        # By itself it would say something else.
        return ""
    named = dict(_paths_in(repo, source, section))
    below = Counter(step for path in named for step in steps(path) if repo.files.is_folder(step))
    for folder in sorted(below, key=len, reverse=True):
        way = relative_to(folder, source.folder)
        is_enough = below[folder] >= _FEWEST_PATHS or named.get(folder)
        is_plain = re.fullmatch(r"\w[\w./-]*", way) and way.split("/")[0] not in _TOOL_FOLDERS
        if is_enough and is_plain and below[folder] >= _SHARE_OF_PATHS * len(named):
            return folder
    return ""


def _paths_in(repo: Repo, source: Source, section: Section) -> Iterator[tuple[str, bool]]:
    """Those that exist and are no documents, each with whether the heading names it."""
    files, document = repo.files, source.document
    blocks = [block for block in document.blocks if section.holds(block.line)]
    written = [i.text for block in blocks for i in document.inlines(block) if i.kind in (CODE_SPAN, LINK)]
    in_title = [word for word in re.findall(r"[\w./-]+", section.title) if "/" in word]
    for text in [*written, *in_title]:
        path = files.join(source.folder, re.split(r"[*{<:#]", text)[0])
        is_path = "/" in text or files.is_file(path)
        if is_path and path != source.folder and not path.endswith(PROSE_SUFFIXES) and files.exists(path):
            yield path, text in in_title
