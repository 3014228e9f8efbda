"""Cheap tests of whether a document may hold anything to judge. They let too much through."""

import re
from collections import Counter
from typing import Any

from memlint.decisions import act_numbers
from memlint.decisions.search import (
    ascii_words,
    cached_by_content,
    simplified,
    statements_with,
    statements_with_cue,
    vocabulary_of,
)
from memlint.markdown.blocks import CODE, HEADER, HEADING, ROW, Block
from memlint.markdown.document import Document
from memlint.text import cue_roles as role

STRIKES = ("~~", "<del>", "<s>")
# A record gives its status near the top.
TOP_CHARACTERS = 3_000
# A statement gives a setting only if it holds one of these words.
SETTING_WORDS = {
    "the indentation": "indent indents indentation indented tabs spaces 缩进",
    "the quotes": "quotes 引号",
    "semicolons": "semicolons 分号",
    "the line length": "length width characters chars columns 行宽 行长 每行",
    "the test coverage": "coverage 覆盖率",
    **{f"the {name} version": name.lower() for name in ("Node", "Python", "Ruby", "Java")},
}
_ANY_SETTING = frozenset(" ".join(SETTING_WORDS.values()).split())
_YEARS = frozenset(map(str, range(2000, 2100)))
_RETIRING = (role.CUT, role.DISCARD, role.REPLACE, role.MOVE, role.BECOME, role.ANY_MORE)
_DECISION_WORDS = ("decision", "adr", "决策", "决定", "决议")
_RETIRED_STATUSES = """superseded superceded deprecated obsolete retired replaced withdrawn abandoned rejected
    取代 替代 弃 废 廃 过时 否决 驳回 拒绝 대체"""
_LABEL_CHARACTERS = 60


def is_log_name(name: str) -> bool:
    """Whether a path or a title is that of a log of decisions, or of a file in a memory bank."""
    name = name.lower().removesuffix(".md").removesuffix(".mdc").replace("_", " ").replace("-", " ").rstrip()
    endings = ("decisions", "decision log", "decisionlog", "decision records")
    return name.endswith(endings) or any(
        mark in name for mark in ("memory bank/", "决策记", "决策日", "決策紀", "決策記")
    )


def is_log_file(document: Document) -> bool:
    title = document.text[document.body_start : document.body_start + 200].lstrip().partition("\n")[0]
    return is_log_name(document.path) or (title.startswith("# ") and is_log_name(title))


def names_decisions(block: Block) -> bool:
    """Whether it is a heading or opens with a label such as "Key decisions", "ADR 4" or "Decision (May):"."""
    text = simplified(block.text[:200].lower())
    if not any(word in text for word in _DECISION_WORDS):
        return False
    label = (text if block.kind == HEADING else re.split("[:：(（]", text)[0]).strip("*_:： ")
    for ending in ("log", "records", "record", "made", "记录", "纪录", "日志"):
        label = label.removesuffix(ending).rstrip()
    # "Decision tree" and "决策流程" head instructions.
    words = ascii_words(label)
    is_short = len(label) < (30 if label.isascii() else 10) and set("/.`[").isdisjoint(label)
    is_named = (is_short or block.kind == HEADING) and ("decisions" in words or words[:1] in (["adr"], ["adrs"]))
    return is_named or (is_short and label.endswith(_DECISION_WORDS))


def possible_decisions(document: Document) -> list[int]:
    """Where the statements start that may record a decision."""
    return _prose(document) if is_log_file(document) else list(_signs(document)["decisions"])


def may_retire(document: Document) -> bool:
    """Whether one of those may retire something, and not only take it up."""
    return is_log_file(document) or bool(_signs(document)["retires"])


def possible_end_dates(document: Document) -> list[int]:
    """Where the statements start that hold a year and a word for an end."""
    return list(_signs(document)["end dates"])


def possible_settings(document: Document) -> list[tuple[str, int]]:
    """Each setting that a statement may give, with where the statement starts."""
    return list(dict.fromkeys((name, start) for name, start, _ in _signs(document)["settings"]))


def tools_named(document: Document) -> list[str]:
    """Those tools with rivals whose name or command stands in the document."""
    return list(_signs(document)["tools"])


@cached_by_content
def may_cite(document: Document) -> bool:
    """Whether it may name a decision record by its number or its file."""
    lower, pattern = document.lower, r"(?:adrs?|decisions)[-_/ #\[]{0,3}\d|\d{3}-[\w-]{1,99}\.md"
    return ("adr" in lower or "decision" in lower) and re.search(pattern, lower) is not None


@cached_by_content
def may_be_retired(document: Document) -> bool:
    """Whether a word for a retired record stands at its top."""
    text = document.text[: document.body_start + TOP_CHARACTERS]
    return any(map(simplified(text.lower()).__contains__, _RETIRED_STATUSES.split()))


def disputes(documents: list[Document]) -> tuple[set[str], set[str], set[int]]:
    """The tools, the settings and the acts on which the documents may disagree."""
    signs = list(map(_signs, documents))
    named, tools = {tool for each in signs for tool in each["tools"]}, set[str]()
    if len(named) > 1:
        from memlint.project.rivals import contested

        tools = contested(named)
    values = Counter(name for name, _ in {(name, value) for each in signs for name, _, value in each["settings"]})
    acts = act_numbers.disputed_acts(documents) if any(each["bans"] for each in signs) else set()
    return tools, {name for name, count in values.items() if count > 1}, acts


@cached_by_content
def _signs(document: Document) -> dict[str, Any]:
    from memlint.project.rivals import known_tools, tools_in

    vocabulary, text = vocabulary_of(document)
    dated = [] if _YEARS.isdisjoint(vocabulary) else statements_with(document, _YEARS)
    decisions, retires = _decisions(document, set(dated), not known_tools().isdisjoint(vocabulary))
    return {
        "decisions": decisions,
        "retires": retires,
        "end dates": _end_dates(document, dated) if dated else [],
        "settings": [] if text.isascii() and _ANY_SETTING.isdisjoint(vocabulary) else _settings(document),
        "tools": tools_in(text, vocabulary),
        "bans": act_numbers.may_ban(text, vocabulary),
    }


@cached_by_content
def _prose(document: Document) -> list[int]:
    return [statement.start for statement in document.statements if statement.kind not in (CODE, HEADER)]


def _decisions(document: Document, dated: set[Block], has_tools: bool) -> tuple[list[int], bool]:
    outright = statements_with_cue(document, role.GONE, role.QUIT)
    changed = statements_with_cue(document, role.REPLACE, role.MOVE, role.BECOME) if "`" in document.text else set()
    # Words such as "over" and "was" retire only a tool.
    cued = outright | statements_with_cue(document, *_RETIRING, *(role.INSTEAD, role.FORMERLY) * has_tools)
    text = vocabulary_of(document)[1].lower()
    has_strikes = any(mark in text for mark in STRIKES)
    if not (cued or dated or has_strikes or any(word in text for word in (*_DECISION_WORDS, "| old", "旧"))):
        return [], False
    # The labels of logs, and of lists of what is retired.
    found, retires, logs, lists = [], False, set[int](), set[int]()
    for statement in (statement for statement in document.statements if statement.kind != CODE):
        said, is_label = statement.text, statement.kind in (HEADING, HEADER) or len(statement.text) < _LABEL_CHARACTERS
        is_entry = statement in dated or names_decisions(statement)
        above = {each.position for each in document.ancestry(statement)} if logs or lists else set()
        if is_label and is_entry:
            logs.add(statement.position)
        if is_label and (statement in outright or (statement.kind == HEADER and _has_old_column(said))):
            lists.add(statement.position)
        is_logged = is_entry or not logs.isdisjoint(above)
        is_retiring = (
            (is_logged and (statement in cued or "->" in said or "→" in said))
            or (not lists.isdisjoint(above) and (statement.starts_item or statement.kind == ROW))
            or (has_strikes and any(mark in said for mark in STRIKES))
            or (statement.kind == ROW and statement in outright)
            or (said.count("`") >= 4 and (statement in outright or (statement in changed and _tells_of_change(said))))
        )
        if (is_logged or is_retiring) and statement.kind != HEADER:
            found.append(statement.start)
            retires = retires or is_retiring
    return found, retires


def _has_old_column(header: str) -> bool:
    return "旧" in simplified(header) or not {"old", "legacy", "previous", "from"}.isdisjoint(ascii_words(header))


def _tells_of_change(text: str) -> bool:
    words = set(ascii_words(text))
    has_past = not words.isdisjoint(("was", "were", "been", "we", "has", "have", "by")) or "已" in text or "了" in text
    return has_past and (
        not text.isascii()
        or any(word.startswith(("replaced", "renamed", "moved", "migrated", "switched", "swapped")) for word in words)
    )


def _end_dates(document: Document, dated: list[Block]) -> list[int]:
    cued = statements_with_cue(document, role.UNTIL, role.THROUGH, role.BY_THEN).union(
        statements_with(document, ["after"])
    )
    headers = {statement.position for statement in cued if statement.kind == HEADER}
    return [each.start for each in dated if each.kind != CODE and (each in cued or each.parent in headers)]


def _settings(document: Document) -> list[tuple[str, int, str]]:
    """Each with a constant or number that differs where the values may."""
    found = []
    for statement in statements_with(document, _ANY_SETTING):
        text, words = simplified(statement.text.lower()), ascii_words(statement.text)
        for name, cues in SETTING_WORDS.items() if statement.kind != CODE else ():
            if any(cue in (words if cue.isascii() else text) for cue in cues.split()):
                found += [(name, statement.start, value) for value in _values(name, text, words)]
    return found


def _values(setting: str, text: str, words: list[str]) -> list[str]:
    if setting == "semicolons":
        return ["none", "required"]
    if setting == "the quotes":
        return [value for value, mark in (("single", "单"), ("double", "双")) if value in words or mark in text]
    numbers = [word for word in words if word.isdigit() and len(word) < 4]
    if setting == "the indentation":
        return [number for number in numbers if number in "248"] + ["tabs"] * ("tab" in text or "制表" in text)
    if setting.endswith("version"):
        version = re.search(rf"{SETTING_WORDS[setting]}\D{{0,14}}(\d{{1,3}}(?:\.\d{{1,3}})?)(?![\d.]*\+)", text)
        return [version[1]] if version else []
    is_subject = setting == "the test coverage" or "line" in text or "行" in text
    return [number for number in numbers if is_subject and 50 <= int(number) <= 200]
