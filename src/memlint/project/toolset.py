"""Which tools a repository has, going by its manifests, lock files and automation."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from memlint.project.manifests import Manifests
from memlint.project.rivals import BUILT_IN, PACKAGE_MANAGER, Job
from memlint.workspace.paths import folder_of, is_within, name_of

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


class Toolset:
    """A folder's scope is the folder, all below it and those above it."""

    def __init__(self, manifests: Manifests) -> None:
        self.manifests, self.files = manifests, manifests.files
        self._texts: dict[str, str] = {}
        self._rivals: dict[tuple[str, str, str], tuple[str, str] | None] = {}
        self._own_files: dict[str, list[str]] = {}
        self._used: dict[str, bool] = {}

    def rival_of(self, tool: str, job: Job, folder: str) -> tuple[str, str] | None:
        """If nothing shows the tool and a rival is in scope: that rival, and the file that shows it."""
        if job.name == PACKAGE_MANAGER and tool in self._root_managers:
            return None
        key = tool, job.name, folder
        if key not in self._rivals:
            find = self._other_manager if job.name == PACKAGE_MANAGER else self._other_dependency
            found = None if tool in BUILT_IN else find(tool, job, folder)
            self._rivals[key] = None if not found or self._is_automated(tool) else found
        return self._rivals[key]

    def _other_manager(self, tool: str, job: Job, folder: str) -> tuple[str, str] | None:
        if next(self._signs_of_manager(tool, folder), None):
            return None
        # A lock file below the folder is that of one package, which says nothing of the folder itself.
        signs = [(rival, path) for rival in job.tools for path in self._signs_of_manager(rival, folder)]
        above = [sign for sign in signs if is_within(folder, folder_of(sign[1]))]
        signs = above or (signs if len({rival for rival, _ in signs}) == 1 else [])
        lock = self.files.join(folder, _MANAGER_FILES[tool].split()[0])
        pinned = next((sign for sign in signs if name_of(sign[1]) == "package.json"), None)
        return pinned or (signs[0] if signs and not self.files.is_ignored(lock) else None)

    def _signs_of_manager(self, tool: str, folder: str) -> Iterator[str]:
        yield from self._in_scope(_MANAGER_FILES.get(tool, "").split(), folder)
        is_javascript = tool in ("npm", "pnpm", "yarn", "bun")
        for path in self._in_scope(["package.json" if is_javascript else "pyproject.toml"], folder):
            text = self._text(path)
            pinned = text.partition('"packagemanager"')[2].lstrip(' \n\t:"')
            if pinned.startswith(f"{tool}@") or f"[tool.{tool}" in text:
                yield path

    def _other_dependency(self, tool: str, job: Job, folder: str) -> tuple[str, str] | None:
        # An instruction may speak of the framework of a neighbouring package, but runs its own tools.
        scope = "" if "framework" in job.name else folder
        signs = [tool, *job.tools[tool], *_BUNDLED.get(tool, "").split()]
        for path in self._manifests_of(job.ecosystem, scope):
            is_broken = path.endswith("package.json") and self.manifests.data(path) is None
            if is_broken or any(sign in self._text(path) for sign in signs):
                return None
        if any(_shares_scope(path, scope) for path in self._files_of(tool)):
            return None
        for path in self._manifests_of(job.ecosystem, folder):
            for rival, packages in job.tools.items():
                if any(self._depends_on(path, package) for package in packages):
                    return rival, path
        return None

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

    def _files_of(self, tool: str) -> list[str]:
        """Named after the tool: `jest.config.js`, `.eslintrc`, `cypress/`, `App.vue`."""
        if tool not in self._own_files:
            fragments = (f"/{tool}.", f"\0{tool}.", f"/{tool}/", f"\0{tool}/", f".{tool}")
            paths = (path for fragment in fragments for path in self.files.listing.containing(fragment))
            self._own_files[tool] = [path for path in paths if not path.endswith((".md", ".mdc"))]
        return self._own_files[tool]

    def _is_automated(self, tool: str) -> bool:
        """Whether CI, a task runner or a hook runs the tool, whatever the manifests say."""
        if tool not in self._used:
            command = r"npm (?:ci|run|test|(?:install|i)(?! +(?:-g|--global)))" if tool == "npm" else re.escape(tool)
            texts = [text for text in map(self._text, self._automation) if tool in text]
            self._used[tool] = any(re.search(rf"(?m)^[^#\n]*?(?<![a-z]){command}\b", text) for text in texts)
        return self._used[tool]

    @cached_property
    def _root_managers(self) -> set[str]:
        """In scope everywhere, which spares most folders a search."""
        return {tool for tool, names in _MANAGER_FILES.items() if any(n in self.files.listing for n in names.split())}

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
