"""Rules' docstrings, for the terminal and for the reference."""

import json
from collections.abc import Iterable, Sequence

from memlint.report.text import Screen, head
from memlint.view.rule import Rule


def index(rules: Iterable[Rule], screen: Screen) -> str:
    rows = [(rule, head(rule.summary, screen.columns - 32)) for rule in rules]
    return "".join(f"{rule.id:<23}{screen.paint(rule.level, f'{rule.level:<9}')}{summary}\n" for rule, summary in rows)


def page(rule: Rule, screen: Screen) -> str:
    return f"{screen.paint('strong', rule.id)} ({screen.paint(rule.level, rule.level)})\n\n{_body(rule)}"


def reference(rules: Sequence[Rule]) -> str:
    lines = ["# Rules", "", "Generated from the rules' docstrings by `memlint explain --markdown`.", ""]
    lines += ["| Rule | Level | Fault |", "|---|---|---|"]
    lines += [f"| [`{rule.id}`](#{rule.id}) | {rule.level} | {rule.summary} |" for rule in rules]
    return "\n".join([*lines, "", *(f"## {rule.id}\n\n{_body(rule)}" for rule in rules)])


def _body(rule: Rule) -> str:
    options = "".join(
        f"- `{name}`: {schema.get('description', '')}"
        + (f" The default is `{json.dumps(schema['default'])}`.\n" if "default" in schema else "\n")
        for name, schema in rule.options.items()
    )
    return rule.page + "\n" + (f"\nOptions:\n\n{options}" if options else "")
