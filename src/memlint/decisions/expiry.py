"""The dates until which an instruction says that it holds."""

from collections.abc import Iterator
from typing import NamedTuple

from memlint.decisions import screening
from memlint.decisions.logs import is_in_log
from memlint.decisions.search import cached_by_content, statements_at
from memlint.findings import Place
from memlint.markdown.blocks import ROW, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip
from memlint.text.sentences import column_header, sentences_in, words_in
from memlint.text.stance import is_struck

_BEFORE_DATE = frozenset(["the", "on", "at", "least", "end", "of", "in", "after", "于", "为"])
_ARTICLES = ("the", "a", "an", "all", "any", "every")
_PRESENT = ("be", "is", "are", "stay", "stays", "remain", "remains")


class EndDate(NamedTuple):
    place: Place
    # As YYYY-MM-DD. A later date in the same statement extends the term.
    last_day: str
    # Why it may not end an instruction, or "".
    doubt: str


def end_dates_in(document: Document) -> list[EndDate]:
    is_log = screening.is_log_file(document)
    return [
        EndDate(document.place(start, end), day, "it stands in a log" if is_log else doubt)
        for start, end, day, doubt in _end_dates(document)
    ]


@cached_by_content
def _end_dates(document: Document) -> list[tuple[int, int, str, str]]:
    statements = statements_at(document, screening.possible_end_dates(document))
    return [found for statement in statements if (found := next(_ends_of(document, statement), None))]


def _ends_of(document: Document, statement: Block) -> Iterator[tuple[int, int, str, str]]:
    words = words_in(statement)
    above = roles_in([word for block in document.ancestry(statement) for word in words_in(block)[:20]])
    for sentence in sentences_in(statement) if above.isdisjoint((role.EXAMPLE, role.GONE)) else ():
        ends = [at for at in range(len(sentence)) if _is_end_date(document, statement, sentence, at)]
        if not ends or _is_past(sentence) or role.EXAMPLE in roles_in(sentence):
            continue
        date = sentence[ends[-1]]
        if is_struck(statement, date.start):
            continue
        is_dated = plays(words, skip(words, 0, role.OPENER), role.DATE) and ends[-1] > 1
        if statement.kind != ROW and (is_dated or is_in_log(document, statement)):
            doubt = "it stands in a log"
        else:
            doubt = "" if _is_instruction(sentence, ends[-1]) else "the sentence may tell of the past"
        yield date.start, date.end, max(word.key for word in words if role.DATE in word.roles), doubt


def _is_end_date(document: Document, statement: Block, sentence: Words, at: int) -> bool:
    if not plays(sentence, at, role.DATE):
        return False
    cue = at - 1
    while cue >= 0 and (plays(sentence, cue, role.LABEL_END) or sentence[cue].key in _BEFORE_DATE):
        cue -= 1
    header = column_header(document, statement, sentence[at].start)
    if plays(sentence, cue, role.UNTIL) or (header and role.UNTIL in roles_in(words_in(header))):
        return True
    roles = roles_in(sentence)
    # "Remove this workaround after".
    if plays(sentence, 0, role.UNDO) and sentence[1].key in ("this", "these"):
        return sentence[at - 1].key in ("after", "by")
    after = skip(sentence, at + 1, role.CLOSER)
    if plays(sentence, after, role.BY_THEN):
        # "……前创建的" describes things by their age.
        is_age = role.OF in roles_in(sentence[after : after + 3]) or role.OLD in roles_in(sentence[after + 1 :])
        return bool(roles & {role.NOT, role.TEMPORARY, role.MUST}) and not is_age
    if not plays(sentence, cue, role.THROUGH):
        return False
    # So do "created before" and "orders before".
    is_age = sentence[cue].key == "before" and (cue == 0 or sentence[cue - 1].key.endswith(("ed", "en", "s", "from")))
    is_ban = role.NOT in roles_in(sentence[slice(*clause_around(sentence, at))][:2])
    return role.TEMPORARY in roles or (is_ban and not is_age)


def _is_past(sentence: Words) -> bool:
    """Whether its first verb is in the past tense. "Is deprecated" and "skip the shared cache" are not."""
    for at, word in enumerate(sentence):
        if word.key in _PRESENT or role.MUST in word.roles or word.key in ("do not", "don't", "never", "keep"):
            return False
        is_regular = word.key.isalpha() and word.key.endswith("ed") and not word.key.endswith("eed")
        is_adjective = (at > 0 and sentence[at - 1].key in _ARTICLES) or role.TEMPORARY in word.roles
        if role.PAST in word.roles or (is_regular and not is_adjective):
            return True
    return False


def _is_instruction(sentence: Words, at: int) -> bool:
    """Whether it shows that it is in the present. No list holds every irregular verb, so the lack of one does not."""
    cue = next((word for word in reversed(sentence[:at]) if role.UNTIL in word.roles), None)
    if cue is None or cue.key not in ("until", "till", "til", "直到", "直至"):
        return True
    start, end = clause_around(sentence, at)
    # If "until" opens its clause, the verb is in the one before, or else in the next.
    if sentence[start] is cue:
        start = clause_around(sentence, start - 2)[0] if start > 1 else skip(sentence, end, *CLAUSE_ENDS)
    clause = sentence[start : clause_around(sentence, start)[1]]
    if roles_in(clause) & {role.MUST, role.TEMPORARY} or any(word.key in _PRESENT for word in clause):
        return True
    return len(clause) > 1 and _is_order(clause)


def _is_order(clause: Words) -> bool:
    """An order opens with a ban, or with its verb and then an article or a name."""
    verb, after = clause[:2]
    if plays(clause, 0, role.NOT, role.USE, role.EDIT):
        return verb.key not in ("nobody", "nothing", "none")
    has_object = after.key in _ARTICLES or after.text[0].isupper() or plays(clause, 1, role.CODE_WORD, role.NAME)
    return has_object and not plays(clause, 0, role.FILLER, role.CODE_WORD, role.NAME, role.LINKER, role.DATE)
