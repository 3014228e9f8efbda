"""`memlint explain [RULE]`."""

import sys

from memlint.cli import CLEAN
from memlint.cli.arguments import parser_for
from memlint.engine.config import rules_at
from memlint.errors import UsageError
from memlint.report import rule_pages
from memlint.report.text import Screen
from memlint.wording import nearest
from memlint.workspace.opening import root_of


def main(arguments: list[str]) -> int:
    parser = parser_for("explain")
    parser.add_argument("rule", nargs="?", metavar="RULE")
    parser.add_argument("--markdown", action="store_true", help="print every page as one Markdown document")
    given = parser.parse_args(arguments)
    rules = rules_at(root_of("."), given.config)
    if given.rule and given.rule not in rules:
        guess = nearest(given.rule, rules)
        advice = f"did you mean `{guess}`?" if guess else "`memlint explain` lists them"
        raise UsageError(f"there is no rule `{given.rule}`; {advice}")
    screen = Screen.of(sys.stdout)
    if given.markdown:
        sys.stdout.write(rule_pages.reference([rules[given.rule]] if given.rule else list(rules.values())))
    else:
        sys.stdout.write(
            rule_pages.page(rules[given.rule], screen) if given.rule else rule_pages.index(rules.values(), screen)
        )
    return CLEAN
