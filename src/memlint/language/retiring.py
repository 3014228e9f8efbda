"""What a document says has been retired, what for, and what it has taken up."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from memlint.language import cue_roles as role
from memlint.language.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip
from memlint.language.naming import Named, names_from, subject_before
from memlint.language.reading import Reading, cues_for
from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, ROW, Block, cells_of

_CUES = (role.GONE, role.CUT, role.QUIT, role.REPLACE, role.MOVE, role.BECOME, role.FAVOUR, role.ANY_MORE)
_FURTHER_WORDS = frozenset(b"formerly previously instead rather del".split())
_FURTHER_MARKS = ("~~", "<s>", "而不是", "而非", "原为", "原用")
_PUNCTUATION = tuple(CLAUSE_ENDS - {role.STOP})
_AFTER_STATUS = (*CLAUSE_ENDS, role.BY, role.IN, role.DATE, role.FAVOUR, role.LINKER, role.ARROW)
# How far from a cue its names may stand, in words.
_REACH = 60
# How much a wording shows by itself: a retirement; one if it is about a tool or the past; one only in a log; or, like
# an arrow, one only in a dated entry or directly under the heading of a log.
_PLAIN, _LIKELY, _IN_LOG, _BARE = range(4)
_Said = tuple[list[Named], list[Named], int]


class Change(NamedTuple):
    """Either side may be empty: something was dropped with no successor, or taken up with no word of what for."""

    old: list[Named]
    new: list[Named]
    statement: Block
    sentence: Words


def changes_in(reading: Reading, known: Container[str]) -> Iterator[Change]:
    """`known` holds names of tools, in lower case."""
    words, marks = cues_for(*_CUES)
    statements = set(reading.holding(words | _FURTHER_WORDS, marks + _FURTHER_MARKS))
    labels = reading.holding(*cues_for(role.GONE, role.CUT, role.LOG))
    statements.update(_introduced(reading, labels))
    statements.update(line for line in reading.holding((), ("->", "→", "=>")) if line.text.startswith("20"))
    statements.update(_introduced(reading, [head for head in reading.holding([b"old"], ["旧"]) if head.kind == HEADER]))
    for statement in sorted(statements, key=lambda statement: statement.start):
        if statement.kind not in (CODE, HEADER):
            found = list(_changes_of(reading, statement, known))
            if found and not any(role.UNDECIDED in reading.roles(holder) for holder in reading.above(statement)):
                yield from found


def _introduced(reading: Reading, holders: list[Block]) -> Iterator[Block]:
    """The statements under those of the holders that are headings, table headers or short labels."""
    labels = {holder.position for holder in holders if holder.kind in (HEADING, HEADER) or holder.text[-1] in ":：*"}
    for block in reading.document.blocks[min(labels) :] if labels else ():
        if block.section in labels or block.parent in labels or (block.depth and block.position - 1 in labels):
            labels.add(block.position)
            if block.kind in (PARAGRAPH, ROW, HEADING):
                yield block


def _changes_of(reading: Reading, statement: Block, known: Container[str]) -> Iterator[Change]:
    words = reading.words(statement)
    if statement.kind == ROW:
        said = _row(reading, statement, known)
    else:
        said = _struck(words, known) or _listed(reading, statement, known)
    if said and said[0]:
        if old := _credible(reading, statement, words[:_REACH], said, known):
            yield Change(old, said[1], statement, words[:_REACH])
            return
    for part in cells_of(statement) if statement.kind == ROW else [statement]:
        words, done = reading.words(part), 0
        for sentence in reading.sentences(part):
            # A cue may take its subject from the sentence before, and its successor from the one after.
            first = max(0, done - _REACH)
            near = words[first : done + len(sentence) + _REACH]
            for at in range(len(sentence)):
                said = _said_at(near, done - first + at, known)
                if said and _is_decided(sentence, at):
                    old = _credible(reading, statement, sentence, said, known)
                    is_taken_up = not said[0] and (reading.is_log(statement) or role.BACK in roles_in(sentence))
                    if old or (is_taken_up and said[1]):
                        yield Change(old, said[1], statement, sentence)
            done += len(sentence)


def _is_decided(sentence: Words, at: int) -> bool:
    if sentence[-1].key in ("?", "？") or role.UNDECIDED in roles_in(sentence):
        return False
    if at and sentence[at - 1].key == "be":
        return False
    start = clause_around(sentence, at)[0]
    is_denied = role.NOT in roles_in(sentence[start:at]) and not plays(sentence, at, role.ANY_MORE)
    is_adjective = plays(sentence, at, role.GONE) and at > 0 and sentence[at - 1].key == "the"
    return roles_in(sentence[:at]).isdisjoint({role.MAYBE, role.IF}) and (is_adjective or not is_denied)


def _credible(reading: Reading, statement: Block, sentence: Words, said: _Said, known: Container[str]) -> list[Named]:
    """The names that the wording is strong enough to retire."""
    old, new, strength = said
    if not old:
        return []
    roles = roles_in(sentence)
    is_log = reading.is_log(statement) or role.DATE in roles or role.LOG in roles_in(sentence[:2])
    if strength == _BARE or (strength == _LIKELY and not new and role.PAST not in roles):
        is_log = role.DATE in roles or (is_log and not reading.lead_ins(statement))
    is_preference = role.FOR in roles or any(word.key in ("not", "over", "不用") for word in sentence)
    successors = {name.text.lower() for name in new}

    def is_credible(name: Named) -> bool:
        is_tool, is_word = (
            name.text.lower() in known,
            name.text.isascii() and name.text.isalpha() and name.text.islower(),
        )
        if name.text.lower() in successors or not (name.is_head or new) or len(name.text) < 2:
            return False
        is_code = reading.document.text[name.end : name.end + 1] == "`"
        if not is_code and name.text.isupper() and name.text.isalpha() and not (new and new[0].is_marked):
            return False
        # Capitals say little in a title, or after an adjective.
        if not (is_code or is_tool or is_log or new) and name.text.istitle() and role.BE not in roles:
            if statement.kind == HEADING or (sentence[0].key != "we" and role.LABEL_END not in roles):
                return False
        if not name.is_marked:
            is_phrase = " " in name.text or (not name.text.isascii() and len(name.text) > 2)
            is_plain = strength == _PLAIN and (name.text.istitle() or (is_phrase and bool(new)))
            return is_plain or (is_log and (strength == _PLAIN or bool(new)) and (is_phrase or name.text.isascii()))
        if is_word and not is_tool and role.MEMBER in roles:
            return False
        if is_log or strength == _PLAIN:
            return True
        if strength != _LIKELY:
            return is_tool and any(each in known for each in successors) and not is_preference
        return is_tool or (bool(roles & {role.PAST, role.NOW} or sentence[0].key == "we") and not is_word)

    return list(filter(is_credible, old))


def _said_at(words: Words, at: int, known: Container[str]) -> _Said | None:
    roles = words[at].roles
    if role.REPLACE in roles and (said := _replaced(words, at, known)):
        return said
    if role.GONE in roles or role.CUT in roles or role.QUIT in roles:
        return _dropped(words, at, known)
    if role.MOVE in roles or role.BECOME in roles:
        return _moved(words, at, known)
    if role.ANY_MORE in roles:
        start = clause_around(words, at)[0] if words[at].text.isascii() else at
        if plays(words, verb := skip(words, start, role.FILLER, role.WHOLE), role.NOT):
            return names_from(words, verb + 1, known)[0], _successor(words, at + 1, known), _LIKELY
    if role.ARROW in roles and not plays(words, at + 2, role.ARROW) and not plays(words, at - 2, role.ARROW):
        old, new = subject_before(words, at, known), names_from(words, at + 1, known)[0]
        is_pair = old and new and new[0].is_marked and new[0].is_head and new[0].start == words[at + 1].start
        return (
            (old, new, _BARE)
            if is_pair and (old[-1].end == words[at - 1].end or old[-1].text.lower() in known)
            else None
        )
    if role.INSTEAD in roles or role.FAVOUR in roles:
        chosen = [to for to in range(max(0, at - 8), at) if plays(words, to, role.USE)]
        before = names_from(words, chosen[-1] + 1, known)[0] if chosen else subject_before(words, at, known)
        after = names_from(words, at + 1, known)[0]
        strength = _LIKELY if role.NOW in roles_in(words[max(0, at - 8) : at]) else _IN_LOG
        return (
            (after, before, strength)
            if before and after and before[0].is_marked and after[0].is_marked and role.INSTEAD in roles
            else None
        )
    if role.FORMERLY in roles and (words[at].key != "was" or plays(words, at - 1, role.OPENER)):
        old, end = names_from(words, skip(words, at + 1, role.LABEL_END), known)
        new = subject_before(words, at, known) if plays(words, at - 1, role.OPENER) else _successor(words, end, known)
        return (old, new, _LIKELY) if new else None
    if role.USE in roles and plays(words, at - 1, role.BE):
        return [], subject_before(words, at, known), _IN_LOG
    return ([], names_from(words, at + 1, known)[0], _IN_LOG) if role.USE in roles else None


def _dropped(words: Words, at: int, known: Container[str]) -> _Said | None:
    """As in "dropped X" and "X is deprecated"."""
    strength = _LIKELY if plays(words, at, role.CUT) else _PLAIN
    is_passive = plays(words, skip(words, at - 1, role.NOW, step=-1), role.BE) and words[at].text.isascii()
    is_passive = is_passive and not words[at].key.endswith("ing") and not plays(words, at, role.QUIT)
    is_label = plays(words, at + 1, role.LABEL_END, role.CLOSER) and not subject_before(words, at, known)
    after = skip(words, at + 1, role.LABEL_END, role.CLOSER) if is_label else at + 1
    old, end = ([], at) if is_passive else names_from(words, after, known)
    # "Deprecated wrapper over X" does not retire X, nor "DEPRECATED Created: May" the name of the next field.
    if old and not is_label and plays(words, at, role.GONE) and plays(words, after, role.KIND):
        return None
    if (
        plays(words, skip(words, end, role.CLOSER), role.LABEL_END)
        and old
        and not (is_label or role.CODE_WORD in roles_in(words[at:end]) or old[0].text.lower() in known)
    ):
        return None
    opens_clause = skip(words, clause_around(words, at)[0], role.FILLER, role.DATE, role.WHOLE, role.AND) >= at
    if old and not (opens_clause or is_label):
        # Someone else's act, or an adjective: "mark deprecated functions".
        if not old[0].is_marked or (strength == _LIKELY and old[0].text.lower() not in known):
            return None
        strength = _PLAIN if plays(words, at, role.GONE) and words[at].text.isascii() else _LIKELY
    if not old:
        is_listed = at > 0 and words[at - 1].key == "," and plays(words, at + 1, role.PAUSE, role.OR, role.AND)
        if is_listed or plays(words, at, role.QUIT) or (plays(words, at + 1, role.WORD, role.NAME) and not is_passive):
            return None
        old, end = subject_before(words, at, known), at + 1
    if not plays(words, end, role.FAVOUR, role.BY):
        old = [name for name in old if name.is_head]
    # "Removed X from the login page" leaves it elsewhere.
    place = skip(words, end + 1, role.FILLER)
    if strength == _LIKELY and plays(words, end, role.FROM, role.IN):
        if not plays(words, place, role.WHOLE, role.DATE, role.NUMBER, role.NAME):
            return None
    if plays(words, end, role.BY) and (new := names_from(words, end + 1, known)[0]) and new[0].is_marked:
        return old, new, strength
    return (old, _successor(words, end, known), strength) if old else None


def _replaced(words: Words, at: int, known: Container[str]) -> _Said | None:
    """As in "replaced X with Y", "X was replaced by Y", "Y replaces X" and "X 已被 Y 取代"."""
    key = words[at].key
    strength = _IN_LOG if key in ("replace", "swap", "replacing") else _PLAIN if "sede" in key else _LIKELY
    if plays(words, at + 1, role.BY) or key.endswith(" by"):
        return subject_before(words, at, known), names_from(words, at + 2 - key.endswith(" by"), known)[0], strength
    start = clause_around(words, at)[0]
    agent = next((to for to in range(at - 2, start - 1, -1) if plays(words, to, role.BY)), None)
    if agent is not None and not key.isascii():
        return subject_before(words, agent, known), names_from(words[:at], agent + 1, known)[0], _PLAIN
    old, end = names_from(words, at + 1, known)
    if not old:
        return (
            (subject_before(words, at, known), _successor(words, at + 1, known), strength) if key[-1] == "d" else None
        )
    end = skip(words, end, role.FILLER)
    if plays(words, end, role.BY, role.TO) and (key in ("replace", "swap") or not subject_before(words, at, known)):
        return old, names_from(words, end + 1, known)[0], strength
    if plays(words, end, role.BY) and words[end].key != "for":
        return old, names_from(words, end + 1, known)[0], strength
    new = subject_before(words, at, known)
    return (old, new, strength) if new and new[0].is_marked else None


def _moved(words: Words, at: int, known: Container[str]) -> _Said | None:
    """As in "moved from X to Y", "switched to Y from X", "renamed X to Y" and "从 X 迁移到 Y"."""
    start, end = clause_around(words, at)
    key = words[at].key
    strength = _IN_LOG if key in ("switch", "migrate", "move", "switching", "migration") else _LIKELY
    to = at if plays(words, at, role.BECOME) else next((n for n in range(at + 1, end) if plays(words, n, role.TO)), -1)
    source = next((n for n in range(start, end) if plays(words, n, role.FROM)), -1)
    new = names_from(words, to + 1, known)[0] if to >= 0 else []
    if source >= 0 and new:
        old = names_from(words, source + 1, known)[0]
    elif to > at + 1 and skip(words, at + 1, role.FILLER) < to:
        old, after = names_from(words, at + 1, known)
        old = [name for name in old if name.is_marked and after >= to - 1]
    elif new:
        is_own = skip(words, start, role.FILLER, role.BE) < at
        old = [name for name in subject_before(words, at, known) if name.is_marked] if is_own else []
        # "CI moved to X" names what moved, not what it left.
        is_alike = old and (old[0].text.lower() in known or not old[0].text.replace(" ", "").isalpha())
        old = old if is_alike or role.CODE_WORD in roles_in(words[start:at]) else []
    else:
        return None
    return old, new, _PLAIN if key in ("renamed", "重命名", "改名", "更名") else strength


def _successor(words: Words, at: int, known: Container[str]) -> list[Named]:
    """The first name that a later cue offers."""
    offers = (role.USE, role.FAVOUR, role.BECOME, role.ARROW, role.FROM, role.NOW)
    stop = next((to for to in range(at, len(words)) if plays(words, to, role.STOP)), len(words))
    for to in range(at, min(len(words), at + 16, stop + 6)):
        is_move = plays(words, to, role.TO, role.BY) and plays(words, to - 1, role.MOVE, role.REPLACE, role.GONE)
        if (is_move or plays(words, to, *offers)) and not plays(words, to - 1, role.NOT):
            names = names_from(words, skip(words, to + 1, role.LABEL_END), known)[0]
            if names and (names[0].is_marked or not plays(words, to, role.FROM, role.NOW)):
                return names[:1]
    return []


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


def _struck(words: Words, known: Container[str]) -> _Said | None:
    marks = [at for at, word in enumerate(words[:_REACH]) if role.STRIKE in word.roles]
    if len(marks) < 2:
        return None
    inside, rest = words[marks[0] + 1 : marks[1]], words[marks[1] + 1 : _REACH]
    old, end = _topic(inside, known)
    new = _successor(rest, 0, known) or [name for name in _topic(rest, known)[0] if name.is_marked]
    # A struck task is done, not retired.
    is_choice = (end == len(inside) and len(inside) < 3) or role.USE in roles_in(inside) or plays(inside, end, role.FOR)
    kept = {word.key for word in rest} if not roles_in(rest) & {role.GONE, role.NOT} else set()
    old = [name for name in old if name.text.lower() not in kept]
    return (old, new, _PLAIN) if (is_choice or new) and role.NOT not in roles_in(inside) else None


def _listed(reading: Reading, statement: Block, known: Container[str]) -> _Said | None:
    """An item under a label such as "Deprecated", or a section whose status line says so."""
    words, above = reading.words(statement)[:_REACH], reading.above(statement)
    if not above:
        return None
    label = reading.words(above[0])[:_REACH]
    if plays(words, 0, role.STATUS) and plays(words, skip(words, 1, role.LABEL_END, role.BE), role.GONE):
        used = [at for at in range(len(label)) if plays(label, at, role.USE, role.LABEL_END)]
        return _topic(label[used[-1] + 1 if used else 0 :], known)[0], _successor(words, 1, known), _PLAIN
    if not (statement.starts_item or statement.kind == ROW) or not _lists_the_retired(label):
        return None
    old, end = _topic(words, known)
    if plays(words, 0, role.USE) or role.INSTEAD in roles_in(words[: end + 1]):
        return None
    is_whole = end == len(words) or plays(words, end, *CLAUSE_ENDS, role.ARROW)
    return [name for name in old if name.is_marked or is_whole], _successor(words, end, known), _PLAIN


def _lists_the_retired(label: Words) -> bool:
    roles = roles_in(label)
    if (
        roles & {role.CODE_WORD, role.NAME, role.IF, role.MAYBE}
        or len(label) > 8
        or (label[:1] and label[0].key[-3:] == "ing")
    ):
        return False
    return role.GONE in roles or (plays(label, skip(label, 0, role.FILLER), role.CUT) and len(label) < 4)


def _row(reading: Reading, row: Block, known: Container[str]) -> _Said | None:
    """A table with a column of what is retired, or with a cell that gives a status."""
    cells = [reading.words(cell)[:_REACH] for cell in cells_of(row)]
    heads = [reading.roles(cell) for cell in cells_of(reading.document.blocks[row.parent])]
    if role.UNDECIDED in reading.roles(row):
        return None
    topics = [_topic(cell, known)[0] for cell in cells]
    columns = list(zip(heads, topics, strict=False))
    new = next((names for head, names in columns if role.NEW in head or {role.REPLACE, role.BY} <= head), [])
    for head, names in columns:
        if (
            names is not new
            and role.NEW not in head
            and (role.GONE in head or (head & {role.OLD, role.CUT, role.REPLACE} and new))
        ):
            return [name for name in names if name.is_marked], new, _PLAIN
    for at, cell in enumerate(cells):
        first = skip(cell, 0, role.BAD, role.FILLER)
        if struck := _struck(cell, known):
            return struck
        if plays(cell, first, role.GONE, role.CUT, role.REPLACE) and cell[first].key[-1] != "s":
            is_status = role.STATUS in (heads[at] if at < len(heads) else ()) or not plays(cell, first, role.CUT)
            if is_status and (first + 1 == len(cell) or plays(cell, first + 1, *_AFTER_STATUS)):
                others = [names for names in topics[:at] + topics[at + 1 :] if names and names != new]
                named = [
                    names for names in others if names[0].is_marked and not names[0].text.lower().startswith("adr")
                ]
                tools = [names for names in named if names[0].text.lower() in known]
                return (tools or named or others or [[]])[0], new or _successor(cell, first, known), _PLAIN
    return _listed(reading, row, known)
