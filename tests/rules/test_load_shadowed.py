import pytest

from tests.sandbox import Link

RULE, OTHER = "Lend a book for 21 days.\n", "Sort each shelf by author.\n"
WRAPPED = {"AGENTS.md": RULE, "CLAUDE.md": "@AGENTS.md\n"}
WARNING, HINT = ["CLAUDE.md:1 load-shadowed"], ["CLAUDE.md:1 load-shadowed (hint)"]
OVERRIDE = {"AGENTS.md": RULE, "AGENTS.override.md": OTHER}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": RULE, "CLAUDE.md": OTHER}, WARNING),
        ({"AGENTS.md": RULE, "CLAUDE.md": OTHER, "opencode.json": "{}"}, WARNING),
        ({"AGENTS.md": RULE, "CLAUDE.md": "Read AGENTS.md first.\n"}, HINT),
        ({"AGENTS.md": RULE, "CLAUDE.md": "请先阅读AGENTS.md。\n"}, HINT),
        (WRAPPED, []),
        ({"AGENTS.md": RULE, "CLAUDE.md": Link("AGENTS.md")}, []),
        ({"AGENTS.md": RULE, "CLAUDE.md": OTHER, ".claude/rules/loans.md": "- " + RULE}, []),
        ({"AGENTS.md": "See CLAUDE.md.\n\nDo not add rules here.\n", "CLAUDE.md": OTHER}, []),
        ({"AGENTS.md": "## Codex only\n\n" + RULE, "CLAUDE.md": OTHER}, []),
        ({"AGENTS.md": RULE, "CLAUDE.md": "@AGENTS.md\n\n" + OTHER, "opencode.json": "{}"}, []),
        (WRAPPED | {"a/AGENTS.md": OTHER, "b/AGENTS.md": OTHER}, WARNING),
        (WRAPPED | {"a/AGENTS.md": OTHER, "a/CLAUDE.md": "@AGENTS.md\n"}, []),
        (WRAPPED | {"a/AGENTS.md": OTHER, "a/CLAUDE.md": "Print labels.\n"}, ["a/CLAUDE.md:1 load-shadowed"]),
        (WRAPPED | {"AGENTS.md": "Follow the nearest AGENTS.md.\n", "a/AGENTS.md": OTHER}, HINT),
        (WRAPPED | {"tests/fixtures/AGENTS.md": OTHER}, []),
        ({"AGENTS.md": RULE, "a/AGENTS.md": OTHER}, []),
        (OVERRIDE, ["AGENTS.override.md:1 load-shadowed"]),
        (OVERRIDE | {".gitignore": "AGENTS.override.md\n"}, []),
        ({"AGENTS.md": RULE, "WARP.md": OTHER}, ["WARP.md:1 load-shadowed (hint)"]),
    ],
)
def test_hidden_statements(repo, files, expected):
    assert repo.lint(files, "--hints", only="load-shadowed") == expected


def test_every_hidden_folder_is_attached(repo):
    repo.commit(WRAPPED | {"a/AGENTS.md": "# A\n\n" + OTHER, "b/AGENTS.md": OTHER})
    [found] = repo.findings(only="load-shadowed")
    assert [(other["path"], other["line"]) for other in found["related"]] == [("a/AGENTS.md", 3), ("b/AGENTS.md", 1)]
