"""The Markdown files that an instruction sends the agent to."""

import re
from collections.abc import Iterator

from memlint.markdown.blocks import DEFINITION, PROSE
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, LINK, blanked
from memlint.workspace.paths import folder_of, is_outside
from memlint.workspace.tree import Workspace

_SUFFIXES = (".md", ".mdx", ".markdown")
# An agent that is sent to this folder reads all of it.
_MEMORY_BANK = r"(?:[\w.-]+/)*\.?memory[-_]bank/"
_NAME = rf"(?<![\w./:-])(?:[\w./-]+\.(?:md|mdx|markdown)(?![A-Za-z0-9_/-])|{_MEMORY_BANK}(?!\.?\w))"


def linked_documents(files: Workspace, document: Document, folder: str) -> Iterator[str]:
    """Real paths, each once. Only what git lists counts, so that every clone has the same."""
    text, seen = document.text, {document.path}
    if is_outside(document.path) or not any(mark in text for mark in (".md", ".markdown", "-bank", "_bank")):
        return
    bases = dict.fromkeys([folder_of(document.path), folder, ""])
    for written in dict.fromkeys(text[start:end] for start, end in document.fact("links", lambda: _spans(document))):
        places = (files.join(base, name) for name in _spellings(written) for base in bases)
        for path in next(filter(None, (_documents_at(files, place) for place in places)), ()):
            if path not in seen:
                seen.add(path)
                yield path


def _spans(document: Document) -> list[tuple[int, int]]:
    """Links, code spans and bare names in prose. A name in a code block or a comment sends nobody anywhere."""
    found = []
    for block in document.blocks:
        if (block.kind in PROSE or block.kind == DEFINITION) and (".m" in block.text or "bank" in block.text):
            inlines = document.inlines(block)
            for inline in (inline for inline in inlines if inline.kind in (LINK, CODE_SPAN)):
                target = inline.text.partition("#")[0]
                if target.lower().endswith(_SUFFIXES) or re.fullmatch(_MEMORY_BANK, target.rstrip("/") + "/"):
                    found.append((inline.start, inline.start + len(target)))
            for name in re.finditer(_NAME, blanked(block.text, block.start, inlines)):
                found.append((block.start + name.start(), block.start + name.end()))
    return found


def _spellings(written: str) -> Iterator[str]:
    name = written.removeprefix("@").removeprefix("mdc:").lstrip("/")
    yield name
    if "%" in name:
        from urllib.parse import unquote

        yield unquote(name)
    # Chinese prose runs up to a name without a space.
    if not name.isascii():
        yield from (name[at:] for at in range(1, min(len(name), 40)) if not name[at - 1].isascii())


def _documents_at(files: Workspace, path: str) -> list[str]:
    if is_outside(path) or not path:
        return []
    if not path.lower().endswith(_SUFFIXES):
        return [name for name in files.listing.under(path) if name.endswith(".md")] if "bank" in path else []
    real = files.real(path) if path in files.listing else ""
    return [real] if real in files.listing else []
