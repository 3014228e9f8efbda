"""One loader for the agents that are known from their documents alone. Each is a `Layout`."""

from typing import NamedTuple

from memlint.agents import context as c
from memlint.agents.context import Context, Cut, Loaded, Visit
from memlint.agents.importing import Dialect, Session
from memlint.agents.reader import Reader, folders_between, strings
from memlint.agents.roles import role_of
from memlint.agents.scopes import ALWAYS, scope_of
from memlint.markdown.document import Document
from memlint.workspace.paths import is_within


class Layout(NamedTuple):
    """Each string is one slot. In a slot, `|` parts choices, of which the first that exists wins, and `+` joins names.

    `FOLDER/*SUFFIX` stands for the files at any depth in a folder.
    """

    user: tuple[str, ...] = ()
    root: tuple[str, ...] = ()
    # For each folder below the root down to the current one and, if `on_demand`, on to a file that is read.
    nested: tuple[str, ...] = ()
    on_demand: bool = False
    # A settings file, and its key that lists more files.
    listed_in: tuple[str, str] | None = None
    dialect: Dialect | None = None
    # Pairs of a part of a path and the cap on characters for it. The first that fits holds.
    caps: tuple[tuple[str, str], ...] = ()
    total_cap: str | None = None
    # The shares of the cap that are kept from the start and from the end of a longer file.
    keeps: tuple[float, float] = (1, 0)


def load(agent: str, layout: Layout, reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, agent, visit), reader.files
    places = [(home, layout.user, False) for home in reader.at_home("")] + [("", layout.root, False)]
    places += [(folder, layout.nested, False) for folder in folders_between("", [f"{visit.cwd}/."])]
    if layout.on_demand:
        places += [(folder, layout.nested, True) for folder in folders_between(visit.cwd, visit.reads)]
    found = [
        (path, later) for folder, slots, later in places for slot in slots for path in _fill(session, folder, slot)
    ]
    if layout.listed_in:
        settings, key = layout.listed_in
        found += [(files.join("", name), False) for name in strings(reader.settings(settings).get(key))]

    seen: set[str] = set()
    left = reader.caps[layout.total_cap] if layout.total_cap else None
    for path, later in found:
        if not (document := session.open(path)) or document.path in seen:
            continue
        file_role = role_of(path)
        scope = scope_of(document, file_role.scope_style if file_role else "", file_role.folder if file_role else "")
        if scope.when != ALWAYS and not visit.every_scope and not any(map(scope.takes, visit.reads)):
            session.skip(path, c.SCOPED)
        elif left == 0:
            session.skip(path, c.STARVED)
        else:
            cut = _cut(reader, layout, path, document, left)
            top = Loaded(path, document, on_demand=later or scope.when != ALWAYS, cut=cut)
            seen.add(document.path)
            session.loaded += session.expand(top, layout.dialect, _outside, seen) if layout.dialect else [top]
            if left is not None:
                left = max(0, left - len(document.text) + (cut.end - cut.start if cut else 0))
    return session.context()


def _outside(target: str, document: Document | None) -> str | None:
    return None if is_within(target, "") else c.EXTERNAL


def _fill(session: Session, folder: str, slot: str) -> list[str]:
    files = session.files

    def present(name: str) -> list[str]:
        below, star, suffix = name.partition("/*")
        path = files.join(folder, below)
        return [p for p in (files.walk(path) if star else [path]) if p.endswith(suffix) and files.is_file(p)]

    choices = [[path for name in choice.split(" + ") for path in present(name)] for choice in slot.split(" | ")]
    chosen, *hidden = [choice for choice in choices if choice] or [[]]
    for path in (path for choice in hidden for path in choice):
        session.skip(path, c.SHADOWED, chosen[0])
    return chosen


def _cut(reader: Reader, layout: Layout, path: str, document: Document, left: int | None) -> Cut | None:
    name = next((cap for part, cap in layout.caps if part in path), None)
    if name is None:
        return None
    cap, limit = reader.caps[name], f"{reader.caps[name]:,} characters"
    if left is not None and left < cap and layout.total_cap:
        cap, limit = left, f"{reader.caps[layout.total_cap]:,} characters in all"
    length = len(document.text.rstrip())
    head, tail = (int(cap * share) for share in layout.keeps)
    return Cut(head, length - tail, limit, name not in reader.unverified) if length > cap else None
