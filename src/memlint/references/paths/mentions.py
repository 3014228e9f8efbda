"""Finds what may be paths in a document, from its text alone."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from memlint.markdown.blocks import CODE, DEFINITION, FENCE, INDENTED, PROSE, ROW, Block, lines_of
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN, IMAGE, LINK, blanked
from memlint.references.paths.command_files import file_needed_by
from memlint.references.paths.spelling import FILE_NAMES, LONGEST_PATH, is_file_name, path_in
from memlint.references.reference import PATH, Reference, references_in
from memlint.references.shell import SHELL_LANGUAGES, commands_in

# Where a path stands: it is a code span, a word of prose, the target of a link, or a name in a drawn tree;
SPAN, WORD, TARGET, ENTRY = "span", "word", "target", "entry"
# a word in the remark beside such a name, in a command or other block of text, or in source code;
REMARK, ARGUMENT, SAMPLE = "remark", "argument", "sample"
# the file that a command runs or enters; or what follows a variable for a skill's own folder.
RUN, BUNDLED_FILE = "run", "bundled"
_LETTERS = r"\w@~$%<>{}*\\:+\[\]-"
# A whole word with a slash or a dot in it.
_WORD = rf"(?a)(?<![/.{_LETTERS}])[{_LETTERS}]*+[/.][/.{_LETTERS}]*"
# A path less what may stand around it: emphasis, brackets, a label with a colon, an `@`, a variable for a root folder.
_WRAPPED_WORD = (
    r"(?:\*\*(?!/)|\*(?=[^*]+\*[.:]*$)|\[(?=[^\]]+\][.:]*$)|[\w*-]*:\**(?!/))?(?:@(?:\{(?=[^,]*$))?)?"
    r"(?:\$?\{?(?:(?P<bundle>CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT|baseDir)|CLAUDE_PROJECT_DIR)\}?/)?"
    r"(?P<path>.*?)[.:]*(?:(?<=\w)(?:\*\*?|\]|\}))?[.:]*"
)
_REST_OF_NAME = r"[\w./-]*?\.[a-z]{1,5}(?![A-Za-z0-9])"
_HTML_TAG = r"</?(?:a|b|br|code|em|i|kbd|li|p|strong|summary|td)>"
_PLAIN_LANGUAGES = SHELL_LANGUAGES | {"text", "txt", "plaintext", "tree"}
_BRANCHES = "│├└─┬┃┣┗━╰|`+\\- \t\xa0"
_DEEPEST, _PLAIN_WORDS = 40, 200
# The start and end of a path, and the fields of its `Mention` from `form` on.
_Row = tuple[Any, ...]


class Mention(NamedTuple):
    """A path as it is written."""

    reference: Reference
    written: str
    form: str
    position: int
    # In a tree, the offset of the entry that it is drawn under or beside.
    # In prose, the column of the cell that it opens, where a list item counts as one cell. Otherwise -1.
    slot: int
    # For a command, the offsets of the argument of each `cd` before it.
    folders: tuple[tuple[int, int], ...] = ()

    @property
    def block(self) -> Block:
        return self.reference.document.blocks[self.position]

    def narrowed(self, start: int, end: int) -> "Mention":
        """The part of it between two positions of `written`."""
        whole, part = self.reference, self.written[start:end]
        reference = whole._replace(name=part, start=whole.start + start, end=whole.start + start + len(part))
        return self._replace(reference=reference, written=part)


def mentions_in(document: Document) -> list[Mention]:
    """In order."""
    return [Mention(found, found.name, *found.details) for found in references_in(document, PATH, _extract)]


def plain_paths_in(document: Document) -> list[str] | None:
    """Every word that may be a path, found with no parsing. None if the text has what needs a closer look."""
    spans = document.fact("plain paths", lambda: _plain_spans(document.text))
    return None if spans is None else [document.text[start:end] for start, end in spans]


def _plain_spans(text: str) -> list[tuple[int, int]] | None:
    if any(sign in text for sign in ("](", "]:", "cd ", *FILE_NAMES)) or _is_tree(text):
        return None
    words = {word.rstrip(".,").strip("`") for word in set(text.split()) if "/" in word or "." in word[:-1]}
    if len(words) > _PLAIN_WORDS or any(len(word) > LONGEST_PATH for word in words):
        return None
    return [(at := text.index(word), at + len(word)) for word in sorted(words)]


def _extract(document: Document) -> list[_Row]:
    # The first reading of a word is the most exact one.
    rows = {row[:2]: row for row in _in_commands(document)}
    for block in document.blocks:
        if block.kind in (FENCE, INDENTED):
            found = _in_code_block(document, block)
        elif (block.kind in PROSE or block.kind == DEFINITION) and _may_hold_paths(block.text):
            found = _in_prose(document, block)
        else:
            continue
        for row in found:
            rows.setdefault(row[:2], row)
    return [rows[span] for span in sorted(rows)]


def _may_hold_paths(text: str) -> bool:
    return "/" in text or "](" in text or "`" in text or text.count(".") > text.count(". ") + text.endswith(".")


def _in_prose(document: Document, block: Block) -> Iterator[_Row]:
    inlines, link_end = document.inlines(block), 0
    for inline in inlines:
        text, start = inline.text, inline.start
        if inline.kind in (LINK, IMAGE):
            link_end = inline.outer_end
            yield start, inline.end, TARGET, block.position, -1
        elif inline.kind == CODE_SPAN and start >= link_end:
            is_pointer = text.startswith("@") and is_file_name(text) and text[1:2] != "/"
            if not text.startswith("{baseDir}") and (written := path_in(text[is_pointer:])):
                start += is_pointer
                yield start, start + len(written), SPAN, block.position, _column(block, inline.outer_start)
            elif " " in text or text.startswith(("$", "{")):
                yield from _words(block, text, start, ARGUMENT)
                # Or it is one path with spaces in it.
                if is_file_name(text) and path_in(text.replace(" ", "_")) == text.replace(" ", "_"):
                    yield start, inline.end, ARGUMENT, block.position, -1
    plain = blanked(block.text, block.start, inlines) if inlines else block.text
    for row in _words(block, plain, block.start, WORD):
        yield *row[:4], _column(block, row[0])


def _in_code_block(document: Document, block: Block) -> Iterator[_Row]:
    is_plain = document.language_of(block) in _PLAIN_LANGUAGES
    if _is_tree(block.text):
        return _in_tree(document, block)
    return _words(block, block.text, block.start, ARGUMENT if is_plain else SAMPLE)


def _in_commands(document: Document) -> Iterator[_Row]:
    for command in commands_in(document):
        if command.folders is not None and (word := file_needed_by(command.words)):
            folders = tuple((folder.start, folder.end) for folder in command.folders)
            yield word.start, word.end, RUN, command.block.position, -1, folders


def _words(block: Block, text: str, offset: int, form: str, slot: int = -1) -> Iterator[_Row]:
    """The words that have a slash or end like a file's name. Any other character ends one, as Chinese needs."""
    if "/" not in text and "." not in text:
        return
    if "</" in text:
        text = re.sub(_HTML_TAG, lambda tag: " " * len(tag[0]), text)
    for match in re.finditer(_WORD, text):
        word = match[0]
        if ("/" not in word and "." not in word[:-1]) or len(word) > LONGEST_PATH:
            continue
        parts = re.fullmatch(_WRAPPED_WORD, word)
        assert parts
        start, written = match.start() + parts.start("path"), path_in(parts["path"])
        end, own_form = start + len(written), BUNDLED_FILE if parts["bundle"] else form
        # Such as Discord.py and Docs.rs.
        is_product = written.endswith((".js", ".py", ".rs", ".sh")) and written[:-3].isalpha() and written[0].isupper()
        if is_product or not (is_file_name(written) or "/" in written):
            continue
        # Letters that are not ASCII may be more of the path or of the sentence, which only history can tell.
        if text[end : end + 1].isalpha() and not is_file_name(written):
            rest = re.match(_REST_OF_NAME, text[end : end + 100])
            end, own_form = end + (rest.end() if rest else 0), ARGUMENT if form == WORD else form
        yield offset + start, offset + end, own_form, block.position, slot


def _column(block: Block, start: int) -> int:
    at = start - block.start
    if block.kind == ROW and at < 2_000:
        *cells, lead = block.text[:at].split("|")
        return -1 if lead.strip(" *_") else len(cells)
    return 0 if block.starts_item and at < 8 and not any(map(str.isalpha, block.text[:at])) else -1


def _is_tree(text: str) -> bool:
    is_drawn = any(sign in text for sign in ("├", "└", "|-- ", "+-- "))
    # The end of a block comment is no folder, and a drawing with a top corner shows boxes.
    return (is_drawn or (("/\n  " in text or "/  " in text) and "*/\n" not in text)) and "┐" not in text


def _in_tree(document: Document, block: Block) -> Iterator[_Row]:
    # The column and the offset of each entry that later lines may be drawn under.
    open_entries = [(-1, -1)]
    for line in lines_of(block, CODE):
        text = line.text.lstrip(_BRANCHES).lstrip("📁📂📄 ")
        name = re.match(r"[^\s#,:（，：←]+", text)
        if not name or len(name[0]) > LONGEST_PATH or name[0].startswith("//"):
            continue
        start = line.end - len(text)
        column = start - document.line_start(line.line)
        while open_entries[-1][0] >= column:
            open_entries.pop()
        # A name in quotes or in a call is none of a tree.
        if not path_in(name[0]):
            yield from _words(block, name[0], start, SAMPLE)
        yield start, start + name.end(), ENTRY, block.position, open_entries[-1][1]
        yield from _words(block, text[name.end() :], start + name.end(), REMARK, start)
        if len(open_entries) < _DEEPEST:
            open_entries.append((column, start))
