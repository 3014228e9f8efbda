"""Whether a statement recommends what it names, or only speaks of it."""

from bisect import bisect_right

from memlint.markdown.blocks import CODE, HEADER, HEADING, ROW, Block
from memlint.text import cue_roles as role
from memlint.text.cue_words import Roles, Words, clause_around, plays, roles_in, skip
from memlint.text.reading import Reading

RECOMMENDS, FORBIDS, EXEMPTS, DISCUSSES = "recommends", "forbids", "exempts", "discusses"
_RETIRING = frozenset({role.GONE, role.QUIT, role.REPLACE, role.BECOME, role.FAVOUR})
_ASIDE = _RETIRING | {role.OLD, role.UNDECIDED}
_TENTATIVE = frozenset({"may", "might", "could", "would", "consider", "considering", "tried", "考虑", "可能", "计划"})
_WRONG = frozenset({"错误", "错"})


def word_at(reading: Reading, statement: Block, offset: int) -> tuple[Words, int]:
    """The sentence that holds an offset, and the position of its word there; -1 in a link's target or a comment."""
    sentences = reading.sentences(statement)
    if not sentences:
        return (), -1
    sentence = sentences[max(0, bisect_right(sentences, offset, key=lambda words: words[0].start) - 1)]
    at = bisect_right(sentence, offset, key=lambda word: word.start) - 1
    return sentence, at if at >= 0 and offset < sentence[at].end else -1


def stance_at(reading: Reading, statement: Block, sentence: Words, at: int) -> str:
    """What the statement does with the word at a position of one of its sentences."""
    if statement.kind in (HEADING, HEADER) or is_struck(statement, sentence[at].start):
        return DISCUSSES
    own = _own_stance(sentence, at, statement.kind in (ROW, CODE))
    if own != RECOMMENDS:
        return own
    head = reading.column_head(statement, sentence[at].start)
    if head and (reading.roles(head) & (_ASIDE | {role.NOT, role.BAD}) or head.text.lower() in ("before", "from")):
        return DISCUSSES
    return setting_of(reading, statement)


def setting_of(reading: Reading, statement: Block) -> str:
    """What the headings and lead-ins make of a statement."""
    is_approved = role.GOOD in roles_in(reading.words(statement)[:1])
    for holder in reading.above(statement):
        roles = _label_roles(reading, holder)
        if role.GOOD in roles or (role.MUST in roles and role.NOT in roles and holder.kind == HEADING):
            is_approved = is_approved or roles.isdisjoint({role.NOT, role.BAD}) or holder.kind == HEADING
        if roles & {role.NOT, role.BAD} and not is_approved:
            return FORBIDS
        if role.EXCEPT in roles:
            return EXEMPTS
        if roles & _ASIDE or (role.MOVE in roles and roles & {role.FROM, role.TO}):
            return DISCUSSES
    return DISCUSSES if reading.is_log(statement) else RECOMMENDS


def is_struck(statement: Block, offset: int) -> bool:
    text, at = statement.text, offset - statement.start
    before = text[max(0, at - 1000) : at]
    return before.count("~~") % 2 == 1 or before.count("<del>") + before.count("<s>") > before.count("</")


def _label_roles(reading: Reading, holder: Block) -> Roles:
    """Of a lead-in, only the last sentence introduces what follows."""
    words = (reading.sentences(holder) or [[]])[-1]
    keys = {word.key for word in words if role.LABEL_END not in word.roles}
    if keys == {"before"} or (keys and keys <= _WRONG):
        return frozenset([role.BAD])
    return roles_in(words)


def _own_stance(sentence: Words, at: int, is_one_clause: bool) -> str:
    start, end = (0, len(sentence)) if is_one_clause else _reach(sentence, at)
    if _is_forbidden(sentence, start, at, end):
        return FORBIDS
    reason = next((to for to in range(at, len(sentence)) if plays(sentence, to, role.REASON)), len(sentence))
    whole = roles_in(sentence[:reason])
    has_term = role.UNTIL in whole and not whole.isdisjoint({role.MOVE, role.CUT, role.DATE})
    is_sole_user = sentence[0].key == "only" and not plays(sentence, 1, role.USE) and at > 1
    if role.EXCEPT in whole or role.OVERRIDE in whole or has_term or is_sole_user:
        return EXEMPTS
    return DISCUSSES if whole & _ASIDE or _is_discussed(sentence, start, at, end) else RECOMMENDS


def _reach(sentence: Words, at: int) -> tuple[int, int]:
    """The clause, taken back over a list of names to the verb before its first item."""
    start, end = clause_around(sentence, at)
    while start > 1 and sentence[start - 1].key in (",", "(", "（") and not plays(sentence, start, role.USE, role.MUST):
        if roles_in(sentence[start:at]) & {role.USE, role.NEUTRAL} or (
            at - start > 2 and sentence[start - 1].key == ","
        ):
            break
        start = clause_around(sentence, start - 2)[0]
    return start, end


def _is_forbidden(sentence: Words, start: int, at: int, end: int) -> bool:
    before, after = roles_in(sentence[start:at]), roles_in(sentence[at + 1 : end])
    denials = [word.key for word in sentence[start:at] if role.NOT in word.roles]
    # "Never commit without X" asks for X.
    if denials and denials[1:] != ["without"]:
        return True
    # "You must not, under any circumstances, use X".
    if any(plays(sentence, to, role.NOT) and sentence[to + 1].key == "," for to in range(1, at)):
        return True
    label = sentence[: clause_around(sentence, 0)[1]]
    is_labelled = len(label) < 3 and len(label) <= at and plays(sentence, len(label), role.LABEL_END)
    if is_labelled and roles_in(label) & {role.NOT, role.BAD}:
        return True
    verdict = skip(sentence, at + 1, role.KIND, role.BE, role.FILLER, role.OPENER, role.LABEL_END, role.CODE_WORD)
    if role.BAD in before | after or plays(sentence, verdict, role.BAD) or plays(sentence, 0, role.BAD):
        return True
    # "X is not used" forbids it, and "use X not Y" does not.
    return role.USE not in before and (role.NOT in after or plays(sentence, verdict, role.NOT))


def _is_discussed(sentence: Words, start: int, at: int, end: int) -> bool:
    before, after = roles_in(sentence[start:at]), roles_in(sentence[at + 1 : end])
    near = before | after
    is_chosen = role.USE in before and not any(word.key in ("that", "which") for word in sentence[start:at])
    is_move = role.MOVE in near and bool(near & {role.FROM, role.TO})
    return (
        bool(near & {role.LIKE, role.CUT} or before & {role.UNDO})
        or (not is_chosen and (is_move or role.UNDO in after or role.PAST in before))
        or (plays(sentence, start, role.IF) and sentence[start].text.isascii())
        or (plays(sentence, start - 1, role.REASON) and not is_chosen)
        or (plays(sentence, at + 1, role.ARROW) and not plays(sentence, at - 1, role.ARROW, role.USE))
        or (at > 0 and sentence[at - 1].key == "over")
        or plays(sentence, at + 1, role.PAST)
        or sentence[-1].key in ("?", "？")
        or any(word.key in _TENTATIVE for word in sentence[:at])
    )
