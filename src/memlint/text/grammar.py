"""What one sentence says of one name in it. A cue counts only where it governs the name."""

from typing import NamedTuple

from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Word, Words, plays, roles_in, skip

ASSERTED, FORBIDDEN, EXAMPLE = "asserted", "forbidden", "example"
PLANNED, GONE, ELSEWHERE = "planned", "gone", "elsewhere"

NAMES = (role.CODE_WORD, role.NAME, role.NUMBER)
# What may stand between a name and the word that governs it, as in "the `a` and `b` scripts".
NOUN_PHRASE = (*NAMES, role.FILLER, role.KIND, role.MEMBER, role.AND, role.OR, role.OF)
PREPOSITIONS = (role.IN, role.TO, role.FROM, role.BY, role.FOR, role.LINKER)
_VERBS = (role.USE, role.ACT, role.MAKE, role.EDIT, role.SEE)
_RETIRED = (role.GONE, role.CUT)
# Only as the first word of a sentence are these surely orders to put something somewhere.
_PLACING = ("declare", "define", "document", "place", "record", "store")
# Words that are no cue to a stance, though other readers of the lexicon know them.
_ORDINARY = frozenset(
    {role.WORD, role.NEUTRAL, role.AREA, role.PART, role.NAMESAKE, role.WHOLE, role.USERS, role.DATING}
)
# How many words on either side of a name are read.
_REACH = 40


class Stance(NamedTuple):
    """What a text says of a name. Unless `is_plain`, the wording only suggests it, or says nothing at all."""

    kind: str
    is_plain: bool
    # The words that decided it, in lower case.
    cue: str = ""


def said_by(cue: Word, kind: str, is_plain: bool = True) -> Stance:
    return Stance(kind, is_plain and role.WEAK not in cue.roles, cue.key)


def strongest(*stances: Stance | None) -> Stance | None:
    """Doubt comes before assertion, plain wording before a suggestion, and then the first one wins."""
    return min(filter(None, stances), key=lambda stance: (stance.kind == ASSERTED, not stance.is_plain), default=None)


def count_ordinary(words: Words) -> int:
    return sum(word.roles <= _ORDINARY for word in words)


def said_of(sentence: Words, at: int) -> Stance | None:
    """None if the sentence names the word at that position and takes no side."""
    words, at = sentence[max(0, at - _REACH) : at + _REACH], min(at, _REACH)
    stance = strongest(_predicate(words, at), _whereabouts(words, at), _governor(words, at), _arrow(words, at))
    return stance or _retired_with_others(words, at)


# What stands before the name.


def _governor(words: Words, at: int) -> Stance | None:
    """Reads back from a name to the nearest cue in its clause. It is direct if no other noun stands between them."""
    is_direct, verb, made = True, None, None
    for to in range(at - 1, -1, -1):
        word = words[to]
        is_passed_over = word.key == "over" and role.PREFER in roles_in(words[:to])
        is_banned_act = role.BAD in word.roles and verb is not None and plays(words, to + 1, role.TO)
        if is_passed_over or is_banned_act or (role.NOT in word.roles and role.ABSENT not in word.roles):
            return _denial(words, to, verb, is_direct) or made
        if stance := _cue_before(words, to, at, is_direct and verb is None):
            return strongest(stance, made)
        made = made or _making(words, to, at, is_direct)
        if _ends_clause(words, to, verb):
            break
        if role.SEE in word.roles and is_direct and not (made or verb or _is_negated(words, to)):
            return said_by(word, ASSERTED)
        if plays(words, to, *_VERBS):
            verb = word
        elif not plays(words, to, *NOUN_PHRASE, role.MUST, role.BE, *CLAUSE_ENDS):
            is_direct = is_direct and role.TO in word.roles and verb is not None
    if verb and is_direct and not made and role.EDIT in verb.roles:
        return said_by(verb, GONE, False) if role.DELETE in verb.roles else said_by(verb, ASSERTED)
    return made


def _is_negated(words: Words, at: int) -> bool:
    return plays(words, skip(words, at - 1, role.FILLER, role.BE, role.OR, *_VERBS, step=-1), role.NOT)


def _ends_clause(words: Words, at: int, verb: Word | None) -> bool:
    word = words[at]
    if word.key in (",", "，"):
        # A comma in a list of names, or around an aside as in "never, under any circumstances, use".
        is_aside = any(plays(words, to, role.NOT) and words[to + 1].key == "," for to in range(max(0, at - 5), at))
        is_list = verb is None and plays(words, at - 1, *NAMES, role.EXAMPLE, role.CLOSER)
        return not (is_aside or (is_list and plays(words, skip(words, at + 1, role.AND, role.OR, role.FILLER), *NAMES)))
    if role.OPENER in word.roles or word.key in (":", "："):
        return verb is not None
    return plays(words, at, *CLAUSE_ENDS, role.ARROW, role.UNLESS)


def _denial(words: Words, at: int, verb: Word | None, is_direct: bool) -> Stance | None:
    """What a negation at that position makes of a name later in its clause."""
    word = words[at]
    # "Do not edit X" and "never commit without X" both take it that X is there.
    if verb and role.EDIT in verb.roles:
        return said_by(verb, ASSERTED, is_direct)
    if word.key == "without" and role.NOT in roles_in(words[:at]):
        return Stance(ASSERTED, True, word.key)
    # "Methods that do not call X" and "if no X is given" describe, and ban nothing.
    is_order = not plays(words, at - 1, role.IF) and (at == 0 or words[at - 1].key not in ("that", "which"))
    return said_by(word, GONE if role.ANY_MORE in word.roles else FORBIDDEN, is_direct and is_order)


def _making(words: Words, to: int, at: int, is_direct: bool) -> Stance | None:
    """The word at `to` says that the name is still to be made, or may be."""
    word = words[to]
    if to == 0 and word.key in _PLACING and plays(words, skip(words, at - 1, role.FILLER, step=-1), role.IN):
        return said_by(word, PLANNED, False)
    if role.MAKE not in word.roles:
        return said_by(word, PLANNED, False) if role.FUTURE in word.roles and is_direct else None
    # "Generated by X", "copy X to" and "add the route to X" speak of a file that is there.
    before = skip(words, at - 1, role.FILLER, step=-1)
    is_source = plays(words, before, role.BY, role.FROM) or (word.key == "copy" and plays(words, at + 1, role.TO))
    is_added_to = word.key.startswith(("add", "添加", "新增")) and plays(words, before, role.TO, role.IN)
    return None if is_source or is_added_to else said_by(word, PLANNED, False)


def _cue_before(words: Words, to: int, at: int, is_direct: bool) -> Stance | None:
    """What the word at `to` says of the name at `at`, which is its object or its noun if `is_direct`."""
    word = words[to]
    roles, between = word.roles, roles_in(words[to + 1 : at])
    if role.EXAMPLE in roles or role.SUCH_AS in roles:
        # "Do not use helpers such as X" bans X.
        is_first = roles_in(words[:to]).isdisjoint((role.EXAMPLE, role.SUCH_AS))
        ban = _governor(words, to) if is_first else None
        is_made_up = role.NAMING in roles_in(words) or role.SUPPOSE in roles
        return ban if ban and ban.kind in (FORBIDDEN, GONE) else Stance(EXAMPLE, is_made_up, word.key)
    if role.NAMING in roles and plays(words, skip(words, at - 1, *NOUN_PHRASE, role.PAUSE, step=-1), *CLAUSE_ENDS):
        return said_by(word, EXAMPLE)
    if role.QUIT in roles or role.ABSENT in roles:
        return said_by(word, GONE, is_direct) if between.isdisjoint(PREPOSITIONS) else None
    if role.FORMERLY in roles and role.BE not in roles:
        return said_by(word, GONE, role.NOW not in between and not count_ordinary(words[to + 1 : at]))
    # An adjective may stand between, as in "it replaces the handwritten X".
    if word.key in ("replaces", "replaced", "supersedes") and words[to + 1].key == "the":
        is_direct = is_direct or (
            count_ordinary(words[to + 2 : to + 3]) == 1 and skip(words, to + 3, *NOUN_PHRASE) > at
        )
    if not is_direct or not between.isdisjoint((role.TO, role.BY)):
        return None
    if role.FROM in roles and role.LABEL_END not in between and role.MOVE in roles_in(words[max(0, to - 6) : at + 4]):
        return said_by(word, GONE)
    # In "`a` is deprecated: `b`" the cue is about the earlier name, but in "`a` replaces `b`" it is about the later.
    has_subject = plays(words, skip(words, to - 1, role.FILLER, role.BE, role.KIND, step=-1), role.CODE_WORD)
    if has_subject and (role.REPLACE not in roles or role.LABEL_END in between):
        return None
    return _modifier(words, to, at)


def _modifier(words: Words, to: int, at: int) -> Stance | None:
    """A cue right before the name, as in "the old X", "we removed X" and "Bad: X"."""
    word = words[to]
    roles = word.roles
    if role.BAD in roles or role.UNDECIDED in roles:
        return said_by(word, FORBIDDEN if role.BAD in roles else PLANNED)
    is_label = role.BEFORE in roles and plays(words, to + 1, role.LABEL_END)
    is_then = plays(words, to - 1, role.OPENER) or plays(words, 0, role.UNTIL, role.BEFORE, role.FORMERLY)
    is_aside = word.key == "原" or (word.key == "was" and to > 0 and is_then)
    is_moved = role.MOVE in roles and plays(words, skip(words, at, *NOUN_PHRASE), role.TO, role.ARROW)
    if is_label or is_aside or is_moved or not roles.isdisjoint((*_RETIRED, role.OLD, role.REPLACE)):
        # 删除 is "delete" as well as "deleted".
        is_order = role.DELETE in roles and role.PAST not in roles_in(words[max(0, to - 3) : at])
        return None if is_order else said_by(word, GONE)
    return None


# What follows the name.


def _predicate(words: Words, at: int) -> Stance | None:
    """The verb or the status of a name: "X was removed", "X (planned)"."""
    to = at + 1
    # The subject goes on over other names, as in "X, Y and the old tag model are retired".
    while plays(words, to, *NOUN_PHRASE, role.CLOSER) or (to < len(words) and words[to].key == ","):
        if plays(words, to, role.BE, role.FILLER) and not words[to].key.isascii():
            break
        to = skip(words, to + 1, *_ORDINARY, role.OLD, *NOUN_PHRASE) if plays(words, to, role.AND) else to + 1
    # After "in" or "use", the name is not what the sentence is about.
    start = skip(words, at - 1, *NOUN_PHRASE, step=-1)
    is_subject = not plays(words, start, *PREPOSITIONS, role.SEE, role.USE, role.ARROW)
    is_subject = is_subject or (start == 0 and words[0].key.endswith("ing"))
    stance = status_at(words, to, is_subject)
    if not stance and plays(words, to, role.OPENER):
        closer = next((end for end in range(to, len(words)) if plays(words, end, role.CLOSER)), len(words))
        stance = status_at(words, closer + 1, is_subject)
    # An entry may end in its status: "X: notes on bills (planned)".
    if (
        not stance
        and at == 0
        and plays(words, len(words) - 1, role.CLOSER)
        and plays(words, len(words) - 3, role.OPENER)
    ):
        return status_at(words, len(words) - 3)
    return stance


def _retired_with_others(words: Words, at: int) -> Stance | None:
    """A name in a long subject: "X, Y, the tag model, and this repo's Z tree are retired"."""
    verb = next((to for to in range(at + 1, len(words)) if plays(words, to, role.BE, *_VERBS)), at)
    is_listed = skip(words, 0, *NOUN_PHRASE, role.PAUSE) > at and plays(words, at + 1, role.PAUSE, role.AND)
    stance = status_at(words, verb) if is_listed and words[verb].key in ("are", "were") else None
    return stance._replace(is_plain=False) if stance else None


def status_at(words: Words, start: int, is_subject: bool = True) -> Stance | None:
    """The status that the words from `start` on give to what stands before them."""
    links = role.BE, role.FILLER, role.OPENER, role.LABEL_END, role.MUST, role.STATUS, role.DATE, role.FUTURE
    to = skip(words, start, *links)
    link = roles_in(words[start:to])
    is_passive = to > start and words[to - 1].key in ("被", "由")
    to = skip(words, to, *NAMES, role.KIND) if is_passive else to
    if to >= len(words) or not (is_subject or role.OPENER in link):
        return None
    word, roles = words[to], words[to].roles
    if role.MAKE in roles and not link.isdisjoint((role.BE, role.OPENER)):
        return said_by(word, PLANNED, role.FUTURE in link)
    if word.key in ("if", "若", "如果") and role.OPENER in link:
        return said_by(word, ELSEWHERE, False)
    is_renamed = role.BE in link and role.NOW in link and role.CODE_WORD in roles
    if role.BECOME in roles or is_renamed or word.key == "used to":
        return said_by(word, GONE)
    # In "X: deleted rows" and "X replaces Y", the cue is about the noun after it.
    after = skip(words, to + 1, role.FILLER, role.OF)
    has_object = count_ordinary(words[after : after + 1]) or plays(words, after, role.KIND, role.CODE_WORD, role.NAME)
    if has_object and (role.BE not in link or plays(words, to - 1, role.OURS)):
        return None
    if role.WEAK in roles and role.BE not in link and after < len(words) and not plays(words, after, *CLAUSE_ENDS):
        return None
    if role.BAD in roles or (role.NOT in roles and _is_use_denied(words, to)):
        return said_by(word, FORBIDDEN)
    if role.UNDECIDED in roles:
        return said_by(word, PLANNED)
    if role.MOVE in roles or role.REPLACE in roles:
        is_old = is_passive or plays(words, to + 1, role.TO, role.BY) or role.BE in link or after == len(words)
        return said_by(word, GONE) if is_old and not plays(words, to + 1, role.FROM) else None
    if not roles.isdisjoint((*_RETIRED, role.ABSENT)) or (
        role.NOT in roles and role.ANY_MORE in roles_in(words[to + 1 : to + 5])
    ):
        return said_by(word, GONE)
    if role.ANY_MORE in roles or (role.OLD in roles and role.FORMERLY not in roles):
        return said_by(word, GONE, plays(words, to + 1, role.USE))
    if role.OPTIONAL in roles:
        return Stance(ELSEWHERE, True, word.key)
    return said_by(word, EXAMPLE, False) if role.EXAMPLE in roles and plays(words, after, role.CLOSER) else None


def _is_use_denied(words: Words, at: int) -> bool:
    """As in "X must not be run" and "X: do not use", but not "X must not import the UI"."""
    verb = skip(words, at + 1, role.BE)
    is_last = not plays(words, verb + 1, *NOUN_PHRASE, *_ORDINARY) or words[verb + 1].key in ("it", "了")
    return plays(words, verb, role.USE, role.ACT) and (verb > at + 1 or is_last)


def _arrow(words: Words, at: int) -> Stance | None:
    """The left side of "old -> new". A longer chain is a flow, and one arrow may also be a mapping."""
    if not (plays(words, at + 1, role.ARROW) and plays(words, at + 2, *NAMES)):
        return None
    if plays(words, at - 1, role.ARROW) or plays(words, at + 3, role.ARROW):
        return None
    # Two files of one type, with little else said, are a rename. A source and its output are not.
    old, new = (word.key.rpartition("/")[2].rpartition(".")[2] for word in (words[at], words[at + 2]))
    roles = roles_in(words)
    is_bare = old == new and role.MAKE not in roles and count_ordinary(words) < 3
    return said_by(words[at + 1], GONE, is_bare or not roles.isdisjoint((role.MOVE, role.REPLACE, role.OLD, *_RETIRED)))


# What may stand anywhere in the sentence.


def _whereabouts(words: Words, at: int) -> Stance | None:
    """The name is another project's, on one machine only, or there only sometimes."""
    found = []
    for to, word in enumerate(words):
        is_tested = (
            role.EXISTS in word.roles and to > at and plays(words, skip(words, at, *NOUN_PHRASE, step=-1), role.IF)
        )
        if is_tested or plays(words, to, role.FOREIGN, role.LOCAL, role.OPTIONAL) or _is_other_repository(words, to):
            between = words[min(at, to) + 1 : max(at, to)]
            is_near = count_ordinary(between) < 2 and not any(each.key in (",", "，", "|") for each in between[1:])
            if not between or role.WEAK not in word.roles:
                found.append(said_by(word, ELSEWHERE, is_near))
            elif at == 0 and _is_marked_optional(words, to) and role.CODE_WORD not in roles_in(between):
                found.append(said_by(word, ELSEWHERE))
    return strongest(*found)


def _is_marked_optional(words: Words, at: int) -> bool:
    """As in "X: page templates (optional, for themes)", but not "X: the parser (optional fields too)"."""
    is_alone = plays(words, at - 1, role.OPENER) and plays(words, at + 1, role.CLOSER, role.PAUSE)
    return is_alone and plays(words, at, role.OPTIONAL)


def _is_other_repository(words: Words, at: int) -> bool:
    """Whether the word is "repo" with a name before it, as in "the billing repo" but not "the git repo"."""
    if not (at and plays(words, at, role.REPOSITORY)) or plays(words, at - 1, role.OURS, *CLAUSE_ENDS):
        return False
    is_introduced = any(word.key in ("the", "a", "another", "other", "that") for word in words[max(0, at - 3) : at])
    # "Repository" is also a kind of class.
    return is_introduced and (plays(words, at + 1, role.OF, *CLAUSE_ENDS, *PREPOSITIONS) or at + 1 == len(words))
