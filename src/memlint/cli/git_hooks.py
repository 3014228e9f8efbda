"""Puts memlint in the commit and merge hooks, through whichever hook manager the repository uses."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from memlint.edits.setup import lefthook, pre_commit, scripts
from memlint.edits.setup.origin import Origin
from memlint.edits.setup.scripts import COMMAND, HOOKS
from memlint.wording import series
from memlint.workspace import commits, writing
from memlint.workspace.paths import folder_of, from_system, is_outside, name_of
from memlint.workspace.tree import Workspace

_BY_HAND = f"run `{COMMAND}` in the {' and '.join(HOOKS)} hooks"


class NotOn(Exception):
    """Why commits or merges are still not checked, and what to do about it."""


class Plan(NamedTuple):
    # The files that run memlint, as they should be.
    contents: dict[str, bytes]
    # To call once they are written. It says what it did, or raises `NotOn`.
    switch_on: Callable[[], str]


def plan(files: Workspace, origin: Origin | None) -> Plan:
    whole, is_chosen = commits.hooks_folder(files)
    folder = files.relative(whole)
    if name := lefthook.config_name(files):
        return _through_lefthook(files, name)
    # Since version 9, husky points git at `.husky/_`, whose generated scripts call those in `.husky`.
    if name_of(folder) == "_" and not is_outside(folder):
        return _through_scripts(files, folder_of(folder), folder)
    if files.is_folder(".husky") and not is_chosen and not files.is_present(pre_commit.FILE_NAME):
        return _through_scripts(files, ".husky", None)
    if not is_chosen:
        return _through_pre_commit(files, origin, whole)
    if is_outside(folder) or ".git" in folder.split("/"):
        return _refusal(f"core.hooksPath is {whole}, which is no folder of this repository; {_BY_HAND} there")
    return _through_scripts(files, folder, folder)


def _refusal(why: str) -> Plan:
    def refuse() -> str:
        raise NotOn(why)

    return Plan({}, refuse)


def _through_lefthook(files: Workspace, name: str) -> Plan:
    if (config := lefthook.with_hook(name, files.read(name) or b"")) is None:
        return _refusal(f"memlint cannot edit {name}; {_BY_HAND} there")

    def switch_on() -> str:
        if not shutil.which("lefthook"):
            raise NotOn("lefthook is not on PATH; run `lefthook install`")
        said = _run(files.root, "lefthook", "install")
        _require_memlint()
        return said

    return Plan({name: config}, switch_on)


def _through_scripts(files: Workspace, folder: str, called: str | None) -> Plan:
    """`called` is the folder whose scripts git itself runs, if any."""
    contents = {}
    for path in (files.join(folder, hook) for hook in HOOKS):
        if (script := scripts.with_command(files.read(path) or b"")) is None or is_outside(files.real(path)):
            return _refusal(f"{path} is no shell script of this repository; {_BY_HAND}")
        contents[path] = script
    new = [path for path in contents if not files.exists(path)]

    def switch_on() -> str:
        for path in new:
            _make_executable(files.absolute(path))
        if called is None or not all(files.exists(path := files.join(called, hook)) or path in new for hook in HOOKS):
            raise NotOn("husky is not installed in this clone; run `npx husky`")
        _require_executable(files.absolute(called))
        _require_memlint()
        return f"git runs the hooks in {folder or 'the root folder'}."

    return Plan(contents, switch_on)


def _through_pre_commit(files: Workspace, origin: Origin | None, hooks: str) -> Plan:
    config = pre_commit.with_hook(files.read(pre_commit.FILE_NAME) or b"", origin)

    def switch_on() -> str:
        if not (program := next(filter(shutil.which, ("pre-commit", "prek")), None)):
            return _install_directly(hooks)
        said = _run(files.root, program, "install")
        _require_executable(hooks)
        if skipped := pre_commit.skipped_stages(config):
            raise NotOn(f"add {' and '.join(skipped)} to memlint's `stages` in {pre_commit.FILE_NAME}")
        if missing := pre_commit.missing_settings(config):
            raise NotOn(f"add {series(missing)} to memlint's entry in {pre_commit.FILE_NAME}")
        if not origin:
            _require_memlint()
        return said

    return Plan({pre_commit.FILE_NAME: config}, switch_on)


def _install_directly(hooks: str) -> str:
    """These scripts stay on this machine, so they name memlint by its path: an editor may commit with another PATH."""
    program = shutil.which("memlint", path=sysconfig.get_path("scripts")) or _require_memlint()
    command = COMMAND.replace("memlint", shlex.quote(from_system(program)))
    paths = [Path(hooks, hook) for hook in HOOKS]
    contents = [scripts.with_command(path.read_bytes() if path.exists() else b"", command) for path in paths]
    if None in contents or any(p.is_symlink() or (p.exists() and not os.access(p, os.X_OK)) for p in paths):
        raise NotOn(f"{hooks} has a hook that memlint cannot add to; install pre-commit and run `pre-commit install`")
    for path, script in zip(paths, contents, strict=True):
        writing.replace(str(path), script or b"")
        _make_executable(str(path))
    return "pre-commit is not installed, so this clone's own git hooks run memlint. Others run `pre-commit install`."


def _run(root: str, name: str, *arguments: str) -> str:
    command, shown = [shutil.which(name) or name, *arguments], f"`{' '.join([name, *arguments])}`"
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise NotOn(f"{shown} failed: {' '.join((done.stdout + done.stderr).split())}")
    return f"Ran {shown}."


def _require_memlint() -> str:
    if not (program := shutil.which("memlint")):
        raise NotOn("it runs `memlint`, which is not on PATH")
    return program


def _require_executable(folder: str) -> None:
    for hook in HOOKS:
        if not os.access(f"{folder}/{hook}", os.X_OK):
            raise NotOn(f"git skips {folder}/{hook}, which is missing or not executable")


def _make_executable(path: str) -> None:
    mode = os.stat(path).st_mode
    os.chmod(path, mode | (mode & 0o444) >> 2)
