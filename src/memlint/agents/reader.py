"""What all loaders share: documents and settings, each read once."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from memlint.agents.caps import CAPS, UNVERIFIED
from memlint.agents.registry import AGENTS
from memlint.agents.roles import settings_readers
from memlint.config_files import JSON, ConfigFile, Syntax
from memlint.markdown.document import Document, Memo, no_memo, normalised
from memlint.markdown.front_matter import LIST, parse_yaml
from memlint.workspace.paths import folder_of, from_system, is_outside, is_within
from memlint.workspace.tree import Workspace


class Reader:
    def __init__(self, files: Workspace, caps: Mapping[str, int] | None = None, memo: Memo = no_memo) -> None:
        self.files = files
        self.caps = CAPS | dict(caps or {})
        self.unverified = UNVERIFIED - set(caps or ())
        self.documents: dict[str, Document | None] = {}
        self._memo = memo
        self._names: dict[str, set[str]] = {}
        self._settings: dict[tuple[str, Syntax], ConfigFile] = {}
        # The places at home that a variable has moved, and where to. Only `--user` looks, and is never cached.
        self._moved = [
            (usual, files.join(folder, below))
            for spec in (AGENTS.values() if files.home is not None else ())
            for usual, variable, below in spec.moved_by
            for folder in self.folders_in(variable)
        ]

    def document(self, path: str) -> Document | None:
        """None unless the path leads to a file that can be read."""
        real = self.files.real(path)
        if real not in self.documents:
            data = self.files.read(real)
            self.documents[real] = None if data is None else Document(real, data, self._memo)
        return self.documents[real]

    def candidates(self, folder: str, names: Iterable[str]) -> list[str]:
        """The paths of those names that may be there. One look at the folder is far quicker than one for each name."""
        files = self.files
        if is_outside(folder) or is_outside(real := files.real(folder)):
            return [files.join(folder, name) for name in names]
        if real not in self._names:
            self._names[real] = {".", "..", "", *files.listing.children(real), *(files.store.names(real) or ())}
        return [files.join(folder, name) for name in names if name.partition("/")[0] in self._names[real]]

    def settings(self, path: str, syntax: Syntax | None = None) -> ConfigFile:
        """Parsed as strictly as its own agent does, unless `syntax` is given. A missing file is an empty one."""
        if syntax is None:
            usual = self.usual_name(path)
            readers = settings_readers(usual) or settings_readers(usual, at_home=True)
            syntax = readers[0][1].syntax if readers else JSON
        if (path, syntax) not in self._settings:
            data = self.files.read(path) or b""
            self._settings[path, syntax] = _from_yaml(data) if syntax.language == "YAML" else ConfigFile(data, syntax)
        return self._settings[path, syntax]

    def setting(self, paths: Iterable[str], *keys: str) -> list[Any]:
        """The value under the keys in each of the files that sets it."""
        values = (self.settings(path).get(*keys) for path in paths)
        return [value for value in values if value is not None]

    def at_home(self, *names: str) -> list[str]:
        """Their paths in the home folder or where a variable has moved them; nothing if that is not to be read."""
        home = self.files.home
        return [] if home is None else [self._from_home(home, name) for name in names]

    def _from_home(self, home: str, name: str) -> str:
        for usual, moved in self._moved:
            if is_within(name, usual):
                return self.files.join(moved, name[len(usual) + 1 :])
        return self.files.join(home, name)

    def usual_name(self, path: str) -> str:
        """What the path would be if no variable had moved its folder. A file's role goes by this name."""
        for usual, moved in self._moved:
            if moved and is_within(path, moved):
                return self.files.join(self.files.home or "", usual + path[len(moved) :])
        return path

    def folders_in(self, variable: str, separator: str | None = None) -> list[str]:
        """The folders that an environment variable names; none if nothing outside the repository is to be read."""
        value = "" if self.files.home is None else os.environ.get(variable, "")
        names = filter(None, map(str.strip, value.split(separator) if separator else [value]))
        return [self.files.relative(from_system(os.path.realpath(os.path.expanduser(name)))) for name in names]

    def project_chain(self, cwd: str, markers: Iterable[str] = (".git",)) -> list[str]:
        """The folders from the nearest one that holds a marker down to `cwd`; with none, `cwd` alone."""
        files, chain = self.files, self.files.chain(cwd)
        for at in range(len(chain) - 1, -1, -1):
            is_git_root = not chain[at] and files.tracked is not None
            if any((is_git_root and name == ".git") or files.exists(files.join(chain[at], name)) for name in markers):
                return chain[at:]
        return [cwd]


def _from_yaml(data: bytes) -> ConfigFile:
    """Only keys at the top, with text or lists of text."""
    config, fields = ConfigFile(b""), parse_yaml(normalised(data), 0).fields
    config.values = {k: [item.text for item in v.items] if v.kind == LIST else v.text for k, v in fields.items()}
    return config


def folders_between(cwd: str, reads: Iterable[str]) -> list[str]:
    """The folders below `cwd` that lead to the files, outermost first."""
    found: dict[str, None] = {}
    for path in reads:
        way, folder = [], folder_of(path)
        while folder != cwd and folder not in found and is_within(folder, cwd):
            way.append(folder)
            folder = folder_of(folder)
        found |= dict.fromkeys(reversed(way))
    return list(found)
