import pytest

OPEN, MIDDLE, CLOSE = "<" * 7 + " HEAD\n", "=" * 7 + "\n", ">" * 7 + " topic\n"
CONFLICT = f"{OPEN}Deploy on Mondays.\n{MIDDLE}Deploy on Fridays.\n{CLOSE}"
FAR = "".join(f"- Keep the ledger of shop number {number} apart.\n" for number in range(20))


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_a_real_merge(repo, style):
    repo.commit({"CLAUDE.md": "Be brief.\n"})
    repo.git("checkout", "-qb", "topic")
    repo.commit({"CLAUDE.md": "Be brief.\nDeploy on Mondays.\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"CLAUDE.md": "Be brief.\nKeep commits small.\n"})
    with pytest.raises(Exception, match="exit status 1"):
        repo.git("-c", f"merge.conflictStyle={style}", "merge", "topic")
    repo.git("add", "-A")
    assert repo.check("--tracked") == ["CLAUDE.md:2 text-conflict"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CONFLICT * 2, ["AGENTS.md:1 text-conflict"]),
        (CONFLICT.replace("\n", "\r\n"), ["AGENTS.md:1 text-conflict"]),
        (f"Be brief.\n{CLOSE}", ["AGENTS.md:2 text-conflict"]),
        (f"```sh\n{CONFLICT}```\n", ["AGENTS.md:2 text-conflict"]),
        (f"Report each conflict.\n{CONFLICT}", ["AGENTS.md:2 text-conflict"]),
        (f"Report each conflict.\n\n{FAR}\n```sh\n{CONFLICT}```\n", ["AGENTS.md:25 text-conflict (hint)"]),
        (f"A conflict looks like this:\n\n```\n{CONFLICT}```\n", []),
        (f"# 解决冲突\n\n{FAR}\n```\n{CONFLICT}```\n", []),
        (f"```\n{CONFLICT.replace('HEAD', 'SEARCH').replace('topic', 'REPLACE')}```\n", []),
        (f"Deploys\n{MIDDLE}\nSearch for `{OPEN.strip()}` first.\n", []),
    ],
)
def test_markers(repo, text, expected):
    assert repo.lint({"AGENTS.md": text}, "--hints", only="text-conflict") == expected


@pytest.mark.parametrize("path", [".claude/settings.json", ".claude/skills/a/SKILL.md", ".claude/commands/a.md"])
def test_it_is_the_only_finding_in_a_file_that_it_breaks(repo, path):
    assert repo.lint({"CLAUDE.md": "Be brief.\n", path: f"---\n{CONFLICT}---\nmemory\n"}) == [f"{path}:2 text-conflict"]
