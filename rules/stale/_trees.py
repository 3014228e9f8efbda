"""Checks drawn directory trees."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from memlint.api import Block, Source, folder_of, is_within, suffix_of
from memlint.markdown.blocks import CODE, FENCE, INDENTED, lines_of
from memlint.references.path_shapes import (
    LONGEST_PATH,
    SOURCE_SUFFIXES,
    is_build_output,
    is_file_name,
    is_made_by_tools,
    is_stand_in,
    is_tool_convention,
)
from memlint.text.presence import ASSERTED, PRESENCE_REACH, UNSTATED, presence_of_path

from ._lookup import Lookup, homes_of
from ._mentions import ENTRY, Missing, Named, words_in
from ._setting import UNREAL, Setting

_BRANCHES = "│├└─┬┃┣┗━╰|`+\\- \t\xa0"
_DEEPEST, _NAMESAKES = 40, 20


class _Entry(NamedTuple):
    named: Named
    remark: str
    children: "list[_Entry]"


def is_tree(block: Block) -> bool:
    text = block.text
    is_drawn = any(sign in text for sign in ("├", "└", "|-- ", "+-- "))
    # The end of a block comment is no folder.
    is_indented = ("/\n  " in text or "/  " in text) and "*/\n" not in text
    return block.kind in (FENCE, INDENTED) and (is_drawn or is_indented)


def missing_in_tree(lookup: Lookup, source: Source, setting: Setting, block: Block) -> Iterator[Missing]:
    """A tree counts only if most of it is found under one folder. Nothing below a missing folder is reported."""
    tops = _entries(source, block)
    homes = homes_of(source)
    placed = [(top.children, _place(lookup, homes, top)) for top in tops if top.children]
    if len(tops) > 1:
        votes = Counter(base for top in tops for base in _bases(lookup, homes, top.named.written))
        base, found = votes.most_common(1)[0] if votes else ("", 0)
        if found * 2 > len(tops):
            strays = [top for top in tops if not lookup.is_anywhere(top.named.written)]
            unplaced = [top for top in strays if not top.children or _place(lookup, homes, top) is None]
            placed.append((unplaced, base))
    for entries, folder in placed:
        if folder is not None and (faults := list(_missing(lookup, entries, folder))):
            # A drawing whose folders exist but hardly any of its files shows a pattern.
            found, lost = _files_found(lookup, entries, folder)
            is_unreal = (lost > 2 and found * 3 < lost) or setting.is_introduced_as(block, "pattern", *UNREAL)
            yield from (fault._replace(doubtful=fault.doubtful or is_unreal) for fault in faults)


def _files_found(lookup: Lookup, entries: list[_Entry], folder: str) -> tuple[int, int]:
    """How many of the drawn files are found and how many are not."""
    found = lost = 0
    for named, _, children in entries:
        below = _files_found(lookup, children, lookup.files.join(folder, named.written.lstrip("/")))
        is_file = is_file_name(named.written) and not is_stand_in(named.written)
        is_there = is_file and lookup.holds(folder, named.written)
        found, lost = found + below[0] + is_there, lost + below[1] + (is_file and not is_there)
    return found, lost


def _entries(source: Source, block: Block) -> list[_Entry]:
    tops: list[_Entry] = []
    open_entries: list[tuple[int, list[_Entry]]] = [(-1, tops)]
    for line in lines_of(block, CODE):
        text = line.text.lstrip(_BRANCHES).lstrip("📁📂📄 ")
        name = re.match(r"[^\s#,:（，：←]*", text)
        if not name or not 0 < len(name[0]) <= LONGEST_PATH or name[0].startswith("//"):
            continue
        start = line.end - len(text)
        column = start - source.document.line_start(line.line)
        while open_entries[-1][0] >= column:
            open_entries.pop()
        entry = _Entry(Named(name[0], start, ENTRY, line), text[name.end() :][:PRESENCE_REACH], [])
        open_entries[-1][1].append(entry)
        if len(open_entries) < _DEEPEST:
            open_entries.append((column, entry.children))
    return tops


def _bases(lookup: Lookup, homes: tuple[str, ...], written: str) -> list[str]:
    at_home = [home for home in homes if lookup.holds(home, written)]
    return list(dict.fromkeys(at_home + lookup.bases_of(written)[:_NAMESAKES]))


def _place(lookup: Lookup, homes: tuple[str, ...], top: _Entry) -> str | None:
    """The folder that a top line stands for. It may be the repository's own name."""
    written = top.named.written
    if written.startswith(("~", "$", "../")):
        return None
    written = written.lstrip("/") or "."
    named = [lookup.files.join(home, written) for home in homes if lookup.holds(home, written)]
    scores = {folder: _score(lookup, top.children, folder) for folder in dict.fromkeys([*named, *homes])}
    if not any(found > lost * 3 for found, lost in scores.values()):
        named += [lookup.files.join(base, written) for base in lookup.bases_of(written)[:_NAMESAKES]]
        if not named and (rest := written.partition("/")[2].strip("/")) and lookup.files.is_folder(rest):
            named = [rest]
        scores = {folder: _score(lookup, top.children, folder) for folder in named} | scores
    best = max(scores, key=lambda folder: scores[folder][0])
    found, lost = scores[best]
    if best in named:
        return best if found and found * 2 >= lost else None
    is_own_name = "/" not in written.rstrip("/") and not is_stand_in(written)
    return best if found >= 3 and found >= lost * (1 if is_own_name else 3) else None


def _score(lookup: Lookup, entries: list[_Entry], folder: str) -> tuple[int, int]:
    """How many entries are found and how many are not."""
    found = lost = 0
    for entry in entries:
        written = entry.named.written.lstrip("/")
        if lookup.holds(folder, written):
            below = _score(lookup, entry.children, lookup.files.join(folder, written))
            found, lost = found + 1 + below[0], lost + below[1]
        elif not is_stand_in(written):
            lost += 1
    return found, lost


def _missing(lookup: Lookup, entries: list[_Entry], folder: str) -> Iterator[Missing]:
    for named, remark, children in entries:
        written = named.written
        if written.startswith(("/", "~")):
            continue
        if lookup.holds(folder, written):
            path = lookup.files.join(folder, written)
            if lookup.files.is_folder(path):
                yield from _missing(lookup, children, path)
                yield from _missing_in_remark(lookup, named, remark, path)
        elif _is_claimed(lookup, folder, written) and (is_file_name(written) or written.endswith("/") or children):
            # A drawing may leave out a level, or be indented loosely.
            is_misdrawn = not is_file_name(written) and _is_below(lookup, folder, written)
            is_misdrawn |= not folder_of(folder) and lookup.holds("", written)
            is_general = "*" in written or is_tool_convention(lookup.files.join(folder, written))
            is_doubted = presence_of_path("", remark.replace("#", "")) != UNSTATED
            yield Missing(named, folder, is_misdrawn or is_general or is_doubted or is_build_output(written))


def _missing_in_remark(lookup: Lookup, named: Named, remark: str, folder: str) -> Iterator[Missing]:
    for written, start in words_in(remark, named.end):
        is_source = suffix_of(written) in SOURCE_SUFFIXES and not folder_of(written) and written[0].isalpha()
        if is_source and _is_claimed(lookup, folder, written) and not lookup.is_anywhere(written):
            at = start - named.end
            is_doubted = presence_of_path(remark[:at], remark[at + len(written) :]) not in (ASSERTED, UNSTATED)
            yield Missing(Named(written, start, ENTRY, named.block), folder, is_doubted)


def _is_claimed(lookup: Lookup, folder: str, written: str) -> bool:
    # A slash after a file's name means "and".
    is_remark = written.count("(") != written.count(")") or is_file_name(folder_of(written.rstrip("/")))
    return not (is_remark or is_stand_in(written) or is_made_by_tools(written) or lookup.may_hold(folder, written))


def _is_below(lookup: Lookup, folder: str, written: str) -> bool:
    return any(is_within(base, folder) for base in lookup.bases_of(written))
