"""The environments to which a retirement or an instruction is limited."""

from memlint.api import Block
from memlint.decisions.retiring import Change
from memlint.project.rivals import jobs_by_tool
from memlint.text import cue_roles as role
from memlint.text.cue_words import Words, clause_around, plays
from memlint.text.reading import Reading

_TESTS = "tests"
_CUES = {
    "production": "production prod 生产 线上 正式环境",
    "staging": "staging 预发",
    "local": "local locally dev development 本地 本机 开发环境",
    "ci": "ci ci/cd 持续集成 流水线",
    "new code": "new 新代码 新项目 新模块 新功能 新增",
    _TESTS: "test tests testing 测试 单测",
}
_CONTRASTS = ("but", "while", "whereas", "但", "但是")


def limits_of_change(reading: Reading, change: Change) -> frozenset[str]:
    """Names, reasons and exceptions set no limit: "Travis CI", "because CI is slow", "but tests keep it"."""
    sentence, names = change.sentence, change.old + change.new
    aside: set[int] = set()
    for at, word in enumerate(sentence):
        if plays(sentence, at, role.REASON) or word.key in _CONTRASTS:
            aside.update(range(at, clause_around(sentence, at)[1]))
        elif plays(sentence, at, role.EXCEPT):
            start, end = clause_around(sentence, at)
            aside.update(range(at if names and sentence[start].start <= names[0].start else start, end))
        # "The new client" describes a thing; "for new code" limits the change.
        elif word.key == "new" and not plays(sentence, at - 1, role.FOR, role.IN):
            aside.add(at)
        if any(name.start <= word.start < name.end for name in names if name.is_marked or name.text.istitle()):
            aside.add(at)
    limits = limits_of(reading, change.statement, [word for at, word in enumerate(sentence) if at not in aside])
    # A test runner has no use outside tests.
    is_for_tests = any("test" in job.name for name in names for job in jobs_by_tool().get(name.text.lower(), ()))
    return limits - {_TESTS} if is_for_tests else limits


def limits_of(reading: Reading, statement: Block, sentence: Words) -> frozenset[str]:
    """Those that the sentence names, or else the nearest label or heading that names any."""
    texts = (sentence, *map(reading.words, reading.above(statement)))
    return next(filter(None, map(_named, texts)), frozenset())


def _named(words: Words) -> frozenset[str]:
    keys = [word.key for word in words if role.CODE_WORD not in word.roles]
    joined = "".join(keys)
    found = frozenset(
        limit
        for limit, cues in _CUES.items()
        if any(cue in (keys if cue.isascii() else joined) for cue in cues.split())
    )
    # Tests run in some environment, so "tests in CI" is not "local tests".
    return found - {_TESTS} or found
