"""When two headings or lead-ins give the same statement clearly different meanings."""

from functools import lru_cache

from memlint.drift.sameness import plain_words
from memlint.markdown.ancestry import announces
from memlint.markdown.blocks import Block
from memlint.text import cue_roles as role
from memlint.text.cue_words import roles_in, words_of

_BANS, _ORDERS = {role.NOT, role.BAD}, {role.MUST, role.ALLOWED, role.GOOD}
_IDLE = {role.FILLER, role.BE, role.IN, role.FOR, role.OF, role.LABEL_END, role.STOP, role.PAUSE}
_IDLE_NOUNS = ("environment", "rules", "环境", "事项")
# In each line, the places between the bars exclude each other.
_SCOPES = (
    "local locally dev development 本地 开发 | staging 预发 | production prod 生产 线上",
    "backend server api 后端 服务端 | frontend client web ui 前端 客户端",
    "windows | macos mac | linux | ios | android",
)
_LONGEST_LABEL = 200


@lru_cache(maxsize=1024)
def polarity_of(text: str) -> tuple[int, str]:
    """-1 for a ban, 1 for an order or a permission, else 0; and the words that say what it is about."""
    words = words_of(text[:_LONGEST_LABEL])
    roles = roles_in(words)
    about = "".join(word.key for word in words if word.roles.isdisjoint(_BANS | _ORDERS | _IDLE))
    for noun in _IDLE_NOUNS:
        about = about.replace(noun, "")
    return -1 if roles & _BANS else 1 if roles & _ORDERS else 0, about


def are_opposed(first: Block, second: Block) -> bool:
    """One bans what the other orders or allows. A name such as "Patterns" may stand for "Patterns to avoid"."""
    (low, about), (high, other) = sorted((polarity_of(first.text), polarity_of(second.text)))
    is_negated = announces(first) and announces(second) and len(about) > 0
    is_negated = is_negated and any(word in ("not", "never", "不") for word in plain_words(first.text + second.text))
    return low < 0 and about == other and (high > 0 or (high == 0 and is_negated))


@lru_cache(maxsize=1024)
def _scope_of(text: str) -> tuple[int, int] | None:
    """For a label that only names a place where rules apply, the kind of place and which one it is."""
    about = polarity_of(text)[1]
    for kind, line in enumerate(_SCOPES):
        for which, names in enumerate(line.split("|")):
            if about in names.split():
                return kind, which
    return None


def are_rival_scopes(first: Block, second: Block) -> bool:
    ours, theirs = _scope_of(first.text), _scope_of(second.text)
    return bool(ours and theirs and ours[0] == theirs[0] and ours != theirs)


def bans_or_limits(heading: Block) -> bool:
    """It bans, allows or limits what is under it, so it is more than a name."""
    words = plain_words(heading.text)
    return polarity_of(heading.text)[0] != 0 or any(map(_scope_of, [heading.text, *words[:_LONGEST_LABEL]]))
