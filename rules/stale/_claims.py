"""Weighs the evidence that a path in prose or in a code span is said to be in this repository."""

from memlint.api import Source, folder_of, is_within, name_of, suffix_of
from memlint.references.path_shapes import (
    PAGE_SUFFIXES,
    SOURCE_SUFFIXES,
    is_build_output,
    is_file_name,
    is_made_by_tools,
    is_stand_in,
    is_tool_convention,
    name_words,
)
from memlint.text.presence import ABSENT, ASSERTED, DOUBTED, TO_COME, UNSTATED, presence_of_path

from ._company import Company, Peers
from ._lookup import Lookup, homes_of
from ._mentions import SPAN, TARGET, Missing, Named
from ._setting import UNREAL, Setting

_NONE, _WEAK, _STRONG = range(3)
# Files that a project writes itself. Settings and data are as often those of a tool, or made at run time.
_AUTHORED = SOURCE_SUFFIXES | PAGE_SUFFIXES


class Claims:
    """The paths of one file."""

    def __init__(self, lookup: Lookup, source: Source, setting: Setting, paths: list[Named]) -> None:
        self.lookup, self.files, self.source, self.setting = lookup, lookup.files, source, setting
        self.homes = homes_of(source)
        self.paths = [named for named in paths if named.form != TARGET]
        self.company = Company(lookup, source, setting, self.paths)
        self._to_come: set[str] = set()

    def missing(self) -> list[Missing]:
        """A path that one line calls planned is doubted on the others, with all else in the same missing folder."""
        found = list(filter(None, map(self._judge, self.paths)))
        return [f._replace(doubtful=True) if self._to_come & self._keys(f.named, f.base) else f for f in found]

    def _keys(self, named: Named, base: str) -> set[str]:
        return {named.written.rstrip("/"), self.lookup.gap(base, named.written)}

    def _judge(self, named: Named) -> Missing | None:
        if named.written.startswith("/"):
            # Most are routes or system paths.
            named = named._replace(written=named.written[1:], start=named.start + 1)
            top = named.written.partition("/")[0]
            if not (top and is_file_name(named.written) and self.files.is_folder(top)):
                return None
        written, lookup = named.written, self.lookup
        if any(lookup.holds(home, written) for home in self.homes) or is_made_by_tools(written) or is_stand_in(written):
            return None
        if lookup.is_anywhere(written):
            return self._strayed(named)
        nearby = self.company.nearby(named.block)
        if any(lookup.holds(base, written) for base in nearby):
            return None
        anchor, peers = self._anchor(named, nearby), self.company.peers(named)
        # A path may start with the name of the repository's own folder.
        if anchor is None and "/" in (rest := written.partition("/")[2]) and lookup.holds("", rest):
            return None
        # `..` leaves the repository from the root, which says nothing for a file further down.
        bases = [anchor or ""] if written.startswith("../") else [*self.homes, *nearby, peers.base, anchor or ""]
        if any(lookup.may_hold(base, written) for base in dict.fromkeys(bases)):
            return None
        base = anchor if anchor is not None else peers.base if peers.sharing else self.homes[0]
        evidence = self._evidence(named, anchor, peers)
        return self._weighed(named, base, min(evidence, _WEAK) if is_build_output(written) else evidence)

    def _anchor(self, named: Named, nearby: list[str]) -> str | None:
        """The folder from which the start of the path exists."""
        path, lookup, files = named.written.removeprefix("./").rstrip("/"), self.lookup, self.files
        first, has_more, _ = path.partition("/")
        if first == "..":
            # Not a checkout beside this one, nor what an import statement says.
            inward = path.rpartition("../")[2]
            is_ours = "/" not in inward or lookup.bases_of(inward.partition("/")[0])
            is_file = is_file_name(path) and suffix_of(path) not in ("js", "h")
            return max(self.homes, key=len) if is_ours and is_file else None
        if is_file_name(path) and (has_more or named.form == SPAN):
            for home in self.homes:
                if lookup.in_other_case(files.join(home, path)):
                    return home
        if not has_more or "*" in first:
            return None
        parent = folder_of(path)
        bases = [base for base in (*self.homes, *nearby) if files.is_folder(files.join(base, first))]
        whole = [base for base in bases if files.is_folder(files.join(base, parent))]
        if not whole and (far := lookup.bases_of(parent)) and ("/" in parent or (len(far) == 1 and not bases)):
            whole = far
        return next(iter(whole or bases), None)

    def _evidence(self, named: Named, anchor: str | None, peers: Peers) -> int:
        written = named.written
        path = written.removeprefix("./").rstrip("/")
        # Two files may be joined by a slash that means "or".
        if is_file_name(folder_of(path)) or (path.startswith("../") and anchor is None):
            return _NONE
        # A list of folders of which few exist, here or elsewhere, says where things are to go.
        is_plan = written.endswith("/") and named.column >= 0 and peers.number >= 3 and peers.found * 2 < peers.number
        # A crate or package is often named together with a file in it, without the `src` between them.
        first, _, rest = path.partition("/")
        if rest and anchor not in (None, *self.homes) and self.lookup.bases_of(f"{first}/src/{rest}"):
            return _NONE
        if is_tool_convention(path) or (is_plan and not self.lookup.bases_of(name_of(path))):
            return _WEAK
        # Code imports from `@name/`, an alias or a package, which need not be a folder's name.
        is_marked = self.source.document.text.endswith("@", 0, named.start)
        if is_marked and rest and anchor not in self.homes and suffix_of(path) not in PAGE_SUFFIXES:
            return _NONE
        # What a package exports is written like a path, and is followed by the file that it stands for.
        is_mapped = self.source.document.text.startswith(("` →", "` ->"), named.end)
        if is_mapped and written.startswith("./") and not is_file_name(written):
            return _NONE
        if written.startswith("./") and written.endswith(".sh"):
            return _STRONG
        if anchor is not None:
            return self._evidence_of_anchored(named, anchor in self.homes, peers)
        if not (is_file_name(written) or written.endswith("/")):
            return _NONE
        if "/" not in path:
            return self._evidence_of_bare(named, peers)
        is_authored = suffix_of(path) in _AUTHORED
        if self._is_in_layout(named) or (peers.mostly_exist and (is_authored or named.column >= 0)):
            return _STRONG
        if is_authored and self._presence(named) == ASSERTED:
            return _STRONG
        return _WEAK if is_authored or named.form == SPAN else _NONE

    def _evidence_of_anchored(self, named: Named, is_at_home: bool, peers: Peers) -> int:
        written = named.written
        if is_file_name(written):
            # A pattern for all files of a kind also covers those to come.
            return _WEAK if "/**/*." in written else _STRONG
        # In prose, a slash between two folders may mean "and".
        if named.form != SPAN and written.count("/") == 2 and self.lookup.bases_of(name_of(written.rstrip("/"))):
            return _WEAK
        if written.endswith("/"):
            return _STRONG if is_at_home or peers.mostly_exist else _WEAK
        if peers.mostly_exist:
            return _STRONG
        if not is_at_home:
            return _NONE
        # Two words may be a branch or a package, and a package may be followed by a type in it.
        is_deep = written.count("/") > 1 or peers.found
        return _STRONG if is_deep and not name_of(written)[:1].isupper() else _WEAK

    def _evidence_of_bare(self, named: Named, peers: Peers) -> int:
        written = named.written.removeprefix("./")
        is_folder = written.endswith("/")
        # A pattern, or the ending of a name.
        if "*" in written or "{" in written or (written[0] in "._" and not is_folder):
            return _NONE
        if named.column >= 0 and peers.mostly_exist and peers.sharing * 3 >= peers.number * 2:
            return _STRONG
        if not (is_folder or suffix_of(written) in _AUTHORED):
            return _NONE
        if (peers.found and self._is_in_layout(named)) or (not is_folder and self.company.is_under_folder(named)):
            return _STRONG
        if named.form != SPAN:
            return _NONE
        if is_folder:
            return _STRONG if 0 < peers.sharing == peers.number and peers.base in self.homes else _WEAK
        is_distinct = len(name_words(written)) > 2
        return _STRONG if peers.mostly_exist or (is_distinct and self._presence(named) == ASSERTED) else _WEAK

    def _is_in_layout(self, named: Named) -> bool:
        is_kept = named.written.endswith("/") or suffix_of(named.written) in _AUTHORED
        return named.column >= 0 and is_kept and self.setting.is_introduced_as(named.block, "layout")

    def _strayed(self, named: Named) -> Missing | None:
        """A bare name with a namesake elsewhere, in a list whose other entries are all in one folder."""
        written, folder = named.written, self.source.folder
        if named.column < 0 or "/" in written.rstrip("/") or not (bases := self.lookup.bases_of(written)):
            return None
        peers = self.company.peers(named)
        if not 3 <= peers.sharing == peers.number:
            return None
        nearby = self.company.nearby(named.block)
        scope = peers.base if peers.base in nearby else folder if is_within(peers.base, folder) else ""
        is_in_scope = not scope or any(is_within(base, scope) or base in (*nearby, folder_of(folder)) for base in bases)
        return (
            None
            if is_in_scope or self.lookup.may_hold(peers.base, written)
            else self._weighed(named, peers.base, _STRONG)
        )

    def _presence(self, named: Named) -> str:
        return self.setting.presence(named.block, named.start, named.end, presence_of_path)

    def _weighed(self, named: Named, base: str, evidence: int) -> Missing | None:
        """Doubt makes a hint of strong evidence, and nothing of weak."""
        if evidence == _NONE:
            return None
        presence, block, setting = self._presence(named), named.block, self.setting
        if presence == TO_COME or setting.is_introduced_as(block, "planned"):
            self._to_come |= self._keys(named, base)
        if presence in (ABSENT, TO_COME):
            return None
        if is_file_name(named.written):
            is_made = presence == UNSTATED and setting.is_introduced_as(block, "recipe")
        else:
            # An arrow points to where things go, and git keeps no empty folder.
            is_made = block.text.endswith(("→ `", "-> `"), 0, named.start - block.start)
        evidence -= presence == DOUBTED or is_made or setting.is_introduced_as(block, *UNREAL)
        return Missing(named, base, evidence == _WEAK) if evidence else None
