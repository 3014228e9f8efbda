"""markdown-it's block parser, with each line offered only to the rules that its first character can start.

Left to itself it tries every rule on every line, several times, and that is half of its time. The tokens are the same.
"""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from memlint import limits

Rule = Callable[[StateBlock, int, int, bool], bool]
_FIRST_CHARACTERS = {
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*+-0123456789",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}


def stock_parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": limits.NESTING, "inline_definitions": True}).enable("table")


def block_tokens(source: str) -> list[Token]:
    has_underline = re.search(r"\n[ \t>]*+(?:=++|-++)[ \t]*+(?:\n|\Z)", source) is not None
    parser, tokens = _parser(has_tables="|" in source, has_underline=has_underline), list[Token]()
    parser.block.parse(source, parser, {}, tokens)
    return tokens


@cache
def _parser(has_tables: bool, has_underline: bool) -> MarkdownIt:
    parser = stock_parser().disable(["table"] * (not has_tables) + ["lheading"] * (not has_underline))
    parser.block.ruler = _Dispatcher(parser.block.ruler)
    return parser


class _Dispatcher(Ruler[Rule]):
    """Stands in for the rules of each chain with one rule that picks among them."""

    def __init__(self, stock: Ruler[Rule]) -> None:
        self._active = stock.get_active_rules()
        names = dict(zip(stock.getRules(""), self._active, strict=True))
        chains = ("", "paragraph", "reference", "blockquote", "list")
        self._chains = {chain: [_picker({names[rule]: rule for rule in stock.getRules(chain)})] for chain in chains}

    def getRules(self, chainName: str = "") -> list[Rule]:
        return self._chains[chainName]

    def get_active_rules(self) -> list[str]:
        return self._active


def _picker(rules: dict[str, Rule]) -> Rule:
    def starting_with(char: str) -> list[Rule]:
        return [rule for name, rule in rules.items() if char in _FIRST_CHARACTERS.get(name, char)]

    by_character = {char: starting_with(char) for char in "".join(_FIRST_CHARACTERS.values())}
    others = starting_with(" ")

    def pick(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        at = state.bMarks[line] + state.tShift[line]
        for rule in by_character.get(state.src[at : at + 1], others):  # noqa: SIM110
            if rule(state, line, end_line, silent):
                return True
        return False

    return pick
