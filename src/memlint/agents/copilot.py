"""GitHub Copilot CLI."""

import re
from bisect import bisect_right

from memlint.agents import context as c
from memlint.agents.context import Context, Loaded, Mention, Visit
from memlint.agents.importing import Dialect, Session
from memlint.agents.reader import Reader, folders_between
from memlint.agents.scopes import ALWAYS, scope_of
from memlint.markdown.blocks import FENCE, HTML
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, inlines_of
from memlint.workspace.paths import folder_of, is_outside, is_within, name_of

_OWN, _SHARED = (".github/copilot-instructions.md",), ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_PLAIN = (*_OWN, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md")
_MODULAR = ((".github/instructions", ".instructions.md"), (".claude/rules", ".md"))


def mentions(document: Document) -> list[Mention]:
    """Only fences and code spans hide an import."""
    edges: list[int] = []
    for block in (block for block in document.blocks if "@" in block.text):
        spans = [span for span in inlines_of(block._replace(kind=HTML)) if span.kind == CODE_SPAN]
        edges += [block.start, block.end] if block.kind == FENCE else [e for s in spans for e in (s.start, s.end)]
    found = []
    for match in re.finditer(r"(?<![\w.-])@(\S+)", document.text, re.ASCII):
        path = match[1].rstrip(".,:;!?)]}>\"'")
        if bisect_right(edges, match.start()) % 2 == 0 and ("." in path or "/" in path) and not path.startswith("~"):
            found.append(Mention(match.start(), match.start() + 1 + len(path), path))
    return [mention for mention in found if not is_outside(mention.path)]


DIALECT = Dialect(mentions, hops=8)


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "copilot", visit), reader.files
    chain = reader.project_chain(visit.cwd)
    root, ends = chain[0], list(dict.fromkeys([chain[0], chain[-1]]))

    texts: set[bytes] = set()
    plain = [(path, folder_of(path)) for path in reader.at_home(".copilot/copilot-instructions.md")]
    groups = [(ends, _OWN), (ends, _SHARED), (chain[-2:0:-1], _PLAIN)]
    plain += [(path, root) for folders, names in groups for path in _find(session, folders, names)]
    for path, boundary in plain:
        if (document := session.open(path)) and document.data in texts:
            session.skip(path, c.REPEATED)
        elif document:
            texts.add(document.data)
            _send(session, Loaded(path, document), boundary)

    known = [(folder, ".instructions.md") for folder in reader.at_home(".copilot/instructions")]
    known += [(files.join(folder, name), suffix) for folder in ends for name, suffix in _MODULAR]
    modular = _modular(session, known, root)
    session.loaded += sorted(modular, key=lambda file: file.on_demand)
    for folder in reversed(folders_between(visit.cwd, visit.reads)):
        for path in _find(session, [folder], _PLAIN):
            if document := session.open(path):
                _send(session, Loaded(path, document, on_demand=True), root)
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


def _send(session: Session, top: Loaded, boundary: str) -> None:
    def gate(target: str, document: Document | None) -> str | None:
        if not is_within(session.files.real(target), boundary):
            return c.EXTERNAL
        return c.BLANK if document and not document.text.strip() else None

    expands = name_of(top.path).lower() != "gemini.md"
    session.loaded += session.expand(top, DIALECT, gate, set()) if expands else [top]


def _modular(session: Session, places: list[tuple[str, str]], root: str) -> list[Loaded]:
    """The files that are always on, and as `on_demand` the scoped ones that the reads bring in."""
    found, visit = [], session.visit
    for path in (p for folder, suffix in places for p in sorted(session.files.walk(folder)) if p.endswith(suffix)):
        if not (document := session.open(path)):
            continue
        barred = document.loose_front_matter and document.loose_front_matter.fields.get("excludeAgent")
        scope = scope_of(document, "copilot", root)
        if barred and re.search("(coding|cloud)-agent", document.text[barred.start : barred.end]):
            session.skip(path, c.EXCLUDED)
        elif scope.when == ALWAYS or visit.every_scope or any(map(scope.takes, visit.reads)):
            found.append(Loaded(path, document, on_demand=scope.when != ALWAYS))
        else:
            session.skip(path, c.SCOPED)
    return found
