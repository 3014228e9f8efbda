"""Checks drawn directory trees."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from memlint.references.paths.evidence import is_claim, is_for_things_to_come
from memlint.references.paths.lookup import Lookup, Missing, tail_of
from memlint.references.paths.mentions import ENTRY, Mention
from memlint.references.paths.spelling import (
    SOURCE_SUFFIXES,
    is_bare,
    is_file_name,
    is_glob,
    is_tool_convention,
    path_in,
)
from memlint.references.placeholders import is_placeholder
from memlint.references.verdicts import NONE, STRONG, WEAK
from memlint.workspace.paths import folder_of, is_within, suffix_of

# The widest step from a folder to its entries.
_INDENT = 8


class _Entry(NamedTuple):
    mention: Mention
    children: "list[_Entry]"
    # The paths in the remark beside it.
    remarks: list[Mention]
    is_far_indented: bool = False

    @property
    def written(self) -> str:
        return self.mention.written


class Tree:
    """One drawing, from the mentions of its entries and their remarks."""

    def __init__(self, lookup: Lookup, homes: tuple[str, ...], mentions: list[Mention]) -> None:
        self._lookup, self._files, self._homes = lookup, lookup.files, homes
        root = _Entry(mentions[0], [], [])
        entries = {-1: root}
        for mention in mentions:
            if mention.form == ENTRY:
                above = entries.get(mention.slot, root)
                indent = mention.reference.place.column - above.mention.reference.place.column
                entry = entries[mention.reference.start] = _Entry(
                    mention, [], [], above is not root and indent > _INDENT
                )
                above.children.append(entry)
            else:
                entries.get(mention.slot, root).remarks.append(mention)
        self._root = root
        self._tops = [
            top for top in root.children if top.written == "$" or not top.written.startswith(("~", "$", "../"))
        ]

    def missing(self) -> Iterator[Missing]:
        """Structure accuses only where most of the tree is found under one folder."""
        lookup, strays = self._lookup, []
        yield from self._missing_in_remarks(self._root, "", is_about_folder=False)
        for top in self._tops:
            if top.children and (folder := self._place(top)) is not None:
                yield from self._missing_in_placed(top.children, folder)
                yield from self._missing_in_remarks(top, folder, is_about_folder=False)
            elif lookup.is_anywhere(top.written):
                yield from self._missing_in_unplaced([top], None)
            else:
                strays.append(top)
        votes = Counter(base for top in self._tops for base in lookup.likely_bases(self._homes, top.written))
        base, found = votes.most_common(1)[0] if votes else ("", 0)
        if len(self._tops) > 1 and found * 2 > len(self._tops):
            yield from self._missing_in_placed(strays, base)
        else:
            yield from self._missing_in_unplaced(strays, None)

    def _place(self, top: _Entry) -> str | None:
        """The folder that a top line stands for. It may be the repository's own name."""
        lookup, written = self._lookup, top.written.lstrip("/") or "."
        named = [self._files.join(home, written) for home in self._homes if lookup.holds(home, written)]
        scores = {folder: self._score(top.children, folder) for folder in dict.fromkeys([*named, *self._homes])}
        if not any(found > lost * 3 for found, lost in scores.values()):
            named += [self._files.join(base, written) for base in lookup.likely_bases((), written)]
            if not named and (rest := written.partition("/")[2].strip("/")) and self._files.is_folder(rest):
                named = [rest]
            scores = {folder: self._score(top.children, folder) for folder in named} | scores
        best = max(scores, key=lambda folder: scores[folder][0])
        found, lost = scores[best]
        if best in named:
            return best if found and found * 2 >= lost else None
        is_own_name = is_bare(written) and not is_placeholder(written)
        return best if found >= 3 and found >= lost * (1 if is_own_name else 3) else None

    def _score(self, entries: list[_Entry], folder: str) -> tuple[int, int]:
        """How many entries are found and how many are not."""
        found = lost = 0
        for entry in entries:
            written = entry.written.lstrip("/")
            if self._lookup.holds(folder, written):
                below = self._score(entry.children, self._files.join(folder, written))
                found, lost = found + 1 + below[0], lost + below[1]
            elif not is_placeholder(written):
                lost += 1
        return found, lost

    def _files_found(self, entries: list[_Entry], folder: str) -> Iterator[bool]:
        """For each drawn file, whether it is there."""
        for entry in entries:
            yield from self._files_found(entry.children, self._files.join(folder, entry.written.lstrip("/")))
            if is_file_name(entry.written) and not is_placeholder(entry.written):
                yield self._lookup.holds(folder, entry.written)

    def _missing_in_placed(self, entries: list[_Entry], folder: str) -> list[Missing]:
        faults = list(self._missing_below(entries, folder))
        found = Counter(self._files_found(entries, folder) if faults else ())
        # A drawing whose folders exist but hardly any of its files shows a pattern.
        is_pattern = found[False] > 2 and found[True] * 3 < found[False]
        return [fault._replace(evidence=min(fault.evidence, WEAK)) for fault in faults] if is_pattern else faults

    def _missing_below(self, entries: list[_Entry], folder: str) -> Iterator[Missing]:
        """Nothing below a missing folder is reported."""
        lookup = self._lookup
        for entry in entries:
            written, path = entry.written, self._files.join(folder, entry.written)
            if written.startswith(("/", "~")):
                continue
            if not lookup.holds(folder, written):
                tail = () if lookup.is_anywhere(written) or not path_in(written) else (tail_of(written),)
                yield Missing(entry.mention, folder, self._evidence(entry, folder), (f"/{path}", *tail))
            elif self._files.is_folder(path):
                yield from self._missing_below(entry.children, path)
                yield from self._missing_in_remarks(entry, path, is_about_folder=True)
            else:
                yield from self._missing_in_remarks(entry, folder, is_about_folder=False)

    def _evidence(self, entry: _Entry, folder: str) -> int:
        written, lookup = entry.written, self._lookup
        is_path = is_file_name(written) or written.endswith("/") or entry.children
        if not (is_path and is_claim(written)) or "|" in written or written.count("(") != written.count(")"):
            return NONE
        # A drawing may leave out a level, or be indented loosely.
        is_misdrawn = not is_file_name(written) and any(is_within(base, folder) for base in lookup.bases_of(written))
        is_misdrawn |= not folder_of(folder) and lookup.holds("", written)
        # The second line of a remark stands to the right of any entry.
        is_misdrawn |= entry.is_far_indented
        is_general = is_glob(written) or is_tool_convention(self._files.join(folder, written))
        may_be_empty = not (is_file_name(written) or entry.children) and is_for_things_to_come(entry.mention)
        return WEAK if is_misdrawn or is_general or may_be_empty else STRONG

    def _missing_in_remarks(self, entry: _Entry, folder: str, is_about_folder: bool) -> Iterator[Missing]:
        for mention in entry.remarks:
            written = mention.written
            if written[0] in "/." or self._lookup.is_anywhere(written):
                continue
            is_content = is_about_folder and suffix_of(written) in SOURCE_SUFFIXES and is_bare(written)
            is_content = is_content and written[0].isalpha() and is_claim(written)
            yield Missing(mention, folder, STRONG if is_content else NONE, (tail_of(written),))

    def _missing_in_unplaced(self, entries: list[_Entry], above: str | None) -> Iterator[Missing]:
        """Only history can tell that such a tree ever showed this repository. `above` is None for the top lines."""
        for entry in entries:
            tail = f"{above or ''}/{tail_of(entry.written)}".strip("/")
            yield from self._missing_in_remarks(entry, "", is_about_folder=False)
            if self._lookup.is_anywhere(tail):
                yield from self._missing_in_unplaced(entry.children, tail)
            elif entry.children or path_in(entry.written):
                yield Missing(entry.mention, above or "", NONE, (tail,))
                # The top line may be the repository's own name.
                yield from self._missing_in_unplaced(entry.children if above is None else [], "")
