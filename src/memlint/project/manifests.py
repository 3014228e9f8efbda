"""Finds and reads manifests, each once."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from memlint.markdown.document import normalised
from memlint.workspace.globs import steps
from memlint.workspace.tree import Workspace

if TYPE_CHECKING:
    from memlint.project.packages import Packages


class Manifests:
    def __init__(self, files: Workspace) -> None:
        self.files = files
        # Those that were asked for and do not parse.
        self.broken: list[str] = []
        self._texts: dict[str, str | None] = {}
        self._named: dict[str, list[str]] = {}
        self._data: dict[str, dict[str, Any] | None] = {}

    @cached_property
    def packages(self) -> "Packages":
        """The packages, runtimes and versions that they require."""
        from memlint.project.packages import Packages

        return Packages(self)

    def named(self, name: str) -> list[str]:
        """Every listed file of this name, at any depth."""
        if name not in self._named:
            found = self.files.listing.containing(f"/{name}\0")
            self._named[name] = [name] * (name in self.files.listing) + sorted(set(found))
        return self._named[name]

    def nearest(self, folder: str, *names: str) -> str | None:
        return next(self.upwards(folder, *names), None)

    def upwards(self, folder: str, *names: str) -> Iterator[str]:
        """The files with one of the names, from the folder up to the root."""
        folders = [*reversed(steps(folder)), ""] if folder else [""]
        paths = (self.files.join(above, name) for above in folders for name in names)
        return (path for path in paths if path in self.files.listing)

    def text(self, path: str) -> str | None:
        if path not in self._texts:
            data = self.files.read(path)
            self._texts[path] = None if data is None else normalised(data)
        return self._texts[path]

    def data(self, path: str) -> dict[str, Any] | None:
        """A JSON, TOML or YAML manifest. None if it is missing or does not parse, and then nothing follows from it."""
        if path not in self._data:
            text = self.text(path)
            parsed = None if text is None else _parse(path, text)
            self._data[path] = parsed if isinstance(parsed, dict) else None
            if text is not None and self._data[path] is None:
                self.broken.append(path)
        return self._data[path]

    def plain(self, path: str) -> str | None:
        """The text of a manifest that is read line by line. None if it is missing or holds a merge conflict."""
        text = self.text(path)
        if text and "\n<<<<<<< " in f"\n{text}":
            self.broken += {path}.difference(self.broken)
            return None
        return text


def _parse(path: str, text: str) -> object:
    try:
        if path.endswith((".yml", ".yaml")):
            return _parse_yaml(text)
        if path.endswith((".toml", "Pipfile")):
            import tomllib

            return tomllib.loads(text)
        import json

        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _parse_yaml(text: str) -> object:
    import yaml

    try:
        # Every scalar stays a string, so that version 3.10 is not the number 3.1.
        return yaml.load(text, yaml.BaseLoader) or {}
    except yaml.YAMLError:
        return None
