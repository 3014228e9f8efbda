"""Looks up what a repository requires by the names that prose gives it."""

import re
from functools import cached_property, lru_cache

from memlint.project.manifests import Manifests
from memlint.project.requirements import OWN, RUNTIMES, Requirement, manifests_in, requirements_in
from memlint.workspace.paths import folder_of, is_within, name_of

# The main package of a scope or vendor, which prose calls by the scope's name: `@angular/core`, `laravel/framework`.
_MAIN = frozenset("core framework client cli kit sdk test".split())
# Endings that prose leaves out: `tailwindcss`, `drizzle-orm`, `spring-boot-starter-parent`.
_ENDINGS = ("js", "css", "orm", "starterparent", "bom")


def key_of(name: str) -> str:
    """The same for "Next.js" and `nextjs`, and for "React Router" and `react-router`."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def short_name(package: str) -> str:
    """Without the host and owner of a Go module, the group of a Maven artifact or the vendor of a PHP package."""
    if package.startswith("@"):
        return package
    return re.sub(r"[/.]v\d+$", "", package).replace(":", "/").rpartition("/")[2]


@lru_cache(maxsize=4096)
def keys_of(package: str) -> frozenset[str]:
    """The keys of the names that prose may give a package."""
    if package.startswith("@types/"):
        return frozenset([key_of(package)])
    scope, _, last = package.rpartition("/")
    short = key_of(short_name(package))
    keys = {key_of(package), short, *(short.removesuffix(ending) for ending in _ENDINGS), f"{short}js"}
    if last in _MAIN and "/" not in scope:
        keys = {key_of(package), key_of(scope), key_of(scope).removesuffix("js")}
    elif package.startswith("@") and "-" in last:
        # `@tanstack/react-query` is "React Query" and "TanStack Query".
        keys |= {key_of(last), key_of(scope + last.partition("-")[2])}
    elif package == "org.springframework.boot":
        keys = {"springboot"}
    return frozenset(keys - {""})


class Packages:
    """A manifest is parsed only when it is in the scope of a question."""

    def __init__(self, manifests: Manifests) -> None:
        self.manifests = manifests
        self._read: dict[str, list[Requirement] | None] = {}
        self._indexes: dict[str, dict[str, list[Requirement]]] = {}
        self._texts: dict[str, bytes] = {}
        self._scopes: dict[str, list[str]] = {}

    @cached_property
    def paths(self) -> list[str]:
        return manifests_in(self.manifests)

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.paths:
            found.setdefault(home_of(path), []).append(path)
        return found

    def requirements(self, path: str) -> list[Requirement] | None:
        """None if the manifest cannot be read."""
        if path not in self._read:
            self._read[path] = requirements_in(self.manifests, path)
        return self._read[path]

    def in_scope(self, folder: str) -> list[str]:
        """The manifests in and below the folder, and then those above it, nearest first."""
        if folder not in self._scopes:
            homes = self._by_folder
            below = sorted((home for home in homes if is_within(home, folder)), key=len)
            above = sorted((home for home in homes if home != folder and is_within(folder, home)), key=len)[::-1]
            self._scopes[folder] = [path for home in below + above for path in homes[home]]
        return self._scopes[folder]

    def called(self, key: str, paths: list[str]) -> list[tuple[str, Requirement]]:
        """What these manifests require under a name with this key. The key "" is for the project itself."""
        # Most words before a number name nothing, and that shows without parsing.
        start = "" if key in RUNTIMES.values() else key.removesuffix("js")[:5]
        likely = (path for path in paths if path in self._indexes or start.encode() in self._letters(path))
        return [(path, found) for path in likely for found in self._index(path).get(key, ())]

    @property
    def unreadable(self) -> set[str]:
        """Of those that were asked about."""
        return {path for path, requirements in self._read.items() if requirements is None}

    def _letters(self, path: str) -> bytes:
        if path not in self._texts:
            text = f"{name_of(path)} {self.manifests.text(path) or ''}"
            self._texts[path] = text.encode(errors="replace").lower().translate(None, b"@/._-:")
        return self._texts[path]

    def _index(self, path: str) -> dict[str, list[Requirement]]:
        if path not in self._indexes:
            index = self._indexes[path] = dict[str, list[Requirement]]()
            for requirement in self.requirements(path) or ():
                for key in (*keys_of(requirement.name), *[""] * (requirement.kind == OWN)):
                    index.setdefault(key, []).append(requirement)
        return self._indexes[path]


def home_of(manifest: str) -> str:
    """The folder that a manifest speaks for."""
    folder = folder_of(manifest)
    return folder_of(folder) if folder.rpartition("/")[2] in ("gradle", "requirements") else folder
