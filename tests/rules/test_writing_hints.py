"""The small rules that hint at text which is not worth its place."""

import pytest

LONG = "- Check the due date before you send a reminder.\n"
CHINESE = "- 发送提醒之前先核对到期日期。\n"


@pytest.mark.parametrize(
    ("rule", "bad", "line", "good"),
    [
        ("text-repeated", LONG + LONG.replace("due", "**due**"), 2, LONG + LONG.replace("before", "after")),
        ("text-repeated", CHINESE * 2, 2, f"{CHINESE}```\n{CHINESE}```\n"),
        ("text-filler", "This is a Rust project.\n", 1, "This is a Python project.\n"),
        ("text-filler", "本项目使用 Rust 开发。\n", 1, "本项目使用 Rust 1.80 开发。\n"),
        ("text-vague", "- Handle errors properly.\n", 1, "- Handle errors properly:\n  - Return them.\n"),
        ("text-vague", "- 保持代码整洁。\n", 1, "- 保持代码整洁，函数不超过四十行。\n"),
        ("text-transient", "- FIXME: ask about the fines.\n", 1, "- Write `FIXME:` before a known fault.\n"),
        ("text-transient", "- 明天继续修罚款。\n", 1, "- 把“明天”解析为日期。\n"),
        (
            "text-transient",
            "User: why?\nAI: A typo.\nUser: mend it\n",
            1,
            "- User: a reader.\n- AI: the recommender.\n",
        ),
        ("private-detail", "Logs are in `/home/mira/logs`.\n", 1, "Logs are in `/home/runner/logs`.\n"),
        ("private-detail", "我喜欢简短的回答。\n", 1, "按钮的文字是“我喜欢”。\n"),
    ],
)
def test_a_hint_and_its_look_alike(repo, rule, bad, line, good):
    assert repo.lint({"Cargo.toml": "", "AGENTS.md": bad}, "--hints", only=rule) == [f"AGENTS.md:{line} {rule} (hint)"]
    assert repo.lint({"AGENTS.md": good}, "--hints", only=rule) == []


def test_a_personal_file_may_be_personal(repo):
    files = {"CLAUDE.local.md": "I prefer short answers.\n\nTODO: ask about the fines.\n"}
    assert repo.lint(files, "--hints", only=("private-detail", "text-transient")) == []


@pytest.mark.parametrize("rule", ["Never lend a reference book.\n", "严禁外借工具书。\n"])
def test_a_rule_in_memory_until_an_instruction_has_it(repo, rule):
    files = {"memory/MEMORY.md": "The scanner never worked on Mondays.\n\n" + rule}
    assert repo.lint(files, "--hints", only="memory-rule") == ["memory/MEMORY.md:3 memory-rule (hint)"]
    assert repo.lint({"AGENTS.md": "- " + rule}, "--hints", only="memory-rule") == []
