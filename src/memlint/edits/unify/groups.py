"""Picks, for each folder, the files to merge."""

from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents.roles import INSTRUCTIONS, FileRole
from memlint.drift.banners import banner_of
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.workspace.paths import is_outside
from memlint.workspace.writing import is_hard_linked

SHARED_NAME = "AGENTS.md"
# The files whose agent gets `AGENTS.md` by itself or through an import, in the order in which they are merged.
_MERGED = (
    *("CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", "AGENT.md", "QWEN.md", ".github/copilot-instructions.md"),
    *(".cursorrules", ".windsurfrules", ".clinerules", ".roorules"),
)


class Donor(NamedTuple):
    document: Document
    # The parts that it plays, under its own name and through links.
    file_roles: list[FileRole]


class Group(NamedTuple):
    # The real path of the folder's `AGENTS.md`, which need not exist.
    target: str
    donors: list[Donor]
    # Why a file is left alone.
    remarks: list[str]


def groups_of(repo: Repo) -> Iterator[Group]:
    files = repo.files
    folders = {file_role.folder for file_role in repo.file_roles.values() if file_role.role == INSTRUCTIONS}
    wrapped = {(path, files.real(entry.target)) for c in repo.contexts for entry in c.imports for path in entry.chain}
    for folder in sorted(folder for folder in folders if not is_outside(folder) and files.real(folder) == folder):
        shared = files.join(folder, SHARED_NAME)
        group = Group(files.real(shared), [], [])
        names = [path for name in _MERGED if (path := files.join(folder, name)) in repo.file_roles]
        named: dict[str, list[FileRole]] = {}
        for name in names:
            named.setdefault(files.real(name), []).append(repo.file_roles[name])
        for path, file_roles in named.items():
            document = repo.document(path)
            if not document or path == group.target or (path, group.target) in wrapped or files.is_personal(path):
                continue
            if reason := _obstacle(repo, document, names) or _target_obstacle(repo, shared, names):
                group.remarks.append(f"{path} is left alone: {reason}.")
            else:
                group.donors.append(Donor(document, file_roles))
        yield group


def _obstacle(repo: Repo, document: Document, names: list[str]) -> str | None:
    if document.path not in names:
        return "it is only the target of a link, and may have other readers"
    if banner := banner_of(document, repo.files):
        return f"it is generated from {banner[1][0]}"
    if len(document.lines) == 1 and repo.files.is_link_in_git(document.path):
        return "git has it as a link"
    if is_hard_linked(repo.files, document.path):
        return "it is a hard link, so its text would also go from its other names"
    if (source := repo.by_path.get(document.path)) and source.not_edited:
        return source.not_edited
    return None


def _target_obstacle(repo: Repo, shared: str, names: list[str]) -> str | None:
    files, document = repo.files, repo.document(shared)
    if files.is_personal(shared) or repo.is_excluded(shared):
        return f"{shared} is ignored by git or excluded in the config"
    if files.is_present(shared) and not document:
        return f"{shared} is not a file that can be read"
    if files.real(shared) not in (shared, *names):
        return f"{shared} is a link to a file that may have other readers"
    if document and (banner := banner_of(document, files)):
        return f"{shared} is generated from {banner[1][0]}"
    if document and (source := repo.by_path.get(document.path)) and source.not_edited:
        return f"the team does not edit {shared} ({source.not_edited})"
    return None
