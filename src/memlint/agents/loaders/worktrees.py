"""Finds the main checkout of a linked worktree, with which agents share memory and personal settings."""

import os

from memlint.workspace.paths import folder_of, name_of
from memlint.workspace.tree import Workspace


def main_checkout(files: Workspace) -> str | None:
    """None if the repository is no linked worktree, or if what lies outside it is not to be read."""
    if files.home is None or files.store.kind(".git") != "file":
        return None
    pointer = os.fsdecode(files.store.read(".git") or b"").removeprefix("gitdir:").strip()
    worktrees = folder_of(files.real(files.join("", pointer)))
    is_linked = name_of(worktrees) == "worktrees" and name_of(folder_of(worktrees)) == ".git"
    return folder_of(folder_of(worktrees)) if is_linked else None
