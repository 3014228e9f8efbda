import pytest

from tests.fake_secrets import token


@pytest.mark.parametrize("name", ["api/CLAUDE.local.md", ".claude/commands/ship.md", ".claude/agents/tester.md"])
def test_files_that_git_ignores_and_agents_read(repo, name):
    repo.commit({".gitignore": f"{name}\n", "api/CLAUDE.md": "Be brief.\n", name: f"{token()}\n"})
    assert (repo.check(only="secret-"), repo.check("--tracked")) == ([f"{name}:1 secret-token"], [])


@pytest.mark.parametrize("pattern", ["ai", "ai/", "./ai/", "a*/"])
def test_include_may_name_a_folder(repo, pattern):
    files = {"ai/deep/guide.md": "a\u202eb\n", "ai/tool.py": "a\u202eb\n", "memlint.toml": f"include = [{pattern!r}]"}
    assert repo.lint(files) == ["ai/deep/guide.md:1 text-invisible"]


@pytest.mark.parametrize("space", ["\u3000", "\u00a0", "\f", "\u2028"])
def test_a_line_of_other_spaces_is_blank(repo, space):
    text = "# Shop\n\n_\n\n- _\n- One.\n\n> _\n\n_\n\n## _\n\n| _ |\n|-|\n| _ |\n".replace("_", space)
    assert repo.lint({"CLAUDE.md": text}, "--hints", only=("text-repeated", "decision-", "drift-")) == []


@pytest.mark.parametrize("name", ["~/AGENTS.md", "~/CLAUDE.md", "~/GEMINI.md"])
def test_an_audit_from_the_home_folder_reads_the_files_at_its_top(repo, name):
    repo.write({name: f"{token()}\n", "~/.claude/CLAUDE.md": "Be brief.\n"})
    assert (repo.check("--user", cwd="~/"), repo.check("--user")) == ([f"{name}:1 secret-token"], [])
