"""What a heading, a lead-in, a column header or a label says of the names under it."""

from functools import lru_cache

from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, ROW, Block
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, plays, roles_in, skip
from memlint.text.grammar import (
    ASSERTED,
    ELSEWHERE,
    EXAMPLE,
    FORBIDDEN,
    GONE,
    NAMES,
    NOUN_PHRASE,
    PLANNED,
    Stance,
    count_ordinary,
    said_by,
    said_of,
    status_at,
)
from memlint.text.sentences import sentences_in, words_in

# What a cue makes of everything under a label. The first that fits wins.
_KINDS = (
    (FORBIDDEN, (role.BAD, role.NOT)),
    (GONE, (role.GONE, role.CUT, role.OLD)),
    (PLANNED, (role.UNDECIDED,)),
    (ELSEWHERE, (role.FOREIGN, role.LOCAL)),
    (EXAMPLE, (role.NAMING, role.EXAMPLE)),
)
# A longer label is a sentence, and is read as one.
_LABEL_WORDS = 6
_LAYOUTS = ("layout", "location", "locations", "organization", "placement", "structure")
_MARKS = (role.OPENER, role.CLOSER, role.LABEL_END)


@lru_cache(maxsize=1024)
def log_entry(block: Block) -> Stance | None:
    """A statement or heading that opens with a date, or a label such as "Changelog", tells of the past."""
    words = words_in(block)[:20]
    first = skip(words, 0, *_MARKS, role.NUMBER)
    # A version may come before the date.
    if block.kind in (HEADING, ROW) and plays(words, first, role.NAME) and words[first].key.lstrip("v")[:1].isdigit():
        first = skip(words, first + 1, *_MARKS)
    # So does a heading that dates something done, and an item such as "Added X (2025-03-01)".
    is_done = block.kind == HEADING and not roles_in(words).isdisjoint((role.DONE, role.GOOD, role.CHANGELOG))
    if is_done or (block.starts_item and plays(words, 0, role.DONE, role.MOVE, role.CUT, role.ADDED)):
        first = next((at for at in range(len(words)) if plays(words, at, role.DATE)), first)
    is_label = block.kind == HEADING or (is_lead_in(block) and len(words) <= 3)
    is_log = is_label and plays(words, first, role.CHANGELOG) and role.WEAK not in words[first].roles
    is_log = is_log and (first + 1 == len(words) or plays(words, first + 1, *_MARKS, role.CHANGELOG, role.LINKER))
    return said_by(words[first], GONE) if is_log or (block.kind != CODE and plays(words, first, role.DATE)) else None


@lru_cache(maxsize=1024)
def column_stance(header: Block) -> Stance | None:
    words = words_in(header)
    if role.BEFORE in roles_in(words) and skip(words, 0, role.BEFORE, *NOUN_PHRASE) == len(words):
        return said_by(words[0], GONE)
    stance = _label_stance(words) if len(words) <= _LABEL_WORDS else None
    is_plain = not roles_in(words).isdisjoint((role.EXAMPLE, role.OLD))
    return stance._replace(is_plain=True) if stance and is_plain else stance


def opening_label(statement: Block, offset: int) -> Stance | None:
    """A mark or a short label at the start of the statement, as in "Bad: ..."."""
    words = words_in(statement)
    if plays(words, 0, role.BAD, role.GOOD) and not words[0].key.replace("-", "").isalpha():
        return _label_stance(words[:1])
    # The first cell of a row is its label only if it holds nothing else.
    reach = 2 if statement.kind == ROW else _LABEL_WORDS
    end = next((at for at in range(reach) if plays(words, at, role.LABEL_END)), 0)
    is_label = end and words[end].start < offset and role.CODE_WORD not in roles_in(words[:end])
    return _label_stance(words[:end]) if is_label else None


@lru_cache(maxsize=1024)
def ancestor_stance(block: Block) -> Stance | None:
    sentences = sentences_in(block)
    # The title names the project.
    if not sentences or block.kind == HEADER or (block.kind == HEADING and block.level == 1 and block.position < 2):
        return None
    if block.kind == PARAGRAPH and plays(sentences[0], 0, role.CODE_WORD):
        # An outer item that names a folder passes its status on to the files in it.
        return status_at(sentences[0], 1)
    if block.kind == PARAGRAPH and not is_lead_in(block):
        return None
    words = sentences[-1]
    words = words[: skip(words, len(words) - 1, role.LABEL_END, role.STOP, step=-1) + 1]
    if len(words) <= _LABEL_WORDS and role.THESE not in roles_in(words):
        stance = _label_stance(words)
        # A comment such as "remove old builds" says what the code below it does.
        is_description = block.kind == CODE and stance and stance.kind not in (FORBIDDEN, ASSERTED)
        return None if stance and is_description and not stance.is_plain else stance
    if block.kind != PARAGRAPH:
        return _label_stance(words[:1]) if plays(words, 0, role.BAD, role.GOOD) else None
    # The list stands where "these" does, or else at the end of the sentence.
    at = next((at for at in range(len(words)) if plays(words, at, role.THESE)), len(words))
    name = Word("", "", frozenset([role.CODE_WORD]), block.end, block.end)
    stance = said_of([*words[:at], name, *words[skip(words, at + 1, role.WORD) :]], at)
    return stance if stance and stance.kind != ASSERTED else None


def _label_stance(words: Words) -> Stance | None:
    """Plain if the cue is all that the label says, as in "Removed files" but not "Removed accounts"."""
    roles = roles_in(words)
    if not roles.isdisjoint((role.BAD, role.NOT)):
        # "Do's and don'ts" holds both.
        if role.GOOD in roles or (roles & {role.MUST, role.ALLOWED} and roles & {role.AND, role.LIKE}):
            return None
        if role.EDIT in roles or any(word.key == "without" for word in words[1:]):
            return said_by(words[0], ASSERTED)
    elif role.GOOD in roles and len(words) <= 2 and role.EXAMPLE not in roles and words[-1].key not in _LAYOUTS:
        return said_by(words[0], ASSERTED, False)
    if words and words[0].key == "recommended" and words[-1].key in _LAYOUTS:
        return said_by(words[0], PLANNED, False)
    # "To remove old data" names a task.
    if plays(words, 0, role.TO):
        return None
    if len(words) == 1 and role.BEFORE in roles:
        return said_by(words[0], GONE)
    for kind, cues in _KINDS:
        if cue := next((word for word in words if not word.roles.isdisjoint(cues)), None):
            if role.WEAK in cue.roles and (count_ordinary(words) or not roles.isdisjoint(NAMES)):
                continue
            if kind == EXAMPLE:
                # The commands under "Examples" are real ones, and "Style and naming" is not about names alone.
                return None if role.AND in roles else said_by(cue, kind, role.NAMING in roles)
            return said_by(cue, kind, not count_ordinary(words) and role.DELETE not in roles)
    return said_by(words[0], PLANNED, False) if plays(words, 0, role.MAKE) and words[0].key != "new" else None
