"""Where in the repository a written path may lead."""

from memlint.api import Repo, Source, folder_of, globs, is_outside, name_of, suffix_of
from memlint.references.path_shapes import is_file_name

# How many folders of one name are searched for a module.
_PARENTS = 20


def homes_of(source: Source) -> tuple[str, ...]:
    """The folders that any path in the file may start from, the likeliest first."""
    return tuple(dict.fromkeys([source.folder, "", folder_of(source.path), *map(folder_of, source.names)]))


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
        if "*" in written or "{" in written:
            return self._matches(path)
        if is_file_name(path) or written.endswith("/") or is_outside(path):
            return False
        # A module is named without its extension, and a symbol after its module.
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

    def is_anywhere(self, written: str) -> bool:
        """Whether `holds` is true of any folder."""
        tail = written.removeprefix("./").rstrip("/")
        is_glob = "*" in tail or "{" in tail
        if not is_glob and any(self.files.exists(self.files.join(base, tail)) for base in self.bases_of(tail)):
            return True
        # A glob or a module is looked for wherever the folders before it are.
        parent = folder_of(tail.partition("*")[0].partition("{")[0])
        if not parent:
            return is_glob and self._matches(f"**/{tail}")
        if is_glob:
            return any(self.holds(base, written) for base in self.bases_of(parent))
        return not is_file_name(tail) and any(self.holds(base, written) for base in self.bases_of(parent)[:_PARENTS])

    def gap(self, base: str, written: str) -> str:
        """The path up to its first part that is missing."""
        parts = self.files.join(base, written).split("/")
        starts = ("/".join(parts[: at + 1]) for at in range(len(parts)))
        return next((start for start in starts if not self.files.is_folder(start)), "")

    def in_other_case(self, path: str) -> str | None:
        found = self.files.listing.spelled_like(path)
        return found if found != path else None

    def _matches(self, pattern: str) -> bool:
        if pattern not in self._globs:
            # A glob may name folders, and its brackets are those of a route.
            plain = pattern.replace("[", "\\[")
            choices = [plain] if suffix_of(plain) else [plain, f"{plain}/**"]
            self._globs[pattern] = any(next(self.files.listing.matching(choice), None) for choice in choices)
        return self._globs[pattern]

    def _stems_in(self, folder: str) -> set[str]:
        if folder not in self._stems:
            self._stems[folder] = {name.partition(".")[0] for name in self.files.listing.children(folder)} - {""}
        return self._stems[folder]
