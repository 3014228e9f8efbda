"""The settings that a sentence gives, the acts that it asks for or forbids, and the words that narrow either."""

import re
from collections.abc import Container, Iterator

from memlint.drift.sameness import unmarked
from memlint.markdown.blocks import CODE, HEADING, Block
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in
from memlint.text.reading import Reading

SETTING_CUES = (
    frozenset(
        b"""indent indents indentation indented spaces tabs quotes semicolons length width characters chars columns
        coverage node python ruby java""".split()
    ),
    ("缩进", "引号", "分号", "行宽", "每行", "行长", "覆盖率"),
)
_VERSION = r"(?:\.js)? (?:version )?(?:: )?v?(\d+(?:\.\d+)?)(?![\d.+])"
# Each fact has words that must be in the sentence, and a pattern over its words whose groups make the value.
_SETTINGS = (
    (
        "the indentation",
        ("indent", "缩进", "tabs", "spaces"),
        r"\b([248])[- ]?(?:个 )?(?:spaces?|空格)|\b(tab)s?\b|(制表符)",
    ),
    ("the quotes", ("quote", "引号"), r"(single|double|单|双)[- ]?(?:quote|引号)"),
    ("semicolons", ("semicolon", "分号"), r"(semicolon|分号)"),
    ("the line length", ("line", "行"), r"\b(7\d|[89]\d|1\d\d|200)\b(?! lines| 行)"),
    ("the test coverage", ("coverage", "覆盖率"), r"\b([5-9]\d|100)\b"),
    # A lower bound such as "20+" fits any later version.
    *(
        (f"the {name} version", (name.lower(),), r"^(?!.*(?:least|minimum|=|以上|至少)).*?" + name.lower() + _VERSION)
        for name in ("Node", "Python", "Ruby", "Java")
    ),
)
_SUBJECT_WORDS = (
    "indent",
    "缩进",
    "space",
    "空格",
    "tab",
    "quote",
    "引号",
    "semicolon",
    "分号",
    "line",
    "行",
    "coverage",
    "char",
    "col",
)
_SAME = {"单": "single", "双": "double", "制表符": "tab"}
_GRAMMAR = frozenset(
    {role.FILLER, role.BE, role.USE, role.MUST, role.NOT, role.NEUTRAL, role.WHOLE, role.FOR, role.TO, role.IN, role.BY}
    | {role.OF, role.AND, role.LINKER, role.NOW, role.GOOD, *CLAUSE_ENDS}
)
# How a sentence starts that forbids or asks for what follows.
_BANS = (
    "never ",
    "do not ",
    "don't ",
    "don’t ",
    "must not ",
    "avoid ",
    "不要",
    "禁止",
    "严禁",
    "不得",
    "请勿",
    "切勿",
    "不允许",
)
_DEMANDS = ("always ", "must ", "do ", "必须", "务必", "始终", "总是", "一律", "统一", "")
_OPENERS = ("important: ", "note: ", "you ", "we ", "please ", "should ", "请")
BAN_CUES = (frozenset([b"never", b"not", b"don", b"avoid"]), tuple(ban for ban in _BANS if not ban.isascii()))
_SENTENCE = r"[^.!;。！；]+(?:\.(?=\S)[^.!;。！；]*)*"


def may_set(statement: Block) -> bool:
    """A test that is cheaper than splitting words."""
    text = statement.text.lower()
    has_value = any(map(str.isdigit, text)) or any(word in text for word in ("tab", "quote", "semicolon", "号", "制表"))
    return statement.kind != CODE and has_value and any(cue in text for _, cues, _ in _SETTINGS for cue in cues)


def settings_in(sentence: Words) -> Iterator[tuple[str, str, int, set[int]]]:
    """Each fact with its value, the position of the value, and the positions of all words that state the two."""
    text = " ".join(word.key if role.CODE_WORD not in word.roles else "`" for word in sentence)
    for fact, cues, pattern in _SETTINGS:
        found = re.search(pattern, text) if any(cue in text for cue in cues) else None
        if not found:
            continue
        said = found[found.lastindex or 0]
        at = next(at for at, word in enumerate(sentence) if said in word.key)
        taken = {at, *(to for to, word in enumerate(sentence) if any(cue in word.key for cue in _SUBJECT_WORDS + cues))}
        if fact == "semicolons":
            omitted = {to for to, word in enumerate(sentence) if word.key in ("omit", "省略")}
            is_denied = role.NOT in roles_in(sentence[:at]) or plays(sentence, at + 1, role.NOT)
            value, taken = "none" if is_denied != bool(omitted) else "required", taken | omitted
        elif fact == "the indentation":
            value = f"{said} spaces" if said.isdigit() else "tabs"
        elif fact == "the Node version":
            value = said.partition(".")[0]
        else:
            value = _SAME.get(said, said)
        yield fact, value, at, taken


def qualifiers_of(sentence: Words, taken: Container[int]) -> frozenset[str]:
    """The words that say more than the choice itself, up to a reason or a rejected option."""
    found: set[str] = set()
    has_chosen = False
    for at, word in enumerate(sentence):
        has_chosen = has_chosen or at in taken
        if has_chosen and at not in taken and plays(sentence, at, role.REASON, role.NOT):
            break
        if at not in taken and _GRAMMAR.isdisjoint(word.roles):
            found.add(word.key)
    return frozenset(found)


def areas_of(reading: Reading, statement: Block) -> frozenset[str]:
    """The parts of the project, and the occasions, that the headings and lead-ins confine a statement to."""
    found: set[str] = set()
    for holder in reading.above(statement):
        words = reading.words(holder)
        if holder.level == 1:
            continue
        if holder.kind != HEADING or role.IF in reading.roles(holder) or plays(words, 0, role.FOR, role.IN):
            found |= qualifiers_of(words, ())
        else:
            found |= {word.key for word in words if word.roles & {role.AREA, role.CODE_WORD} or "/" in word.key}
    return frozenset(found)


def acts_in(statement: Block) -> Iterator[tuple[str, bool, bool, int, int]]:
    """For each sentence: its act, whether it is asked for, whether in so many words, and its span."""
    for sentence in re.finditer(_SENTENCE, statement.text):
        text = unmarked(sentence[0])
        for opener in _OPENERS if text.startswith(_OPENERS) else ():
            text = text.removeprefix(opener)
        ban = next(filter(text.startswith, _BANS)) if text.startswith(_BANS) else ""
        cue = ban or next(filter(text.startswith, _DEMANDS))
        act = text[len(cue) :].removeprefix("always ").strip()
        if ban == "avoid ":
            act = "use " + act.removeprefix("using ")
        start = statement.start + sentence.end() - len(sentence[0].lstrip())
        # What ends in a colon only opens a list.
        if (" " in act or (len(act) > 3 and not act.isascii())) and not act.endswith((":", "：")):
            yield act, not ban, bool(cue), start, statement.start + sentence.end()
