"""A document as words: which statements hold a word, and what stands above a statement and colours it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import AnyStr

from memlint.markdown.blocks import CODE, FENCE, HEADER, HEADING, INDENTED, PARAGRAPH, ROW, Block, cells_of
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import Roles, Word, Words, phrases, plays, roles_in, sentences_of, skip, words_of

_LETTERS = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256)).lower()
_YEARS = frozenset(b"%d" % year for year in range(2000, 2100))
_COMMENT_MARKS = ("#", "//", "/*", "-- ", "<!--")
_LOG_FILES = frozenset(b"decisions decision adr adrs changelog history".split())
# A label such as "**Bad**" introduces what follows even without a colon.
_LABEL_CHARACTERS = 40
# Past these sizes a text is data, not prose. They keep the work on one statement bounded.
_STATEMENT_CHARACTERS, _HOLDER_CHARACTERS = 10_000, 1_000


def letters_of(text: str) -> bytes:
    """In lower case, with a space for all but ASCII letters and digits. Offsets stay as they are."""
    return text.encode("ascii", "replace").translate(_LETTERS)


@cache
def cues_for(*parts: str) -> tuple[frozenset[bytes], tuple[str, ...]]:
    """What to look for to find the cues of these roles: one word of each English phrase, and the rest as written."""
    english = [phrase for part in parts for phrase in phrases(part)]
    common = {word.encode() for part in (role.FILLER, role.USE, role.KIND) for word in phrases(part)}
    spelled = [letters_of(phrase).split() for phrase in english]
    words = [max(each, key=lambda word: (word not in common, len(word))) for each in spelled if each]
    marks = [phrase for phrase, each in zip(english, spelled, strict=True) if not each]
    return frozenset(words), (*marks, *(phrase for part in parts for phrase in phrases(part, True)))


class Reading:
    """Words are split only in the statements that are asked about, and once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.letters = b" %b " % letters_of(document.text)
        self.vocabulary = frozenset(self.letters.split())
        self._words: dict[tuple[int, int], list[Word]] = {}
        self._sentences: dict[tuple[int, int], list[Words]] = {}
        self._roles: dict[tuple[int, int], Roles] = {}

    def holding(self, words: Iterable[bytes], fragments: Iterable[str] = ()) -> list[Block]:
        """The statements that hold one of the whole words, or one of the fragments anywhere."""
        text = self.document.text
        offsets = [at for word in self.vocabulary.intersection(words) for at in _offsets(self.letters, b" %b " % word)]
        wide = self._wide
        offsets += [at for part in fragments if part.isascii() or wide.issuperset(part) for at in _offsets(text, part)]
        return list(dict.fromkeys(filter(None, map(self.document.statement_at, sorted(offsets)))))

    @cached_property
    def _wide(self) -> frozenset[str]:
        """The characters of a text that is not all ASCII. They rule out most Chinese cues without a search."""
        return frozenset("" if self.document.text.isascii() else self.document.text)

    @cached_property
    def dated(self) -> list[Block]:
        """The statements that hold a year."""
        return self.holding(_YEARS) if b" 20" in self.letters else []

    def words(self, block: Block) -> list[Word]:
        """A line of code is one word, and then the words of its comment."""
        key = block.start, block.end
        if key not in self._words:
            self._words[key] = (
                _code_words(block) if block.kind == CODE else words_of(block.text[:_STATEMENT_CHARACTERS], block.start)
            )
        return self._words[key]

    def sentences(self, block: Block) -> list[Words]:
        key = block.start, block.end
        if key not in self._sentences:
            self._sentences[key] = sentences_of(self.words(block))
        return self._sentences[key]

    def roles(self, block: Block) -> Roles:
        key = block.start, block.end
        if key not in self._roles:
            self._roles[key] = roles_in(self.words(block))
        return self._roles[key]

    def headings(self, block: Block) -> list[Block]:
        """Nearest first. The title counts only for what stands directly under it."""
        above = list(self.document.headings_above(block))
        return above[:1] + [heading for heading in above[1:] if heading.level > 1]

    def lead_ins(self, block: Block) -> list[Block]:
        """What introduces a statement, nearest first: a comment in its code, its outer items, a line with a colon."""
        found = [comment] if block.kind == CODE and (comment := self._comments.get(block.start)) else []
        at = block.position
        while (at := self._introducers[at]) >= 0:
            if self.document.blocks[at].kind != HEADER:
                found.append(self.document.blocks[at])
        return found

    def above(self, block: Block) -> list[Block]:
        return [each for each in self.lead_ins(block) + self.headings(block) if len(each.text) <= _HOLDER_CHARACTERS]

    def column_head(self, row: Block, offset: int) -> Block | None:
        if row.kind != ROW or row.parent < 0:
            return None
        column = bisect_right([cell.start for cell in cells_of(row)], offset) - 1
        return next(iter(cells_of(self.document.blocks[row.parent])[max(column, 0) :]), None)

    def date_of(self, block: Block) -> str:
        """The day of a log entry: the first date in it or above it that is no end date."""
        for holder in (block, *self.above(block)):
            if "20" in holder.text and role.DATE in self.roles(holder) and role.UNTIL not in self.roles(holder):
                return next(word.key for word in self.words(holder) if role.DATE in word.roles)
        return ""

    def is_log(self, block: Block) -> bool:
        """Whether the statement records what was decided, as opposed to telling the reader what to do."""
        words = self.words(block)
        first = 2 if block.kind == ROW and plays(words, 2, role.DATE) else skip(words, 0, role.OPENER, role.STRIKE)
        if self._is_log_file or plays(words, first, role.DATE):
            return True
        labels = [holder for holder in self.above(block) if holder.kind == HEADING or holder.text[0].isdigit()]
        return any(self._heads_log(label) for label in labels)

    def _heads_log(self, label: Block) -> bool:
        words = self.words(label)
        # "Making changes" and "Decision tree" head instructions.
        named = [word for word in words if role.WORD not in word.roles or word.key not in ("log", "record", "records")]
        is_log = any(role.LOG in word.roles for word in (named[-1:] if label.text.isascii() else named))
        return is_log or role.DATE in self.roles(label) or any(word.key == "decisions" for word in words)

    @cached_property
    def _is_log_file(self) -> bool:
        steps = self.document.path.split("/")[-2:]
        return not _LOG_FILES.isdisjoint(letters_of(steps[-1]).split()) or steps[0] in ("adr", "adrs", "decisions")

    @cached_property
    def _introducers(self) -> list[int]:
        found: list[int] = []
        label = -1
        for block in self.document.blocks:
            is_plain = block.kind in (PARAGRAPH, HEADING) and not block.depth
            before = self.document.blocks[block.position - 1] if block.position else block
            if block.kind in (FENCE, INDENTED) and before.kind == PARAGRAPH and _introduces(before):
                found.append(before.position)
            else:
                found.append(block.parent if block.parent >= 0 else -1 if is_plain else label)
            if is_plain:
                label = block.position if block.kind == PARAGRAPH and _introduces(block) else -1
        return found

    @cached_property
    def _comments(self) -> dict[int, Block]:
        """For each line of code, the last comment line above it in its block."""
        found: dict[int, Block] = {}
        comment = None
        for line in self.document.statements:
            if line.kind == CODE and line.text.startswith(_COMMENT_MARKS):
                comment = line
            elif comment and comment.position == line.position:
                found[line.start] = comment
        return found


def _introduces(paragraph: Block) -> bool:
    text = paragraph.text.rstrip("*_ ")
    return text.endswith((":", "：")) or (len(text) < _LABEL_CHARACTERS and not text.endswith((".", "。")))


def _code_words(line: Block) -> list[Word]:
    text = line.text
    marks = [at for mark in (" #", " //") if (at := text.find(mark)) >= 0]
    end = 0 if text.startswith(_COMMENT_MARKS) else min(marks, default=len(text))
    code = text[:end].rstrip()
    comment = text[end:].lstrip(" #/*")
    words = [Word(code, code.lower(), frozenset([role.CODE_WORD]), line.start, line.start + len(code))] if code else []
    return words + words_of(comment[:_STATEMENT_CHARACTERS], line.end - len(comment))


def _offsets(text: AnyStr, part: AnyStr) -> Iterator[int]:
    at = -1
    while (at := text.find(part, at + 1)) >= 0:
        yield at
