"""Finds and parses the config, and the files that it extends."""

import posixpath
import re
from contextlib import suppress
from typing import Any, NamedTuple

from memlint import limits
from memlint.config_files import TOML, ConfigFile, strings
from memlint.engine.plugins import plugin_folder
from memlint.errors import UsageError
from memlint.workspace.paths import folder_of, is_outside, name_of
from memlint.workspace.stores import FILE
from memlint.workspace.tree import Workspace

FILE_NAME = "memlint.toml"
_PYPROJECT = "pyproject.toml"
_PLUGIN = "plugin:"


class ConfigSource(NamedTuple):
    path: str
    values: dict[str, Any]

    @property
    def key_prefix(self) -> str:
        return "tool.memlint" if name_of(self.path) == _PYPROJECT else ""


def read_sources(files: Workspace, chosen: str | None) -> list[ConfigSource]:
    """Each comes after those that it extends, so the later one wins. `chosen` is the absolute path from `--config`."""
    if chosen:
        path = files.relative(chosen)
        # In a hook a tracked file is read as staged. Any other is named by its absolute path, and read from the disk.
        top = _required(files, path if files.is_tracked(path) else chosen, "--config")
    elif files.is_present(FILE_NAME):
        top = _required(files, FILE_NAME, "")
    elif (values := _parse(_PYPROJECT, files.read(_PYPROJECT) or b"")) is not None:
        top = ConfigSource(_PYPROJECT, values)
    else:
        return []
    found: dict[str, ConfigSource] = {}

    def add(file: ConfigSource, chain: list[str]) -> None:
        for written in strings(file.values.get("extends")):
            path = _extended(files, file.path, written)
            if path in chain:
                raise UsageError(f"`extends` makes a loop: {' -> '.join([*chain[chain.index(path) :], path])}")
            if len(chain) > limits.NESTING:
                raise UsageError(f"{file.path}: `extends` goes over {limits.NESTING} files deep, which is the limit")
            if path not in found:
                add(_required(files, path, f"{file.path}: `extends`"), [*chain, path])
        found[file.path] = file

    add(top, [top.path])
    return list(found.values())


def passed_over(files: Workspace, used: tuple[str, ...]) -> list[str]:
    """Files at the root that look like a config and were not read."""
    found = [name for name in (".memlint.toml",) if name not in used and files.is_file(name)]
    if FILE_NAME in used and _PYPROJECT not in used:
        with suppress(UsageError):
            found += [_PYPROJECT] * bool(_parse(_PYPROJECT, files.read(_PYPROJECT) or b""))
    return found


def _extended(files: Workspace, holder: str, written: str) -> str:
    if written.startswith(_PLUGIN):
        plugin, _, name = written.removeprefix(_PLUGIN).partition("/")
        folder = plugin_folder(plugin)
        path = posixpath.normpath(f"{folder}/{name or FILE_NAME}")
        if not path.startswith(f"{folder}/"):
            raise UsageError(f"{holder}: `extends` names {written}, which is outside that plugin")
        return path
    if is_outside(holder):
        return posixpath.normpath(posixpath.join(folder_of(holder), written))
    path = files.real(files.join(folder_of(holder), written))
    if is_outside(path) or "://" in written:
        advice = "ship a shared config in a plugin, or pass it with --config"
        raise UsageError(f"{holder}: `extends` names {written}, which is outside the repository; {advice}")
    return path


def _required(files: Workspace, path: str, named_by: str) -> ConfigSource:
    data = files.store.read(path) if is_outside(path) else files.read(path)
    if data is None:
        subject = f"{named_by} names {path}, which" if named_by else path
        raise UsageError(f"{subject} {_why_unread(files, path)}")
    if (values := _parse(path, data)) is None:
        raise UsageError(f"{path} has no `tool.memlint` table")
    return ConfigSource(path, values)


def _why_unread(files: Workspace, path: str) -> str:
    if files.is_unfetched(path):
        return "is not fetched in this partial clone; add it to the sparse checkout"
    if files.revision and files.is_untracked_file(path):
        return "is not staged; `git add` it"
    if kind := files.store.kind(path):
        return "cannot be read" + ("" if kind == FILE or is_outside(path) else ": it must be a file in this repository")
    return "does not exist"


def _parse(path: str, data: bytes) -> dict[str, Any] | None:
    """None for a `pyproject.toml` that says nothing to memlint."""
    is_shared = name_of(path) == _PYPROJECT
    # A quoted key may spell its letters as escapes.
    if is_shared and not any(sign in data.replace(b"\0", b"") for sign in (b"memlint", b"\\u", b"\\U")):
        return None
    if len(data) > limits.FILE_BYTES:
        raise UsageError(f"{path} is over the limit of {limits.FILE_BYTES // 2**20} MiB")
    if b"\0" in data:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8")
    settings = ConfigFile(data, TOML)
    if settings.error and (not is_shared or re.search(rb"""(?<![\w-])memlint["']?\s*(?:[.\]]|=(?!=))""", data)):
        raise UsageError(f"{path}:{settings.error_line}: not valid TOML: {settings.error}")
    values = settings.get("tool", "memlint") if is_shared else settings.values
    if values is not None and not isinstance(values, dict):
        raise UsageError(f"{path}: `tool.memlint` must be a table")
    # A comment in another encoding does no harm, but a garbled pattern or phrase would never match.
    if "\ufffd" in repr(values) and "\ufffd".encode() not in data:
        raise UsageError(f"{path} is not UTF-8; save it as UTF-8")
    return values
