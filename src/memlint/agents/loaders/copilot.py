"""GitHub Copilot CLI."""

import re

from memlint.agents import context as c
from memlint.agents.context import Context, Loaded, Mention, Visit
from memlint.agents.loaders.importing import Dialect, Session
from memlint.agents.reader import Reader, folders_between
from memlint.agents.scopes import ALWAYS, scope_of, written_value
from memlint.agents.specs.copilot import EXTRA_FOLDERS_VARIABLE
from memlint.markdown.document import Document
from memlint.workspace.paths import folder_of, is_outside, is_within, name_of

_OWN, _SHARED = (".github/copilot-instructions.md",), ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_PLAIN = (*_OWN, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md")
_MODULAR = ((".github/instructions", ".instructions.md"), (".claude/rules", ".md"))


def mentions(document: Document) -> list[Mention]:
    """No Markdown parser is used: a fence may have any indent, and a code span ends with its line at the latest."""
    found, fence, span = [], "", ""
    for mark in re.finditer(r"(?m)^[ \t]*+(```|~~~).*|(`+)|\n|(?<![A-Za-z0-9_.+-])@([^\s@`][^\s`]*)", document.text):
        if mark[1]:
            fence = _toggled(fence, mark[1])
        elif mark[2]:
            span = _toggled(span, mark[2])
        elif not mark[3]:
            span = ""
        elif not fence and not span:
            path = mark[3].rstrip(".,:;!?)]}>\"'")
            if ("." in path or "/" in path) and not path.startswith("~") and not is_outside(path):
                found.append(Mention(mark.start(), mark.start() + 1 + len(path), path))
    return found


def _toggled(opener: str, mark: str) -> str:
    return "" if mark == opener else opener or mark


DIALECT = Dialect(mentions, hops=8)


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "copilot", visit), reader.files
    chain = reader.project_chain(visit.cwd)
    root, ends = chain[0], list(dict.fromkeys([chain[0], chain[-1]]))

    texts: set[tuple[bytes, ...]] = set()
    plain = [(path, folder_of(path)) for path in reader.at_home(".copilot/copilot-instructions.md")]
    groups = [(ends, _OWN), (ends, _SHARED), (chain[-2:0:-1], _PLAIN)]
    plain += [(path, root) for folders, names in groups for path in _find(session, folders, names)]
    for path, boundary in plain:
        sent = _with_imports(session, Loaded(path, document), boundary) if (document := session.open(path)) else []
        if (text := tuple(file.document.data for file in sent)) not in texts:
            texts.add(text)
            session.loaded += sent
        elif sent:
            session.skip(path, c.REPEATED)

    known = [(folder, ".instructions.md") for folder in reader.at_home(".copilot/instructions")]
    known += [(files.join(folder, name), suffix) for folder in ends for name, suffix in _MODULAR]
    known += [(folder, ".instructions.md") for folder in reader.folders_in(EXTRA_FOLDERS_VARIABLE, ",")]
    modular = _modular(session, known, root)
    session.loaded += sorted(modular, key=lambda file: file.on_demand)
    linked: set[str] = set()
    for folder in reversed(folders_between(visit.cwd, visit.reads)):
        for path in _find(session, [folder], _PLAIN):
            if (document := session.open(path)) and document.path in linked:
                session.skip(path, c.REPEATED)
            elif document:
                linked.add(document.path)
                session.loaded += _with_imports(session, Loaded(path, document, on_demand=True), root)
        nested = _modular(session, [(files.join(folder, name), suffix) for name, suffix in _MODULAR], root)
        session.loaded += [file._replace(on_demand=True) for file in nested]
    return session.context()


def _find(session: Session, folders: list[str], names: tuple[str, ...]) -> list[str]:
    """Letter case is ignored, and the usual spelling wins."""
    files, found = session.files, []
    for path in (files.join(folder, name) for folder in folders for name in names):
        if files.exists(path):
            found.append(path)
        else:
            spellings = [name for name in files.children(folder_of(path)) if name.lower() == name_of(path).lower()]
            found += [files.join(folder_of(path), name) for name in spellings[:1]]
    return found


def _with_imports(session: Session, top: Loaded, boundary: str) -> list[Loaded]:
    def gate(target: str, document: Document | None) -> str | None:
        if not is_within(session.files.real(target), boundary):
            return c.EXTERNAL
        return c.BLANK if document and not document.text.strip() else None

    expands = name_of(top.path).lower() != "gemini.md"
    return session.expand(top, DIALECT, gate, set()) if expands else [top]


def _below(session: Session, folder: str, suffix: str) -> list[str]:
    """In the order of the walk, which sorts each folder. Hidden names are passed over."""
    paths = session.files.walk(folder)
    return [
        path
        for path in paths
        if path.lower().endswith(suffix) and "/." not in path[len(folder) :].removeprefix("/.github")
    ]


def _modular(session: Session, places: list[tuple[str, str]], root: str) -> list[Loaded]:
    """The files that are always on, and as `on_demand` the scoped ones that the reads bring in."""
    found, visit = [], session.visit
    for path in (path for folder, suffix in places for path in _below(session, folder, suffix)):
        if not (document := session.open(path)):
            continue
        barred = written_value(document, "excludeAgent")
        scope = scope_of(document, "copilot", root)
        if barred and any(name.text in ("coding-agent", "cloud-agent") for name in (barred, *barred.items)):
            session.skip(path, c.EXCLUDED)
        elif scope.when == ALWAYS or visit.every_scope or any(map(scope.takes, visit.reads)):
            found.append(Loaded(path, document, on_demand=scope.when != ALWAYS))
        else:
            session.skip(path, c.SCOPED)
    return found
