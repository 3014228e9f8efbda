"""One loader for the agents whose specs give a `Layout`."""

from collections.abc import Mapping

from memlint.agents import context as c
from memlint.agents.context import Context, Cut, Loaded, Visit
from memlint.agents.loaders.gemini import DIALECT
from memlint.agents.loaders.importing import Session
from memlint.agents.reader import Reader, folders_between
from memlint.agents.roles import role_of
from memlint.agents.scopes import ALWAYS, scope_of
from memlint.agents.spec import Layout
from memlint.config_files import strings
from memlint.markdown.document import Document
from memlint.workspace.paths import folder_of, is_within, name_of


def load(agent: str, layout: Layout, reader: Reader, visit: Visit) -> Context:
    session = Session(reader, agent, visit)
    root = visit.cwd if layout.from_cwd else ""
    places: list[tuple[str | None, tuple[str, ...], bool]] = [(None, layout.user, False), (root, layout.root, False)]
    places += [(folder, layout.nested, False) for folder in folders_between(root, [f"{visit.cwd}/."])]
    if layout.on_demand:
        places += [(folder, layout.nested, True) for folder in folders_between(visit.cwd, visit.reads)]
    found = [
        (path, later)
        for folder, slots, later in places
        for slot in slots
        for path in _fill(session, folder, slot, layout.recursive)
    ]
    if layout.listed_in:
        found += [(path, False) for path in _listed(reader, *layout.listed_in)]
    if (names := layout.sort_names) is not None:
        found.sort(key=lambda pair: _sort_name(pair[0], names))

    seen: set[str] = set()
    left = reader.caps[layout.total_cap] if layout.total_cap else None
    for path, later in found:
        if not (document := session.open(path)) or document.path in seen:
            continue
        file_role = role_of(reader.usual_name(path)) if layout.scopes else None
        scope = scope_of(document, file_role.scope_style if file_role else "", file_role.folder if file_role else "")
        if scope.when != ALWAYS and not visit.every_scope and not any(map(scope.takes, visit.reads)):
            session.skip(path, c.SCOPED)
        elif left == 0:
            session.skip(path, c.STARVED)
        else:
            cut = _cut(reader, layout, path, document, left, later)
            top = Loaded(path, document, on_demand=later or scope.when != ALWAYS, cut=cut)
            seen.add(document.path)
            session.loaded += session.expand(top, DIALECT, _outside, seen) if layout.imports else [top]
            if left is not None:
                left = max(0, left - len(document.text) + (cut.end - cut.start if cut else 0))
    return session.context()


def _outside(target: str, document: Document | None) -> str | None:
    return None if is_within(target, "") else c.EXTERNAL


def _listed(reader: Reader, settings: str, key: str) -> list[str]:
    """The project's list replaces the user's."""
    files, lists = reader.files, reader.setting([*reader.at_home(settings), settings], key)
    paths = [files.join("", name) for name in strings(lists[-1] if lists else [])]
    return [file for path in paths for file in (files.walk(path) if path and files.is_folder(path) else [path])]


def _sort_name(path: str, names: Mapping[str, str]) -> str:
    return next((name for tail, name in names.items() if f"/{path}".endswith(f"/{tail}")), name_of(path).lower())


def _fill(session: Session, folder: str | None, slot: str, recursive: bool) -> list[str]:
    """With no folder, the slot is one of the home folder's."""
    files = session.files

    def present(name: str) -> list[str]:
        below, star, suffix = name.partition("/*")
        tops = session.reader.at_home(below) if folder is None else session.reader.candidates(folder, [below])
        paths = [p for top in tops for p in files.walk(top) if recursive or folder_of(p) == top] if star else tops
        return [path for path in paths if path.endswith(suffix) and files.is_file(path)]

    choices = [[path for name in choice.split(" + ") for path in present(name)] for choice in slot.split(" | ")]
    chosen, *hidden = [choice for choice in choices if choice] or [[]]
    for path in (path for choice in hidden for path in choice):
        session.skip(path, c.SHADOWED, chosen[0])
    return chosen


def _cut(reader: Reader, layout: Layout, path: str, document: Document, left: int | None, later: bool) -> Cut | None:
    name = (layout.nested_cap if later else None) or next((cap for part, cap in layout.caps if part in path), None)
    if name is None:
        return None
    cap, limit = reader.caps[name], f"{reader.caps[name]:,} characters"
    if left is not None and left < cap and layout.total_cap:
        cap, limit = left, f"{reader.caps[layout.total_cap]:,} characters in all"
    length = len(document.text.rstrip())
    head, tail = (int(cap * share) for share in layout.keeps)
    return Cut(head, length - tail, limit, name not in reader.unverified) if length > cap else None
