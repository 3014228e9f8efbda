"""The names in a repository, indexed only as far as a run needs."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from memlint.workspace import globs

# A few searches of one long string are cheaper than an index of 100,000 names; many are not.
_SEARCHES_BEFORE_INDEX = 40


class Listing:
    """Built from names that each end in NUL, as git prints them."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self._searches = 0
        self._spellings: dict[str, dict[str, str]] = {}

    @classmethod
    def of(cls, names: Iterable[str]) -> "Listing":
        return cls(os.fsencode("".join(f"{name}\0" for name in names)))

    def exceeds(self, number: int) -> bool:
        return self.raw.count(0) > number

    @cached_property
    def _joined(self) -> str:
        return "\0" + os.fsdecode(self.raw)

    @cached_property
    def names(self) -> list[str]:
        """Sorted. A file in conflict comes once for each side."""
        return sorted(self._joined.split("\0")[1:-1])

    @cached_property
    def in_lower_case(self) -> "Listing":
        return Listing(self.raw.lower())

    def __contains__(self, path: str) -> bool:
        at = bisect_left(self.names, path)
        return at < len(self.names) and self.names[at] == path

    def has_folder(self, folder: str) -> bool:
        at = bisect_left(self.names, folder + "/")
        return at < len(self.names) and self.names[at].startswith(folder + "/")

    def under(self, folder: str) -> list[str]:
        """Every name at any depth below the folder."""
        return self.starting(folder + "/") if folder else self.names

    def starting(self, prefix: str) -> list[str]:
        after = prefix[:-1] + chr(ord(prefix[-1]) + 1)
        return self.names[bisect_left(self.names, prefix) : bisect_left(self.names, after)]

    def children(self, folder: str) -> Iterator[str]:
        prefix = folder + "/" if folder else ""
        at = bisect_left(self.names, prefix)
        while at < len(self.names) and self.names[at].startswith(prefix):
            child, is_folder, _ = self.names[at][len(prefix) :].partition("/")
            yield child
            at = bisect_left(self.names, f"{prefix}{child}0", at) if is_folder else at + 1

    def containing(self, fragment: str) -> Iterator[str]:
        """The names that hold the fragment. A NUL in it stands for the start or the end of a name."""
        joined = self._joined
        at = joined.find(fragment)
        while 0 <= at < len(joined) - 1:
            inside = at + fragment.startswith("\0")
            end = joined.find("\0", inside)
            yield joined[joined.rfind("\0", 0, inside) + 1 : end]
            at = joined.find(fragment, end)

    def ending(self, tail: str) -> list[str]:
        """The files and folders whose last whole segments are `tail`."""
        self._searches += 1
        name = tail.rpartition("/")[2]
        if self._searches > _SEARCHES_BEFORE_INDEX:
            candidates = self._by_name.get(name, [])
        else:
            holders = (path for end in ("\0", "/") for path in self.containing(tail + end)) if tail else ()
            candidates = sorted({step for path in holders for step in globs.steps(path)})
        return [path for path in candidates if path == tail or path.endswith("/" + tail)]

    def spellings_in(self, folder: str) -> dict[str, str]:
        """The names in a folder by their lower case; "" where two share one."""
        if folder not in self._spellings:
            names = self._spellings[folder] = {}
            for name in set(self.children(folder)):
                names[name.lower()] = "" if name.lower() in names else name
        return self._spellings[folder]

    def spelled_like(self, path: str) -> str | None:
        """The listed file or folder that differs from `path` in letter case at most."""
        found = ""
        for part in path.lower().split("/"):
            if not (name := self.spellings_in(found).get(part)):
                return None
            found = f"{found}/{name}" if found else name
        return found

    def matching(self, pattern: str) -> Iterator[str]:
        """The files that a glob matches."""
        for choice in globs.expand_braces(pattern):
            yield from (path for path in self._candidates(choice) if globs.fits(choice, path))

    def _candidates(self, pattern: str) -> Iterator[str]:
        fixed = [step for step in globs.steps(pattern)[:-1] if globs.WILDCARDS.isdisjoint(step)]
        literal = globs.longest_literal(pattern)
        return iter(self.under(fixed[-1] if fixed else "")) if fixed or not literal else self.containing(literal)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        folders = {step for folder in {path.rpartition("/")[0] for path in self.names} for step in globs.steps(folder)}
        index: dict[str, list[str]] = {}
        for path in sorted(folders.union(self.names) - {""}):
            index.setdefault(path.rpartition("/")[2], []).append(path)
        return index
