"""Cheap tests of whether a document may hold anything to judge. They split no sentence and let too much through.

Each is cached by the document's content, so it gives offsets, numbers and constants only.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, wraps
from typing import NamedTuple, TypeVar
from zlib import crc32

from memlint.markdown.blocks import CODE, HEADER, HEADING, PARAGRAPH, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role

_Result = TypeVar("_Result")
# A record gives its status near the top.
TOP_CHARACTERS = 3_000
YEAR = r"(?<![0-9])20[0-9][0-9](?![0-9])"
STRIKES = ("~~", "<del>", "<s>")
# The words that ask for an act or forbid it, as opposed to those that say what the act is.
BANS = (role.NOT, role.BAD, role.QUIT, role.GONE, role.ANY_MORE)
ACT_FRAME = (*BANS, role.FILLER, role.BE, role.MUST, role.TO)
ACT_FRAME_WORDS = frozenset(
    "use using used be important note critical stop make sure agent agents claude 使用 用 的".split()
)
# For each setting, a pattern that a statement must hold in order to give it.
SETTING_CUES = {
    "the indentation": "indent|tabs|spaces|缩进",
    "the quotes": "quote|引号",
    "semicolons": "semicolon|分号",
    "the line length": r"line.{0,40}(?:length|width|char|col)|(?:char|col).{0,40}line|行[宽长]|每行",
    "the test coverage": "coverage|覆盖率",
    **{f"the {name} version": rf"{name.lower()}\S* \D{{0,12}}\d" for name in ("Node", "Python", "Ruby", "Java")},
}
_SETTING_WORDS = """indent indents indentation indented spaces tabs quotes semicolons length width characters chars
    columns coverage node python ruby java 缩进 引号 分号 行宽 每行 行长 覆盖率"""
LOG_FILE = r"(?i)decisions?(?:[-_ ]?(?:log|records?))?\.\w+$|(?:^|/)adrs?\.md$|[决決][策定]|memory[-_]bank/"
_RETIRING = (role.GONE, role.REPLACE, role.MOVE, role.BECOME, role.QUIT, role.ANY_MORE, role.FAVOUR)
_LETTERS = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256)).lower()
_LABEL_CHARACTERS = 60
# With more words than this to look for, it is quicker to list a text's own.
_FEW_WORDS = 16


class Disputes(NamedTuple):
    """What a group of documents may disagree on."""

    tools: frozenset[str]
    settings: frozenset[str]
    # As `possible_acts` numbers them.
    acts: frozenset[int]

    def __bool__(self) -> bool:
        return any(self)


def cached_by_content(compute: Callable[[Document], _Result]) -> Callable[[Document], _Result]:
    @wraps(compute)
    def cached(document: Document) -> _Result:
        result: _Result = document.fact(f"decisions:{compute.__name__}", lambda: compute(document))
        return result

    return cached


def ascii_words(text: str) -> list[str]:
    """The runs of ASCII letters and digits, in lower case."""
    return text.encode("ascii", "replace").translate(_LETTERS).decode().split()


def statements_with(document: Document, words: Collection[str]) -> list[Block]:
    """Those that hold one of the words: an ASCII one whole and in any case, and any other anywhere."""
    if len(words) <= _FEW_WORDS and document.text.isascii() and not any(word in document.lower for word in words):
        return []
    whole = {word for word in set(ascii_words(document.text)) if word in words}
    text = _simplified(document.text)
    parts = [] if text.isascii() else [word for word in words if not word.isascii() and word in text]
    return [
        statement
        for statement in (document.statements if whole or parts else ())
        if not whole.isdisjoint(ascii_words(statement.text))
        or (parts and any(map(text[statement.start : statement.end].__contains__, parts)))
    ]


def statements_at(document: Document, offsets: Iterable[int]) -> Iterator[Block]:
    return filter(None, map(document.statement_at, offsets))


def is_log_file(document: Document) -> bool:
    """Whether its name or its title says that it is a log of decisions, or it is part of a memory bank."""
    title = document.text[document.body_start : document.body_start + 200].lstrip().partition("\n")[0]
    return bool(re.search(LOG_FILE, document.path) or (title.startswith("# ") and re.search(LOG_FILE, f"{title}.md")))


def possible_decisions(document: Document) -> list[int]:
    """Where the statements start that may record a decision."""
    return _prose_in_log(document) if is_log_file(document) else _possible_decisions(document)


@cached_by_content
def _prose_in_log(document: Document) -> list[int]:
    return [statement.start for statement in document.statements if statement.kind not in (CODE, HEADER)]


@cached_by_content
def _possible_decisions(document: Document) -> list[int]:
    chinese = _has_chinese(document.text)
    labels = _cues((role.GONE, role.CUT, role.LOG), chinese) | {"old", "replaced", "旧"}
    signs = set(statements_with(document, labels | _cues(_RETIRING, chinese)))
    if not signs and not re.search("|".join([YEAR, *STRIKES]), document.text):
        return []
    found, introducing = [], set[int]()
    for statement in document.statements:
        text, is_label = statement.text, statement.kind in (HEADING, HEADER) or len(statement.text) < _LABEL_CHARACTERS
        is_dated = "20" in text and re.search(YEAR, text)
        is_introduced = introducing and any(each.position in introducing for each in document.ancestry(statement))
        has_cue = statement in signs
        is_labelled = has_cue and is_label and any(word in _simplified(text.lower()) for word in labels)
        if is_label and (is_dated or is_labelled):
            introducing.add(statement.position)
        is_pair = has_cue and text.count("`") >= 4
        is_marked = has_cue and (is_labelled or text.startswith(("|", "*", "[", "【")))
        is_possible = is_dated or is_introduced or is_pair or is_marked or any(mark in text for mark in STRIKES)
        if is_possible and statement.kind not in (CODE, HEADER):
            found.append(statement.start)
    return found


@cached_by_content
def may_cite(document: Document) -> bool:
    """Whether it may name a decision record by its number or its path."""
    lower = document.lower
    return ("adr" in lower or "decision" in lower) and bool(
        re.search(r"(?:adrs?|decisions)[-_/ #\[]{0,3}\d|\d{3}-[\w-]{1,99}\.md", lower)
    )


@cached_by_content
def may_be_retired(document: Document) -> bool:
    """Whether a word for a retired record stands in it."""
    text = _simplified(document.lower)
    cues = _cues((role.GONE,), _has_chinese(text))
    words = {"superseded", "deprecated", "obsolete", "retired", "replaced", "withdrawn", "abandoned", "rejected"}
    return any(word in text for word in [*words, "取代", "替代", *(cue for cue in cues if not cue.isascii())])


@cached_by_content
def possible_end_dates(document: Document) -> list[int]:
    """Where the statements start that hold a year, if the document has a word for an end."""
    years = [year.start() for year in re.finditer(YEAR, document.text)] if "20" in document.text else []
    ends = (role.UNTIL, role.THROUGH, role.BY_THEN)
    cued = set(statements_with(document, _cues(ends, _has_chinese(document.text)) | {"after"})) if years else set()
    headers = {statement.position for statement in cued if statement.kind == HEADER}
    dated = dict.fromkeys(statements_at(document, years if cued else ()))
    return [each.start for each in dated if each.kind != CODE and (each in cued or each.parent in headers)]


@cached_by_content
def tools_named(document: Document) -> list[str]:
    """Those tools with rivals whose name or command is a word of the document."""
    from memlint.project.rivals import COMMANDS, jobs_by_tool

    words = set(ascii_words(document.text))
    names = [*words.intersection(jobs_by_tool()), *words.intersection(COMMANDS)]
    names += [name for name in jobs_by_tool() if not name.isalnum() and name in document.lower]
    return sorted({COMMANDS.get(name, name) for name in names})


@cached_by_content
def possible_settings(document: Document) -> list[tuple[str, int]]:
    """Each setting that a statement may give, with where the statement starts."""
    return [
        (setting, statement.start)
        for statement in statements_with(document, frozenset(_SETTING_WORDS.split()))
        for setting, cue in (SETTING_CUES.items() if statement.kind != CODE else ())
        if re.search(cue, _simplified(statement.text.lower()))
    ]


@cached_by_content
def possible_acts(document: Document) -> list[tuple[int, int, int]]:
    """For each sentence: a number for its act, its count of words that ban, and its statement's start."""
    chinese = _has_chinese(document.text)
    bans, found, bans_above = _cues(BANS, chinese), [], 0
    for statement in document.statements:
        if statement.kind not in (PARAGRAPH, HEADING):
            continue
        count, inherited = 0, bans_above * (statement.depth > 0)
        for sentence in filter(
            None, re.split(r"[.!;] | because |[。！；]|因[为為]", statement.text.replace("\n", " "))
        ):
            words = set(ascii_words(sentence))
            words.add(sentence[0] * (sentence[0] in bans))
            if chinese:
                words.update(re.findall(_chinese_frame(), _simplified(sentence)))
            count = len(bans & words)
            if statement.kind == PARAGRAPH and (act := sum(map(_act_number, words))):
                found.append((act, count + inherited, statement.start))
        if not statement.depth:
            bans_above = count
    return found


def disputes(documents: list[Document]) -> Disputes:
    from memlint.project.rivals import EXCLUSIVE_JOBS, jobs_by_tool

    named = {tool for document in documents for tool in tools_named(document)}
    jobs = [job for tool in named for job in jobs_by_tool()[tool] if job.name in EXCLUSIVE_JOBS]
    tools = {tool for job in jobs if len(rivals := named & job.tools.keys()) > 1 for tool in rivals}
    settings = [setting for document in documents for setting, _ in possible_settings(document)]
    bans: dict[int, set[int]] = defaultdict(set)
    for document in documents:
        for act, count, _ in possible_acts(document):
            bans[act].add(count)
    return Disputes(
        frozenset(tools),
        frozenset(setting for setting in set(settings) if settings.count(setting) > 1),
        frozenset(act for act, counts in bans.items() if len(counts) > 1),
    )


def stem(word: str) -> str:
    """The same for "commit", "commits", "committed" and "committing"."""
    word = word.removesuffix("ing").removesuffix("ed").rstrip("es") if len(word) > 3 else word
    return word[:-1] if word[-1:] == word[-2:-1] and word[-1:].isalpha() else word


@cache
def _act_number(word: str) -> int:
    return 0 if not word.isalnum() or word in _frame_words(not word.isascii()) else crc32(stem(word).encode())


@cache
def _frame_words(chinese: bool) -> frozenset[str]:
    phrases = _phrases(ACT_FRAME, chinese)
    return ACT_FRAME_WORDS.union(phrases if chinese else ascii_words(" ".join(phrases)))


@cache
def _chinese_frame() -> str:
    """A pattern for a word of the frame, or else for one character."""
    words = sorted((word for word in _frame_words(True) if not word.isascii()), key=len, reverse=True)
    return "|".join([*words, "[\u4e00-\u9fff]"])


@cache
def _cues(roles: tuple[str, ...], with_chinese: bool) -> frozenset[str]:
    """What to look for in order to find the cues of these roles: the most telling word of each phrase."""
    common = set(ascii_words(" ".join(_phrases((role.FILLER, role.USE, role.KIND, role.MUST), False)))) - {
        "not",
        "never",
        "don",
    }
    spelled = [ascii_words(phrase) or [phrase] for phrase in _phrases(roles, False)]
    english = [max(words, key=lambda word: (word not in common, len(word))) for words in spelled]
    return frozenset(english + (_phrases(roles, True) if with_chinese else []))


def _phrases(roles: tuple[str, ...], chinese: bool) -> list[str]:
    if chinese:
        from memlint.text.cues_chinese import CHINESE as LEXICON
    else:
        from memlint.text.cues_english import ENGLISH as LEXICON
    return [phrase.strip() for part in roles for phrase in LEXICON.get(part, "").split("|") if phrase.strip()]


def _has_chinese(text: str) -> bool:
    return not text.isascii() and re.search("[\u3400-\ud7af]", text) is not None


def _simplified(text: str) -> str:
    if not _has_chinese(text):
        return text
    from memlint.text.cues_chinese import simplified

    return simplified(text)
