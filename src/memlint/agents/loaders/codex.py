"""Codex CLI. A project counts as trusted unless the user's config says otherwise."""

from memlint.agents import context as c
from memlint.agents.context import Context, Cut, Loaded, Visit
from memlint.agents.loaders.importing import Session
from memlint.agents.reader import Reader
from memlint.agents.specs.codex import CONFIG
from memlint.config_files import strings
from memlint.markdown.document import Document, normalised

_NAMES = ["AGENTS.override.md", "AGENTS.md"]


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "codex", visit), reader.files
    for path in reader.at_home(*(f".codex/{name}" for name in _NAMES)):
        # A BOM alone is not blank.
        if (document := reader.document(path)) and (document.has_bom or session.open(path)):
            if session.loaded:
                session.skip(path, c.SHADOWED, session.loaded[0].path)
            else:
                session.loaded.append(Loaded(path, document))

    user = reader.at_home(CONFIG)
    chain = reader.project_chain(visit.cwd, strings([".git", *reader.setting(user, "project_root_markers")][-1]))
    configs = user + [files.join(folder, CONFIG) for folder in chain]
    caps = [cap for cap in reader.setting(configs, "project_doc_max_bytes") if type(cap) is int and cap >= 0]
    left = budget = caps[-1] if caps else reader.caps["codex-chain-bytes"]
    names = dict.fromkeys(_NAMES + fallback_names(reader, configs))
    is_untrusted = reader.setting(user, "projects", files.absolute(chain[0]), "trust_level") == ["untrusted"]
    for folder in chain:
        chosen = session.first_of([files.join(folder, name) for name in names])
        if chosen is None or not (document := reader.document(chosen)):
            continue
        if is_untrusted:
            session.skip(chosen, c.EXCLUDED)
            continue
        kept = document.data[:left]
        if kept.decode(errors="replace").strip():
            session.loaded.append(Loaded(chosen, document, cut=_cut(document, left, budget)))
            left -= len(kept)
        else:
            session.skip(chosen, c.STARVED if document.text.strip() else c.BLANK)
    return session.context(budget)


def fallback_names(reader: Reader, configs: list[str]) -> list[str]:
    lists = reader.setting(configs, "project_doc_fallback_filenames")
    return [name.strip() for name in strings(lists[-1] if lists else []) if name.strip() and "/" not in name]


def _cut(document: Document, left: int, budget: int) -> Cut | None:
    """Raw bytes count, and the cut ignores lines and characters."""
    if not document.data[left:].decode(errors="replace").strip():
        return None
    start = len(normalised(document.data[:left]).removesuffix("\ufffd"))
    return Cut(min(start, len(document.text)), len(document.text), f"{budget:,} bytes")
