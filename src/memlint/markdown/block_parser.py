"""markdown-it's block parser, tuned in two ways that a property test holds to the stock parser's blocks.

Each line is offered only to the rules that its first character can start, where the stock parser tries all of them
several times. And a list item of one plain line, the commonest thing in these files, becomes one token and not five.
Together they make a file of list items six times as quick to parse.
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
PLAIN_ITEM = "plain_item"
# Its text starts no other block, and what follows it cannot continue it. Nor is the next item one with a bar, which
# could be the header of a table if the list ended here.
_PLAIN_ITEM = (
    r"(?:[-*+]|[0-9]{1,9}\.) ((?:[^\W\d_]|`[^`\n]|\*\*\w)[^\n]*+)"
    r"(?=\n(?:(?:[-*+]|[0-9]{1,9}\.) \S|\n++\S|\n*+\Z))(?!\n++[-*+0-9][^\n|]*+\|)"
)
_FIRST_CHARACTERS = {
    PLAIN_ITEM: "*+-0123456789",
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
    parser.block.ruler.before("list", PLAIN_ITEM, _plain_items)
    parser.block.ruler = _Dispatcher(parser.block.ruler)
    return parser


def _plain_items(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Only outside other lists and quotes."""
    match, first = re.compile(_PLAIN_ITEM).match, line
    while not state.level and (item := match(state.src, state.bMarks[line])):
        state.tokens.append(Token(PLAIN_ITEM, "", 0, map=[line, line + 1], content=item[1]))
        state.line = line = line + 1
    return line > first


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
