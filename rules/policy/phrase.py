"""An instruction uses a phrase that the team has banned.

Letter case, line breaks and emphasis do not matter, and a phrase is not found inside a longer word. Code, links and
sentences that warn against the phrase count too; HTML comments do not. To retire a tool and still let instructions
speak of it, use `[[retired]]` in the config instead.

Bad:

    ==> memlint.toml <==
    rules.policy-phrase.banned = ["old wiki"]
    ==> AGENTS.md <==
    Tax rates are in the Old Wiki.

Good:

    ==> memlint.toml <==
    rules.policy-phrase.banned = ["old wiki"]
    ==> AGENTS.md <==
    Tax rates are in the handbook.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache

from memlint.api import WARNING, Document, Finding, Options, Repo, clip, roles

ID = "policy-phrase"
LEVEL = WARNING
OPTIONS = {
    "banned": {
        "type": "array",
        "items": {"type": "string", "pattern": r"\S"},
        "default": [],
        "description": "Phrases that instructions must not use.",
    }
}
# Chinese and Japanese put no spaces between words, so any character there may end a word or a line.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{_UNSPACED}]"
_GAP = r"(?:\n[ \t>]*+|[\s*_`])"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in (*repo.texts, *repo.with_role(roles.SUBAGENT, roles.COMMAND)):
        document = source.document
        for phrase in options("banned", source.path):
            for found in _pattern(phrase).finditer(document.text):
                if not _in_comment(document, found.start()):
                    message = f'the team\'s policy bans "{clip(phrase)}"'
                    yield Finding(document.place(*found.span()), message, "reword or remove it", subject=phrase)


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    words = [re.findall(f"[{_UNSPACED}]|[^{_UNSPACED}]+", word) for word in phrase.split()]
    body = f"{_GAP}+".join(f"{_GAP}*".join(map(re.escape, pieces)) for pieces in words)
    starts_word, ends_word = (bool(re.match(_LETTER, phrase.strip()[at])) for at in (0, -1))
    return re.compile(f"(?<!{_LETTER})" * starts_word + body + f"(?!{_LETTER})" * ends_word, re.IGNORECASE)


def _in_comment(document: Document, offset: int) -> bool:
    at = bisect_right(document.comments, offset, key=lambda comment: comment.start)
    return at > 0 and offset < document.comments[at - 1].end
