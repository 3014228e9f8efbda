"""The settings that a sentence gives, and the act that it asks for or forbids."""

import re
from typing import NamedTuple

from memlint.decisions.act_numbers import BANS, FRAME, FRAME_WORDS
from memlint.decisions.screening import SETTING_WORDS
from memlint.decisions.search import stem
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, plays, roles_in

# For each setting, a pattern over the words of a sentence. Its last group is the value.
_VALUES = {
    "the indentation": r"\b([248])[- ]?(?:个 )?(?:spaces?|空格)|\b(tab)s?\b|(制表符)",
    "the quotes": r"(single|double|单|双)[- ]?(?:quote|引号)",
    "semicolons": r"(semicolon|分号)",
    "the line length": r"\b(7\d|[89]\d|1\d\d|200)\b(?! lines| 行)",
    "the test coverage": r"\b([5-9]\d|100)\b",
    # A lower bound such as "20+" fits any later version.
    **{
        f"the {name} version": rf"^(?!.*(?:least|minimum|=|以上|至少)).*?{name.lower()}"
        r"(?:\.js)? (?:version )?(?:: )?v?(\d+(?:\.\d+)?)(?![\d.+])"
        for name in ("Node", "Python", "Ruby", "Java")
    },
}
_SUBJECTS = "indent|space|tab|quote|semicolon|line|coverage|char|col|缩进|空格|引号|分号|行|覆盖率"
# These say something of the act itself, or leave it to the reader.
_OF_THE_ACT = ("only", "without", "no need to", "needn't", "只", "只能", "无需", "无须", "不必", "不需要")
_SAME = {"单": "single", "双": "double", "制表符": "tab"}


class Setting(NamedTuple):
    value: str
    # The position of the value in the sentence, and those of all words that give the setting.
    at: int
    taken: set[int]


class Act(NamedTuple):
    """`words` say what is to be done, and `key` is the same for each of their forms."""

    words: Words
    key: str
    is_banned: bool
    # Asked for in so many words, as with "always".
    is_demanded: bool


def setting_in(sentence: Words, name: str) -> Setting | None:
    text = " ".join(word.key if role.CODE_WORD not in word.roles else "`" for word in sentence)
    is_subject = any(stem(word) in text for word in SETTING_WORDS[name].split())
    found = re.search(_VALUES[name], text) if is_subject else None
    if not found or (name == "the line length" and "line" not in text and "行" not in text):
        return None
    said = found[found.lastindex or 0]
    at = next(at for at, word in enumerate(sentence) if said in word.key)
    subjects = SETTING_WORDS[name] if name.endswith("version") else _SUBJECTS
    taken = {at, *(to for to, word in enumerate(sentence) if re.search(subjects, word.key))}
    if name == "semicolons":
        omitted = {to for to, word in enumerate(sentence) if word.key in ("omit", "省略")}
        is_denied = role.NOT in roles_in(sentence[:at]) or plays(sentence, at + 1, role.NOT)
        return Setting("none" if is_denied != bool(omitted) else "required", at, taken | omitted)
    if name == "the indentation":
        return Setting(f"{said} spaces" if said.isdigit() else "tabs", at, taken)
    return Setting(said.partition(".")[0] if name == "the Node version" else _SAME.get(said, said), at, taken)


def act_in(sentence: Words) -> Act | None:
    """Reads "never X", "you must not X", "stop X-ing", "X is forbidden" and "Y must never be X-ed" alike."""
    # What ends in a colon only opens a list.
    if plays(sentence, len(sentence) - 1, role.LABEL_END) or sentence[-1].key in ("?", "？"):
        return None
    sentence = sentence[: next((at for at, word in enumerate(sentence) if word.key in ("because", "因为")), None)]
    inner = [at for at, word in enumerate(sentence) if not _is_frame(word)]
    if not inner:
        return None
    words = list(sentence[inner[0] : inner[-1] + 1])
    frame = [*sentence[: inner[0]], *sentence[inner[-1] + 1 :]]
    if passive := next((at for at in range(2, len(words) - 1) if words[at].key == "be"), 0):
        subject = next(at for at in range(passive + 1) if plays(words, at, role.MUST, role.NOT) or at == passive)
        frame += words[subject:passive]
        words = [words[passive + 1], *words[:subject], *words[passive + 2 :]]
    kept = [word for word in words if role.FILLER not in word.roles]
    has_verb = len(kept) > 1 or any(word.key in FRAME_WORDS or role.QUIT in word.roles for word in frame)
    bans = [word for word in frame if not word.roles.isdisjoint(BANS)]
    if any(word.key == "stop" for word in frame):
        bans += [words[0]] * (1 if words[0].key.endswith("ing") else 2)
    if not kept or len(bans) > 1 or not (has_verb or (len(kept[0].key) > 3 and not kept[0].key.isascii())):
        return None
    key = "".join(f" {stem(word.key)} " if word.key.isascii() else word.key for word in kept)
    return Act(sentence[inner[0] : inner[-1] + 1], key, bool(bans), role.MUST in roles_in(frame))


def _is_frame(word: Word) -> bool:
    is_cue = not word.roles.isdisjoint((*FRAME, role.STOP, role.LABEL_END, role.PAUSE))
    return (is_cue and word.key not in _OF_THE_ACT) or word.key in FRAME_WORDS
