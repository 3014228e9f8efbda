"""Whether the manifests define what a command calls."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from memlint.api import Repo, folder_of, name_of, nearest
from memlint.project.tasks import Tasks, table_at

from ._runners import MAKE, NODE, PYTHON, Call, Runner

# A name that starts with one of these is a script, and not the program of some dependency.
_CHORES = frozenset(
    """bench build check clean compile coverage db deploy dev docs e2e fix fmt format gen generate lint migrate preview
    release seed start test type typecheck types validate verify watch""".split()
)
_MAKEFILE_WRITERS = ("CMakeLists.txt", "Makefile.am", "Makefile.in", "Makefile.PL", "configure", "configure.ac")
_NAMES_COMPARED = 300


def _first_word(name: str) -> str:
    return name.replace("_", "-").partition("-")[0]


class Undefined(NamedTuple):
    # The manifest that would be asked, if there is one.
    manifest: str | None
    doubtful: bool
    likely: str


class Definitions:
    """Reads the nearest manifest first, and the others only for a name that is not in it."""

    def __init__(self, repo: Repo) -> None:
        self.files, self.manifests, self._is_sample = repo.files, repo.manifests, repo.is_sample
        self._tasks: dict[str, Tasks] = {}
        self._pooled: dict[Runner, Tasks] = {}
        self._nearest: dict[tuple[str, tuple[str, ...]], str | None] = {}

    def undefined(self, call: Call, folder: str) -> Undefined | None:
        """Unless an option selects one manifest, any in the repository will do: prose may name the folder."""
        runner, name = call.runner, call.name.text
        if (folder, runner.manifests) not in self._nearest:
            self._nearest[folder, runner.manifests] = self.manifests.nearest(folder, *runner.manifests)
        near, chosen = self._nearest[folder, runner.manifests], self._chosen(call, folder)
        manifest = chosen or near
        if manifest and self._of(runner, manifest).may_define(name):
            return None
        if (not chosen and self._pool(runner).may_define(name)) or self._is_made_otherwise(call, folder):
            return None
        doubtful = not manifest and not any(self._every(runner))
        if call.runs_programs and not self._is_ours(call):
            return None
        names = self._of(runner, manifest).bodies if manifest else self._pool(runner).bodies
        likely = nearest(name, names, 0.7) if 0 < len(names) <= _NAMES_COMPARED else None
        return Undefined(manifest, doubtful, likely or "")

    def _chosen(self, call: Call, folder: str) -> str | None:
        if call.package:
            return self._packages.get(call.package)
        homes = [self.files.join(base, call.folder) for base in (folder, "")] if call.folder else []
        paths = (self.files.join(home, name) for home in homes for name in call.runner.manifests)
        return next((path for path in paths if path in self.files.listing), None)

    def _of(self, runner: Runner, path: str) -> Tasks:
        if path not in self._tasks:
            self._tasks[path] = runner.read(self.manifests, path)
        return self._tasks[path]

    def _every(self, runner: Runner) -> Iterator[str]:
        return (path for name in runner.manifests for path in self.manifests.named(name))

    def _pool(self, runner: Runner) -> Tasks:
        if runner not in self._pooled:
            each = {path: self._of(runner, path) for path in self._every(runner)}
            # A fixture or a template that does not parse must not silence the rule.
            patterns = {glob for path, tasks in each.items() if not self._is_sample(path) for glob in tasks.patterns}
            names = frozenset(name for tasks in each.values() for name in tasks.bodies)
            self._pooled[runner] = Tasks(dict.fromkeys(names, ""), tuple(patterns))
        return self._pooled[runner]

    def _is_made_otherwise(self, call: Call, folder: str) -> bool:
        """The name is a file, or a manifest that git does not list may define it."""
        if self.files.is_file(self.files.join(folder, call.name.text)):
            return True
        if call.runner is MAKE and any(map(self.manifests.named, _MAKEFILE_WRITERS)):
            return not self.manifests.nearest(folder, *MAKE.manifests)
        return False

    def _is_ours(self, call: Call) -> bool:
        """Whether the name is of the kind that this project's scripts have, and no dependency's."""
        name = call.name.text
        first = _first_word(name)
        if call.runner is PYTHON:
            is_akin = any(_first_word(script) == first for script in self._pool(PYTHON).bodies)
            return is_akin and not any(name in (self.manifests.text(path) or "") for path in self._every(PYTHON))
        return ":" in name or (first in _CHORES and name not in self._dependencies)

    @cached_property
    def _dependencies(self) -> set[str]:
        tables = (
            table_at(self.manifests.data(path), key)
            for path in self._every(NODE)
            for key in ("dependencies", "devDependencies")
        )
        return {name_of(name) for table in tables for name in table}

    @cached_property
    def _packages(self) -> dict[str, str | None]:
        """Each workspace's manifest by its name and by its folder; None where that is ambiguous."""
        found: dict[str, str | None] = {}
        for path in self._every(NODE):
            name = str(table_at(self.manifests.data(path)).get("name"))
            for key in {name, name_of(name), folder_of(path), f"./{folder_of(path)}"}:
                found[key] = None if key in found else path
        return found
