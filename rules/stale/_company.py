"""What the other paths of a file say about where one starts from."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from memlint.api import Block, Source, folder_of
from memlint.markdown.blocks import ROW
from memlint.references.path_shapes import is_file_name, is_made_by_tools

from ._lookup import Lookup, homes_of
from ._mentions import Named
from ._setting import Setting

# Bounds on the folders that are tried for one path.
_NEARBY, _NAMESAKES = 12, 50


class Peers(NamedTuple):
    """The other entries of a path's list, column or line."""

    number: int
    found: int
    # The folder that most of them start from, and how many do.
    base: str
    sharing: int

    @property
    def mostly_exist(self) -> bool:
        return self.found >= 2 and self.found * 3 >= self.number * 2


class Company:
    def __init__(self, lookup: Lookup, source: Source, setting: Setting, paths: list[Named]) -> None:
        self.lookup, self.files, self.setting, self.homes = lookup, lookup.files, setting, homes_of(source)
        self.paths = [named for named in paths if not named.written.startswith("/")]
        self._folders: dict[int, list[str]] = {}
        self._peers: dict[tuple[int, ...], Peers] = {}

    def nearby(self, block: Block) -> list[str]:
        """The folders that the block and its introductions name, nearest first."""
        blocks = [block, *self.setting.introductions(block)]
        return list(dict.fromkeys(folder for near in blocks for folder in self._folders_in(near)))[:_NEARBY]

    def is_under_folder(self, named: Named) -> bool:
        """Whether the row or item that holds the name is about one folder, or its list is."""
        holder = next(self.setting.introductions(named.block), None) if named.column >= 0 else named.block
        head = next(iter(self._by_block[holder.position]), None) if holder else None
        if not head or not head.written.endswith("/") or (head.column < 0 and named.column < 0):
            return False
        return bool(self._folders_in(head.block))

    def peers(self, named: Named) -> Peers:
        key = self._key(named)
        if key not in self._peers:
            members = [written for written in self._groups[key] if not is_made_by_tools(written)]
            bases = [dict.fromkeys(self._bases(written)) for written in members] if len(members) > 1 else []
            votes = Counter(base for some in bases for base in some)
            base, sharing = votes.most_common(1)[0] if votes else ("", 0)
            self._peers[key] = Peers(max(0, len(members) - 1), sum(map(bool, bases)), base, sharing)
        return self._peers[key]

    @cached_property
    def _by_block(self) -> dict[int, list[Named]]:
        index = defaultdict(list)
        for named in self.paths:
            index[named.block.position].append(named)
        return index

    @cached_property
    def _groups(self) -> dict[tuple[int, ...], dict[str, None]]:
        groups: dict[tuple[int, ...], dict[str, None]] = defaultdict(dict)
        for named in self.paths:
            if named.column >= 0 or named.written.endswith("/") or is_file_name(named.written):
                groups[self._key(named)][named.written] = None
        return groups

    def _key(self, named: Named) -> tuple[int, ...]:
        block = named.block
        if named.column < 0:
            return block.position, self.setting.document.line_at(named.start), is_file_name(named.written)
        opener = -1 if block.kind == ROW else self.setting.openers[block.position]
        return opener, block.parent, block.depth, named.column

    def _folders_in(self, block: Block) -> list[str]:
        if block.position not in self._folders:
            spelled = [named.written for named in self._by_block[block.position][:_NEARBY] if "/" in named.written]
            paths = [self.files.join(base, written) for written in spelled for base in self._bases(written)[:2]]
            self._folders[block.position] = [path if self.files.is_folder(path) else folder_of(path) for path in paths]
        return self._folders[block.position]

    def _bases(self, written: str) -> list[str]:
        at_home = [home for home in self.homes if self.lookup.holds(home, written)]
        is_settled = at_home and "/" in written.rstrip("/")
        return at_home if is_settled else at_home + self.lookup.bases_of(written)[:_NAMESAKES]
