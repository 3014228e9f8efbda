"""A rule cannot be acted on.

"Write clean code" changes nothing that an agent does, and nobody can check it. A statement is reported only if all of
it is such advice: one concrete word, a number or a piece of code is enough to pass.

Bad:

    ==> AGENTS.md <==
    - Follow best practices.

Good:

    ==> AGENTS.md <==
    - Keep functions under 40 lines.
"""

import re
from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Repo, paragraphs_with, plain_words

ID = "text-vague"
LEVEL = HINT
_PRAISE = (
    *("best practice", "proper", "appropriate", "correctly", "clean", "good", "quality", "readable", "maintainable"),
    *("careful", "common sense", "elegant", "robust", "efficient", "your best", "nice", "sensibl"),
    *(
        "最佳实践",
        "正确",
        "干净",
        "整洁",
        "优雅",
        "良好",
        "质量",
        "可读",
        "可维护",
        "合理",
        "适当",
        "小心",
        "仔细",
        "健壮",
    ),
)
_VERBS = frozenset(
    "adhere aim apply be do ensure follow format handle keep maintain make strive test use write".split()
)
_GENERAL_WORDS = _VERBS | frozenset(
    """all always appropriate appropriately are best careful carefully changes clean clear code coding common correctly
    efficient elegant error errors everything for good handling high industry is it judgement judgment maintainable must
    nice nicely possible practice practices proper properly quality readable robust sense sensible sensibly should
    simple standards style sure tests things to try well when where you your""".split()
)
_GENERAL_CHINESE = (
    "最佳实践|可维护|格式化|正确|干净|整洁|简洁|优雅|良好|质量|可读|合理|适当|小心|仔细|健壮|代码|编写|遵循|遵守|保持|确保|保证|注意|"
    "处理|错误|异常|风格|编码|始终|尽量|业界|行业|务必|必须|[写要高性地和且并好]"
)
_LONGEST = 120


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for document in (source.document for source in repo.instructions):
        parents = {block.parent for block in document.blocks}
        for statement, _ in paragraphs_with(document, _PRAISE):
            if statement.position not in parents and _is_vague(statement.text):
                place = document.place(statement.start, statement.end)
                yield Finding(place, "this rule cannot be acted on", "say what to do or how to check it, or remove it")


def _is_vague(text: str) -> bool:
    # A label or a lead-in is made concrete by what follows it.
    if len(text) > _LONGEST or "`" in text or text.rstrip("*").endswith((":", "：")):
        return False
    words = plain_words(text)
    if text.isascii():
        return _GENERAL_WORDS.issuperset(words) and not _VERBS.isdisjoint(words)
    return len(words) > 4 and not re.sub(_GENERAL_CHINESE, "", "".join(words))
