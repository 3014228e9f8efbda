"""What a document says has been retired, what for, and what it has taken up."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from memlint.decisions.naming import Named
from memlint.decisions.retiring_layouts import said_by_label, said_by_row, said_by_striking
from memlint.decisions.retiring_sentences import (
    BARE,
    LIKELY,
    PLAIN,
    REACH,
    Said,
    said_at,
)
from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, ROW, Block, cells_of
from memlint.text import cue_roles as role
from memlint.text.cue_words import Words, clause_around, plays, roles_in
from memlint.text.reading import Reading, cues_for

_CUES = (role.GONE, role.CUT, role.QUIT, role.REPLACE, role.MOVE, role.BECOME, role.FAVOUR, role.ANY_MORE)
_VERBS = frozenset({*_CUES, role.DISCARD, role.ARROW, role.INSTEAD, role.FORMERLY, role.USE})
# A longer statement lists many changes.
_LONGEST_DECISION = 240
_DECISION_LOGS = ("decision", "adr", "决策", "决定")
_FURTHER_WORDS = frozenset(b"formerly previously instead rather del".split())
_FURTHER_MARKS = ("~~", "<s>", "而不是", "而非", "原为", "原用")


class Change(NamedTuple):
    """Either side may be empty: something was dropped with no successor, or taken up with no word of what for."""

    old: list[Named]
    new: list[Named]
    statement: Block
    sentence: Words
    # How much the wording shows by itself.
    strength: int


def is_firm(reading: Reading, change: Change, name: Named, known: Container[str]) -> bool:
    """Notes on a change to the code say "replaced" and "removed" of anything, so those words need more."""
    if name.text.lower() in known:
        return True
    titles = " ".join([reading.document.path, *(holder.text for holder in reading.above(change.statement))]).lower()
    is_log = any(word in titles for word in _DECISION_LOGS)
    if not is_log and _is_renamed_identifier(reading, change, name):
        return False
    if change.strength == PLAIN:
        return True
    # Outside such a log, a table or a count tells what was edited.
    if not is_log and (change.statement.kind == ROW or any(new.text[:1].isdigit() for new in change.new)):
        return False
    is_log |= role.DATE in reading.roles(change.statement)
    is_told = name.is_marked and (change.sentence[0].key == "we" or role.PAST in roles_in(change.sentence))
    return len(change.statement.text) <= _LONGEST_DECISION and (is_log or is_told)


def _is_renamed_identifier(reading: Reading, change: Change, name: Named) -> bool:
    """A rename in one function or type leaves the name in use elsewhere, unlike a deprecation."""
    text = name.text.removesuffix("()").rpartition(".")[2]
    # Constants and environment variables have one meaning throughout a project.
    if not (text.isascii() and text.isidentifier()) or text.isupper():
        return False
    if any(role.GONE in reading.roles(block) for block in (change.statement, *reading.above(change.statement)[:1])):
        return False
    is_code = reading.document.text.startswith("`", name.end)
    is_compound = "_" in text or (not text.islower() and (text[0].islower() or (is_code and not text.istitle())))
    # One plain word may also be a library, which a dated entry can retire.
    is_word = is_code and "." not in name.text and role.DATE not in reading.roles(change.statement)
    return bool(change.new) and (is_compound or is_word or name.text.endswith("()"))


def changes_in(reading: Reading, known: Container[str]) -> Iterator[Change]:
    """`known` holds names of tools, in lower case."""
    words, marks = cues_for(*_CUES)
    statements = set(reading.holding(words | _FURTHER_WORDS, marks + _FURTHER_MARKS))
    labels = reading.holding(*cues_for(role.GONE, role.CUT, role.LOG))
    statements.update(reading.dated, _introduced(reading, labels + reading.dated))
    statements.update(
        _introduced(
            reading,
            [
                head
                for head in reading.holding([b"old", b"replaced", b"previous", b"legacy"], ["旧", "原"])
                if head.kind == HEADER
            ],
        )
    )
    for statement in sorted(statements, key=lambda statement: statement.start):
        if statement.kind not in (CODE, HEADER):
            found = list(_changes_of(reading, statement, known))
            if found and not any(role.UNDECIDED in reading.roles(holder) for holder in reading.above(statement)):
                yield from found


def _introduced(reading: Reading, holders: list[Block]) -> Iterator[Block]:
    """The statements under those of the holders that are headings, table headers or short labels."""
    labels = {
        holder.position
        for holder in holders
        if holder.kind in (HEADING, HEADER) or holder.text.endswith((":", "：", "*"))
    }
    for block in reading.document.blocks[min(labels) :] if labels else ():
        if block.section in labels or block.parent in labels or (block.depth and block.position - 1 in labels):
            labels.add(block.position)
            if block.kind in (PARAGRAPH, ROW, HEADING):
                yield block


def _changes_of(reading: Reading, statement: Block, known: Container[str]) -> Iterator[Change]:
    words = reading.words(statement)
    if statement.kind == ROW:
        said = said_by_row(reading, statement, known)
    else:
        said = said_by_striking(words, known) or said_by_label(reading, statement, known)
    if said and said[0]:
        if old := _credible(reading, statement, words[:REACH], said, known):
            yield Change(old, said[1], statement, words[:REACH], said[2])
            return
    for part in cells_of(statement) if statement.kind == ROW else [statement]:
        words, done = reading.words(part), 0
        for sentence in reading.sentences(part):
            # A cue may take its subject from the sentence before, and its successor from the one after.
            first = max(0, done - REACH)
            near = words[first : done + len(sentence) + REACH]
            for at in range(len(sentence)):
                said = None if sentence[at].roles.isdisjoint(_VERBS) else said_at(near, done - first + at, known)
                if said and _is_decided(sentence, at):
                    old = _credible(reading, statement, sentence, said, known)
                    is_taken_up = not said[0] and (reading.is_log(statement) or role.BACK in roles_in(sentence))
                    if old or (is_taken_up and said[1]):
                        yield Change(old, said[1], statement, sentence, said[2])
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


def _credible(reading: Reading, statement: Block, sentence: Words, said: Said, known: Container[str]) -> list[Named]:
    """The names that the wording is strong enough to retire."""
    old, new, strength = said
    if not old:
        return []
    roles = roles_in(sentence)
    is_log = reading.is_log(statement) or role.DATE in roles or role.LOG in roles_in(sentence[:2])
    if strength == BARE or (strength == LIKELY and not new and role.PAST not in roles):
        is_log = role.DATE in roles or (is_log and not reading.lead_ins(statement))
    successors = {name.text.lower() for name in new}
    is_ours = sentence[0].key == "we"

    def is_credible(name: Named) -> bool:
        text = name.text
        is_tool, is_code = text.lower() in known, reading.document.text.startswith("`", name.end)
        is_word = text.isascii() and text.isalpha() and text.islower()
        if (
            text.lower() in successors
            or text[:1].isdigit()
            or (len(text) < 3 and not is_tool and not is_code)
            or not text
        ):
            return False
        if not name.is_head and not (new and new[0].is_marked and (is_tool or is_code or role.DATE in roles)):
            return False
        # "The Flow was deleted" is said of one thing of a kind, since a tool's name takes no article.
        before, after = (
            reading.document.text[max(0, name.start - 5) : name.start],
            reading.document.text[name.end : name.end + 5],
        )
        if (
            strength != PLAIN
            and not new
            and before.lower().endswith(("the ", " a "))
            and after.startswith((" was", " is"))
        ):
            return False
        # An acronym names a concept more often than a product.
        if not is_code and text.isupper() and text.isalpha() and not (new and new[0].is_marked):
            return False
        # Capitals say little in a title, or after an adjective.
        if text.istitle() and not (is_code or is_tool or is_log or new or is_ours):
            if statement.kind == HEADING or (roles.isdisjoint({role.BE, role.LABEL_END}) and not statement.starts_item):
                return False
        if not name.is_marked:
            is_phrase = " " in text or not text.isascii()
            is_plain = strength == PLAIN and (text.istitle() or (is_phrase and bool(new)))
            return is_plain or (is_log and (strength == PLAIN or bool(new)))
        if is_word and not is_tool and role.MEMBER in roles:
            return False
        if is_log or strength == PLAIN:
            return True
        if strength == LIKELY:
            return is_tool or ((is_ours or bool(roles & {role.PAST, role.NOW})) and not is_word)
        # Outside a log, only one tool put in the place of another for all purposes.
        return strength != BARE and is_tool and any(each in known for each in successors) and role.FOR not in roles

    return list(filter(is_credible, old))
