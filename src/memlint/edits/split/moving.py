"""The lines of a file and of its new neighbours once sections have moved."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.edits.links import as_target, labels_in, links_in
from memlint.edits.rewriting import own_lines
from memlint.edits.split.destinations import Destination
from memlint.edits.split.sections import Section
from memlint.edits.tree import Line, Node, tree_of
from memlint.markdown.blocks import DEFINITION
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, relative_to

# For a linked document and for a place with a scope, in English and in Chinese.
_POINTERS = {
    (False, False): "Read {link} when your task touches this.",
    (True, False): "Read {link} before you work in `{scope}/`.",
    (False, True): "任务涉及本节内容时，先阅读 {link}。",
    (True, True): "在 `{scope}/` 中工作之前，先阅读 {link}。",
}


class Move(NamedTuple):
    section: Section
    to: Destination


def moved_texts(repo: Repo, document: Document, moves: list[Move]) -> dict[str, list[Line]]:
    """The moves must be in the order of the file."""
    lines, rest, done = own_lines(document), list[Line](), 0
    texts: dict[str, list[Line]] = {}
    for move in moves:
        section, place = move
        rest += [*lines[done : section.line - 1], *pointer(repo, document, move)]
        done = section.end_line
        rest += [Line("", document.path)] * any(line.text.strip() for line in lines[done : done + 1])
        if place.path not in texts:
            present = repo.document(place.path)
            front = [Line(text, place.path) for text in place.front_matter.splitlines()]
            texts[place.path] = own_lines(present) if present else front
        _append(texts[place.path], lines[section.line - 1 : section.end_line])
    texts[document.path] = rest + lines[done:]
    definitions = [node for node in tree_of(document, None).walk() if node.kind == DEFINITION]
    for text in texts.values():
        # A definition that both sides use stands in both files.
        _append(text, [line for node in _missing(definitions, text, document.path) for line in node.lines])
    return texts


def pointer(repo: Repo, document: Document, move: Move) -> list[Line]:
    """What stays in the section's place: its heading, a link, and its imports, which would otherwise stop loading."""
    section, place = move
    text, way = section.text(document), relative_to(place.path, folder_of(document.path))
    is_chinese = len(re.findall(r"[\u4e00-\u9fff]", text)) * 10 > len(text)
    target = as_target(way).replace("(", "%28").replace(")", "%29")
    sentence = _POINTERS[bool(place.scope), is_chinese].format(link=f"[{way}]({target})", scope=place.scope)
    links = links_in(document) if "@" in text else []
    imports = [link for link in links if link.is_import and section.holds(document.line_at(link.start))]
    loaded = [f"@{link.written}" for link in imports if link.goal(repo.files, document.path)]
    lines = [*(line.text for line in section.heading.lines), "", sentence, *[""] * bool(loaded), *dict.fromkeys(loaded)]
    return [Line(line, document.path) for line in lines]


def _append(text: list[Line], lines: list[Line]) -> None:
    if lines and text and text[-1].text.strip():
        text.append(Line("", text[-1].path))
    text += lines


def _missing(definitions: list[Node], text: list[Line], path: str) -> Iterator[Node]:
    numbers = {line.number for line in text if line.path == path}
    used = labels_in("\n".join(line.text for line in text if line.path == path and line.number))
    absent = {node.label: node for node in reversed(definitions)}
    absent = {label: node for label, node in absent.items() if node.first_line.number not in numbers}
    # A footnote may use a label too.
    while wanted := sorted((absent.pop(label) for label in used & absent.keys()), key=lambda n: n.first_line.number):
        used = set().union(*(labels_in(node.text) for node in wanted))
        yield from wanted
