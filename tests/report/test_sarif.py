import json
import os
from pathlib import Path

import jsonschema
import pytest

FILES = {"my docs/CLAUDE.md": "😀 @b.md\n", "my docs/b.md": "@CLAUDE.md\n\n😀 @gone.md\n"}


def location(name, line, column, end_column):
    region = {"startLine": line, "startColumn": column, "endLine": line, "endColumn": end_column}
    return {"physicalLocation": {"artifactLocation": {"uri": f"my%20docs/{name}"}, "region": region}}


def test_results_have_rule_help_and_related_locations(repo):
    repo.commit(FILES)
    [run] = repo_log(repo)["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert [
        (rules[r["ruleIndex"]]["id"], r["level"], r["locations"], r["relatedLocations"]) for r in run["results"]
    ] == [
        (
            "import-cycle",
            "warning",
            [location("b.md", 1, 1, 11)],
            [{"id": 1, **location("CLAUDE.md", 1, 1, 1), "message": {"text": "the loop starts here"}}],
        ),
        ("import-missing", "error", [location("b.md", 3, 3, 11)], []),
    ]
    assert all(rule["help"]["text"] in repo.run("explain", rule["id"]).out for rule in rules)


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to a copy of sarif-schema-2.1.0.json")
@pytest.mark.parametrize("files", [{}, FILES])
def test_it_follows_the_official_schema(repo, files):
    repo.commit(files)
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text(encoding="utf-8"))
    assert list(jsonschema.Draft7Validator(schema).iter_errors(repo_log(repo))) == []


def repo_log(repo):
    return json.loads(repo.run("--format", "sarif", "--hints").out)
