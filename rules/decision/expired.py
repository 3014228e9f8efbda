"""An instruction's own end date has passed.

A freeze or a workaround that says "until" a date keeps being obeyed after it, since an agent seldom knows the day. A
month, quarter or year lasts to its last day. Dates in the past tense, in code and in a decision log are not reported.
This is the one rule that reads the clock; `--today` sets the date.

Bad:

    ==> AGENTS.md <==
    Until 2024-12-31, do not upgrade the payments client.

Good:

    ==> AGENTS.md <==
    Until 2099-12-31, do not upgrade the payments client.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Block, Finding, Options, Repo, clip
from memlint.markdown.blocks import CODE, ROW
from memlint.text import cue_roles as role
from memlint.text.cue_words import Words, clause_around, plays, roles_in, skip
from memlint.text.reading import Reading
from memlint.text.stance import is_struck

from ._readings import readings

ID = "decision-expired"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source, reading in repo.shared(readings):
        for statement in reading.dated:
            for sentence in reading.sentences(statement) if statement.kind != CODE else ():
                ends = [word for at, word in enumerate(sentence) if _is_end_date(reading, statement, sentence, at)]
                # A later date in the same statement extends the term.
                if ends and _is_live(reading, statement, sentence) and not is_struck(statement, ends[-1].start):
                    if all(word.key < repo.today for word in reading.words(statement) if role.DATE in word.roles):
                        end = ends[-1]
                        yield Finding(
                            source.document.place(end.start, end.end),
                            f"this instruction's end date, {clip(end.text)}, has passed",
                            "remove the instruction, or give it a new date",
                            doubtful=statement.kind != ROW and reading.is_log(statement) and end not in sentence[:2],
                        )
                        break


def _is_end_date(reading: Reading, statement: Block, sentence: Words, at: int) -> bool:
    if not plays(sentence, at, role.DATE):
        return False
    cue = at - 1
    while cue >= 0 and (plays(sentence, cue, role.LABEL_END) or sentence[cue].key in _BEFORE_DATE):
        cue -= 1
    head = reading.column_head(statement, sentence[at].start)
    if plays(sentence, cue, role.UNTIL) or (head and role.UNTIL in reading.roles(head)):
        return True
    roles = roles_in(sentence)
    # "Remove this workaround after".
    if (
        plays(sentence, 0, role.UNDO)
        and sentence[1].key in ("this", "these")
        and sentence[at - 1].key in ("after", "by")
    ):
        return True
    after = skip(sentence, at + 1, role.CLOSER)
    if plays(sentence, after, role.BY_THEN):
        # "……前创建的" describes things by their age.
        is_age = role.OF in roles_in(sentence[after : after + 3]) or role.OLD in roles_in(sentence[after + 1 :])
        return bool(roles & {role.NOT, role.TEMPORARY, role.MUST}) and not is_age
    if not plays(sentence, cue, role.THROUGH):
        return False
    # So does "created before" and "orders before".
    is_age = sentence[cue].key == "before" and (cue == 0 or sentence[cue - 1].key.endswith(("ed", "en", "s", "from")))
    is_ban = role.NOT in roles_in(sentence[slice(*clause_around(sentence, at))][:2])
    return role.TEMPORARY in roles or (is_ban and not is_age)


_BEFORE_DATE = frozenset(["the", "on", "at", "least", "end", "of", "in", "after", "于", "为"])


def _is_live(reading: Reading, statement: Block, sentence: Words) -> bool:
    # "Is deprecated until" and "must not be used until" are in the present.
    is_past = any(
        role.PAST in word.roles and sentence[at - 1].key not in ("be", "is", "are") for at, word in enumerate(sentence)
    )
    above = {part for holder in reading.above(statement) for part in reading.roles(holder)}
    return not is_past and role.EXAMPLE not in roles_in(sentence) | above and role.GONE not in above
