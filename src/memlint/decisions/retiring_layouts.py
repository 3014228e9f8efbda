"""Retirements that the layout shows: struck-out text, lists under a label, status lines and tables."""

from collections.abc import Container

from memlint.decisions.naming import Named, names_from
from memlint.decisions.retiring_sentences import AFTER_STATUS, BARE, PLAIN, REACH, Said, successor_from
from memlint.markdown.blocks import ROW, Block, cells_of
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in, skip
from memlint.text.reading import Reading

_PUNCTUATION = tuple(CLAUSE_ENDS - {role.STOP})


def _topic(words: Words, known: Container[str]) -> tuple[list[Named], int]:
    """What an item or a cell is about: the name that it starts with, or else the one that it says to use."""
    start = skip(words, 0, role.DATE, role.BAD, *_PUNCTUATION)
    names, end = names_from(words, start, known)
    if not names or not names[0].is_marked:
        used = next((at for at in range(start, len(words)) if plays(words, at, role.USE, role.LABEL_END)), len(words))
        offered, after = names_from(words, used + 1, known)
        if offered and offered[0].is_marked and (not names or plays(words, used, role.USE)):
            names, end = offered, after
    return names, end


def said_by_striking(words: Words, known: Container[str]) -> Said | None:
    marks = [at for at, word in enumerate(words[:REACH]) if role.STRIKE in word.roles]
    if len(marks) < 2:
        return None
    inside, rest = words[marks[0] + 1 : marks[1]], words[marks[1] + 1 : REACH]
    old, end = _topic(inside, known)
    new = successor_from(rest, 0, known) or [name for name in _topic(rest, known)[0] if name.is_marked]
    # A struck task is done, not retired.
    is_alone = end == len(inside) and len(inside) < 3
    is_chosen = bool(old) and role.USE in roles_in([word for word in inside if word.end <= old[0].start])
    is_choice = (
        is_alone or is_chosen or plays(inside, end, role.FOR) or bool(old and new and old[0].text.lower() in known)
    )
    kept = {word.key for word in rest} if not roles_in(rest) & {role.GONE, role.NOT} else set()
    old = [name for name in old if name.text.lower() not in kept]
    return (
        (old, new, PLAIN)
        if is_choice and role.NOT not in roles_in(inside) and role.DONE not in roles_in(rest)
        else None
    )


def said_by_label(reading: Reading, statement: Block, known: Container[str]) -> Said | None:
    """An item under a label such as "Deprecated", or a section whose status line says so."""
    words, above = reading.words(statement)[:REACH], reading.above(statement)
    # An entry of a log may open with its own status.
    status = skip(words, 0, role.DATE, role.STATUS, *_PUNCTUATION)
    if (
        role.DATE in roles_in(words[:status])
        and plays(words, status, role.GONE)
        and plays(words, status + 1, *_PUNCTUATION)
    ):
        tools = [at for at in range(status, len(words)) if words[at].key in known]
        if len(tools) == 1 and role.STATUS in roles_in(words[:status]):
            return names_from(words, tools[0], known)[0], [], PLAIN
    if not above:
        return None
    label = reading.words(above[0])[:REACH]
    if plays(words, 0, role.STATUS) and plays(words, skip(words, 1, role.LABEL_END, role.BE), role.GONE):
        used = [at for at in range(len(label)) if plays(label, at, role.USE, role.LABEL_END)]
        return _topic(label[used[-1] + 1 if used else 0 :], known)[0], successor_from(words, 1, known), PLAIN
    if not (statement.starts_item or statement.kind == ROW) or not _lists_the_retired(label):
        return None
    old, end = _topic(words, known)
    # Under "Deprecated", "use X" names the successor; under "Superseded decisions" it is the old decision.
    if (plays(words, 0, role.USE) and role.LOG not in roles_in(label)) or role.INSTEAD in roles_in(words[: end + 1]):
        return None
    is_whole = end == len(words) or plays(words, end, *CLAUSE_ENDS, role.ARROW)
    return [name for name in old if name.is_marked or is_whole], successor_from(words, end, known), PLAIN


def _lists_the_retired(label: Words) -> bool:
    """True of "Deprecated tools", but not of "Handling deprecated code" or "Deprecated options of `x`"."""
    roles = roles_in(label)
    if not 0 < len(label) <= 8 or label[0].key.endswith("ing") or roles & {role.CODE_WORD, role.IF, role.MAYBE}:
        return False
    if any(role.NAME in word.roles and not word.text.rstrip("s").isupper() for word in label):
        return False
    return role.GONE in roles or (plays(label, skip(label, 0, role.FILLER), role.CUT) and len(label) < 4)


def said_by_row(reading: Reading, row: Block, known: Container[str]) -> Said | None:
    """A table with a column of what is retired, or with a cell that gives a status."""
    if role.UNDECIDED in reading.roles(row):
        return None
    cells = [reading.words(cell)[:REACH] for cell in cells_of(row)[:REACH]]
    heads = [reading.roles(cell) for cell in cells_of(reading.document.blocks[row.parent])[:REACH]]
    topics = [_topic(cell, known)[0] for cell in cells]
    columns = list(zip(heads, cells, topics, strict=False))
    new = next((names for head, _, names in columns if role.NEW in head or {role.REPLACE, role.BY} <= head), [])
    for head, cell, names in columns:
        lists_old = role.GONE in head or (head & {role.OLD, role.CUT, role.REPLACE} and new)
        if lists_old and names is not new and any(name.is_marked for name in names):
            return [name for name in names if name.is_marked], new, PLAIN
        if head == {role.FROM} and new:
            return names, new, BARE
        if struck := said_by_striking(cell, known):
            return struck
        if _is_verdict(cell):
            others = [each for each in topics if each and each is not names and each is not new]
            named = [each for each in others if each[0].is_marked and not each[0].text.lower().startswith("adr")]
            tools = [each for each in named if each[0].text.lower() in known]
            # In a column of meanings, "abandoned" explains a word.
            if (
                tools
                or (role.STATUS in head and (cell is not cells[0] or len(cells) == 2))
                or cell[0].key == "deprecated"
            ):
                return (tools or named or others or [[]])[0], new or successor_from(cell, 0, known), PLAIN
    return said_by_label(reading, row, known)


def _is_verdict(cell: Words) -> bool:
    at = skip(cell, 0, role.BAD, role.FILLER)
    is_said = plays(cell, at, role.GONE, role.CUT, role.REPLACE) and not cell[at].key.endswith("s")
    return is_said and (at + 1 == len(cell) or plays(cell, at + 1, *AFTER_STATUS))
