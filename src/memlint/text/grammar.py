"""What one sentence says of one name in it. A cue counts only where it governs the name."""

from typing import NamedTuple

from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Word, Words, plays, roles_in, skip

ASSERTED, FORBIDDEN, EXAMPLE = "asserted", "forbidden", "example"
PLANNED, GONE, ELSEWHERE = "planned", "gone", "elsewhere"

NAMES = (role.CODE_WORD, role.NAME, role.NUMBER)
# What may stand between a name and the word that governs it, as in "the `a` and `b` scripts".
NOUN_PHRASE = (*NAMES, role.FILLER, role.KIND, role.MEMBER, role.AND, role.OR, role.OF)
_PREPOSITIONS = (role.IN, role.TO, role.FROM, role.BY, role.FOR, role.LINKER)
_RETIRED = (role.GONE, role.CUT)
# How many words on either side of a name are read.
_REACH = 40


class Stance(NamedTuple):
    """What a text says of a name. Unless `is_plain`, the wording only suggests it, or says nothing at all."""

    kind: str
    is_plain: bool
    # The words that decided it, in lower case.
    cue: str = ""


def said_of(sentence: Words, at: int) -> Stance | None:
    """None if the sentence names the word at that position and takes no side."""
    sentence, at = sentence[max(0, at - _REACH) : at + _REACH], min(at, _REACH)
    return strongest(_predicate(sentence, at), _whereabouts(sentence, at), governor(sentence, at), _arrow(sentence, at))


def strongest(*stances: Stance | None) -> Stance | None:
    """Doubt comes before assertion, plain wording before a suggestion, and then the first one wins."""
    return min(filter(None, stances), key=lambda stance: (stance.kind == ASSERTED, not stance.is_plain), default=None)


def governor(words: Words, at: int) -> Stance | None:
    """Reads back from a name to the nearest cue in its clause. It is plain if no other noun stands between them."""
    is_direct, verb, fallback = True, None, None
    for to in range(at - 1, -1, -1):
        word = words[to]
        is_passed_over = word.key == "over" and any(
            earlier.key.startswith(("prefer", "favo")) for earlier in words[:to]
        )
        if is_passed_over or (role.NOT in word.roles and role.ABSENT not in word.roles):
            return _denial(words, to, verb, is_direct) or fallback
        if stance := _cue_before(words, to, at, is_direct and verb is None):
            if stance.kind != PLANNED or stance.is_plain:
                return strongest(stance, fallback)
            fallback = fallback or stance
        if _ends_clause(words, to, verb):
            break
        if plays(words, to, role.USE, role.ACT, role.MAKE, role.EDIT, role.SEE):
            # In "do not use mocks with `x`", the verb has an object of its own.
            is_direct, verb = is_direct and (verb is None or word.key not in ("with", "via")), word
        elif not plays(words, to, *NOUN_PHRASE, role.MUST, role.BE, *CLAUSE_ENDS):
            is_direct = is_direct and role.TO in word.roles and verb is not None
    is_pointed_at = verb and not verb.roles.isdisjoint((role.SEE, role.EDIT)) and is_direct
    return fallback or (Stance(ASSERTED, True, verb.key) if verb and is_pointed_at else None)


def _ends_clause(words: Words, at: int, verb: Word | None) -> bool:
    word = words[at]
    if word.key in (",", "，"):
        # A comma in a list of names, or around an aside as in "never, under any circumstances, use".
        is_aside = any(plays(words, to, role.NOT) and words[to + 1].key == "," for to in range(max(0, at - 5), at))
        is_list = verb is None and plays(words, at - 1, *NAMES, role.EXAMPLE, role.CLOSER)
        return not (is_aside or (is_list and plays(words, skip(words, at + 1, role.AND, role.OR, role.FILLER), *NAMES)))
    if role.OPENER in word.roles or word.key in (":", "："):
        return verb is not None
    return not CLAUSE_ENDS.isdisjoint(word.roles) or role.ARROW in word.roles


def _denial(words: Words, at: int, verb: Word | None, is_direct: bool) -> Stance | None:
    """What a negation at that position makes of a name later in its clause."""
    word = words[at]
    # "Do not edit X" and "never commit without X" both take it that X is there.
    if verb and role.EDIT in verb.roles and role.USE not in verb.roles:
        return Stance(ASSERTED, is_direct, verb.key)
    if word.key == "without" and any(role.NOT in earlier.roles for earlier in words[:at]):
        return Stance(ASSERTED, True, word.key)
    if not is_direct and verb and not verb.roles.isdisjoint((role.SEE, role.BY)):
        return None
    return Stance(GONE if role.ANY_MORE in word.roles else FORBIDDEN, is_direct and word.key != "without", word.key)


def _cue_before(words: Words, to: int, at: int, is_direct: bool) -> Stance | None:
    """What the word at `to` says of the name at `at`, which is its object or its noun if `is_direct`."""
    word, between = words[to], roles_in(words[to + 1 : at])
    roles = word.roles
    if role.EXAMPLE in roles or word.key in ("like", "类似"):
        is_made_up = role.NAMING in roles_in(words) or word.key in ("imagine", "suppose", "hypothetical", "假设")
        # "Do not use helpers such as X" bans X.
        ban = governor(words, to)
        return ban if ban and ban.kind in (FORBIDDEN, GONE) else Stance(EXAMPLE, is_made_up, word.key)
    if role.NAMING in roles and plays(words, skip(words, at - 1, *NOUN_PHRASE, role.PAUSE, step=-1), *CLAUSE_ENDS):
        return Stance(EXAMPLE, True, word.key)
    if role.QUIT in roles or role.ABSENT in roles:
        return Stance(GONE, is_direct, word.key) if between.isdisjoint(_PREPOSITIONS) else None
    if role.FORMERLY in roles and role.BE not in roles:
        return Stance(GONE, between.isdisjoint((role.NOW, role.WORD)), word.key)
    if role.FROM in roles and is_direct and role.MOVE in roles_in(words[max(0, to - 6) : at + 4]):
        return Stance(GONE, True, word.key)
    if role.MAKE in roles:
        # "Add the route to X" speaks of a file that is there.
        is_added_to = word.key.startswith(("add", "添加", "新增")) and plays(words, at - 1, role.TO, role.IN)
        return None if is_added_to else Stance(PLANNED, False, word.key)
    if word.key in ("would", "could", "might", "will", "consider", "plan to", "计划", "考虑", "将会"):
        return Stance(PLANNED, False, word.key)
    # After "replaced by", "moved to" or "deprecated:" and a name before them, this is the successor.
    is_subject_named = plays(words, skip(words, to - 1, role.FILLER, role.BE, role.KIND, step=-1), role.CODE_WORD)
    is_active = role.REPLACE in roles and not between & {role.LABEL_END} and words[to - 1].key not in ("被", "was")
    if not is_direct or between & {role.TO, role.BY} or (is_subject_named and not is_active):
        return None
    if role.BAD in roles:
        return Stance(FORBIDDEN, True, word.key)
    if role.UNDECIDED in roles:
        return Stance(PLANNED, True, word.key)
    if not roles.isdisjoint((*_RETIRED, role.OLD, role.REPLACE)) or (role.BEFORE in roles and _opens(words, to)):
        # What is merely legacy, or is to be deleted, may well be there still.
        is_order = role.EDIT in roles and not (plays(words, to - 1, role.PAST) or role.PAST in between)
        return Stance(GONE, not is_order and word.key not in ("legacy", "遗留"), word.key)
    if role.MOVE in roles and plays(words, skip(words, at, *NOUN_PHRASE), role.TO, role.ARROW):
        return Stance(GONE, True, word.key)
    return Stance(GONE, False, word.key) if word.key in ("delete", "remove") and not _is_denied(words, to) else None


def _opens(words: Words, at: int) -> bool:
    """As "was" does in "(was X)", and "before" in "Before: X"."""
    is_first = at == 0 or plays(words, at - 1, role.OPENER, role.PAUSE)
    return (
        not words[at].key.isascii()
        or (is_first and plays(words, at + 1, role.LABEL_END))
        or (is_first and role.BE in words[at].roles)
    )


def _is_denied(words: Words, at: int) -> bool:
    return plays(words, skip(words, at - 1, role.FILLER, role.OR, role.EDIT, step=-1), role.NOT)


def _predicate(words: Words, at: int) -> Stance | None:
    """What follows a name as its verb or its status: "X was removed", "X (planned)"."""
    to = at + 1
    # The subject goes on over other names, as in "X, Y and the old tag model are retired".
    while plays(words, to, *NOUN_PHRASE, role.CLOSER) or (to < len(words) and words[to].key == ","):
        if plays(words, to, role.BE, role.FILLER) and not words[to].key.isascii():
            break
        is_joined = plays(words, to, role.AND)
        to = skip(words, to + 1, role.WORD, role.OLD, *NOUN_PHRASE) if is_joined else to + 1
    # After "in" or "by", the name is not what the sentence is about.
    start = skip(words, at - 1, *NOUN_PHRASE, step=-1)
    is_subject = not plays(words, start, role.IN, role.BY, role.TO, role.FOR, role.SEE, role.USE, role.ARROW)
    stance = status_at(words, to, is_subject)
    if not stance and plays(words, to, role.OPENER):
        closer = next((end for end in range(to, len(words)) if plays(words, end, role.CLOSER)), len(words))
        return status_at(words, closer + 1, is_subject)
    return stance


def status_at(words: Words, start: int, is_subject: bool = True) -> Stance | None:
    """The status that the words from `start` on give to what stands before them."""
    to = start
    while plays(words, to, role.BE, role.FILLER, role.OPENER, role.LABEL_END, role.MUST, role.STATUS, role.DATE) or (
        to < len(words) and words[to].key in ("be", "will")
    ):
        to += 1
    link = roles_in(words[start:to])
    is_passive = to > start and words[to - 1].key in ("被", "由")
    to = skip(words, to, *NAMES, role.KIND) if is_passive else to
    if to >= len(words) or not (is_subject or role.OPENER in link):
        return None
    word, roles = words[to], words[to].roles
    after = skip(words, to + 1, role.FILLER, role.OF)
    # In "X: deleted rows" and "X replaces Y", the cue is about the noun after it.
    has_object = plays(words, after, role.WORD, role.KIND, role.MEMBER, role.CODE_WORD, role.NAME)
    if has_object and (role.BE not in link or plays(words, to - 1, role.OURS)) and role.BECOME not in roles:
        return Stance(GONE, True, word.key) if role.CUT in roles and " " in word.key else None
    if role.BAD in roles or (role.NOT in roles and plays(words, skip(words, to + 1, role.NEUTRAL), role.USE)):
        return Stance(FORBIDDEN, True, word.key)
    if role.UNDECIDED in roles or (role.NOT in roles | link and plays(words, to + 1, role.UNDECIDED)):
        return Stance(PLANNED, True, word.key)
    if role.MOVE in roles or role.REPLACE in roles:
        is_old = is_passive or plays(words, to + 1, role.TO, role.BY) or role.BE in link or after == len(words)
        return Stance(GONE, True, word.key) if is_old and not plays(words, to + 1, role.FROM) else None
    if not roles.isdisjoint((*_RETIRED, role.ABSENT, role.BECOME, role.ANY_MORE)) or word.key == "used to":
        return Stance(GONE, role.ANY_MORE not in roles or plays(words, to + 1, role.USE), word.key)
    if role.OLD in roles and role.FORMERLY not in roles:
        return Stance(GONE, False, word.key)
    if role.MAKE in roles and (role.BE in link or role.OPENER in link):
        return Stance(PLANNED, False, word.key)
    return Stance(EXAMPLE, False, word.key) if role.EXAMPLE in roles and plays(words, after, role.CLOSER) else None


def _arrow(words: Words, at: int) -> Stance | None:
    """The left side of "old -> new". A longer chain is a flow, and one arrow may also be a mapping."""
    if not (plays(words, at + 1, role.ARROW) and plays(words, at + 2, *NAMES)):
        return None
    if plays(words, at - 1, role.ARROW) or plays(words, at + 3, role.ARROW):
        return None
    # Two files of one type are a rename. A source and its output, or a path and its purpose, are not.
    old, new = (word.key.rpartition("/")[2].rpartition(".")[2] for word in (words[at], words[at + 2]))
    is_move = old == new or not roles_in(words).isdisjoint((role.MOVE, role.REPLACE, role.OLD, *_RETIRED))
    return Stance(GONE, is_move, words[at + 1].key)


def _whereabouts(words: Words, at: int) -> Stance | None:
    """The name is another project's, on one machine only, or there only sometimes."""
    found = []
    for to, word in enumerate(words):
        is_tested = role.EXISTS in word.roles and role.IF in roles_in(words[:to])
        if to != at and (
            is_tested or plays(words, to, role.FOREIGN, role.LOCAL, role.OPTIONAL) or _is_other(words, to)
        ):
            between = words[min(at, to) + 1 : max(at, to)]
            is_near = sum(role.WORD in each.roles for each in between) < 3
            is_apart = any(each.key in (",", "，", "but", "then", "|") for each in between)
            if word.key not in ("optional", "可选", "upstream", "downstream") or role.WORD not in roles_in(between):
                found.append(Stance(ELSEWHERE, is_near and not is_apart, word.key))
    return strongest(*found)


def _is_other(words: Words, at: int) -> bool:
    """Whether the word is "repo" with a name before it, as in "the billing repo" but not "the git repo"."""
    if not (at and plays(words, at, role.REPOSITORY)) or plays(words, at - 1, role.OURS, *CLAUSE_ENDS):
        return False
    is_introduced = any(word.key in ("the", "a", "another", "other", "that") for word in words[max(0, at - 3) : at])
    # "Repository" is also a kind of class.
    is_place = plays(words, at + 1, role.OF, *CLAUSE_ENDS, *_PREPOSITIONS) or at + 1 == len(words)
    return is_introduced and is_place
