"""The status of a decision record: a field, a table row, the paragraph under a heading, or a banner."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.decisions.screening import TOP_CHARACTERS
from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, ROW, Block, cells_of
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in, sentences_of, skip, words_of

RETIRED, UNDECIDED = "retired", "undecided"
_STATUS = "(?:status|state|[状狀][态態]|状態|ステータス|상태)"
# The value follows a colon or a bar, or is the next line that is not struck out.
_FIELD = (
    rf"(?im)(?:^|(?<= · ))[ \t>*_|#+\d.-]{{0,12}}+{_STATUS}[*_ \t]{{0,9}}+(?:[:：|][*_ \t]{{0,9}}+|$)"
    r"(?:\s{0,9}+~~[^~\n]{1,99}~~$)?\s{0,9}+(.*)"
)
_SUCCESSOR_FIELD = r"(?im)^superseded.by:[ \t]*(?!null|none|n/a|false)[\[\"' ]*\w.*"
# Within the first sentence, or else anywhere, these limit a retirement to a part.
_IN_PART = (
    r"(?is)^(?:(?!\. |。).)*?"
    r"(?:\bpart(?:s|ly|ial|ially)?\b|\bportion|\bprovisional|\bclause|\bonly\b|\bexcept\b|§|[仅僅])"
    r"|\bstill\b|\bin force\b|\bremains? (?:valid|accepted|in effect)|\bunchanged\b|部分|其[余餘]|仍"
)
_REJECTED = ("rejected", "declined", "否决", "驳回", "已拒绝")
_RECORD_NOUNS = frozenset("adr decision record document doc guide page spec rfc plan 文档 决策 方案 记录".split())


class Status(NamedTuple):
    """`kind` is `RETIRED`, `UNDECIDED` or, for any other, "". The span is that of the value."""

    kind: str
    start: int
    end: int
    # The position of the heading or list item whose record it is for, or -1 in front matter.
    section: int = -1


def statuses_in(document: Document) -> Iterator[Status]:
    """Each status field, apart from those in comments and code."""
    for field in re.finditer(_FIELD, document.text):
        statement = document.statement_at(field.start(1))
        if field.start() < document.body_start:
            if field[0][0].isalpha():
                yield Status(_kind(field[1]), *field.span(1))
        elif statement and statement.kind != CODE and statement.text[:4] != "<!--":
            if statement.kind == HEADER and (value := _below(document, statement, field.start(1))):
                yield Status(_kind(value.text), value.start, value.end, statement.section)
                continue
            section = statement.parent if statement.depth > 1 else statement.section
            if "#" in field[0][:6] and section >= 0 and statement.kind != HEADING:
                section = document.blocks[section].section
            # The value may wrap, but the next field is no part of it.
            rest = document.text[field.end() : min(statement.end, field.end() + 300)]
            end = field.end() + len(re.split(r"\n(?=.{0,30}[:：])", rest)[0])
            yield Status(_kind(document.text[field.start(1) : end]), field.start(1), end, section)


def retirement_of(document: Document, is_record: bool) -> Status | None:
    """What says that the whole document no longer holds."""
    first = next(statuses_in(document), None)
    if first and first.start < document.body_start + TOP_CHARACTERS:
        is_of_title = first.section < 0 or document.blocks[first.section] in document.headings[:1]
        if is_of_title:
            value = document.text[first.start : first.end]
            # In other documents, "deprecated" is as often the status of what they describe.
            if not is_record:
                return first if first.kind == RETIRED and role.REPLACE in roles_in(_words(value)) else None
            return first if first.kind == RETIRED or _is_rejected(value) else None
    if field := re.search(_SUCCESSOR_FIELD, document.text[: document.body_start]):
        return Status(RETIRED, *field.span())
    for block in document.statements[:4]:
        if block.kind == HEADING and block.position:
            break
        if block.kind in (HEADING, PARAGRAPH) and _is_banner(_words(block.text), block.kind == HEADING):
            return None if re.search(_IN_PART, block.text[:500]) else Status(RETIRED, block.start, block.end)
    return None


def status_of(words: Words) -> str:
    """What a value begins with: so not "accepted, supersedes 2" or "已被 17 补充"."""
    if plays(words, 0, role.STRIKE):
        words = words[next((at + 1 for at in range(1, len(words)) if plays(words, at, role.STRIKE)), 0) :]
    at = skip(words, 0, role.LABEL_END, role.OPENER, role.ARROW, role.BAD, role.FILLER, role.BE)
    if plays(words, at, role.BY) or (at and plays(words, at - 1, role.BY)):
        return "" if roles_in(sentences_of(words)[0]).isdisjoint((role.REPLACE, role.GONE)) else RETIRED
    is_replaced = plays(words, at, role.REPLACE) and (
        at + 1 == len(words) or plays(words, at + 1, role.BY, role.OPENER)
    )
    if plays(words, at, role.GONE) or (is_replaced and not words[at].key.endswith("s")):
        return RETIRED
    return UNDECIDED if plays(words, at, role.UNDECIDED) else ""


def _below(document: Document, header: Block, offset: int) -> Block | None:
    """The cell under "Status", in a table of one row whose header names fields instead of giving their values."""
    rows = [block for block in document.blocks[header.position + 1 : header.position + 3] if block.kind == ROW]
    if len(rows) != 1 or _kind(document.text[offset : header.end]):
        return None
    return next(iter(cells_of(rows[0])), None)


def _kind(value: str) -> str:
    kind = status_of(_words(value))
    # A template lists every status.
    is_template = re.search(r"(?i)[|/] *(?:accepted|proposed)", value)
    return "" if kind == RETIRED and (is_template or re.search(_IN_PART, value[:500])) else kind


def _is_rejected(value: str) -> bool:
    return any(word.key in _REJECTED for word in _words(value)[:2]) and "|" not in value.strip("| ")


def _words(value: str) -> Words:
    return words_of(re.sub(r"(?i)[-_](?=by\b)|[`_]", " ", value[:500]))


def _is_banner(words: Words, is_title: bool) -> bool:
    """As in "Queues (superseded)", "Deprecated: see ..." and "This decision has been superseded"."""
    if is_title:
        starts = [0, *(at + 1 for at in range(len(words)) if plays(words, at, role.OPENER, role.LABEL_END))]
    else:
        starts = [skip(words, 0, role.LABEL_END, role.OPENER, role.BAD)]
        verb = next((at for at in range(min(len(words), 6)) if plays(words, at, role.BE)), 0)
        subject = [word.key for word in words[starts[0] : verb]]
        if subject[:1] in (["this"], ["本"], ["此"], ["该"]) and not _RECORD_NOUNS.isdisjoint(subject):
            return status_of(words[verb:]) == RETIRED
    for start in starts:
        after = skip(words, start, role.BE) + 1
        is_whole = after == len(words) or plays(words, after, role.BY, *CLAUSE_ENDS) or plays(words, after - 2, role.BY)
        if is_whole and status_of(words[start:]) == RETIRED:
            return True
    return False
