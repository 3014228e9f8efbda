import pytest

from tests.sandbox import Link

RULE, OTHER = "Lend a book for 21 days.\n", "Sort each shelf by author.\n"
WRAPPED = {"AGENTS.md": RULE, "CLAUDE.md": "@AGENTS.md\n"}
WARNING, HINT = ["CLAUDE.md:1 load-shadowed"], ["CLAUDE.md:1 load-shadowed (hint)"]
FULL, OTHER_FULL = ("".join(f"- {verb} shelf {n}.\n" for n in range(12)) for verb in ("Dust", "Label"))
OVERRIDE = {"AGENTS.md": RULE, "AGENTS.override.md": OTHER}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"AGENTS.md": RULE, "CLAUDE.md": OTHER}, WARNING),
        ({"AGENTS.md": RULE, "CLAUDE.md": OTHER, "opencode.json": "{}"}, WARNING),
        ({"AGENTS.md": RULE, "CLAUDE.md": "Read AGENTS.md first.\n"}, HINT),
        ({"AGENTS.md": RULE, "CLAUDE.md": "请先阅读AGENTS.md。\n"}, HINT),
        ({"AGENTS.md": FULL, "CLAUDE.md": OTHER_FULL}, HINT),
        ({"AGENTS.md": FULL, "CLAUDE.md": OTHER_FULL, "opencode.json": "{}"}, HINT),
        ({"AGENTS.md": FULL, "CLAUDE.md": OTHER}, WARNING),
        ({"AGENTS.md": FULL, "CLAUDE.md": f"<!-- tool:start -->\n{OTHER_FULL}<!-- tool:end -->\n"}, WARNING),
        ({"AGENTS.md": FULL, "CLAUDE.local.md": OTHER_FULL}, ["CLAUDE.local.md:1 load-shadowed"]),
        ({"AGENTS.md": FULL, "AGENTS.override.md": OTHER_FULL}, ["AGENTS.override.md:1 load-shadowed"]),
        ({"a/AGENTS.md": FULL, "CLAUDE.md": OTHER_FULL}, WARNING),
        ({"AGENTS.md": FULL + "\nClaude has its own rules in CLAUDE.md.\n", "CLAUDE.md": OTHER}, HINT),
        ({"AGENTS.md": FULL + "\nClaude 请看 CLAUDE.md。\n", "CLAUDE.md": OTHER}, HINT),
        ({"AGENTS.md": FULL + "\nNever grow CLAUDE.md.\n", "CLAUDE.md": OTHER}, WARNING),
        ({"AGENTS.md": "<!-- Summary generated from CLAUDE.md -->\n" + RULE, "CLAUDE.md": OTHER}, []),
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
        (WRAPPED | {"examples/a/AGENTS.md": OTHER}, HINT),
        (WRAPPED | {".claude/agents/AGENTS.md": OTHER}, HINT),
        (WRAPPED | {"src/agents/AGENTS.md": OTHER}, WARNING),
        ({"AGENTS.md": "Label shelf 3 first.\n", "CLAUDE.md": f"<!-- a:start -->\n{OTHER_FULL}<!-- a:end -->\n"}, HINT),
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
