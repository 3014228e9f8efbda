"""Where a line may hold a secret, nothing that memlint prints or stores repeats what it did not recognise there."""

import json

import pytest

from tests.fake_secrets import letters, password, token

# No scanner can know these for secrets.
UNKNOWN = {
    "generated": f"{letters(19, 5)}/{letters(20, 6)}",
    "chosen": password(3),
    "short": "MC77" + "yMVRkq",
    "letters": "vqzkhu" + "tmbead",
    "words": "plum anvil orbit lantern",
}
SHARED = "".join(f"- Keep rule number {n} of the shop.\n" for n in range(8))
COMMANDS = [
    *(["--hints", "--format", name] for name in ("terminal", "github", "json", "sarif", "gitlab")),
    *(["--diff"], ["unify"], ["split", "CLAUDE.md"], ["context", "--agent", "claude"], ["baseline"]),
]
SECRET_RULES_OFF = "rules.secret-token.level = 'off'\nrules.secret-password.level = 'off'\n"


def everything(repo, edited="CLAUDE.md"):
    """All that the commands print and store."""
    event = {"cwd": str(repo.root), "hook_event_name": "PostToolUse", "tool_input": {"file_path": edited}}
    outcomes = [*(repo.run(*command) for command in COMMANDS), repo.run("hook", stdin=json.dumps(event))]
    stored = [repo.path(".memlint-baseline.jsonl"), *(path for path in repo.cache.rglob("*") if path.is_file())]
    return "".join(o.out + o.err for o in outcomes) + "".join(p.read_text(errors="replace") for p in stored)


def pieces_of(value, text):
    return [value[at : at + 10] for at in range(len(value) - 9) if value[at : at + 10] in text]


@pytest.mark.parametrize("value", UNKNOWN.values(), ids=UNKNOWN)
@pytest.mark.parametrize("frame", ["- AWS: `{}` / `{}` @A.md\n", "- Id: {}\n\n- Other half: {}\n@A.md\n"])
def test_beside_a_secret(repo, frame, value):
    text = SHARED + frame.format(token(), value)
    repo.commit({"CLAUDE.md": text, "AGENTS.md": SHARED, "a.md": "A.\n", "memlint.toml": SECRET_RULES_OFF})
    shown = everything(repo)
    assert "import-missing" in shown and "drift-copy" in shown and "@a.md" in shown
    assert pieces_of(value, shown) == []


@pytest.mark.parametrize("value", UNKNOWN.values(), ids=UNKNOWN)
def test_in_a_file_that_is_not_utf8(repo, value):
    text = f"{SHARED}- 生产数据库密码：{value} @A.md\n".encode("gbk")
    repo.commit({"CLAUDE.md": text, "AGENTS.md": SHARED, "a.md": "A.\n"})
    shown = everything(repo)
    assert "load-encoding" in shown and pieces_of(value, shown) == []


@pytest.mark.parametrize("value", UNKNOWN.values(), ids=UNKNOWN)
def test_in_settings(repo, value):
    settings = {"mcpServers": {"a": {"command": "a", "args": [value]}}, "context": {"filename": "AGENTS.md"}}
    repo.commit({"AGENTS.md": "Be brief.\n", ".gemini/settings.json": json.dumps(settings)})
    shown = everything(repo, ".gemini/settings.json")
    assert "| … filename …\n" in shown and pieces_of(value, shown) == []


def test_the_keys_of_settings_are_still_named(repo):
    settings = {"mcpServers": {"db-prod-001": {"command": "./gone.sh"}}, "claudeMdExcludes": "vendor"}
    text = json.dumps(settings)
    repo.commit({"CLAUDE.md": "Be brief.\n", ".mcp.json": text, ".claude/settings.json": text})
    shown = repo.run().out
    assert "`db-prod-001`" in shown and "`claudeMdExcludes`" in shown and "•" not in shown


def test_a_report_shows_only_what_the_finding_is_about(repo):
    repo.commit({"CLAUDE.md": f"Use {token()} and then read @gone.md twice.\n"})
    assert [line for line in repo.run().out.split("\n") if line.startswith("1 |")] == [
        f"1 | … {'•' * 40} …",
        "1 | … @gone.md …",
    ]


def test_a_short_statement_is_not_shown_either(repo):
    repo.commit({"CLAUDE.md": f"{SHARED}- {token()} sunshine\n", "AGENTS.md": SHARED})
    shown = everything(repo)
    assert "drift-copy" in shown and "sunshine" not in shown


def test_a_diff_shows_only_what_changes_near_a_secret(repo):
    repo.commit({"CLAUDE.md": f"Use {token()}.\nOne.\nRead @A.md first.\nThree.\nFour.\n", "a.md": "A.\n"})
    assert repo.run("--diff").out.split("\n")[3:] == [" …", " …", "-… @A.md …", "+… @a.md …", " …", " Four.", ""]


def test_the_other_half_is_masked_where_another_file_repeats_it(repo):
    value = UNKNOWN["generated"]
    repo.commit({"CLAUDE.md": f"`{token()}` / `{value}`\n", "pkg/CLAUDE.md": f"Sign with {value} and @gone.md\n"})
    assert "Sign with •" in repo.run().out and pieces_of(value, everything(repo)) == []


def test_names_near_a_secret_are_still_checked(repo):
    plan = f"docs/{letters(24, 1)}.md"
    text = f"Use {token()}.\nSee [the codes](docs/rfc7231) and @{plan}\n"
    assert repo.lint({"CLAUDE.md": text, "docs/rfc7231": "", plan: "A.\n"}) == ["CLAUDE.md:1 secret-token"]


@pytest.mark.parametrize("value", [password(3), f"{letters(19, 5)}/{letters(20, 6)}"])
@pytest.mark.parametrize("frame", ["- Ask for the password or try {} @A.md\n", "- 密钥在群里，先试试 {} @A.md\n"])
def test_on_a_line_that_only_speaks_of_a_credential(repo, frame, value):
    repo.commit({"CLAUDE.md": SHARED + frame.format(value), "AGENTS.md": SHARED, "a.md": "A.\n"})
    shown = "".join(repo.run(*command).out for command in COMMANDS)
    assert "secret-" not in repo.run().out and "• @A.md" in shown and pieces_of(value, shown) == []
