"""Each `@` in prose, with the run of plain text around it, as a full inline parse sees it."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class AtSign(NamedTuple):
    offset: int
    # Whether it is first in its run or follows white space.
    starts_word: bool
    # Where the run ends: at inline markup, an escape, or the end of a line.
    run_end: int


def at_signs(text: str) -> list[AtSign]:
    """Those in code spans, tags, comments, link targets and image text are left out."""
    tokens: list[Token] = []
    _parser().inline.parse(text, _parser(), {}, tokens)
    found: list[AtSign] = []
    waiting: list[tuple[int, bool]] = []
    previous, end = " ", 0
    for token in tokens:
        if token.type == "at":
            waiting.append((token.meta["offset"], previous.isspace() or previous == "\ufeff"))
            previous, end = "@", token.meta["offset"] + 1
        # A backslash that escapes nothing stays in the run.
        elif token.type == "text" or (token.type == "text_special" and token.content == token.markup):
            previous, end = token.content[-1:] or previous, end + len(token.content)
        else:
            found += [AtSign(offset, starts_word, end) for offset, starts_word in waiting]
            waiting, previous = [], " "
    return found + [AtSign(offset, starts_word, end) for offset, starts_word in waiting]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

    def at_sign(state: StateInline, silent: bool) -> bool:
        """markdown-it gives inline tokens no position; this rule notes one."""
        if state.src[state.pos] != "@":
            return False
        if not silent:
            state.push("at", "", 0).meta = {"offset": state.pos}
        state.pos += 1
        return True

    parser = MarkdownIt("commonmark").disable("entity")
    parser.inline.ruler.before("text", "at", at_sign)
    return parser
