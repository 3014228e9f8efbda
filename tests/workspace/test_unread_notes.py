import pytest

from tests.sandbox import Link

SKILL = "---\nname: ship\ndescription: Ships a release when asked.\n---\nRun `ship.ps1`.\n"


def test_a_script_that_was_not_read_is_named(repo):
    repo.commit({".claude/skills/ship/SKILL.md": SKILL, ".claude/skills/ship/ship.ps1": "echo 1\n"})
    assert repo.json()["notes"] == []
    repo.commit({".claude/skills/ship/ship.ps1": "echo 1\n".encode("utf-16")})
    assert repo.json()["notes"] == ["not checked, being UTF-16, binary or too large: .claude/skills/ship/ship.ps1"]


@pytest.mark.parametrize(("link", "target"), [("CLAUDE.md", "../team.md"), (".claude/commands", "../../commands")])
def test_a_link_out_of_the_repository_is_named(repo, link, target):
    repo.commit({"AGENTS.md": "Be brief.\n", link: Link(target)})
    assert repo.json()["notes"] == [f"not checked, being linked from outside the repository: {link}"]
    repo.commit({"memlint.toml": f'exclude = ["{link}"]'})
    assert repo.json()["notes"] == []


def test_tracked_says_when_it_obeys_settings_that_are_not_staged(repo):
    repo.commit({"CLAUDE.md": "@gone.md\n", "pyproject.toml": ""})
    repo.write({"pyproject.toml": 'tool.memlint.exclude = ["CLAUDE.md"]\n'})
    (note,) = repo.json("--tracked")["notes"]
    assert note.startswith("pyproject.toml has edits that are not staged")
    repo.git("add", "-A")
    assert repo.json("--tracked")["notes"] == []
