"""What all loaders share: documents and settings, each read once."""

from collections.abc import Iterable, Mapping
from typing import Any

from memlint.agents.caps import CAPS, UNVERIFIED
from memlint.agents.settings import Settings, parse_settings
from memlint.markdown.document import Document, Memo, no_memo
from memlint.workspace.paths import folder_of, is_within
from memlint.workspace.tree import Workspace


class Reader:
    def __init__(self, files: Workspace, caps: Mapping[str, int] | None = None, memo: Memo = no_memo) -> None:
        self.files = files
        self.caps = CAPS | dict(caps or {})
        self.unverified = UNVERIFIED - set(caps or ())
        self.documents: dict[str, Document | None] = {}
        self._memo = memo
        self._settings: dict[str, Settings] = {}

    def document(self, path: str) -> Document | None:
        """None unless the path leads to a file that can be read."""
        real = self.files.real(path)
        if real not in self.documents:
            data = self.files.read(real)
            self.documents[real] = None if data is None else Document(real, data, self._memo)
        return self.documents[real]

    def settings(self, path: str) -> Settings:
        if path not in self._settings:
            data = self.files.read(path)
            self._settings[path] = Settings({}) if data is None else parse_settings(path, data)
        return self._settings[path]

    def setting(self, paths: Iterable[str], *keys: str) -> list[Any]:
        """The value under the keys in each of the files that sets it."""
        values = (self.settings(path).get(*keys) for path in paths)
        return [value for value in values if value is not None]

    def at_home(self, *names: str) -> list[str]:
        """Their paths in the home folder, or nothing if that is not to be read."""
        home = self.files.home
        return [] if home is None else [self.files.join(home, name) for name in names]

    def project_chain(self, cwd: str, markers: Iterable[str] = (".git",)) -> list[str]:
        """The folders from the nearest one that holds a marker down to `cwd`; with none, `cwd` alone."""
        files, chain = self.files, self.files.chain(cwd)
        for at in range(len(chain) - 1, -1, -1):
            is_git_root = not chain[at] and files.tracked is not None
            if any((is_git_root and name == ".git") or files.exists(files.join(chain[at], name)) for name in markers):
                return chain[at:]
        return [cwd]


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


def strings(value: object) -> list[str]:
    """A setting that takes one string or a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item]
