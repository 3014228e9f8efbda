"""Whether a statement stands in a log, where it tells what was decided instead of telling the reader what to do."""

from functools import lru_cache

from memlint.decisions.screening import is_log_file, names_decisions
from memlint.markdown.blocks import HEADING, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import roles_in
from memlint.text.sentences import words_in


def is_in_log(document: Document, statement: Block) -> bool:
    return is_in_decision_section(document, statement) or _is_under_date(document, statement) or is_log_file(document)


def is_in_decision_section(document: Document, statement: Block) -> bool:
    """Whether it stands under a heading such as "Key decisions", or opens with such a label."""
    return any(map(names_decisions, (statement, *document.ancestry(statement))))


def date_of(document: Document, statement: Block) -> str:
    """The day of an entry as YYYY-MM-DD: the first date in it, or in what introduces it. Otherwise ""."""
    return next(filter(None, map(_day, (statement, *document.ancestry(statement)))), "")


def _is_under_date(document: Document, statement: Block) -> bool:
    return any(_day(block) for block in document.ancestry(statement) if block.kind == HEADING)


@lru_cache(maxsize=256)
def _day(block: Block) -> str:
    words = words_in(block) if "20" in block.text else ()
    # An end date is not the day of a decision.
    return "" if role.UNTIL in roles_in(words) else next((word.key for word in words if role.DATE in word.roles), "")
