"""`memlint schema`."""

import sys

from memlint.cli import CLEAN
from memlint.cli.arguments import parser_for
from memlint.engine.config import rules_at
from memlint.engine.schema import config_schema
from memlint.report.json import dump
from memlint.workspace.opening import root_of


def main(arguments: list[str]) -> int:
    given = parser_for("schema").parse_args(arguments)
    sys.stdout.write(dump(config_schema(rules_at(root_of("."), given.config))))
    return CLEAN
