"""Finds and reads manifests, each once."""

from collections.abc import Iterator
from typing import Any

from memlint.markdown.document import normalised
from memlint.workspace.globs import steps
from memlint.workspace.tree import Workspace


class Manifests:
    def __init__(self, files: Workspace) -> None:
        self.files = files
        # Those that were asked for and do not parse.
        self.broken: list[str] = []
        self._named: dict[str, list[str]] = {}
        self._data: dict[str, dict[str, Any] | None] = {}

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
        data = self.files.read(path)
        return None if data is None else normalised(data)

    def data(self, path: str) -> dict[str, Any] | None:
        """A TOML or JSON manifest. None if it is missing or does not parse, and then nothing follows from it."""
        if path not in self._data:
            try:
                parsed = _parse(path, self.text(path) or "null")
            except (ValueError, RecursionError):
                parsed = None
                self.broken.append(path)
            self._data[path] = parsed if isinstance(parsed, dict) else None
        return self._data[path]


def _parse(path: str, text: str) -> object:
    if path.endswith(".toml"):
        import tomllib

        return tomllib.loads(text)
    import json

    return json.loads(text)
