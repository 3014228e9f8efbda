"""Which tools a repository has, going by its manifests, lock files and automation."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from memlint.project.manifests import Manifests
from memlint.project.rivals import BUILT_IN, PACKAGE_MANAGER, Job, jobs_by_tool
from memlint.workspace.globs import steps
from memlint.workspace.paths import folder_of, is_within

_MANIFESTS = {
    "javascript": "package.json deno.json pnpm-workspace.yaml",
    "python": "pyproject.toml setup.py setup.cfg Pipfile tox.ini noxfile.py environment.yml",
    "go": "go.mod",
    "rust": "Cargo.toml",
    "java": "pom.xml build.gradle build.gradle.kts libs.versions.toml",
    "ruby": "Gemfile",
}
_MANAGER_FILES = {
    "npm": "package-lock.json npm-shrinkwrap.json",
    "pnpm": "pnpm-lock.yaml pnpm-workspace.yaml",
    "yarn": "yarn.lock .yarnrc.yml",
    "bun": "bun.lock bun.lockb bunfig.toml",
    "poetry": "poetry.lock",
    "uv": "uv.lock",
    "pipenv": "Pipfile Pipfile.lock",
    "pdm": "pdm.lock",
    "maven": "pom.xml",
    "gradle": "build.gradle build.gradle.kts settings.gradle settings.gradle.kts",
}
_AUTOMATION = """Makefile justfile Justfile Taskfile.yml Dockerfile .pre-commit-config.yaml .gitlab-ci.yml mise.toml
    .mise.toml .tool-versions lefthook.yml"""
# What brings a tool along without naming it.
_BUNDLED = {
    "jest": "react-scripts @umijs",
    "webpack": 'react-scripts "next" @vue/cli-service @angular @docusaurus @nestjs/cli',
    "vite": "nuxt astro @angular",
    "eslint": 'react-scripts "xo" "standard" "gts"',
    "react": '"next" "expo" "ink"',
    "vue": "nuxt vitepress",
    "express": "@nestjs",
    "biome": "ultracite",
    "rubocop": "standard",
    "mocha": "hardhat @vscode/test",
    "tokio": "axum actix",
}
_DEPENDENCY_TABLES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


class Replacement(NamedTuple):
    rival: str
    # The path of a file that shows it.
    evidence: str
    # The manifest names it as the package manager.
    is_pinned: bool = False
    # The files that still show the replaced tool: an old lock file, a step in CI, or another package's manifest.
    leftovers: tuple[str, ...] = ()


class Toolset:
    """A folder's scope is the folder, all below it and those above it."""

    def __init__(self, manifests: Manifests, is_sample: Callable[[str], bool]) -> None:
        self.manifests, self.files, self._is_sample = manifests, manifests.files, is_sample
        self._texts: dict[str, str] = {}
        self._replacements: dict[tuple[str, str], Replacement | None] = {}
        self._own_files: dict[str, tuple[set[str], set[str]]] = {}
        self._in_manifests = cache(self._is_in_manifests)
        self._run_by: dict[str, list[str]] = {}

    def replacement_of(self, tool: str, folder: str) -> Replacement | None:
        """The rival that does the tool's job in a folder, if the tool itself no longer does."""
        if (tool, folder) not in self._replacements:
            job = jobs_by_tool()[tool][0]
            find = self._other_manager if job.name == PACKAGE_MANAGER else self._other_dependency
            self._replacements[tool, folder] = None if tool in BUILT_IN else find(tool, job, folder)
        return self._replacements[tool, folder]

    def _other_manager(self, tool: str, job: Job, folder: str) -> Replacement | None:
        # That spares most folders of a monorepo a search.
        if self._root_managers & job.tools.keys() == {tool}:
            return None
        pins = ((self._pinned(path), path) for path in self.manifests.upwards(folder, "package.json"))
        pinned, manifest = next((pin for pin in pins if pin[0] in job.tools), ("", ""))
        if pinned == tool:
            return None
        if pinned:
            return self._despite_leftovers(tool, folder, Replacement(pinned, manifest, True))
        if lock := self.manifests.nearest(folder, *_MANAGER_FILES[tool].split()):
            # Of two lock files side by side, the one that CI does not install from is left over.
            names = [
                (rival, name) for rival in job.tools if rival != tool for name in _MANAGER_FILES.get(rival, "").split()
            ]
            beside = [(rival, self.files.join(folder_of(lock), name)) for rival, name in names if "lock" in name]
            used = [sign for sign in beside if sign[1] in self.files.listing and self._running(sign[0])]
            return (
                self._despite_leftovers(tool, folder, Replacement(*used[0]))
                if used and not self._running(tool)
                else None
            )
        if next(self._signs_of_manager(tool, folder), None) or self._running(tool):
            return None
        # A lock file below the folder is that of one package, which says nothing of the folder itself.
        signs = [(rival, path) for rival in job.tools for path in self._signs_of_manager(rival, folder)]
        signs = [sign for sign in signs if not self._is_sample(sign[1])]
        above = [sign for sign in signs if is_within(folder, folder_of(sign[1]))]
        signs = above or (signs if len({rival for rival, _ in signs}) == 1 else [])
        if signs and self.files.is_ignored(self.files.join(folder, _MANAGER_FILES[tool].split()[0])):
            # Its lock file may exist unseen.
            return Replacement(*signs[0], leftovers=(".gitignore",)) if self._running(signs[0][0]) else None
        return Replacement(*signs[0]) if signs else None

    def _despite_leftovers(self, tool: str, folder: str, replacement: Replacement) -> Replacement | None:
        """Unless the folder is a package with its own manager, or automation runs the tool and never the rival."""
        leftovers = list(self._signs_of_manager(tool, folder))
        home = folder_of(replacement.evidence)
        has_own = any(is_within(folder, folder_of(path)) and len(folder_of(path)) > len(home) for path in leftovers)
        if has_own or (self._running(tool) and not self._running(replacement.rival)):
            return None
        return replacement._replace(leftovers=(*leftovers, *self._running(tool)))

    def _pinned(self, manifest: str) -> str:
        return self._text(manifest).partition('"packagemanager"')[2][:40].lstrip(' \n\t:"').partition("@")[0]

    def _signs_of_manager(self, tool: str, folder: str) -> Iterator[str]:
        yield from self._in_scope(_MANAGER_FILES.get(tool, "").split(), folder)
        is_javascript = tool in ("npm", "pnpm", "yarn", "bun")
        for path in self._in_scope(["package.json" if is_javascript else "pyproject.toml"], folder):
            if self._pinned(path) == tool or f"[tool.{tool}" in self._text(path):
                yield path

    def _other_dependency(self, tool: str, job: Job, folder: str) -> Replacement | None:
        # An instruction may speak of the framework of a neighbouring package, but runs its own tools.
        scope = "" if "framework" in job.name else folder
        if self._in_manifests(tool, scope):
            return None
        for path in self._manifests_of(job.ecosystem, folder):
            for rival, packages in job.tools.items():
                if any(self._depends_on(path, package) for package in packages) and not self._is_sample(path):
                    return None if self._has_own_files(tool, scope) or self._running(tool) else Replacement(rival, path)
        return None

    def _is_in_manifests(self, tool: str, folder: str) -> bool:
        job = jobs_by_tool()[tool][0]
        signs = [tool, *job.tools[tool], *_BUNDLED.get(tool, "").split()]
        return any(
            any(sign in self._text(path) for sign in signs)
            or (path.endswith("package.json") and self.manifests.data(path) is None)
            for path in self._manifests_of(job.ecosystem, folder)
        )

    def _manifests_of(self, ecosystem: str, folder: str) -> Iterator[str]:
        yield from self._in_scope(_MANIFESTS[ecosystem].split(), folder)
        further = {"python": "requirements", "ruby": ".gemspec"}.get(ecosystem)
        for path in self.files.listing.containing(further) if further else ():
            if path.endswith((".txt", ".in", ".gemspec")) and _shares_scope(path, folder):
                yield path

    def _depends_on(self, path: str, package: str) -> bool:
        if package not in self._text(path):
            return False
        if path.endswith("package.json"):
            tables = ((self.manifests.data(path) or {}).get(name) for name in _DEPENDENCY_TABLES)
            return any(isinstance(table, dict) and package in table for table in tables)
        lines = [line.partition("#")[0] for line in self._text(path).split("\n") if package in line]
        pattern = rf"(?<![\w-]){re.escape(package)}(?![\w-]| +[a-uw-z])"
        return any(re.search(pattern, line) and "// indirect" not in line for line in lines)

    def _in_scope(self, names: list[str], folder: str) -> Iterator[str]:
        yield from self.manifests.upwards(folder, *names)
        prefix = f"{folder}/" if folder else ""
        for paths in map(self.manifests.named, names):
            # The root's own comes first, and the rest are sorted.
            at = bisect_left(paths, prefix, lo=int(bool(paths) and "/" not in paths[0]))
            while at < len(paths) and paths[at].startswith(prefix):
                yield paths[at]
                at += 1

    def _has_own_files(self, tool: str, folder: str) -> bool:
        """Whether a file in scope is named after the tool: `jest.config.js`, `.eslintrc`, `cypress/`, `App.vue`."""
        if tool not in self._own_files:
            fragments = (f"/{tool}.", f"\0{tool}.", f"/{tool}/", f"\0{tool}/", f".{tool}")
            paths = (path for fragment in fragments for path in self.files.listing.containing(fragment))
            homes = {folder_of(path) for path in paths if not path.endswith((".md", ".mdc"))}
            self._own_files[tool] = homes, {step for home in homes for step in ["", *steps(home)]}
        homes, with_those_above = self._own_files[tool]
        return folder in with_those_above or not homes.isdisjoint(["", *steps(folder)])

    def _running(self, tool: str) -> list[str]:
        """The files of CI, task runners and hooks that run the tool, whatever the manifests say."""
        if tool not in self._run_by:
            command = r"npm (?:ci|run|test|(?:install|i)(?! +(?:-g|--global)))" if tool == "npm" else re.escape(tool)
            paths = [path for path in self._automation if tool in self._text(path)]
            self._run_by[tool] = [p for p in paths if re.search(rf"(?m)^[^#\n]*?(?<![a-z]){command}\b", self._text(p))]
        return self._run_by[tool]

    @cached_property
    def _root_managers(self) -> set[str]:
        listed = {tool for tool, names in _MANAGER_FILES.items() if any(n in self.files.listing for n in names.split())}
        return listed | {self._pinned("package.json")} if "package.json" in self.files.listing else listed

    @cached_property
    def _automation(self) -> list[str]:
        named = [path for name in _AUTOMATION.split() for path in self.manifests.named(name)]
        return named + [path for path in self.files.listing.under(".github") if path.endswith((".yml", ".yaml"))]

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = (self.manifests.text(path) or "").lower()
        return self._texts[path]


def _shares_scope(path: str, folder: str) -> bool:
    return is_within(path, folder) or is_within(folder, folder_of(path).removesuffix("requirements").rstrip("/"))
