import json
from pathlib import Path

import jsonschema
import pytest

FILES = {"my docs/CLAUDE.md": "😀 @b.md\n", "my docs/b.md": "@CLAUDE.md\n\n😀 @gone.md\n"}
BRACES = {"src/tax.py": "", ".claude/rules/a.md": '---\npaths: "lib/**/*.{ts,tsx}"\n---\nName every constraint.\n'}
SCHEMA = Path(__file__).parent / "sarif/sarif-2.1.0-rtm.5.json"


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


def test_braces_are_doubled(repo):
    repo.commit(BRACES)
    [run] = repo_log(repo)["runs"]
    assert [result["message"]["text"].count("*.{{ts,tsx}}`") for result in run["results"]] == [1]


@pytest.mark.parametrize("files", [{}, FILES, BRACES, {"CLAUDE.md": "Be brief.\r\n"}])
def test_it_follows_the_official_schema(repo, files):
    repo.commit(files)
    validator = jsonschema.Draft4Validator(json.loads(SCHEMA.read_bytes()))
    log = repo_log(repo)
    assert list(validator.iter_errors(log)) == []
    assert not validator.is_valid(log | {"runs": [log["runs"][0] | {"columnKind": "bytes"}]})


def repo_log(repo):
    return json.loads(repo.run("--format", "sarif", "--hints").out)
