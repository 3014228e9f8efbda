"""Which manifests define the name that a command calls, in one state of the repository."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from memlint.project.manifests import Manifests
from memlint.project.mise import mise_tasks_in
from memlint.project.tasks import Tasks, table_at
from memlint.references.commands.runners import MAKE, MISE, NODE, PROGRAMS, PYTHON, Runner
from memlint.workspace.paths import folder_of, name_of

# A name that starts with one of these is a script, and not the program of some dependency.
_CHORES = frozenset(
    """bench build check clean compile coverage db deploy dev docs e2e fix fmt format gen generate lint migrate preview
    release seed start test type typecheck types validate verify watch""".split()
)
_MAKEFILE_WRITERS = ("CMakeLists.txt", "Makefile.am", "Makefile.in", "Makefile.PL", "configure", "configure.ac")
# bun runs a file that is named without one of these, and make has built-in rules for the others.
_BUN_ENDINGS = tuple(f"{index}.{end}" for index in ("", "/index") for end in "ts tsx js jsx mjs cjs mts cts".split())
_MAKE_ENDINGS = (".c", ".cc", ".cpp", ".sh")


class Target(NamedTuple):
    """A name that a program is asked to run in a folder, with the folder or workspace that an option selects."""

    program: str
    name: str
    folder: str
    chosen_folder: str = ""
    package: str = ""

    @property
    def runner(self) -> Runner:
        return PROGRAMS[self.program].runner


class Definitions:
    """Reads the nearest manifest first, and the others only for a name that is not in it."""

    def __init__(self, manifests: Manifests, is_sample: Callable[[str], bool]) -> None:
        self.files, self.manifests, self._is_sample = manifests.files, manifests, is_sample
        self._tasks: dict[str, Tasks] = {}
        self._pools: dict[Runner, tuple[dict[str, list[str]], list[str]]] = {}

    def tasks(self, runner: Runner, path: str) -> Tasks:
        if path not in self._tasks:
            self._tasks[path] = runner.read(self.manifests, path)
        return self._tasks[path]

    def every(self, runner: Runner) -> Iterator[str]:
        return (path for name in runner.manifests for path in self.manifests.named(name))

    def manifest_for(self, target: Target) -> str | None:
        """The one that the program would read."""
        return self.chosen_for(target) or self.manifests.nearest(target.folder, *target.runner.manifests)

    def chosen_for(self, target: Target) -> str | None:
        """The one that an option selects."""
        if target.package:
            return self._packages.get(target.package)
        bases = (target.folder, "") if target.chosen_folder else ()
        homes = [self.files.join(base, target.chosen_folder) for base in bases]
        paths = (self.files.join(home, name) for home in homes for name in target.runner.manifests)
        return next((path for path in paths if path in self.files.listing), None)

    def candidates(self, target: Target) -> list[str]:
        """Those that define the name or may. Unless an option selects one, any will do: prose may name the folder."""
        runner, name, own = target.runner, target.name, self.manifest_for(target)
        if own and self.tasks(runner, own).may_define(name):
            return [own]
        if self.chosen_for(target):
            return []
        by_name, with_patterns = self._pool(runner)
        return by_name.get(name) or [path for path in with_patterns if self._may_define(runner, path, name)]

    def definer(self, target: Target) -> str | None:
        """A manifest that certainly defines the name."""
        paths = self.candidates(target)
        return next((path for path in paths if target.name in self.tasks(target.runner, path).bodies), None)

    def _may_define(self, runner: Runner, path: str, name: str) -> bool:
        if path in self.manifests.broken:
            return name in (self.manifests.text(path) or "")
        return self.tasks(runner, path).may_define(name)

    def _pool(self, runner: Runner) -> tuple[dict[str, list[str]], list[str]]:
        """The manifests that define each name, and those that may define others."""
        if runner not in self._pools:
            by_name, with_patterns = self._pools[runner] = dict[str, list[str]](), list[str]()
            for path in self.every(runner):
                tasks = self.tasks(runner, path)
                for name in tasks.bodies:
                    by_name.setdefault(name, []).append(path)
                # A fixture or a template with a catch-all must not silence the rule.
                if tasks.patterns and not self._is_sample(path):
                    with_patterns.append(path)
        return self._pools[runner]

    def runs_otherwise(self, target: Target) -> bool:
        """Whether the command works with no definition, or a manifest that git does not list may hold one."""
        files, runner, own = self.files, target.runner, self.manifest_for(target)
        folders = {target.folder, folder_of(own or "")}
        endings = ["", *(_BUN_ENDINGS if target.program == "bun" else _MAKE_ENDINGS if runner is MAKE else ())]
        names = [target.name + ending for ending in endings]
        if target.name == "start" and target.program in ("npm", "pnpm", "yarn"):
            names.append("server.js")
        if any(files.join(folder, name) in files.listing for folder in folders for name in names):
            return True
        if runner is MISE and not own:
            return any(mise_tasks_in(self.manifests, folder).may_define(target.name) for folder in folders)
        return runner is MAKE and not own and any(map(self.manifests.named, _MAKEFILE_WRITERS))

    def is_dependency(self, target: Target) -> bool:
        if target.runner is PYTHON:
            return any(f'"{target.name}' in (self.manifests.text(path) or "") for path in self.every(PYTHON))
        return target.name in self._dependencies

    def looks_like_script(self, target: Target) -> bool:
        """Whether the name is of the kind that this project's scripts have, and no dependency's program."""
        name, first = target.name, _first_word(target.name)
        if target.runner is PYTHON:
            is_akin = "-" in name and any(_first_word(script) == first for script in self._pool(PYTHON)[0])
            return is_akin and not any(name in (self.manifests.text(path) or "") for path in self.every(PYTHON))
        return ":" in name or (first in _CHORES and not self.is_dependency(target))

    @cached_property
    def _dependencies(self) -> set[str]:
        tables = (
            table_at(self.manifests.data(path), key)
            for path in self.every(NODE)
            for key in ("dependencies", "devDependencies")
        )
        return {name_of(name) for table in tables for name in table}

    @cached_property
    def _packages(self) -> dict[str, str | None]:
        """Each workspace's manifest by its name and by its folder; None where that is ambiguous."""
        found: dict[str, str | None] = {}
        for path in self.every(NODE):
            name = str(table_at(self.manifests.data(path)).get("name"))
            for key in {name, name_of(name), folder_of(path), f"./{folder_of(path)}"}:
                found[key] = None if key in found else path
        return found


def _first_word(name: str) -> str:
    return name.replace("_", "-").partition("-")[0]
