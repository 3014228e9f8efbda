import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fake_secrets import password, token
from tests.sandbox import posix_only

FILES = {"CLAUDE.md": "# 说明\n\n请先读 @docs/a.md 再动手。\n@b.md\n", "b.md": "@CLAUDE.md\n"}


def test_terminal(repo):
    repo.commit(FILES)
    assert repo.run().out == (
        "error[import-missing]: `docs/a.md` does not exist, so Claude Code imports nothing here\n"
        " --> CLAUDE.md:3:5\n"
        "3 | 请先读 @docs/a.md 再动手。\n"
        "  |        ^^^^^^^^^^\n"
        "  = help: restore the file or remove the import\n"
        "\n"
        "warning[import-cycle]: this import closes a loop: CLAUDE.md -> b.md -> CLAUDE.md\n"
        " --> b.md:1:1\n"
        "1 | @CLAUDE.md\n"
        "  | ^^^^^^^^^^\n"
        " --> CLAUDE.md: the loop starts here\n"
        "  = help: remove it, or put the name in backticks\n"
        "\n"
        "1 error, 1 warning (2 files checked).\n"
    )


def test_colour(repo, monkeypatch):
    repo.commit(FILES)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert repo.run().out.startswith("\x1b[1;31merror[import-missing]\x1b[0m")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in repo.run().out


def test_a_long_line_is_cropped_around_the_caret(repo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    repo.commit({"CLAUDE.md": "word " * 500 + "@gone.md" + " word" * 500})
    line, caret = repo.run().out.split("\n")[2:4]
    assert len(line) <= 60 and line[caret.index("^") :].startswith("@gone.md ")


def test_many_findings_give_a_bounded_report(repo):
    repo.commit({"CLAUDE.md": " ".join(f"@gone{n}.md" for n in range(2000))})
    shown = repo.run().out
    assert len(shown) < 50_000 and "… and 1,750 more" in shown and len(repo.findings()) == 2000


def test_users_text_is_no_command(repo):
    repo.commit({"CLAUDE.md": "::error::x ##[group]\x1b[2J\u202e @A.md\n::stop-commands::y\n", "a.md": "A.\n"})
    for arguments in ([], ["--diff"], ["--format", "github"], ["--format", "json"], ["context", "--agent", "claude"]):
        shown = repo.run(*arguments).out
        assert not {"\x1b", "\u202e"} & set(shown) and "##[" not in shown
        assert all(line.startswith("::error file=") for line in shown.split("\n") if line.lstrip().startswith("::"))


@posix_only
def test_annotations_are_escaped_and_errors_come_first(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repo.commit({"CLAUDE.md": "@../a.md\n", "z, 5%: <b>|\n/CLAUDE.md": "@a.md\n"})
    assert repo.run("--format", "github").out.split("\n") == [
        "::error file=z%2C 5%25%3A <b>|%0A/CLAUDE.md,line=1,endLine=1,col=1,endColumn=5,title=memlint import-missing::"
        "`z, 5%25: <b>| /a.md` does not exist, so Claude Code imports nothing here%0A"
        "help: restore the file or remove the import",
        "::warning file=CLAUDE.md,line=1,endLine=1,col=1,endColumn=8,title=memlint import-outside::"
        "`../a.md` leads out of the repository%0Ahelp: move the file into the repository, or use `@~/`",
        "",
    ]
    rows = (tmp_path / "summary.md").read_text().strip().split("\n")[6:]
    assert [row.count("|") for row in rows] == [5, 5] and "<b>" not in rows[0]


def test_a_hint_says_why_it_is_one(repo):
    repo.commit({"CLAUDE.md": "See [the steps](a.md).\n", "a.md": f"Password: {password()}\n"})
    [finding] = repo.findings("--hints")
    note = f"only a hint, because {finding['reason']}"
    unwrapped = repo.run("--hints").out.replace("\n  |       ", " ")
    assert finding["reason"] and f"\n  = note: {note}\n" in unwrapped
    assert all(note in repo.run("--hints", "--format", name).out for name in ("github", "sarif", "gitlab"))
    assert repo.run("--hints", "--format", "github").out.startswith("::notice file=a.md,")


def test_github_is_silent_when_clean(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    assert repo.run("--format", "github") == (0, "", "") and not (tmp_path / "summary.md").exists()


def test_gitlab_fingerprints_are_unique_and_outlast_a_move(repo):
    repo.commit({"CLAUDE.md": "@a.md\n@a.md\n"})
    before = json.loads(repo.run("--format", "gitlab").out)
    repo.commit({"CLAUDE.md": "# New\n@a.md\n@a.md\n"})
    after = json.loads(repo.run("--format", "gitlab").out)
    assert [(i["check_name"], i["severity"], i["location"]) for i in after] == [
        ("import-missing", "major", {"path": "CLAUDE.md", "lines": {"begin": line}}) for line in (2, 3)
    ]
    assert len({issue["fingerprint"] for issue in before + after}) == 2


FRAMES = ["Use {token} here.", "DB_PASSWORD={password}", "| Admin password | `{password}` |", "- 密码：{password}"]
COMMANDS = [
    *(["--hints", "--format", name] for name in ("terminal", "github", "json", "sarif", "gitlab")),
    *(["--diff"], ["unify"], ["context", "--agent", "claude"], ["baseline"]),
]


@settings(max_examples=12)
@given(st.sampled_from(FRAMES), st.integers(0, 99), st.booleans())
def test_no_planted_secret_reaches_any_output(repo, frame, seed, rules_off):
    values = {"token": token(seed), "password": password(seed)}
    value, line = values["token" if "token" in frame else "password"], frame.format(**values)
    shared = "".join(f"- Keep rule number {n} of the shop.\n" for n in range(8))
    repo.commit(
        {
            "CLAUDE.md": f"{shared}\n{line} @A.md\n",
            "AGENTS.md": shared,
            "a.md": "A.\n",
            # Nothing gives the value away in this file.
            "pkg/CLAUDE.md": f"Try {value} then @B.md and @docs/{value}.md\n",
            "pkg/b.md": "B.\n",
            "memlint.toml": "rules.secret-token.level = 'off'\nrules.secret-password.level = 'off'" * rules_off,
            ".memlint-baseline.jsonl": '{"version": 1}',
        }
    )
    shown = "".join(outcome.out + outcome.err for outcome in (repo.run(*command) for command in COMMANDS))
    stored = b"".join(path.read_bytes() for path in [repo.path(".memlint-baseline.jsonl"), *repo.cache.glob("*/*")])
    assert "import-missing" in shown and value[-10:] not in shown and value[-10:].encode() not in stored


def test_utf16_text_is_never_shown(repo):
    repo.commit({"CLAUDE.md": token().encode("utf-16")})
    assert token()[4:12] not in repo.run("--hints").out.replace("\\x00", "")
