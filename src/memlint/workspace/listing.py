"""The names in a repository, indexed only as far as a run needs."""

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from memlint.workspace import globs

# A few searches of one long string are cheaper than an index of 100,000 names; many are not.
_SEARCHES_BEFORE_INDEX = 40


class Listing:
    """Built from names that each end in NUL, as git prints them.

    It notes each question with its answer, so that a cache can tell whether a new or deleted file matters. `raw` is
    not noted.
    """

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        # A question is the name of a private method and its argument.
        self.answers: dict[tuple[str, Any], Any] = {}
        # Answers that an earlier run got from the same names.
        self.earlier: dict[tuple[str, Any], Any] = {}
        self._searches = 0
        self._by_name: dict[str, dict[str, list[str]]] = {}
        self._spellings: dict[str, dict[str, str]] = {}

    @classmethod
    def of(cls, names: Iterable[str]) -> "Listing":
        return cls(os.fsencode("".join(f"{name}\0" for name in names)))

    @property
    def names(self) -> list[str]:
        """Sorted. A file in conflict comes once for each side."""
        return self.under("")

    @cached_property
    def in_lower_case(self) -> "Listing":
        self.under("")
        return Listing(self.raw.lower())

    def __contains__(self, path: str) -> bool:
        return bool(self._ask("_has", path))

    def has_folder(self, folder: str) -> bool:
        return bool(self._ask("_has_folder", folder))

    def exceeds(self, number: int) -> bool:
        return bool(self._ask("_exceeds", number))

    def under(self, folder: str) -> list[str]:
        """Every name at any depth below the folder."""
        return self.starting(folder and folder + "/")

    def starting(self, prefix: str) -> list[str]:
        return list(self._ask("_starting", prefix))

    def children(self, folder: str) -> Iterator[str]:
        yield from self._ask("_children", folder)

    def containing(self, fragment: str) -> Iterator[str]:
        """The names that hold the fragment. A NUL in it stands for the start or the end of a name."""
        yield from self._ask("_all_containing", fragment)

    def ending(self, tail: str) -> list[str]:
        """The files and folders whose last whole segments are `tail`."""
        return list(self._ask("_ending", tail))

    def matching(self, pattern: str) -> Iterator[str]:
        """The files that a glob matches. Most callers want only the first, so the rest are a question of their own."""
        first = self._ask("_first_matching", pattern)
        yield from first
        if first:
            yield from islice(self._ask("_all_matching", pattern), 1, None)

    def spelled_like(self, path: str) -> str | None:
        """The listed file or folder that differs from `path` in letter case at most."""
        return self._ask("_spelled_like", path) or None

    def still_gives(self, answers: dict[tuple[str, Any], Any]) -> bool:
        return all(getattr(self, question)(subject) == answer for (question, subject), answer in answers.items())

    def _ask(self, question: str, subject: Any) -> Any:
        key = question, subject
        if (answer := self.answers.get(key)) is None:
            answer = self.earlier.get(key)
            self.answers[key] = answer = getattr(self, question)(subject) if answer is None else answer
        return answer

    # The answers.

    @cached_property
    def _joined(self) -> str:
        return "\0" + os.fsdecode(self.raw)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._joined.split("\0")[1:-1])

    @cached_property
    def _by_last_letters(self) -> dict[str, list[str]]:
        """Files and folders. Few names end like a manifest's, so most of these never need a finer index."""
        folders = {
            step for folder in {name.rpartition("/")[0] for name in self._sorted} for step in globs.steps(folder)
        }
        found = defaultdict(list)
        for path in (*self._sorted, *folders):
            found[path[-2:]].append(path)
        return found

    def _named(self, name: str) -> list[str]:
        letters = name[-2:]
        if letters not in self._by_name:
            index = self._by_name[letters] = {}
            for path in sorted(set(self._by_last_letters.get(letters, ()))):
                index.setdefault(path.rpartition("/")[2], []).append(path)
        return self._by_name[letters].get(name, [])

    def _has(self, path: str) -> bool:
        at = bisect_left(self._sorted, path)
        return at < len(self._sorted) and self._sorted[at] == path

    def _has_folder(self, folder: str) -> bool:
        at = bisect_left(self._sorted, folder + "/")
        return at < len(self._sorted) and self._sorted[at].startswith(folder + "/")

    def _exceeds(self, number: int) -> bool:
        return self.raw.count(0) > number

    def _starting(self, prefix: str) -> list[str]:
        if not prefix:
            return self._sorted
        after = prefix[:-1] + chr(ord(prefix[-1]) + 1)
        return self._sorted[bisect_left(self._sorted, prefix) : bisect_left(self._sorted, after)]

    def _children(self, folder: str) -> list[str]:
        prefix, names, found = folder + "/" if folder else "", self._sorted, []
        at = bisect_left(names, prefix)
        while at < len(names) and names[at].startswith(prefix):
            child, is_folder, _ = names[at][len(prefix) :].partition("/")
            found.append(child)
            at = bisect_left(names, f"{prefix}{child}0", at) if is_folder else at + 1
        return found

    def _containing(self, fragment: str) -> Iterator[str]:
        joined = self._joined
        at = joined.find(fragment)
        while 0 <= at < len(joined) - 1:
            inside = at + fragment.startswith("\0")
            end = joined.find("\0", inside)
            yield joined[joined.rfind("\0", 0, inside) + 1 : end]
            at = joined.find(fragment, end)

    def _all_containing(self, fragment: str) -> list[str]:
        return list(self._containing(fragment))

    def _ending(self, tail: str) -> list[str]:
        self._searches += 1
        if self._searches > _SEARCHES_BEFORE_INDEX and len(name := tail.rpartition("/")[2]) > 1:
            candidates = self._named(name)
        else:
            holders = self._containing(tail) if tail else ()
            holders = (path for path in holders if path.endswith(tail) or f"{tail}/" in path)
            candidates = sorted({step for path in holders for step in globs.steps(path)})
        return [path for path in candidates if path == tail or path.endswith("/" + tail)]

    def _matching(self, pattern: str) -> Iterator[str]:
        return chain.from_iterable(map(self._fitting, globs.expand_braces(pattern)))

    def _fitting(self, pattern: str) -> Iterator[str]:
        fixed = [step for step in globs.steps(pattern)[:-1] if globs.WILDCARDS.isdisjoint(step)]
        literal = globs.longest_literal(pattern)
        names = self._starting(f"{fixed[-1]}/" if fixed else "") if fixed or not literal else self._containing(literal)
        return (path for path in names if globs.fits(pattern, path))

    def _first_matching(self, pattern: str) -> list[str]:
        return list(islice(self._matching(pattern), 1))

    def _all_matching(self, pattern: str) -> list[str]:
        return list(self._matching(pattern))

    def _spellings_in(self, folder: str) -> dict[str, str]:
        """The names in a folder by their lower case; "" where two share one."""
        if folder not in self._spellings:
            names = self._spellings[folder] = {}
            for name in set(self._children(folder)):
                names[name.lower()] = "" if name.lower() in names else name
        return self._spellings[folder]

    def _spelled_like(self, path: str) -> str:
        found = ""
        for part in path.lower().split("/"):
            if not (name := self._spellings_in(found).get(part)):
                return ""
            found = f"{found}/{name}" if found else name
        return found
