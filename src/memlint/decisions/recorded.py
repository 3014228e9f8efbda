"""The decisions that a document records as such. Other prose says "removed" and "replaced" of anything."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from memlint.decisions import screening
from memlint.decisions.logs import date_of, is_in_decision_section
from memlint.decisions.patterns import Change, Name, changes_in, successor_in, topic_of
from memlint.decisions.search import statements_at
from memlint.decisions.status import RETIRED, UNDECIDED, status_of, statuses_in
from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import HEADER, HEADING, ROW, Block, cells_of
from memlint.markdown.document import Document
from memlint.project.rivals import jobs_by_tool
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in, skip
from memlint.text.sentences import sentence_at, words_in

MAY_BE_NAMESAKE = "the name may still be in use elsewhere, and this does not plainly say to use it"
_ONE_EDIT = "the entry may tell of one edit, and leave the name in use elsewhere"
# The old names and the new.
_Sides = tuple[list[Name], list[Name]]
_NONE = (0, 0)
_MOST_CELLS = 20
# In words.
_LONGEST_CHOICE = 12
# A longer entry lists many edits.
_LONGEST_ENTRY = 300


class Entry(NamedTuple):
    """One name that a statement retires or takes up. Spans are offsets in the document."""

    name: tuple[int, int]
    is_retired: bool
    # Of a retired name, its successor. Of one that is taken up, what it displaced.
    other: tuple[int, int]
    day: str
    # It takes an earlier decision back.
    is_return: bool = False
    # It is a switch, so a rival that the entry does not name is retired.
    is_switch: bool = False
    # Why it may be no more than a note on one edit, or "".
    doubt: str = ""


def entries_in(document: Document) -> list[Entry]:
    is_log = screening.is_log_file(document)
    rows: list[Any] = document.fact(f"decisions:{is_log}", lambda: list(map(tuple, _entries(document, is_log))))
    return list(map(Entry._make, rows))


def _entries(document: Document, is_log_file: bool) -> Iterator[Entry]:
    statuses = {status.section: status for status in reversed(list(statuses_in(document)))}
    for statement in statements_at(document, screening.possible_decisions(document)):
        ancestors = document.ancestry(statement)
        status = next(
            (statuses[each.position].kind for each in (statement, *ancestors) if each.position in statuses), ""
        )
        parts = cells_of(statement)[:_MOST_CELLS] if statement.kind == ROW else [statement]
        if status == UNDECIDED or any(map(_lists_options, ancestors)) or any(map(_is_option, parts)):
            continue
        day = date_of(document, statement)
        if status == RETIRED:
            # A record's title is no decision any more, and the tool that it chose is retired with it.
            is_title = statement.position in statuses or plays(words_in(statement), 0, role.LOG)
            titles = changes_in(words_in(statement)) if is_title else ()
            yield from _retiring([title.new[0] for title in titles if not title.old and title.new[0].is_tool], [], day)
        elif (marked := _struck(statement) or _by_layout(statement, parts, ancestors)) and marked[0]:
            yield from _retiring(*marked, day)
        else:
            # A memory bank also keeps notes on progress and on bugs.
            is_log = is_log_file and ("bank/" not in document.path or "decision" in document.path.lower())
            is_decision = is_log or is_in_decision_section(document, statement)
            for part in parts:
                for change in changes_in(words_in(part)):
                    yield from _told(part, change, day, is_decision, is_log_file)


def _retiring(old: list[Name], new: list[Name], day: str, doubt: str = "", is_return: bool = False) -> Iterator[Entry]:
    kept = {name.key for name in new}
    for name in old:
        if name.key not in kept and not name.key[:1].isdigit() and (len(name.key) > 2 or name.is_tool or name.is_code):
            yield Entry(name[:2], True, new[0][:2] if new else _NONE, day, is_return, doubt=doubt)
    if new:
        yield Entry(new[0][:2], False, old[0][:2] if old else _NONE, day, is_return)


def _told(statement: Block, change: Change, day: str, is_decision: bool, is_log_file: bool) -> Iterator[Entry]:
    """The entries for what a sentence tells, as far as its place or its wording makes it a recorded decision."""
    old, new, cue = change
    sentence, at = sentence_at(statement, cue.start)
    is_return, is_logged = role.BACK in roles_in(sentence), bool(day or is_decision or is_log_file)
    if not old:
        is_switch = not cue.roles.isdisjoint((role.MOVE, role.BECOME))
        yield from [Entry(new[0][:2], False, _NONE, day, is_return, is_switch)] if is_logged and new else ()
        return
    is_outright = _is_outright(change)
    if not is_logged:
        is_pair = bool(new) and new[0].is_code
        old = [name for name in old if is_pair and name.is_code and (is_outright or _is_done(name, sentence, at))]
    for name in old:
        if is_outright or not _stays(name, new, sentence, at):
            doubt = _doubt(name, change, statement, is_decision, is_logged)
            yield from () if doubt is None else _retiring([name], new, day, doubt, is_return)


def _is_outright(change: Change) -> bool:
    """Whether its cue needs no support, as "deprecated" does not and "removed" does."""
    return not change.cue.roles.isdisjoint((role.GONE, role.QUIT))


def _doubt(name: Name, change: Change, statement: Block, is_decision: bool, is_logged: bool) -> str | None:
    """Why the name may not be retired, "" if it surely is, or None if too little shows that it is."""
    _, new, cue = change
    is_outright, is_arrow, is_short = (
        _is_outright(change),
        role.ARROW in cue.roles,
        len(statement.text) <= _LONGEST_ENTRY,
    )
    is_dated = role.DATE in roles_in(words_in(statement))
    if name.is_tool and is_arrow and is_logged and not (is_decision or is_dated or _are_rivals(name, new)):
        return "the arrow may show where data goes" if is_short else None
    if name.is_tool:
        return "" if (is_logged and is_short) or is_outright or (new and (new[0].is_tool or not is_logged)) else None
    # "Over" and "formerly" are said of any two things.
    is_comparison = not cue.roles.isdisjoint((role.INSTEAD, role.FORMERLY))
    if not is_outright and (is_comparison or not is_short or not (new or is_decision)):
        return None
    if not name.is_code:
        # A capital marks a product, but also a class or a concept.
        if not is_short or not (new or is_decision) or (new and new[0].is_code and not is_outright):
            return None
        is_pair = new and not is_arrow and (is_decision or is_dated)
        is_sure = all(each.is_marked for each in (name, *new)) and (is_outright or is_pair)
        return "" if is_sure else "the entry may not speak of a tool or a library"
    if is_arrow:
        return None if _is_local(statement, name) else _ONE_EDIT
    if is_outright or is_decision or not _is_local(statement, name):
        return ""
    return _ONE_EDIT if is_logged else MAY_BE_NAMESAKE


def _are_rivals(name: Name, new: list[Name]) -> bool:
    jobs = jobs_by_tool().get(name.key, ())
    return any(each.key in job.tools for job in jobs for each in new)


def _stays(name: Name, new: list[Name], sentence: Words, at: int) -> bool:
    """Whether the sentence tells what the program does, or the name is what moved or what something moved out of."""
    if at and sentence[at - 1].key in ("is", "are") and not name.is_tool:
        return True
    if not plays(sentence, at, role.MOVE) or role.BACK in sentence[at].roles:
        return False
    if not any(role.FROM in word.roles for word in sentence if word.start < name.start):
        return not name.is_code and not (name.is_tool and any(each.is_tool for each in new))
    has_object = not plays(sentence, skip(sentence, at + 1, role.FILLER), role.FROM)
    return has_object and not name.is_tool and any(mark in name.key for mark in "./")


def _is_done(name: Name, sentence: Words, at: int) -> bool:
    """Whether it tells of a change that was made, unlike "replace `a` with `b`" and "`a` is replaced with `b`"."""
    before = sentence[max(0, at - 6) : at]
    if name.is_tool and plays(sentence, at - 1, role.BE):
        return True
    is_ours = bool(before) and before[-1].key in ("we", "we've", "have", "has") and sentence[at].key.endswith("ed")
    return role.ARROW not in sentence[at].roles and (
        is_ours or role.PAST in roles_in([*before, *sentence[at + 1 : at + 2]])
    )


def _is_local(statement: Block, name: Name) -> bool:
    """Whether it is a word or a variable that another function or type may have too. A constant has one meaning."""
    text = statement.text[name.start - statement.start : name.end - statement.start]
    return name.is_code and text.isidentifier() and not text.isupper()


def _struck(statement: Block) -> _Sides | None:
    words = words_in(statement) if any(mark in statement.text for mark in screening.STRIKES) else ()
    marks = [at for at, word in enumerate(words) if role.STRIKE in word.roles]
    if len(marks) < 2:
        return None
    inside, rest = words[marks[0] + 1 : marks[1]], words[marks[1] + 1 :]
    old, new = topic_of(inside), successor_in(rest) or topic_of(rest)
    # A struck task is done, not retired.
    is_choice = bool(new) or role.USE in roles_in(inside[:2]) or role.GONE in roles_in(rest)
    is_task = role.DONE in roles_in(rest) or role.NOT in roles_in(inside)
    is_task = is_task or (len(inside) > _LONGEST_CHOICE)
    kept = {word.key for word in rest} if roles_in(rest).isdisjoint((role.GONE, role.NOT)) else set()
    return [name for name in old if is_choice and not is_task and name.key not in kept], new


def _by_layout(statement: Block, cells: list[Block], above: tuple[Block, ...]) -> _Sides | None:
    """A row of a table with a column for the old or for a status, or an item under a label such as "Deprecated"."""
    if statement.kind == ROW and above and above[0].kind == HEADER:
        if found := _row(_columns(above[0]), list(map(words_in, cells))):
            return found
        above = above[1:]
    elif not statement.starts_item:
        return None
    if not above or not _lists_the_retired(above[0]):
        return None
    words, label = words_in(statement), roles_in(words_in(above[0]))
    # Under "Deprecated", "use X" names the successor. Under "Superseded decisions" it is the old decision.
    old = topic_of(words)
    first = skip(words, 0, role.BAD, role.FILLER, role.DATE, role.LABEL_END, role.STRIKE)
    is_topic = old and (role.LOG in label or any(word.start == old[0].start for word in words[: first + 1]))
    return (old, successor_in([word for word in words if word.start > old[-1].start])) if is_topic else None


@lru_cache(maxsize=16)
def _columns(header: Block) -> list[frozenset[str]]:
    return [roles_in(words_in(cell)) for cell in cells_of(header)[:_MOST_CELLS]]


def _row(columns: list[frozenset[str]], cells: list[Words]) -> _Sides | None:
    table = list(zip(columns, cells, strict=False))
    offers = [cell for head, cell in table if role.NEW in head or {role.REPLACE, role.BY} <= head]
    new = topic_of(offers[0]) if offers else []
    for head, cell in table:
        if role.WORD not in head and (role.GONE in head or (role.OLD in head and new)) and cell not in offers:
            # Without the word "deprecated", a table of old and new names is as often a guide to one refactoring.
            return [
                name for name in topic_of(cell) if role.GONE in head or name.is_tool or not name.key.isidentifier()
            ], new
        if role.FROM in head and len(head) < 3 and new and new[0].is_tool:
            return [name for name in topic_of(cell) if name.is_tool], new
        if role.STATUS in head and (status := status_of(cell)):
            others = [other for _, other in table if other is not cell and other not in offers]
            # A title names much else beside what it chose, so a name in code must come first in it.
            named = [
                names
                for other in others
                if (names := topic_of(other))
                if names[0].is_tool or (names[0].is_code and names[0].start in [word.start for word in other[:2]])
            ]
            first = next((names for names in named if names[0].is_tool), named[0] if named else [])
            return (first, new or successor_in(cell)) if status == RETIRED else None
    return None


@lru_cache(maxsize=64)
def _lists_the_retired(label: Block) -> bool:
    """True of "Deprecated tools", but not of "Handling deprecated code" or "Deprecated options of `x`"."""
    words = words_in(label)
    nouns = (role.KIND, role.LOG, role.NEUTRAL, role.FILLER, role.AND, role.OF, role.NOT, role.USE, role.BAD, role.OLD)
    is_bare = skip(words, 0, role.GONE, role.CUT, role.NUMBER, *nouns, *CLAUSE_ENDS) == len(words)
    return is_bare and role.GONE in roles_in(words) and (label.kind == HEADING or is_lead_in(label))


def _is_option(part: Block) -> bool:
    return role.UNDECIDED in roles_in(words_in(part)) if part.kind == ROW else _lists_options(part)


@lru_cache(maxsize=256)
def _lists_options(block: Block) -> bool:
    """Whether it is, or opens with, a label such as "Options considered" or "Option B"."""
    words = words_in(block)
    label = words[: next((at for at in range(len(words)) if plays(words, at, role.LABEL_END)), len(words))]
    if block.level == 1 or block.kind == HEADER or (block.kind != HEADING and len(label) > 4):
        return False
    keys = [word.key for word in label]
    is_option = any(key.startswith(("option", "选项")) for key in keys[:2]) or (len(keys) == 2 and keys[0] == "方案")
    return is_option or not roles_in(label).isdisjoint((role.UNDECIDED, role.MAYBE, role.EXAMPLE))
