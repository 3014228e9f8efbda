"""Where a deleted file or folder went, if that is sure."""

import re
from collections import Counter

from memlint.history.objects import PENDING
from memlint.history.timeline import Timeline
from memlint.workspace import git
from memlint.workspace.paths import name_of, suffix_of

_RENAMES = ("-z", "-r", "-M", "-l2000", "--raw", "--no-abbrev", "--diff-filter=RDA")
_PROSE = ("md", "mdc", "mdx", "markdown", "rst", "txt")
# Unrelated files share a licence header, comments and imports, and git pairs them for that alone.
_HEADER = rb'(?s)\A(?:\s*+(?:/\*.*?\*/|<!--.*?-->|""".*?"""|\'\'\'.*?\'\'\'))*+'
_BOILERPLATE = (b"#", b"//", b"/*", b"*", b"--", b";", b"import ", b"from ", b"using ", b"use ", b"package ", b"<?")


class Renames:
    """Those of one commit, or of the staged change."""

    def __init__(self, timeline: Timeline, commit: str) -> None:
        self._objects = timeline.objects
        if commit == PENDING:
            output = self._objects.ask("diff-index", "--cached", *_RENAMES, timeline.head, "--")
        else:
            output = self._objects.ask("diff-tree", "--no-commit-id", *_RENAMES, commit)
        # For each path that left: where git thinks that it went, or "", and its blobs before and after.
        self._moves: dict[str, tuple[str, str, str]] = {}
        self._added: set[str] = set()
        rows = iter(git.fields(output))
        for row in rows:
            _, _, before, after, status = row.split()
            old = next(rows)
            if status == "A":
                self._added.add(after)
            else:
                self._moves[old] = "" if status == "D" else next(rows), before, after
        self._copies = Counter(before for _, before, _ in self._moves.values())

    def of(self, path: str) -> str | None:
        """A folder has moved when most of its files did, and all of those to one place."""
        if path in self._moves:
            return self._moves[path][0] if self._is_sure(path) else None
        inside = [old for old in self._moves if old.startswith(path + "/")]
        kept = [old for old in inside if self._moves[old][0].endswith(old[len(path) :])]
        homes = {self._moves[old][0].removesuffix(old[len(path) :]) for old in kept}
        is_sure = len(homes) == 1 and 2 * len(kept) > len(inside) and any(map(self._is_sure, kept[:5]))
        return homes.pop() if is_sure else None

    def _is_sure(self, old: str) -> bool:
        new, before, after = self._moves[old]
        # Among files with the same content, git picks any.
        has_twin = self._copies[before] > 1 or after in self._added
        if not new or (has_twin and name_of(old) != name_of(new)):
            return False
        texts = self._objects.read([before, after])
        first, second = (_substance(texts.get(blob, b""), suffix_of(old) in _PROSE) for blob in (before, after))
        return 2 * len(first & second) > max(len(first), len(second))


def _substance(text: bytes, is_prose: bool) -> set[bytes]:
    """The lines that set a file apart."""
    lines = {line.strip() for line in text[re.match(_HEADER, text).end() :].splitlines()}  # type: ignore[union-attr]
    return {line for line in lines if line.strip(b"{}()[];,") and (is_prose or not line.startswith(_BOILERPLATE))}
