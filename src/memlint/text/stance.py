"""What a document says of a name: that it is there, banned, an example, planned, gone or somewhere else."""

from functools import lru_cache

from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, ROW, TAG, Block
from memlint.markdown.document import Document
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
    said_of,
    status_at,
    strongest,
)
from memlint.text.old_stance import EXEMPTS, RECOMMENDS, setting_of, stance_at, word_at  # noqa: F401
from memlint.text.sentences import column_header, sentence_at, sentences_in, words_in

__all__ = ["ASSERTED", "ELSEWHERE", "EXAMPLE", "FORBIDDEN", "GONE", "PLANNED", "Stance", "is_struck", "stance_of"]

_UNSTATED = Stance(ASSERTED, False)
# What a cue makes of everything under a label. The first that fits wins.
_LABELS = (
    (FORBIDDEN, (role.BAD, role.NOT)),
    (GONE, (role.GONE, role.CUT, role.OLD)),
    (PLANNED, (role.UNDECIDED,)),
    (ELSEWHERE, (role.FOREIGN, role.LOCAL, role.OPTIONAL)),
    (EXAMPLE, (role.NAMING, role.EXAMPLE)),
)
# A longer label is a sentence, and is read as one.
_LABEL_WORDS = 6


def stance_of(document: Document, start: int, end: int) -> Stance:
    """What the sentence around two offsets, and all that introduces it, say of the name between them."""
    statement = document.statement_at(start)
    if statement is None:
        return _UNSTATED
    if is_struck(statement, start):
        return Stance(GONE, True, "~~")
    sentence, at = _with_name(statement, start, end)
    own = strongest(said_of(sentence, at), _row_status(statement, start)) if sentence else None
    if own and own.is_plain and own.kind != ASSERTED:
        return own
    ancestors = document.ancestry(statement)
    if log := next(filter(None, map(_log_entry, (statement, *ancestors))), None):
        return log
    labels = [words_in(cell)] if (cell := column_header(document, statement, start)) else []
    outer = _column_stance(labels[0]) if labels else None
    outer = outer or _opening_label(statement, start) or _introduced(ancestors)
    if outer and outer.kind != EXAMPLE and not (labels and _column_stance(labels[0])):
        # Under "Removed", an entry is about the name that opens it. Later names may be its successors.
        lead = sentence[: max(at, 0)]
        if (own and own.kind == ASSERTED) or _is_successor(sentence, at):
            return own or _UNSTATED
        is_first = sentence and sentence[0].start == words_in(statement)[0].start and role.WORD not in roles_in(lead)
        outer = outer._replace(is_plain=outer.is_plain and bool(is_first))
    if own and own.kind == EXAMPLE and outer and outer.cue and role.NAMING in _roles_above(ancestors):
        return own._replace(is_plain=True)
    return strongest(own, outer) or _UNSTATED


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
    return [*sentence[:first], name, *sentence[last + 1 :]], first


def _is_successor(sentence: Words, at: int) -> bool:
    before = skip(sentence, at - 1, role.FILLER, step=-1)
    is_led_to = plays(sentence, before, role.ARROW, role.FAVOUR, role.BECOME, role.GOOD)
    is_led_to = is_led_to or (plays(sentence, before, role.TO, role.BY) and plays(sentence, before - 1, *_CHANGES))
    is_advised = plays(sentence, before, role.USE) and plays(sentence, before - 1, role.PAUSE, role.LABEL_END)
    return is_led_to or is_advised or any(word.key == "instead" for word in sentence[at : at + 4])


_CHANGES = (role.MOVE, role.REPLACE)


def _row_status(row: Block, offset: int) -> Stance | None:
    """A later cell that holds only a status, for a name in the first cell."""
    words = words_in(row) if row.kind == ROW else ()
    bars = [at for at, word in enumerate(words[:100]) if word.key == "|"]
    if not bars or words[bars[0]].start < offset:
        return None
    cells = [words[bar + 1 : end] for bar, end in zip(bars, [*bars[1:], len(words)], strict=True)]
    statuses = [status_at(cell, 0) for cell in cells if len(cell) <= 3 and role.BAD not in roles_in(cell)]
    return strongest(*statuses)


@lru_cache(maxsize=1024)
def _log_entry(block: Block) -> Stance | None:
    """A statement or heading that opens with a date, or a label such as "Changelog", tells of the past."""
    words = words_in(block)[:20]
    first = skip(words, 0, role.OPENER, role.CLOSER, role.LABEL_END, role.NUMBER)
    if block.kind in (HEADING, ROW) and plays(words, first, role.NAME) and words[first].key.lstrip("v")[:1].isdigit():
        first = skip(words, first + 1, role.OPENER, role.CLOSER, role.LABEL_END)
    if block.kind != CODE and plays(words, first, role.DATE):
        return Stance(GONE, True, words[first].key)
    is_label = block.kind == HEADING or (is_lead_in(block) and len(words) <= 3)
    rest = skip(words, first + 1, role.LABEL_END)
    if is_label and plays(words, first, role.CHANGELOG) and not plays(words, rest, role.WORD, role.KIND, *NAMES):
        return Stance(GONE, True, words[first].key)
    return None


def _column_stance(header: Words) -> Stance | None:
    roles = roles_in(header)
    if len(header) > _LABEL_WORDS:
        return None
    if role.BEFORE in roles and all(plays(header, at, role.BEFORE, *NOUN_PHRASE) for at in range(len(header))):
        return Stance(GONE, True, header[0].key)
    stance = _label_stance(header)
    return stance._replace(is_plain=True) if stance and stance.kind == EXAMPLE else stance


def _opening_label(statement: Block, offset: int) -> Stance | None:
    """A mark or a short label at the start of the statement, as in "Bad: ..."."""
    words = words_in(statement)
    if plays(words, 0, role.BAD, role.GOOD) and not words[0].key.isalpha():
        return _label_stance(words[:1])
    end = next((at for at in range(min(len(words), _LABEL_WORDS)) if plays(words, at, role.LABEL_END)), 0)
    return _label_stance(words[:end]) if end and words[end].start < offset else None


def _introduced(ancestors: tuple[Block, ...]) -> Stance | None:
    """The nearest ancestor that takes a side decides."""
    return next(filter(None, map(_ancestor_stance, ancestors)), None)


def _roles_above(ancestors: tuple[Block, ...]) -> frozenset[str]:
    return frozenset().union(*[roles_in(words_in(block)[-20:]) for block in ancestors])


@lru_cache(maxsize=1024)
def _ancestor_stance(block: Block) -> Stance | None:
    # The title names the project.
    is_title = block.kind == HEADING and block.level == 1 and block.position < 2
    sentences = sentences_in(block)
    if is_title or block.kind == HEADER or not sentences:
        return None
    words = sentences[-1]
    if block.kind == PARAGRAPH and plays(words_in(block), 0, role.CODE_WORD):
        # An outer item that names a folder passes its status on to the files in it.
        return status_at(sentences[0], 1)
    if block.kind == PARAGRAPH and not is_lead_in(block):
        return None
    words = words[: skip(words, len(words) - 1, role.LABEL_END, role.STOP, step=-1) + 1]
    if len(words) <= _LABEL_WORDS and role.THESE not in roles_in(words):
        stance = _label_stance(words)
        # A comment such as "remove old builds" says what the code below it does.
        return None if block.kind == CODE and stance and not stance.is_plain and stance.kind != FORBIDDEN else stance
    if block.kind in (HEADING, TAG, CODE):
        return _label_stance(words[:1]) if plays(words, 0, role.BAD, role.GOOD) else None
    # The list stands where "these" does, or else at the end of the sentence.
    at = next((at for at in range(len(words)) if plays(words, at, role.THESE)), len(words))
    name = Word("", "", frozenset([role.CODE_WORD]), block.end, block.end)
    stance = said_of([*words[:at], name, *words[skip(words, at + 1, role.WORD) :]], at)
    return stance if stance and stance.kind != ASSERTED else None


def _label_stance(words: Words) -> Stance | None:
    """Plain if the cue is all that the label says, as in "Removed files" but not "Removed accounts"."""
    roles = roles_in(words)
    is_ban = not roles.isdisjoint((role.BAD, role.NOT))
    if is_ban and (role.GOOD in roles or (role.MUST in roles and roles & {role.AND, role.LIKE})):
        return None
    if is_ban and role.EDIT in roles:
        return Stance(ASSERTED, True, words[0].key)
    if role.GOOD in roles and len(words) <= 2 and role.EXAMPLE not in roles:
        return Stance(ASSERTED, False, words[0].key)
    if len(words) == 1 and role.BEFORE in roles:
        return Stance(GONE, True, words[0].key)
    for kind, cues in _LABELS:
        if cue := next((word for word in words if not word.roles.isdisjoint(cues)), None):
            is_all = role.WORD not in roles_in([word for word in words if word.key not in ("what", "details")])
            is_weak = cue.key in ("legacy", "遗留", "pitfalls", "mistakes") or role.EDIT in roles
            if kind == EXAMPLE:
                # The commands under "Examples" are real ones.
                return Stance(kind, role.NAMING in roles, cue.key)
            return Stance(kind, is_all and not is_weak, cue.key)
    return Stance(PLANNED, False, words[0].key) if plays(words, 0, role.MAKE) else None
