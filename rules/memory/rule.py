"""A rule that must be followed is kept only in memory.

An agent rewrites its memory, opens a topic file only when it sees a reason to, and shares neither with other agents.
What must always hold belongs in an instruction file.

Bad:

    ==> AGENTS.md <==
    Store money as cents.
    ==> memory/MEMORY.md <==
    NEVER push to main.

Good:

    ==> AGENTS.md <==
    Store money as cents.
    NEVER push to main.
    ==> memory/MEMORY.md <==
    The carrier's sandbox is slow on Mondays.
"""

from collections.abc import Iterator

from memlint.api import HINT, Block, Finding, Options, Repo, count, paragraphs_with, plain_words, roles

ID = "memory-rule"
LEVEL = HINT
# These bind wherever they stand, as written here; the openings bind in any letter case.
_EMPHATIC = ("MUST", "NEVER", "ALWAYS", "DO NOT", "严禁", "禁止", "必须", "务必", "绝不", "永远不要")
_OPENINGS = ("never ", "always ", "you must ", "we must ")
_CUES = (*(cue.lower() for cue in _EMPHATIC), *_OPENINGS)
# An instruction with this share of a rule's words already gives it.
_COVERED, _MOST_COMPARED = 0.7, 50


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for document in (source.document for source in repo.with_role(roles.MEMORY, roles.NOTE)):
        rules = [
            statement
            for statement, prose in paragraphs_with(document, _CUES)
            if prose.startswith(_OPENINGS) or any(cue in statement.text and cue.lower() in prose for cue in _EMPHATIC)
            if not _is_instructed(statement, repo.shared(_instructions_by_word))
        ]
        if rules:
            more = f", like {count(len(rules) - 1, 'other')} in this file" if rules[1:] else ""
            place = document.place(rules[0].start, rules[0].end)
            yield Finding(place, f"this rule is kept only in memory{more}", "move it to AGENTS.md or CLAUDE.md")


def _instructions_by_word(repo: Repo) -> dict[str, list[frozenset[str]]]:
    index: dict[str, list[frozenset[str]]] = {}
    for statement in (statement for source in repo.instructions for statement in source.document.statements):
        words = frozenset(plain_words(statement.text))
        for word in words:
            index.setdefault(word, []).append(words)
    return index


def _is_instructed(rule: Block, index: dict[str, list[frozenset[str]]]) -> bool:
    words = frozenset(plain_words(rule.text))
    rarest = sorted((len(index[word]), word) for word in words if word in index)[:3]
    others = (other for _, word in rarest for other in index[word][:_MOST_COMPARED])
    return any(len(words & other) >= _COVERED * len(words) for other in others)
