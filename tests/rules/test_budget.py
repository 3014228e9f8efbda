import pytest


def lines(number, text="Rule"):
    return "".join(f"- {text} {n}\n" for n in range(number))


@pytest.mark.parametrize(
    ("name", "number", "expected"),
    [
        ("CLAUDE.md", 200, []),
        ("CLAUDE.md", 201, ["CLAUDE.md:201 budget-lines (hint)"]),
        ("CLAUDE.md", 301, ["CLAUDE.md:301 budget-lines"]),
        (".claude/rules/a.md", 301, [".claude/rules/a.md:301 budget-lines"]),
        (".claude/skills/a/SKILL.md", 500, []),
        (".claude/skills/a/SKILL.md", 501, [".claude/skills/a/SKILL.md:501 budget-lines"]),
        ("tests/fixtures/CLAUDE.md", 301, []),
        ("notes/MEMORY.md", 301, []),
    ],
)
def test_lines(repo, name, number, expected):
    assert repo.lint({name: lines(number)}, "--hints", only="budget-") == expected


def test_an_imported_document_has_no_line_budget(repo):
    assert repo.lint({"CLAUDE.md": "@README.md\n", "README.md": lines(400)}, "--hints", only="budget-") == []


def test_the_help_names_the_largest_sections(repo):
    repo.commit({"AGENTS.md": f"# Shop\n## Small\n{lines(10)}## 发布\n{lines(300)}"})
    assert repo.findings()[0]["help"].endswith('"发布" (301 lines), "Small" (11 lines) and "Shop" (1 line)')


def test_bytes_do_not_depend_on_line_ends(repo):
    text = ("x" * 255 + "\n") * 128
    assert repo.lint({"CLAUDE.md": text.replace("\n", "\r\n")}) == []
    assert repo.lint({"CLAUDE.md": text + "x"}) == ["CLAUDE.md:1 budget-bytes"]


def test_context_counts_imports_and_unscoped_rules_only(repo):
    half = "word " * 4100
    files = {"CLAUDE.md": "@a.md\n", "a.md": half, ".claude/rules/b.md": f"---\npaths: '*.md'\n---\n{half}b"}
    assert repo.lint(files) == []
    assert repo.lint({".claude/rules/b.md": half + "b"}) == [".claude/rules/b.md:1 budget-context"]


def test_codex_shares_its_limit_along_the_chain_and_not_among_siblings(repo):
    part = ("x" * 999 + "\n") * 12
    files = {"AGENTS.md": part, "a/AGENTS.md": part + "a", "b/AGENTS.md": part + "b"}
    assert repo.lint(files) == []
    repo.commit({"a/c/AGENTS.md": f"# Top\n{part}## Release\nTag it.\n", "a/c/d/AGENTS.md": "Starved.\n"})
    [found] = repo.findings()
    assert (found["path"], found["line"]) == ("a/c/AGENTS.md", 10)
    assert found["message"] == "Codex stops at 32,768 bytes, so lines 10 to 15 are lost"
    assert found["help"].endswith('lost: the rest of "Top" and "Release"')
    assert [other["path"] for other in found["related"]] == ["AGENTS.md", "a/AGENTS.md"]


def test_a_file_after_an_exactly_full_chain_is_lost_whole(repo):
    files = {".codex/config.toml": "project_doc_max_bytes = 10\n", "AGENTS.md": "123456789\n", "a/AGENTS.md": "Go.\n"}
    assert repo.lint(files) == ["a/AGENTS.md:1 budget-truncated"]


def test_a_cut_explains_the_other_budgets_unless_it_is_off(repo):
    assert repo.lint({"AGENTS.md": lines(400, "x" * 100)}) == ["AGENTS.md:308 budget-truncated"]
    found = repo.lint({"memlint.toml": 'rules.budget-truncated.level = "off"'})
    assert found == ["AGENTS.md:1 budget-bytes", "AGENTS.md:301 budget-lines"]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        (".claude/agent-memory/a/MEMORY.md", lines(200), None),
        (".claude/agent-memory/a/MEMORY.md", lines(201), 201),
        (".claude/agent-memory/a/MEMORY.md", "---\na: b\n---\n<!-- c -->\n" + lines(201), 205),
        (".qwen/team-memory/MEMORY.md", ("规" * 999 + "\n") * 26, 26),
        (".qwen/team-memory/MEMORY.md", ("规" * 999 + "\n") * 25, None),
        ("memory/MEMORY.md", lines(201), None),
    ],
    ids=range(6),
)
def test_memory_is_cut_in_known_places(repo, name, text, line):
    assert repo.lint({name: text}) == ([f"{name}:{line} budget-truncated"] if line else [])


def test_an_unconfirmed_limit_hints_until_the_config_states_it(repo):
    name = ".windsurf/rules/a.md"
    assert repo.lint({name: "word " * 2500}, "--hints", only="budget-") == [f"{name}:1 budget-truncated (hint)"]
    assert repo.lint({"memlint.toml": "limits.windsurf-rule-characters = 12000"}) == [f"{name}:1 budget-truncated"]


def test_openclaw_loses_the_middle(repo):
    repo.commit({"SOUL.md": "Be kind.\n", "IDENTITY.md": "Crab.\n", "USER.md": ("x" * 99 + "\n") * 50})
    assert [found["message"] for found in repo.findings()] == [
        "OpenClaw stops at 4,000 characters, so lines 29 to 42 are lost"
    ]
