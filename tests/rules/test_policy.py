import pytest

SECTION = {"memlint.toml": "rules.policy-section.required = ['Testing', '测试']"}
BOTH, RULE = "# Testing\n\n# 测试\n", ".claude/rules/testing.md"


@pytest.mark.parametrize(
    ("files", "lacking"),
    [
        ({"AGENTS.md": "### 2. 🧪 **testing**:\n\n## 三、测试\n"}, []),
        ({"AGENTS.md": "Testing\n=======\n\n测试\n---\n", "CLAUDE.md": "@AGENTS.md\n"}, []),
        ({"AGENTS.md": BOTH, ".cursorrules": "Read AGENTS.md.\n", "web/AGENTS.md": "", "CLAUDE.local.md": ""}, []),
        ({"CLAUDE.md": "@docs/testing.md\n", "docs/testing.md": BOTH}, []),
        ({"CLAUDE.md": "Be brief.\n", RULE: BOTH}, []),
        ({"CLAUDE.md": "Be brief.\n", RULE: f"---\npaths: ['*.md']\n---\n{BOTH}"}, ["CLAUDE.md"] * 2),
        (
            {"AGENTS.md": "# 测试\n\n```\n# Testing\n```\n\n# Load testing\n", "CLAUDE.md": "@AGENTS.md\n"},
            ["AGENTS.md"],
        ),
        ({"GEMINI.md": "# 测试\n", "CLAUDE.md": BOTH}, ["GEMINI.md"]),
    ],
)
def test_a_required_section(repo, files, lacking):
    assert repo.lint(SECTION | files, only="policy") == [f"{path}:1 policy-section" for path in lacking]


def test_an_override_demands_a_section_of_nested_files(repo):
    config = "[[overrides]]\nfiles = ['packages/']\nrules.policy-section.required = ['Owners']"
    files = {"memlint.toml": config, "CLAUDE.md": "", "packages/a/CLAUDE.md": "# Owners\n", "packages/b/CLAUDE.md": ""}
    assert repo.lint(files, only="policy") == ["packages/b/CLAUDE.md:1 policy-section"]


@pytest.mark.parametrize(
    ("text", "is_banned"),
    [
        ("> Ask in the OLD\n> **wiki**.", True),
        ("详见旧\n维基的说明。", True),
        ("详见old wiki的说明。", True),
        ("```sh\ngit push --force\n```", True),
        ("Write C++.", True),
        ("Use the bold wiki, or the old wikis, and write C.", False),
        ("<!-- From the old wiki. -->", False),
    ],
)
def test_a_banned_phrase(repo, text, is_banned):
    config = "rules.policy-phrase.banned = ['old wiki', '旧维基', 'push --force', 'C++']"
    assert len(repo.lint({"memlint.toml": config, "AGENTS.md": text}, only="policy")) == is_banned


def test_a_phrase_is_banned_in_prompts_but_not_in_a_linked_document(repo):
    files = dict.fromkeys([".claude/commands/ship.md", "docs/history.md"], "Read the old wiki.\n")
    files |= {
        "CLAUDE.md": "See [the history](docs/history.md).\n",
        "memlint.toml": "rules.policy-phrase.banned = ['old wiki']",
    }
    assert repo.lint(files, only="policy") == [".claude/commands/ship.md:1 policy-phrase"]
