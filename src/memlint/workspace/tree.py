"""A read-only view of one repository's files."""

import posixpath
from collections.abc import Iterator, Mapping
from os import fsencode

from memlint import limits
from memlint.errors import UsageError
from memlint.workspace.globs import steps
from memlint.workspace.ignore import IgnoreRules
from memlint.workspace.listing import Listing
from memlint.workspace.paths import folder_of, is_outside, is_too_long, is_within, name_of
from memlint.workspace.stores import FILE, FOLDER, LINK, Overlay, Store

# As git spells the index in `:path`.
INDEX = ":"


class Workspace:
    """Answers questions about paths, which are spelled as `paths.py` says.

    `tracked` is what git tracks, or None outside git. `listing` adds the untracked files that are not ignored.
    With `listed_only`, nothing else in the repository exists. With no `home`, nothing outside it does.
    `revision` is "" for the working tree, `INDEX`, or the id of a commit.
    """

    def __init__(
        self,
        root: str,
        store: Store,
        listing: Listing,
        tracked: Listing | None,
        listed_only: bool,
        home: str | None,
        revision: str = "",
    ) -> None:
        self.root, self.store, self.listing, self.tracked, self.listed_only = root, store, listing, tracked, listed_only
        self.home = None if home is None else self.relative(home)
        self.revision = revision
        # The files that were wanted, and that this partial clone does not have.
        self.unfetched: set[str] = set()
        self._resolved: dict[str, tuple[str, str | None]] = {"": ("", FOLDER)}
        self._ignore_rules = IgnoreRules(self._ignore_file)

    def with_changes(self, changes: Mapping[str, bytes]) -> "Workspace":
        """The workspace as it would be once these files are written and added."""
        added = b"".join(fsencode(path) + b"\0" for path in changes if not self.is_present(path))
        listing = Listing(added + self.listing.raw) if added else self.listing
        tracked = Listing(added + self.tracked.raw) if added and self.tracked else self.tracked
        home = None if self.home is None else self.absolute(self.home)
        return Workspace(
            self.root, Overlay(self.store, changes), listing, tracked, self.listed_only, home, self.revision
        )

    def over(self, store: Store) -> "Workspace":
        """The same names, with their contents from another store."""
        home = None if self.home is None else self.absolute(self.home)
        return Workspace(self.root, store, self.listing, self.tracked, self.listed_only, home, self.revision)

    # Spelling.

    def absolute(self, path: str) -> str:
        return path if is_outside(path) else posixpath.join(self.root, path) if path else self.root

    def relative(self, absolute: str) -> str:
        return absolute[len(self.root) :].lstrip("/") if is_within(absolute, self.root) else absolute

    def join(self, folder: str, written: str) -> str:
        """Where `written` leads from `folder`. `..` is resolved as text."""
        if is_outside(written) or is_outside(folder) or ".." in written:
            whole = written if is_outside(written) else f"{self.absolute(folder).rstrip('/')}/{written}"
            return self.relative(posixpath.normpath(whole))
        path = f"{folder}/{written}" if folder else written
        if "./" in path or "//" in path or path.endswith(("/", ".")):
            path = posixpath.normpath(path)
        return "" if path == "." else path

    def shown(self, path: str) -> str:
        """The path as reports spell it."""
        if self.home and is_outside(path) and is_within(path, self.home):
            return "~" + path[len(self.home) :]
        return path

    def chain(self, folder: str) -> list[str]:
        """The folders from the highest one that may be read down to `folder`."""
        if self.home is None:
            return ["", *steps(folder)] if folder else [""]
        return [self.relative(step if "/" in step else step + "/") for step in steps(self.absolute(folder))]

    # What is there.

    def real(self, path: str) -> str:
        """The path with every link followed, as far as it leads."""
        return self._resolve(path)[0]

    def kind(self, path: str) -> str | None:
        """What the path leads to: "file", "folder", "special", or None for nothing."""
        return self._resolve(path)[1]

    def exists(self, path: str) -> bool:
        return self._resolve(path)[1] is not None

    def is_file(self, path: str) -> bool:
        return self._resolve(path)[1] == FILE

    def is_folder(self, path: str) -> bool:
        return self._resolve(path)[1] == FOLDER

    def is_present(self, path: str) -> bool:
        """Like `exists`, but a link that leads nowhere counts."""
        return self.exists(path) or self.link_target(path) is not None

    def link_target(self, path: str) -> str | None:
        """What a link says, or None if the path is no link."""
        entry = self.join(self.real(folder_of(path)), name_of(path))
        return self.store.target(entry) if entry and self._entry(entry) == LINK else None

    def may_exist(self, path: str) -> bool:
        """False only if it is certainly missing: not ignored, outside, in a submodule, or behind an unfetched link."""
        real, kind = self._resolve(path)
        if kind or is_outside(real) or self.is_ignored(real) or self.in_submodule(real):
            return True
        return not is_too_long(real) and any(map(self.is_unfetched, steps(real)[:-1]))

    def children(self, folder: str) -> list[str]:
        """The names in a folder, sorted."""
        real, kind = self._resolve(folder)
        if kind != FOLDER:
            return []
        names = set(self.store.names(real) or ()).union(() if is_outside(real) else self.listing.children(real))
        return sorted(name for name in names - {".git"} if self._entry(self.join(real, name)))

    def walk(self, folder: str) -> Iterator[str]:
        """Everything but folders below `folder`, ignored or not. Links are followed, to each folder once."""
        waiting, seen = [folder] if self.is_folder(folder) else [], set[str]()
        for _ in range(limits.WALKED_ENTRIES):
            if not waiting:
                return
            path = waiting.pop()
            if not self.is_folder(path):
                yield path
            elif self.real(path) not in seen:
                seen.add(self.real(path))
                waiting += [self.join(path, name) for name in reversed(self.children(path))]
        raise UsageError(f"{self.shown(folder)} holds more than {limits.WALKED_ENTRIES:,} entries, which is the limit")

    def read(self, path: str) -> bytes | None:
        """The bytes of a regular file, up to one more than the size limit; None if there are none to be had."""
        real, kind = self._resolve(path)
        if kind != FILE:
            return None
        data = self.store.read(real)
        if data is None and self.is_unfetched(real):
            self.unfetched.add(real)
        return data

    # What git makes of it.

    def is_tracked(self, path: str) -> bool:
        return self.tracked is not None and path in self.tracked

    def is_unfetched(self, path: str) -> bool:
        """Whether the file exists, but this partial clone does not have its content. Nothing is known of that."""
        return self.is_tracked(real := self.real(path)) and self.store.is_unfetched(real)

    def is_ignored(self, path: str) -> bool:
        """Whether the repository's own ignore files cover the path, as a file or as a folder."""
        is_ours = not is_outside(path) and not is_too_long(path)
        return is_ours and any(self._ignore_rules.cover(path, is_folder) for is_folder in (False, True))

    def is_personal(self, path: str) -> bool:
        """Ignored and not tracked, so that nobody else has it."""
        return not self.is_tracked(path) and self.is_ignored(path)

    def in_submodule(self, path: str) -> bool:
        folders = [] if is_too_long(path) else steps(path)[:-1]
        return any(folder in self.listing and self.store.kind(folder) in (FOLDER, None) for folder in folders)

    def is_untracked_file(self, path: str) -> bool:
        """On this disk but not in git, whether or not this run counts such files."""
        if self.tracked is None or is_outside(path) or path in self.tracked or self.in_submodule(path):
            return False
        return self.is_file(path) if not self.listed_only else self._on_disk(path) == FILE

    def is_link_in_git(self, path: str) -> bool:
        """True also where the checkout has no links and wrote a text file instead."""
        return self.is_tracked(path) and self.mode_in_git(path).startswith("120")

    def mode_in_git(self, path: str) -> str:
        """Such as "100755" for a file that may be run; "" if git does not track it."""
        return (self.store.git(("ls-files", "-s", "--", path)) or b"")[:6].decode()

    def _resolve(self, path: str) -> tuple[str, str | None]:
        if path not in self._resolved:
            # git lists nothing beyond a link, so the folders of a listed name need no look.
            is_listed_file = path in self.listing and self.store.kind(path) == FILE
            self._resolved[path] = (path, FILE) if is_listed_file else self._follow(path)
        return self._resolved[path]

    def _follow(self, path: str) -> tuple[str, str | None]:
        if is_too_long(path):
            return path, None
        known = self._resolved.get(folder_of(path))
        real, kind = known or (path[: path.index("/") + 1] if is_outside(path) else "", FOLDER)
        waiting, hops = [name_of(path)] if known else path[len(real) :].split("/")[::-1], 0
        while waiting:
            step = self.join(real, waiting.pop())
            # The way to the root is known to be free of links, and stays passable when the outside is closed.
            on_way_to_root = not step or (is_outside(step) and is_within(self.root, step))
            kind = FOLDER if on_way_to_root else self._entry(step) if kind == FOLDER else None
            if kind != LINK:
                real = step
            elif (hops := hops + 1) > limits.LINK_HOPS:
                return path, None
            else:
                target, kind = self.store.target(step) or "", FOLDER
                if is_outside(target):
                    real, _, target = target.partition("/")
                    real += "/"
                waiting += target.split("/")[::-1]
        return real, None if is_outside(real) and self.home is None else kind

    def _entry(self, path: str) -> str | None:
        """What stands at a path whose folders are no links."""
        if is_outside(path):
            return None if self.home is None else self._on_disk(path)
        if path in self.listing or self.listing.has_folder(path):
            return self.store.kind(path)
        kind = self._on_disk(path)
        if not kind or (self.listed_only and not self.in_submodule(path)):
            return None
        # A disk that ignores letter case may spell a tracked name differently from git.
        twin = self.listing.spelled_like(path)
        return None if twin and name_of(twin) not in (self.store.names(folder_of(twin)) or ()) else kind

    def _on_disk(self, path: str) -> str | None:
        return self.store.kind(path) if name_of(path) in (self.store.names(folder_of(path)) or ()) else None

    def _ignore_file(self, path: str) -> bytes | None:
        """One that is not fetched may cover anything."""
        return self.read(path) or (b"*" if self.is_unfetched(path) else None)
