"""What a document says of a name: that it is there, banned, an example, planned, gone or somewhere else."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from memlint.markdown.blocks import CODE, PARAGRAPH, ROW, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, plays, roles_in, skip
from memlint.text.grammar import (
    ASSERTED,
    ELSEWHERE,
    EXAMPLE,
    FORBIDDEN,
    GONE,
    PLANNED,
    PREPOSITIONS,
    Stance,
    count_ordinary,
    said_by,
    said_of,
    status_at,
    strongest,
)
from memlint.text.labels import ancestor_stance, column_stance, log_entry, opening_label
from memlint.text.sentences import column_header, sentence_at, words_in

__all__ = [
    "ASSERTED",
    "ELSEWHERE",
    "EXAMPLE",
    "FORBIDDEN",
    "GONE",
    "PLANNED",
    "Stance",
    "is_struck",
    "stance_of",
    "tells_what_goes_there",
]

_UNSTATED = Stance(ASSERTED, False)
# How long a cell with a status is at most, and how much is read of a statement beyond the sentence of the name.
_STATUS_WORDS, _WORDS_READ = 3, 100


def stance_of(document: Document, start: int, end: int) -> Stance:
    """What the sentence around two offsets, and all that introduces it, say of the name between them."""
    statement = document.statement_at(start)
    if statement is None:
        return _UNSTATED
    if statement.kind == CODE and statement.text[0] == "-" and document.language_of(statement) == "diff":
        return Stance(GONE, True, "-")
    if is_struck(statement, start):
        return Stance(GONE, True, "~~")
    sentence, at = _with_name(statement, start, end)
    own = (
        strongest(said_of(sentence, at), _row_status(statement, start), _neighbours(statement, sentence, at))
        if sentence
        else None
    )
    if own and own.is_plain and own.kind != ASSERTED:
        return own
    ancestors = document.ancestry(statement)
    if log := next(filter(None, map(log_entry, (statement, *ancestors))), None):
        # The paragraphs under "Changelog" may as well say how to write one.
        is_entry = statement.kind != PARAGRAPH or statement.depth > 0 or log.cue[0].isdigit()
        return log._replace(is_plain=is_entry)
    if (header := column_header(document, statement, start)) and (column := column_stance(header)):
        return strongest(own, column) or column
    outer = _nearest([opening_label(statement, start), *map(ancestor_stance, ancestors)])
    if own and own.kind == EXAMPLE and any(role.NAMING in roles_in(words_in(above)[-20:]) for above in ancestors):
        return own._replace(is_plain=True)
    if not outer or (own and own.kind == ASSERTED):
        return own or _UNSTATED
    if outer.kind == EXAMPLE:
        is_placed = plays(sentence, skip(sentence, at - 1, role.FILLER, step=-1), *PREPOSITIONS)
        is_plain = not is_placed and not document.text[start].isdigit()
    elif _is_successor(sentence, at):
        return own or _UNSTATED
    else:
        # Under "Removed", an entry is about the name that opens it.
        is_plain = bool(sentence) and sentence[0].start == words_in(statement)[0].start
        is_plain = is_plain and not count_ordinary(sentence[:at])
    return strongest(own, outer._replace(is_plain=outer.is_plain and is_plain)) or outer


def tells_what_goes_there(document: Document, offset: int) -> bool:
    """Whether the sentence about a folder sets a rule or a condition, or speaks of making things."""
    statement = document.statement_at(offset)
    cues = role.MUST, role.IF, role.MAKE, role.UNDECIDED
    words = sentence_at(statement, offset)[0] if statement else ()
    return any(role.FILLER not in word.roles and not word.roles.isdisjoint(cues) for word in words)


def is_struck(statement: Block, offset: int) -> bool:
    at = offset - statement.start
    before = statement.text[max(0, at - 1000) : at]
    opened = before.count("<del>") + before.count("<s>") - before.count("</del>") - before.count("</s>")
    return statement.kind != CODE and (before.count("~~") % 2 == 1 or opened > 0)


def _with_name(statement: Block, start: int, end: int) -> tuple[Words, int]:
    """The sentence with the name as one word, so that its own words are no cues, and the position of that word."""
    sentence, at = sentence_at(statement, start)
    if not sentence:
        return (), -1
    first = last = max(at, 0)
    if statement.text.endswith("](", 0, start - statement.start):
        label = statement.start + statement.text.rfind("[", 0, start - statement.start)
        while first and sentence[first - 1].start > label:
            first -= 1
    while last + 1 < len(sentence) and sentence[last + 1].start < end:
        last += 1
    name = sentence[last]._replace(roles=frozenset([role.CODE_WORD]), start=sentence[first].start)
    words = [*sentence[:first], name, *sentence[last + 1 :]]
    return [words[0], *map(_as_name_if_capitalised, words[1:])], first


def _as_name_if_capitalised(word: Word) -> Word:
    return word._replace(roles=frozenset([role.NAME])) if role.WORD in word.roles and word.text[0].isupper() else word


def _neighbours(statement: Block, sentence: Words, at: int) -> Stance | None:
    """What other sentences say: "Look for X. If it exists, ..." and "We follow the tally library; see its X"."""
    words = words_in(statement)
    after = bisect_right(words, sentence[-1].start, key=lambda word: word.start)
    if after < len(words) and role.OPTIONAL in words[after].roles and role.WEAK not in words[after].roles:
        return said_by(words[after], ELSEWHERE)
    if at and sentence[at - 1].key == "its":
        earlier = [word for word in words[max(0, after - _WORDS_READ) : after] if word.start < sentence[at].start]
        if any(role.REPOSITORY in word.roles or word.key in ("library", "project") for word in earlier):
            return said_by(sentence[at - 1], ELSEWHERE, False)
    return None


def _nearest(stances: Iterable[Stance | None]) -> Stance | None:
    """The nearest label that takes a side decides. One that approves, such as "Good", may still head examples."""
    is_approved = False
    for stance in filter(None, stances):
        if stance.kind == EXAMPLE or not (is_approved or stance.kind == ASSERTED):
            return stance
        is_approved = True
    return None


def _is_successor(sentence: Words, at: int) -> bool:
    """Whether the name is what an entry about something banned or gone says to use in its place."""
    to = skip(sentence, at - 1, role.FILLER, step=-1)
    is_led_to = plays(sentence, to, role.TO, role.BY) and plays(sentence, to - 1, role.MOVE, role.REPLACE)
    is_advised = plays(sentence, to, role.USE) and plays(sentence, to - 1, role.PAUSE, role.LABEL_END)
    is_instead = any(word.key == "instead" for word in sentence[at : at + 4])
    return is_led_to or is_advised or is_instead or plays(sentence, to, role.ARROW, role.FAVOUR, role.BECOME, role.GOOD)


def _row_status(row: Block, offset: int) -> Stance | None:
    """A later cell that holds only a status, for a name in the first cell."""
    first_cell_end, status = _status_of(row) if row.kind == ROW else (0, None)
    return status if offset < first_cell_end else None


@lru_cache(maxsize=16)
def _status_of(row: Block) -> tuple[int, Stance | None]:
    words = words_in(row)[:_WORDS_READ]
    bars = [at for at, word in enumerate(words) if word.key == "|"]
    cells = [words[bar + 1 : end] for bar, end in zip(bars, [*bars[1:], len(words)], strict=False)]
    # A cross in a cell may deny any property.
    statuses = [status_at(cell, 0) for cell in cells if len(cell) <= _STATUS_WORDS and role.BAD not in roles_in(cell)]
    return words[bars[0]].start if bars else 0, strongest(*statuses)
