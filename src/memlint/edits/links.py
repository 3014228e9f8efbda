"""Finds the links in a document, and the anchors that links can lead to."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from memlint.agents import claude_text
from memlint.findings import Edit
from memlint.markdown.blocks import DEFINITION, PROSE
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, blanked
from memlint.workspace.paths import folder_of, relative_to
from memlint.workspace.tree import Workspace

_TARGET = (
    r"(?:\]\(|^\[[^^\]][^\]]{0,999}\]:)\s{0,9}+(?:<([^<>\n]++)>|((?:[^\s()]|\([^\s()]{0,200}+\))++))"
    r"""|<\w[^<>]{0,500}?\s(?:href|src)=["']([^"'<>]++)"""
)


class Goal(NamedTuple):
    """Where a link leads. The anchor is in the form that `anchor_key` gives."""

    path: str
    anchor: str = ""


class Link(NamedTuple):
    """The target of a link, an image or an import, if it is a relative path or an anchor."""

    start: int
    written: str
    is_import: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    def goal(self, files: Workspace, holder: str) -> Goal | None:
        """For the link as it stands in the file `holder`. None for an `@` word that names no file."""
        way, _, anchor = self.written.partition("#")
        way = way.replace("\\ ", " ") if self.is_import else unquote(way.partition("?")[0])
        path = files.join(folder_of(holder), way) if way else holder
        if self.is_import:
            return Goal(path) if files.is_file(path) else None
        # Many write links from the root, where the agent starts, wherever the file is.
        if not files.exists(path) and not way.startswith("../") and files.exists(files.join("", way)):
            path = files.join("", way)
        return Goal(files.real(path) if anchor else path, anchor_key(anchor))


def links_in(document: Document) -> list[Link]:
    found = [
        Link(mention.start + 1, document.text[mention.start + 1 : mention.end], True)
        for mention in (claude_text.mentions(document) if "@" in document.text else ())
    ]
    for block in document.blocks:
        if block.kind in PROSE or block.kind == DEFINITION:
            code = [inline for inline in document.inlines(block) if inline.kind == CODE_SPAN]
            for match in re.finditer(_TARGET, blanked(block.text, block.start, code)):
                if block.kind == DEFINITION or match[0][0] != "[":
                    found.append(Link(block.start + match.start(match.lastindex or 0), match[match.lastindex or 0]))
    return sorted(link for link in found if not re.match(r"[a-zA-Z][\w+.-]*:|[/~$?{]|#$", link.written))


def relinked(
    document: Document, files: Workspace, origins: Mapping[int, str], moved: Mapping[Goal, tuple[str, str]]
) -> Iterator[Edit]:
    """Respells the links of a document whose lines come from other files, or whose goals have moved.

    `origins` has the file that each line was written for, and `moved` the new file and anchor of each old anchor.
    """
    folder, done = folder_of(document.path), 0
    for link in links_in(document):
        holder = origins.get(document.line_at(link.start), document.path)
        if link.start < done or not (goal := link.goal(files, holder)):
            continue
        way, mark, anchor = link.written.partition("#")
        way, question, query = way.partition("?")
        path, new_anchor = moved.get(goal, (goal.path, goal.anchor))
        if anchor_key(new_anchor) != goal.anchor:
            mark, anchor = "#" * bool(new_anchor), new_anchor
        if path == document.path and anchor and (not way or path != goal.path):
            way = ""
        elif path != goal.path or (folder_of(holder) != folder if way else goal in moved):
            way = _spelled(relative_to(path, folder), link) + "/" * way.endswith("/")
        if (new := way + question + query + mark + anchor) != link.written:
            done = link.end
            yield Edit(document.place(link.start, link.end), new)


def _spelled(way: str, like: Link) -> str:
    if like.is_import:
        return way.replace(" ", "\\ ")
    return quote(way) if "%" in like.written.partition("#")[0] else way if " " in like.written else as_target(way)


def as_target(way: str) -> str:
    """A path as it is written between the brackets of a link."""
    return re.sub(r"[\s#?%<>]", lambda char: quote(char[0]), way)


def anchors_of(document: Document) -> list[tuple[str, int]]:
    """Each anchor with its line: those that GitHub gives to headings, then those written as HTML."""
    found: dict[str, int] = {}
    repeats: dict[str, int] = {}
    for heading in document.headings:
        anchor = name = slug(heading.text)
        while anchor in found:
            repeats[name] = repeats.get(name, 0) + 1
            anchor = f"{name}-{repeats[name]}"
        found[anchor] = heading.line
    for match in re.finditer(r"""<\w[^<>]{0,500}?\s(?:id|name)=["']([^"'<>]+)""", document.text):
        found.setdefault(match[1], document.line_at(match.start()))
    return list(found.items())


def slug(heading: str) -> str:
    """GitHub's anchor for a heading: its shown text in lower case, with hyphens for spaces and no punctuation."""
    parts = heading.split("`")
    markup = r"\]\([^()]*\)|</?\w[^<>]*>|<!--.*?-->|&#?\w+;|\b_+(?=[^\W_])|(?<=[^\W_])_+\b"
    parts[::2] = [re.sub(markup, "", part) for part in parts[::2]]
    shown = "".join(parts).strip().lower().replace(" ", "-")
    return "".join(char for char in shown if char in "-_" or unicodedata.category(char)[0] in "LMN")


def anchor_key(anchor: str) -> str:
    """The same for the spellings of one anchor."""
    return re.sub(r"[^\w-]", "", unquote(anchor).lower())


def label_key(label: str) -> str:
    """The same for the spellings of one link label or footnote."""
    return " ".join(label.casefold().split())


def labels_in(text: str) -> set[str]:
    """All that may refer to a link definition or a footnote."""
    return {label_key(label) for label in re.findall(r"\[([^\[\]]+)\](?!\()", re.sub(r"`[^`\n]*`", "`", text))}
