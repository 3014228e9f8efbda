"""Stretches of a document between comments such as `<!-- BEGIN rules -->` and `<!-- END rules -->`."""

import re
from typing import NamedTuple

from memlint.markdown.document import Comment, Document

_BEGINS, _ENDS = ("begin", "start", "开始"), ("end", "结束")
# These make a phrase of a keyword, as in "start here" and "front end".
_PHRASE_WORDS = frozenset("at back by cold front here quick with".split())
_LONGEST_MARKER, _LONGEST_NAME, _OPEN_SEARCHED = 300, 5, 16
# The words of a name, the comment, its keyword, and whether it can only be a marker.
_Opening = tuple[list[str], Comment, str, bool]


class Marked(NamedTuple):
    """`name` is the marker's words in lower case. Without an `end`, the stretch is never closed."""

    name: str
    begin: Comment
    end: Comment | None


def marked_stretches(document: Document) -> list[Marked]:
    """In order. A comment that may be a remark counts only if an end marker answers it."""
    if "<!--" not in document.text:
        return []
    found: list[Marked] = []
    waiting: list[_Opening] = []
    for comment in document.comments:
        keyword, name, is_sure = _read(comment.text[:_LONGEST_MARKER])
        if keyword not in _ENDS:
            waiting.append((name, comment, keyword, is_sure))
        elif at := _answered(name, waiting[-_OPEN_SEARCHED:]):
            words, begin, _, _ = waiting.pop(at)
            found.append(Marked(" ".join(name or words), begin, comment))
    found += [Marked(" ".join(words), begin, None) for words, begin, _, is_sure in waiting if is_sure]
    return sorted(found, key=lambda marked: marked.begin.start)


def _read(text: str) -> tuple[str, list[str], bool]:
    """The keyword or "", the words of the name, and whether the comment can only be a marker."""
    spaced = text.replace("开始", " 开始 ").replace("结束", " 结束 ")
    written = re.findall(r"[^\W_]+", spaced)
    words = [word.lower() for word in written]
    if text.startswith("/"):
        return "end", words, True
    for at, word in enumerate(words[: _LONGEST_NAME + 1]):
        if word in _BEGINS or word in _ENDS:
            is_joined = f":{written[at]}" in text or f"{written[at]}:" in text
            is_short = len(words) <= _LONGEST_NAME
            if 0 < at < len(words) - 1 and not is_joined and not written[at].isupper():
                continue
            name = words[:at] or [word for word in words[1:] if word != "of"]
            is_sure = written[at].isupper() or f":{word}" in text or (is_short and (is_joined or word == "begin"))
            return word, name, is_sure and _PHRASE_WORDS.isdisjoint(name[:1] + name[-1:])
    return "", words if len(words) <= _LONGEST_NAME else [], False


def _answered(name: list[str], waiting: list[_Opening]) -> int:
    """The negative index of the comment that an end marker closes, or 0. The closest name wins, then the last."""
    choices = [
        (bool(keyword), words == name, len(set(words) & set(name)), at)
        for at, (words, _, keyword, _) in enumerate(waiting, -len(waiting))
        if (name and words == name) or (keyword and not (name and words and set(words).isdisjoint(name)))
    ]
    return max(choices)[-1] if choices else 0
