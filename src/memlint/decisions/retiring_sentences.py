"""The ways in which a sentence retires one thing for another."""

from collections.abc import Container

from memlint.decisions.naming import Named, names_from, subject_before
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip

AFTER_STATUS = (*CLAUSE_ENDS, role.BY, role.IN, role.DATE, role.FAVOUR, role.LINKER, role.ARROW)
_UNDER_WAY = ("switch", "migrate", "move", "switching", "migration", "replace", "swap", "replacing")
_RENAMING = ("renamed", "重命名", "改名", "更名")
_RELOCATING = ("moved", "move", "relocated", "移动", "移到", "移至", "迁移")
# How far from a cue its names may stand, in words.
REACH = 60
# How much a wording shows by itself: a retirement; one if it is about a tool or the past; one only in a log; or, like
# an arrow, one only in a dated entry or directly under the heading of a log.
PLAIN, LIKELY, IN_LOG, BARE = range(4)
Said = tuple[list[Named], list[Named], int]


def said_at(words: Words, at: int, known: Container[str]) -> Said | None:
    roles = words[at].roles
    if role.REPLACE in roles and (said := _replaced(words, at, known)) and (said[0] or role.GONE not in roles):
        return said
    if plays(words, at, role.GONE, role.CUT, role.QUIT, role.DISCARD):
        return _dropped(words, at, known)
    if role.MOVE in roles or role.BECOME in roles:
        return _moved(words, at, known)
    if role.ANY_MORE in roles:
        return _no_more(words, at, known)
    if role.ARROW in roles and not plays(words, at + 2, role.ARROW) and not plays(words, at - 2, role.ARROW):
        old, new = subject_before(words, at, known), names_from(words, at + 1, known)[0]
        is_pair = old and new and new[0].is_marked and new[0].is_head and new[0].start == words[at + 1].start
        return (
            (old, new, BARE)
            if is_pair and (old[-1].end == words[at - 1].end or old[-1].text.lower() in known)
            else None
        )
    if role.INSTEAD in roles or role.FAVOUR in roles:
        chosen = [to for to in range(max(0, at - 8), at) if plays(words, to, role.USE)]
        before = names_from(words, chosen[-1] + 1, known)[0] if chosen else subject_before(words, at, known)
        after = names_from(words, at + 1, known)[0]
        strength = LIKELY if role.NOW in roles_in(words[max(0, at - 8) : at]) else IN_LOG
        # "Set X to use Y instead of Z" offers a choice.
        if chosen and plays(words, chosen[-1] - 1, role.TO, role.MAYBE) and words[chosen[-1] - 1].text.isascii():
            return None
        if words[at].key in ("not", "over", "不用"):
            # Said of anything, so only a choice between two tools counts.
            after, strength = [name for name in after if name.text.lower() in known], BARE
        return (
            (after, before, strength)
            if before
            and after
            and before[0].is_marked
            and after[0].is_marked
            and after[0].is_head
            and role.INSTEAD in roles
            else None
        )
    if role.FORMERLY in roles and (words[at].key != "was" or plays(words, at - 1, role.OPENER)):
        old, end = names_from(words, skip(words, at + 1, role.LABEL_END), known)
        new = (
            subject_before(words, at, known) if plays(words, at - 1, role.OPENER) else successor_from(words, end, known)
        )
        return (old, new, LIKELY) if new or words[at].key == "used to use" else None
    if role.USE in roles and plays(words, at - 1, role.BE):
        return [], subject_before(words, at, known), IN_LOG
    return ([], names_from(words, at + 1, known)[0], IN_LOG) if role.USE in roles else None


def _no_more(words: Words, at: int, known: Container[str]) -> Said | None:
    """As in "we don't use X any more" and "we no longer deploy to X"."""
    if words[at].key == "no longer" and plays(words, at - 1, role.BE) and plays(words, at + 1, role.USE):
        return subject_before(words, at, known), successor_from(words, at + 2, known), PLAIN
    denial = skip(words, clause_around(words, at)[0], role.FILLER, role.WHOLE) if words[at].text.isascii() else at
    if denial != at and not plays(words, denial, role.NOT):
        return None
    has_verb = plays(words, denial + 2, role.TO, role.IN, role.USE)
    old = names_from(words, denial + 1 + 2 * has_verb, known)[0]
    is_of_use = plays(words, denial + 1, role.USE) or not words[at].text.isascii()
    return (
        [name for name in old if is_of_use or (has_verb and name.text.lower() in known)],
        successor_from(words, at + 1, known),
        LIKELY,
    )


def _dropped(words: Words, at: int, known: Container[str]) -> Said | None:
    """As in "dropped X" and "X is deprecated"."""
    strength = BARE if plays(words, at, role.DISCARD) else LIKELY if plays(words, at, role.CUT) else PLAIN
    is_verb = plays(words, at, role.QUIT, role.DISCARD)
    follows_be = plays(words, skip(words, at - 1, role.NOW, step=-1), role.BE)
    is_passive = follows_be and words[at].text.isascii() and not is_verb
    mark = skip(words, at + 1, role.DATE)
    is_label = plays(words, mark, role.LABEL_END, role.CLOSER) and not subject_before(words, at, known)
    after = skip(words, mark, role.LABEL_END, role.CLOSER) if is_label else at + 1
    old, end = ([], at) if is_passive else names_from(words, after, known)
    if old and not is_label and not _is_object(words, at, old[0], end, known):
        return None
    # "Deprecated: use X" names the successor, unless it quotes an old rule: "Deprecated: use X for tests".
    offers = plays(words, after, role.USE) and plays(words, after - 1, role.LABEL_END)
    is_advice = offers and (not plays(words, end, role.FOR) or any(word.key == "instead" for word in words[end:]))
    if old and is_label and (is_advice or plays(words, end, role.BE)):
        return None
    if not old:
        if is_verb or not (is_passive or _is_predicate(words, at)):
            return None
        old, end = subject_before(words, at, known), at + 1
    if not plays(words, end, role.FAVOUR, role.BY):
        old = [name for name in old if name.is_head]
    # "Removed X from the login page" leaves it elsewhere.
    if strength != PLAIN and plays(words, end, role.FROM, role.IN):
        if not plays(words, skip(words, end + 1, role.FILLER), role.WHOLE, role.DATE, role.NUMBER, role.NAME):
            return None
    if plays(words, end, role.BY) and (new := _offered_by(words, end, known)) and new[0].is_marked:
        return old, new, strength
    return (old, successor_from(words, end, known), strength) if old else None


def _is_object(words: Words, at: int, name: Named, end: int, known: Container[str]) -> bool:
    """Whether the cue retires the name after it, unlike in "avoid deprecated APIs" or "the bot dropped X"."""
    is_tool = name.text.lower() in known
    is_code = role.CODE_WORD in roles_in(words[at:end])
    if plays(words, at + 1, role.OF) or (plays(words, end, role.LABEL_END) and not (is_tool or is_code)):
        return False
    if skip(words, clause_around(words, at)[0], role.FILLER, role.DATE, role.WHOLE, role.AND, role.LINKER) >= at:
        # "Dropping tables" is a title.
        return is_tool or is_code or not words[at].key.endswith("ing") or " " in words[at].key or at > 0
    if plays(words, at, role.GONE) and words[at].text.isascii():
        # As an adjective it must stand right before the name, and "deprecated Django APIs" spares Django.
        return name.is_marked and name.start == words[at + 1].start and (name.end == words[end - 1].end or not is_tool)
    return is_tool or (is_code and plays(words, at, role.GONE))


def _is_predicate(words: Words, at: int) -> bool:
    """Whether a cue without a verb is said of what came before it: "X deprecated in May"."""
    if at > 0 and words[at - 1].key == "," and plays(words, at + 1, role.PAUSE, role.OR, role.AND):
        return False
    if not words[at].text.isascii() and plays(words, at + 1, role.FILLER):
        return words[at + 1].key in ("了", "掉", "并")
    links = (role.FILLER, role.FROM, role.FOR, role.AND, role.NOW)
    return at + 1 == len(words) or plays(words, at + 1, *AFTER_STATUS, *links)


def _replaced(words: Words, at: int, known: Container[str]) -> Said | None:
    """As in "replaced X with Y", "X was replaced by Y", "Y replaces X" and "X 已被 Y 取代"."""
    key = words[at].key
    strength = IN_LOG if key in _UNDER_WAY else PLAIN if "sede" in key else LIKELY
    if plays(words, at + 1, role.BY) or key.endswith(" by"):
        new = _offered_by(words, at + 1 - key.endswith(" by"), known) or successor_from(words, at + 1, known)
        return subject_before(words, at, known), new, strength
    start = clause_around(words, at)[0]
    agent = next((to for to in range(at - 2, start - 1, -1) if plays(words, to, role.BY)), None)
    if agent is not None and not key.isascii():
        return subject_before(words, agent, known), names_from(words[:at], agent + 1, known)[0], PLAIN
    old, end = names_from(words, at + 1, known)
    if not old:
        return (
            (subject_before(words, at, known), successor_from(words, at + 1, known), strength)
            if key[-1] == "d"
            else None
        )
    end = skip(words, end, role.FILLER)
    if plays(words, end, role.BY, role.TO) and (key in ("replace", "swap") or not subject_before(words, at, known)):
        return old, names_from(words, end + 1, known)[0], strength
    if plays(words, end, role.BY) and words[end].key != "for":
        return old, names_from(words, end + 1, known)[0], strength
    new = subject_before(words, at, known)
    return (old, new, strength) if new and new[0].is_marked else None


def _moved(words: Words, at: int, known: Container[str]) -> Said | None:
    """As in "moved from X to Y", "switched to Y from X", "renamed X to Y" and "从 X 迁移到 Y"."""
    start, end = clause_around(words, at)
    key, is_swap = words[at].key, plays(words, at, role.BECOME)
    strength = IN_LOG if key in _UNDER_WAY else PLAIN if key in _RENAMING else LIKELY
    to = at if is_swap else next((n for n in range(at + 1, end) if plays(words, n, role.TO)), -1)
    source = next((n for n in range(start, end) if plays(words, n, role.FROM)), -1)
    new = names_from(words, to + 1, known)[0] if to >= 0 else []
    if not new:
        return None
    has_subject = skip(words, start, role.FILLER, role.BE, role.DATE) < (at if source < 0 else min(at, source))
    if source >= 0:
        old = names_from(words, source + 1, known)[0]
        # When something moves out of a file or folder, the place remains.
        has_object = skip(words, at + 1, role.FILLER) < min(source, to) and key.isascii()
        is_relocation = (has_subject or has_object) and key in _RELOCATING
        return [name for name in old if not (is_relocation and _is_place(name, known))], new, strength
    if skip(words, at + 1, role.FILLER) < to:
        old, after = names_from(words, at + 1, known)
        old = old if after >= to - 1 else []
    else:
        old = subject_before(words, at, known) if has_subject else []
    # "CI moved to X" and "moved Redis to a managed host" name what moved, not what it left.
    is_code = role.CODE_WORD in roles_in(words[start:to])
    # So does "X 改用 Y", unlike "X 换成 Y".
    if not ((is_swap and "换" in key and "用" not in key) or (is_swap and key.isascii())):
        is_rival = new[0].text.lower() in known or key in _RENAMING or (is_swap and "用" not in key)
        named = [name for name in old if "用" not in key and (is_code or not name.text.isalpha())]
        old = [name for name in old if (is_rival if name.text.lower() in known else name in named)]
    return [name for name in old if name.is_marked and new[0].is_marked and new[0].is_head], new, strength


def _is_place(name: Named, known: Container[str]) -> bool:
    return name.text.lower() not in known and any(mark in name.text for mark in "./")


def _offered_by(words: Words, at: int, known: Container[str]) -> list[Named]:
    """The names after a preposition, unless they give a reason, a scope or an agent: "deprecated for new code"."""
    start = skip(words, at + 1, role.LABEL_END)
    names = names_from(words, start, known)[0]
    is_for = words[at].key == "for"
    follows_status = plays(words, at - 1, role.GONE, role.CUT) and not plays(words, at - 1, role.REPLACE)
    if not names or not (is_for or (follows_status and words[at].text.isascii())):
        return names
    first = skip(words, start, role.FILLER)
    if not names[0].is_marked or not names[0].is_head or plays(words, first, role.AREA, role.WHOLE):
        return []
    # "Ditched X for Y" is a trade, while "X is deprecated for Y" mostly says where.
    is_trade = is_for and not plays(words, at - 1, role.GONE, role.CUT, role.REPLACE, role.MOVE)
    is_code = not is_for and plays(words, first, role.CODE_WORD)
    return names if names[0].text.lower() in known or is_code or (is_trade and "/" not in names[0].text) else []


def successor_from(words: Words, at: int, known: Container[str]) -> list[Named]:
    """The first name that a later cue offers."""
    offers = (role.USE, role.FAVOUR, role.BECOME, role.ARROW, role.FROM, role.NOW)
    stop = next((to for to in range(at, len(words)) if plays(words, to, role.STOP)), len(words))
    for to in range(at, min(len(words), at + 16, stop + 6)):
        is_move = plays(words, to, role.TO, role.BY) and plays(words, to - 1, role.MOVE, role.REPLACE, role.GONE)
        if (is_move or plays(words, to, *offers)) and not plays(words, to - 1, role.NOT):
            after = skip(words, to + 1, role.LABEL_END)
            names = _offered_by(words, to, known) if is_move else names_from(words, after, known)[0]
            if names and (names[0].is_marked or not plays(words, to, role.FROM, role.NOW)):
                return names[:1]
    return []
