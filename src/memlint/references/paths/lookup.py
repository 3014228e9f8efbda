"""Where in the repository a written path may lead."""

from typing import NamedTuple

from memlint.references.paths.mentions import TARGET, Mention
from memlint.references.paths.spelling import is_file_name, is_glob, unescaped
from memlint.view.repo import Repo, Source
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, name_of

# How many folders of one name are searched for a module, and tried as the start of a path.
_PARENTS, _NAMESAKES = 20, 50


class Missing(NamedTuple):
    """A path that leads nowhere from `base`, the folder that it most likely starts from."""

    mention: Mention
    base: str
    evidence: int
    # What it may have meant, as `History` spells patterns: the end of a path, or with a leading slash all of it.
    patterns: tuple[str, ...] = ()
    # Other folders than `base` and the file's homes that it may start from.
    nearby: tuple[str, ...] = ()

    @property
    def written(self) -> str:
        return unescaped(self.mention.written) if self.mention.form == TARGET else self.mention.written


def homes_of(source: Source) -> tuple[str, ...]:
    """The folders that any path in the file may start from, the likeliest first."""
    bundle = [] if source.bundle is None else [source.bundle]
    return tuple(dict.fromkeys([*bundle, source.folder, "", folder_of(source.path), *map(folder_of, source.names)]))


def tail_of(written: str) -> str:
    """Less the `./` and `../` at its start and the slash at its end."""
    while written.startswith(("./", "../")):
        written = written.partition("/")[2]
    return written.rstrip("/")


class Lookup:
    """Get it through `repo.shared`, so that each name is searched for once."""

    def __init__(self, repo: Repo) -> None:
        self.files = repo.files
        self._tails: dict[str, dict[str, list[str]]] = {}
        self._stems: dict[str, set[str]] = {}
        self._globs: dict[str, bool] = {}

    def holds(self, base: str, written: str) -> bool:
        """Whether the path, glob or module is there."""
        path = self.files.join(base, written)
        if self.files.exists(path):
            return True
        if is_glob(written):
            return self._matches(path)
        if is_file_name(path) or written.endswith("/") or is_outside(path):
            return False
        # A module is named without its extension, a symbol after its module, and a record by its number.
        return name_of(path).partition(".")[0] in self._stems_in(folder_of(path))

    def may_hold(self, base: str, written: str) -> bool:
        """Whether the path may be there on some machine, although git does not list it."""
        # Everything joined to an ignored folder looks ignored.
        if base and self.files.is_ignored(base):
            return False
        path = self.files.join(base, written)
        return any(
            self.files.may_exist(choice) or (not is_file_name(choice) and self.files.is_ignored(f"{choice}/_"))
            for choice in globs.expand_braces(path.replace("*", "_"))
        )

    def bases_of(self, written: str) -> list[str]:
        """The folders from which the path leads to something that git lists."""
        tail = written.removeprefix("./").rstrip("/")
        name = name_of(tail)
        if name not in self._tails:
            index = self._tails[name] = {}
            for path in self.files.listing.ending(name):
                parts = path.split("/")
                for at in range(len(parts)):
                    index.setdefault("/".join(parts[at:]), []).append("/".join(parts[:at]))
        return self._tails[name].get(tail, [])

    def likely_bases(self, homes: tuple[str, ...], written: str) -> list[str]:
        """The homes from which the path leads somewhere, and then some other such folders."""
        at_home = [home for home in homes if self.holds(home, written)]
        is_settled = at_home and "/" in written.rstrip("/")
        return at_home if is_settled else list(dict.fromkeys(at_home + self.bases_of(written)[:_NAMESAKES]))

    def is_anywhere(self, written: str) -> bool:
        """Whether `holds` is true of any folder."""
        tail = written.removeprefix("./").rstrip("/")
        if not is_glob(tail) and any(self.files.exists(self.files.join(base, tail)) for base in self.bases_of(tail)):
            return True
        # A glob or a module is looked for wherever the folders before it are.
        parent = folder_of(tail.partition("*")[0].partition("{")[0])
        if not parent:
            return is_glob(tail) and self._matches(f"**/{tail}")
        if is_glob(tail):
            return any(self.holds(base, written) for base in self.bases_of(parent))
        return not is_file_name(tail) and any(self.holds(base, written) for base in self.bases_of(parent)[:_PARENTS])

    def first_missing(self, base: str, written: str) -> str:
        """The path up to its first part that is missing."""
        steps = globs.steps(self.files.join(base, written))
        return next((step for step in steps if not self.files.is_folder(step)), "")

    def in_other_case(self, path: str) -> str | None:
        found = self.files.listing.spelled_like(path)
        return found if found != path else None

    def _matches(self, pattern: str) -> bool:
        if pattern not in self._globs:
            # A glob may name folders, and its brackets are those of a route.
            plain = pattern.replace("[", "\\[")
            choices = [plain] if is_file_name(plain) else [plain, f"{plain}/**"]
            self._globs[pattern] = any(next(self.files.listing.matching(choice), None) for choice in choices)
        return self._globs[pattern]

    def _stems_in(self, folder: str) -> set[str]:
        if folder not in self._stems:
            names = list(self.files.listing.children(folder))
            numbers = (name.replace("_", "-").partition("-")[0] for name in names if name[0].isdigit())
            self._stems[folder] = {name.partition(".")[0] for name in names}.union(numbers) - {""}
        return self._stems[folder]
