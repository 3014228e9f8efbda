"""What the other paths of a file say about where one starts from."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from memlint.markdown.blocks import ROW, Block
from memlint.references.paths.lookup import Lookup, homes_of
from memlint.references.paths.mentions import SPAN, WORD, Mention
from memlint.references.paths.spelling import is_file_name, is_made_by_tools
from memlint.view.repo import Source
from memlint.workspace.paths import folder_of

# At most this many folders are tried for one path.
_NEARBY = 12


class Siblings(NamedTuple):
    """The other entries of a path's list, column or line."""

    number: int
    found: int
    # The folder that most of them start from, and how many do.
    base: str
    sharing: int

    @property
    def mostly_exist(self) -> bool:
        return self.found >= 2 and self.found * 3 >= self.number * 2


class SiblingPaths:
    """The paths in one file's prose."""

    def __init__(self, lookup: Lookup, source: Source, mentions: list[Mention]) -> None:
        self._lookup, self._document, self._homes = lookup, source.document, homes_of(source)
        self._mentions = [m for m in mentions if m.form in (SPAN, WORD) and not m.written.startswith("/")]
        self._folders: dict[int, list[str]] = {}
        self._siblings: dict[tuple[int, ...], Siblings] = {}

    def nearby(self, block: Block) -> list[str]:
        """The folders that the block and its ancestors name, nearest first."""
        blocks = [block, *self._document.ancestry(block)]
        return list(dict.fromkeys(folder for near in blocks for folder in self._folders_in(near)))[:_NEARBY]

    def folder_above(self, mention: Mention) -> str | None:
        """The one folder that the row or item is about, or that its list is."""
        is_entry = mention.slot >= 0
        holder = next(iter(self._document.ancestry(mention.block)), None) if is_entry else mention.block
        head = next(iter(self._by_block[holder.position]), None) if holder else None
        if not head or not head.written.endswith("/") or (head.slot < 0 and not is_entry):
            return None
        bases = self._lookup.likely_bases(self._homes, head.written)
        return self._lookup.files.join(bases[0], head.written) if bases else None

    def names_others_in(self, mention: Mention, folder: str) -> bool:
        """Whether it is in a list or table whose section names two things that are in the folder."""
        block = mention.block
        return (block.depth > 0 or block.kind == ROW) and len(self._by_section.get((block.section, folder), ())) >= 2

    def of(self, mention: Mention) -> Siblings:
        key = self._key(mention)
        if key not in self._siblings:
            members = [written for written in self._groups[key] if not is_made_by_tools(written)]
            bases = [self._lookup.likely_bases(self._homes, written) for written in members if len(members) > 1]
            votes = Counter(base for some in bases for base in some)
            base, sharing = votes.most_common(1)[0] if votes else ("", 0)
            self._siblings[key] = Siblings(max(0, len(members) - 1), sum(map(bool, bases)), base, sharing)
        return self._siblings[key]

    @cached_property
    def _by_block(self) -> dict[int, list[Mention]]:
        index = defaultdict(list)
        for mention in filter(_is_plainly_path, self._mentions):
            index[mention.position].append(mention)
        return index

    @cached_property
    def _words_by_block(self) -> dict[int, list[str]]:
        index = defaultdict(list)
        for mention in self._mentions:
            if not _is_plainly_path(mention) and "/" in mention.written:
                index[mention.position].append(self._lookup.files.join("", mention.written))
        return index

    @cached_property
    def _by_section(self) -> dict[tuple[int, str], set[str]]:
        """The live paths of each section, by the folder that they are in."""
        index = defaultdict(set)
        for mention in filter(_is_plainly_path, self._mentions):
            for path in (self._lookup.files.join(home, mention.written) for home in self._homes):
                if self._lookup.files.exists(path):
                    index[mention.block.section, folder_of(path)].add(path)
        return index

    @cached_property
    def _groups(self) -> dict[tuple[int, ...], dict[str, None]]:
        groups: dict[tuple[int, ...], dict[str, None]] = defaultdict(dict)
        for mention in filter(_is_plainly_path, self._mentions):
            if mention.slot >= 0 or mention.written.endswith("/") or is_file_name(mention.written):
                groups[self._key(mention)][mention.written] = None
        return groups

    def _key(self, mention: Mention) -> tuple[int, ...]:
        block = mention.block
        if mention.slot < 0:
            return block.position, mention.reference.line, is_file_name(mention.written)
        above = self._document.ancestry(block)
        return above[0].position if above else -1, block.parent, block.depth, mention.slot

    def _folders_in(self, block: Block) -> list[str]:
        if block.position not in self._folders:
            files = self._lookup.files
            spelled = [m.written for m in self._by_block[block.position][:_NEARBY] if "/" in m.written]
            # A label may name its folder with no backticks and no closing slash.
            spelled += [word for word in self._words_by_block[block.position][:_NEARBY] if files.is_folder(word)]
            paths = [files.join(base, w) for w in spelled for base in self._lookup.likely_bases(self._homes, w)[:2]]
            self._folders[block.position] = [path if files.is_folder(path) else folder_of(path) for path in paths]
        return self._folders[block.position]


def _is_plainly_path(mention: Mention) -> bool:
    written = mention.written
    return is_file_name(written) or written.endswith("/") or (mention.form == SPAN and "/" in written)
