"""Qwen Code."""

from memlint.agents import context as c
from memlint.agents.context import Context, Loaded, Visit
from memlint.agents.loaders.gemini import DIALECT
from memlint.agents.loaders.importing import Session
from memlint.agents.reader import Reader
from memlint.agents.scopes import ALWAYS, scope_of
from memlint.agents.specs.others import QWEN_SETTINGS
from memlint.config_files import strings
from memlint.markdown.document import Document
from memlint.workspace.paths import is_outside


def file_names(reader: Reader, cwd: str) -> list[str]:
    chosen = reader.setting(
        [*reader.at_home(QWEN_SETTINGS), reader.files.join(cwd, QWEN_SETTINGS)], "context", "fileName"
    )
    return strings(chosen[-1] if chosen else []) or ["QWEN.md", "AGENTS.md"]


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "qwen", visit), reader.files
    chain, user = reader.project_chain(visit.cwd), reader.at_home(".qwen")
    paths = [files.join(folder, name) for name in file_names(reader, visit.cwd) for folder in user + chain]
    if files.tracked is not None:
        paths.append(files.join(chain[0], ".qwen/QWEN.local.md"))
    for path in paths:

        def gate(target: str, document: Document | None, top: str = path) -> str | None:
            return c.EXTERNAL if is_outside(target) and not is_outside(top) else None

        if document := session.open(path):
            session.loaded += session.expand(Loaded(path, document), DIALECT, gate, None)
    rules = []
    for folder in [*user, files.join(chain[0], ".qwen")]:
        for path in files.walk(files.join(folder, "rules")):
            if path.endswith(".md") and (document := session.open(path)):
                scope = scope_of(document, "qwen", chain[0])
                if scope.when == ALWAYS or visit.every_scope or any(map(scope.takes, visit.reads)):
                    rules.append(Loaded(path, document, on_demand=scope.when != ALWAYS))
                else:
                    session.skip(path, c.SCOPED)
    session.loaded += sorted(rules, key=lambda file: file.on_demand)
    return session.context()
