"""Imports run one way."""

import ast
import re

from memlint import api
from tests.sandbox import PROJECT

ORDER = """errors limits findings wording
    workspace secrets markdown history config_files text project agents view drift references decisions
    api engine edits report lsp cli testing""".split()


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layers():
    package = PROJECT / "src/memlint"
    return {path: path.relative_to(package).parts[0].removesuffix(".py") for path in package.rglob("*.py")}


def test_a_layer_imports_only_earlier_ones():
    wrong = [
        (path.name, name)
        for path, layer in layers().items()
        for name in imports_of(path)
        if name.startswith("memlint.") and name != "memlint.__version__"
        if ORDER.index(name.split(".")[1]) > ORDER.index(layer)
    ]
    assert len(layers()) > 50 and wrong == []


def test_rules_use_only_the_api():
    barred = r"memlint\.(?!api\.)|(os|pathlib|subprocess|markdown_it)\b"
    paths = list((PROJECT / "rules").rglob("*.py"))
    assert len(paths) > 40 and [(p.name, name) for p in paths for name in imports_of(p) if re.match(barred, name)] == []


def test_the_manual_describes_every_name_of_the_api():
    manual = (PROJECT / "docs/writing-a-rule.md").read_text(encoding="utf-8").partition("## The API")[2]
    rows = [line.split("|")[1] for line in manual.splitlines() if line.startswith("| `")]
    assert sorted(re.findall(r"`(\w+)`", "".join(rows))) == sorted(api.__all__)


def test_only_the_workspace_and_the_command_line_start_programs():
    assert {layer for path, layer in layers().items() if "subprocess" in imports_of(path)} == {"workspace", "cli"}
