"""Whether a sentence says that what it names is there now, or is gone, to be made, or an example."""

import re
from functools import cache

from memlint.text.presence_cues import CHINESE, ENGLISH

ASSERTED, UNSTATED, DOUBTED, TO_COME, ABSENT = "asserted", "unstated", "doubted", "to come", "absent"
# How many characters on either side of a name are read, and how many count as next to it.
PRESENCE_REACH, _NEAR = 300, 24
# Words before "repo" that leave it this one.
_OURS = frozenset("current entire full git github local main mono our public same source the this whole".split())
_CONDITIONS = tuple(bracket + word for bracket in "(（" for word in ("if ", "若", "如果"))
_SPACES = str.maketrans(dict.fromkeys('.,;!?()[]{}*_"“”|/-—–（），、', " ") | {"’": "'", ":": " : ", "：": " : "})


def presence_of_path(before: str, after: str) -> str:
    """What the text on both sides of a path says of it."""
    verdict = presence_of_command(before, after)
    if verdict in (TO_COME, ABSENT):
        return verdict
    sentence, rest = _sentences(before)[-1], _words(_sentences(after)[0])
    lead, clause = _words(sentence), _words(re.split("; |；|, (?:and|but|then) ", sentence)[-1])
    if _opens(rest, "made_after") or _closes(lead, "former"):
        return ABSENT
    # One of two places need not be there, and "as" shows a form.
    if verdict == DOUBTED or _holds(lead, "example") or lead.endswith((" § or ", " § 或 ", " as ")):
        return DOUBTED
    if _closes(lead, "present"):
        return ASSERTED
    # "Add the route to" and a file speaks of one that is there.
    is_added_to = lead.endswith(" to ") and " add " in clause
    return DOUBTED if _holds(clause, "made") and not is_added_to else UNSTATED


def presence_of_command(before: str, after: str) -> str:
    """Like `presence_of_path`, but what a command makes, or is an example of, casts no doubt on it."""
    sentence = _sentences(before)[-1]
    lead, rest = _words(sentence), _words(_sentences(after)[0])
    if _holds(lead + rest, "planned"):
        return TO_COME
    if before.count("~~") % 2 or any(mark in sentence for mark in "❌✗🚫"):
        return ABSENT
    if _holds(lead + rest, "gone", "local", "foreign", "optional"):
        return ABSENT
    near = _words(" ".join(lead.replace("§", "").replace(" or ", " ").split()[-3:]))[-_NEAR:]
    if _holds(near, "refused") and not _closes(lead, "present"):
        return ABSENT
    return DOUBTED if _holds(lead + rest[:_NEAR], "hedge") else presence_here(before, after)


def presence_here(before: str, after: str) -> str:
    """Doubted if the name is said to be another project's, or to be there only sometimes."""
    lead, (rest, *later) = _words(_sentences(before)[-1]), map(_words, _sentences(after)[:2])
    is_optional = _holds(lead + rest, "optional") or any(_opens(words, "optional") for words in later)
    is_optional = is_optional or after.lstrip("`* ").startswith(_CONDITIONS)
    # "Its" gives the name an owner, which is another project if one was just named.
    is_theirs = lead.endswith(" its ") and ("://" in before or _holds(_words(before), "project"))
    is_foreign = is_theirs or _holds(lead + rest, "foreign") or _names_a_repository(lead + "§" + rest)
    return DOUBTED if is_optional or is_foreign else UNSTATED


def presence_of_link(before: str, after: str) -> str:
    """A link is a claim in itself, which only the words next to it take back."""
    lead, rest = _words(_sentences(before)[-1])[-_NEAR:], _words(_sentences(after)[0])
    # A description may end in a status.
    rest = rest[:_NEAR] + " " + rest[-_NEAR // 2 :]
    is_taken_back = _holds(lead + rest, "gone", "planned", "local", "foreign", "optional")
    return DOUBTED if is_taken_back or _holds(lead, "example") else ASSERTED


def introduces(text: str, *kinds: str) -> bool:
    """Whether a heading, or the last sentence of an opening line, has a cue of one of the kinds."""
    return _holds(_words(_sentences(text.rstrip())[-1]), *kinds)


def _names_a_repository(words: str) -> bool:
    """As "in the billing repo" does, and "in the git repo" does not."""
    pattern = r" (?:in|from|of|see) the (?:\S+ ){0,2}?(\S+) repo(?:sitory)?(?:'s)? (?!root )"
    return " repo" in words and any(name not in _OURS for name in re.findall(pattern, words))


def _sentences(text: str) -> list[str]:
    """Code, link targets and paths are left out, as their words are no cues."""
    plain = re.sub(r"`[^`]*`|\]\([^)\s]*\)|(?<![!-~])[!-.0-~]*/[!-~]*", " § ", text)
    return re.split(r"[.!?]\s+(?![a-z])|。", plain.replace("e.g.", "e g").replace("E.g.", "e g"))


def _words(text: str) -> str:
    return " ".join(["", *text.lower().translate(_SPACES).split(), ""])


def _holds(words: str, *kinds: str) -> bool:
    return any(any(map(words.__contains__, _phrases(kind))) for kind in kinds)


def _opens(words: str, kind: str) -> bool:
    return words.startswith(_phrases(kind)) or words[1:].startswith(_phrases(kind))


def _closes(words: str, kind: str) -> bool:
    return words.endswith(_phrases(kind)) or words[:-1].endswith(_phrases(kind))


@cache
def _phrases(kind: str) -> tuple[str, ...]:
    """English ones match whole words."""
    english, chinese = (map(str.lstrip, getattr(table, kind).split("|")) for table in (ENGLISH, CHINESE))
    return (*(f" {phrase} " for phrase in english), *chinese)
