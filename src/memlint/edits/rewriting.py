"""Turns rearranged lines into the bytes of files, with every link leading where it led."""

import codecs
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from memlint.agents.roles import PROSE_SUFFIXES
from memlint.edits.fixing import edited
from memlint.edits.links import Goal, anchor_key, anchors_of, relinked
from memlint.edits.tree import Line
from memlint.markdown.document import Document
from memlint.secrets import MASK
from memlint.view.repo import Repo
from memlint.workspace.paths import name_of


class Rewrite(NamedTuple):
    changes: dict[str, bytes]
    # The new file and anchor of each anchor in the files whose lines were rearranged.
    anchors: dict[Goal, tuple[str, str]]


def rewrite(repo: Repo, texts: Mapping[str, list[Line]], heirs: Mapping[str, str] = {}) -> Rewrite:
    """`texts` are the new lines of some files. Links to a heading that is gone lead to its file's heir instead."""
    drafts = {path: Document(path, _encoded(repo, path, lines)) for path, lines in texts.items()}
    anchors = _moved_anchors(repo, drafts, texts, heirs)
    changes = {}
    for path, draft in drafts.items():
        origins = {number: line.path for number, line in enumerate(texts[path], 1)}
        changes[path] = edited(draft, relinked(draft, repo.files, origins, anchors))
    for document in _linking(repo, {goal.path for goal, new in anchors.items() if goal != new}):
        if document.path not in texts:
            # Its secrets are masked, and a mask must not be written.
            edits = (edit for edit in relinked(document, repo.files, {}, anchors) if MASK not in edit.text)
            changes[document.path] = edited(document, edits)
    return Rewrite({path: data for path, data in changes.items() if data != repo.files.read(path)}, anchors)


def own_lines(document: Document) -> list[Line]:
    return [Line(text, document.path, number) for number, text in enumerate(document.lines, 1)]


def _encoded(repo: Repo, path: str, lines: list[Line]) -> bytes:
    """A line keeps its own end, unless it joins a file that has another style."""

    def line_ends(holder: str) -> list[str]:
        return [end.decode() for end in re.findall(rb"\r\n?|\n", repo.files.read(holder) or b"")]

    model = path if line_ends(path) else next((line.path for line in lines if line.number), path)
    ends, usual = line_ends(model), (line_ends(model) or ["\n"])[0]
    text = "".join(
        line.text + (ends[line.number - 1] if line.path == model and 0 < line.number <= len(ends) else usual)
        for line in lines
    )
    if lines and lines[-1][1:3] == (path, len(ends) + 1):
        text = text.removesuffix(usual)
    return codecs.BOM_UTF8 * (repo.files.read(path) or b"").startswith(codecs.BOM_UTF8) + text.encode()


def _moved_anchors(
    repo: Repo, drafts: Mapping[str, Document], texts: Mapping[str, list[Line]], heirs: Mapping[str, str]
) -> dict[Goal, tuple[str, str]]:
    now: dict[tuple[str, int], list[tuple[str, str]]] = {}
    for path, draft in drafts.items():
        for anchor, number in anchors_of(draft):
            line = texts[path][number - 1]
            for origin in (line[1:3], *line.twins):
                now.setdefault(origin, []).append((path, anchor))
    moved = {}
    for document in filter(None, map(repo.document, texts)):
        for anchor, number in anchors_of(document):
            places = now.get((document.path, number)) or [(heirs.get(document.path, document.path), "")]
            # A line has several if it is a heading with an anchor in HTML.
            moved[Goal(document.path, anchor_key(anchor))] = next((p for p in places if p[1] == anchor), places[0])
    return moved


def _linking(repo: Repo, paths: set[str]) -> Iterator[Document]:
    """The team's documents that may link to an anchor in one of the files."""
    names = [name for path in paths for name in (repo.by_path[path].names if path in repo.by_path else [path])]
    signs = {f"{name_of(name)}#".encode() for name in names}
    for path in repo.files.listing.names if signs else ():
        is_prose = path.lower().endswith(PROSE_SUFFIXES) or path in repo.by_path
        if is_prose and any(sign in (repo.files.read(path) or b"") for sign in signs):
            document, source = repo.document(path), repo.by_path.get(path)
            is_ours = not (source and source.not_edited) and not repo.is_sample(path)
            if is_ours and document and document.path == path and _is_editable(document):
                yield document


def _is_editable(document: Document) -> bool:
    return document.not_utf8_at is None and not document.too_large
