"""Tells the mentions of a package that do not say that the project depends on it."""

import re

from memlint.markdown.blocks import CODE
from memlint.references.reference import Reference
from memlint.text import cue_roles as role
from memlint.text.cue_words import plays
from memlint.text.sentences import sentence_at
from memlint.text.stance import ASSERTED, PLANNED

_FETCHING = r"\b(?:install|add|i|get|npx|bunx|pnpx|uvx|dlx|--with) +(?:[\w@/.-]+ +){0,6}$"


def doubt_about(reference: Reference) -> str:
    """Why the mention may hold although the package is gone; "" if nothing suggests that."""
    if _is_fetched(reference):
        return "the text installs it, or runs it without installing"
    if reference.stance.kind not in (ASSERTED, PLANNED):
        return "the text may not mean that the project uses it"
    return "it may be meant as an ordinary word" if _is_ordinary_word(reference) else ""


def _is_fetched(reference: Reference) -> bool:
    block, start = reference.statement, reference.start
    before = reference.document.text[max(0, start - 200) : start].rpartition("\n")[2]
    is_code = bool(block and block.kind == CODE) or before.count("`") % 2 == 1
    return is_code and bool(re.search(_FETCHING, before))


def _is_ordinary_word(reference: Reference) -> bool:
    """Whether nothing marks a plain word as a name: no code span, no capital, no "with" or "use", no list."""
    block, name = reference.statement, reference.name
    if not block or not name.isalpha() or not name[1:].islower():
        return False
    words, at = sentence_at(block, reference.start)
    if at < 0 or plays(words, at, role.CODE_WORD):
        # In a block of code it is a name where it is quoted, imported or run.
        before = reference.document.text[block.start : reference.start]
        return block.kind == CODE and not re.search(r"(?:^|['\"]|\b(?:import|from|use|run|exec|npx|-m) )$", before)
    if name[0].isupper():
        # A capital marks nothing at the start of a sentence, or in a title.
        following = words[at + 1].text if plays(words, at + 1, role.WORD, role.NAME) else ""
        return following.isascii() and bool(following) and (at == 0 or following[0].isupper())
    ends_phrase = not plays(words, at + 1, role.WORD) or not words[at + 1].text.isascii()
    is_introduced = at == 0 or not plays(words, at - 1, role.WORD) or not words[at - 1].text.isascii()
    has_article = any(word.key in ("a", "an", "the") for word in words[max(0, at - 1) : at + 2])
    return has_article or not (ends_phrase and is_introduced)
