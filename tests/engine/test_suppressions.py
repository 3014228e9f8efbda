import pytest

IGNORE = "<!-- memlint-ignore import-missing: made by the build -->"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{IGNORE}\n@a.md\n\n@b.md", ["4 import-missing"]),
        (f"@a.md {IGNORE}\n\n@b.md", ["3 import-missing"]),
        (f"{IGNORE}\n- @a.md\n- @b.md\n\n@c.md", ["5 import-missing"]),
        (f"- One\n{IGNORE}\n- @a.md\n  - @b.md\n- @c.md", ["5 import-missing"]),
        (f"{IGNORE}\n| A |\n|---|\n| @a.md |\n\n@b.md", ["6 import-missing"]),
        ("@a.md\n\n<!-- memlint-ignore-file import-missing：构建时生成 -->", []),
        (f"{IGNORE}\nFine.\n\n@a.md", ["1 suppression-unused", "4 import-missing"]),
        ("<!-- memlint-ignore import-missing, stale-glob -->\n@a.md", ["1 suppression-unused"]),
        ("<!-- memlint-ignore import-mising -->\n@a.md", ["1 suppression-unused", "2 import-missing"]),
        ("<!-- memlint-ignore -->\nFine.", ["1 suppression-unused"]),
        (f"```\n{IGNORE}\n```\n\n`{IGNORE}` @a.md", ["5 import-missing"]),
        ("<!-- memlint-ignore-file text-crlf -->\r\nFine.", []),
        ("<!-- memlint-ignore-file text-crlf -->\nFine.", ["1 suppression-unused"]),
    ],
)
def test_comments(repo, text, expected):
    assert repo.lint({"CLAUDE.md": text + "\n"}) == [f"CLAUDE.md:{finding}" for finding in expected]


def test_a_comment_for_a_rule_that_is_off_is_left_alone(repo):
    assert repo.lint({"CLAUDE.md": f"{IGNORE}\nFine.\n", "memlint.toml": "rules.import-missing.level = 'off'"}) == []


def test_a_comment_that_only_history_needs_does_not_fail_a_shallow_clone(repo):
    repo.commit({"AGENTS.md": "Mask logs with `mask.js`.\n", "src/mask.js": "mask()\n"})
    repo.commit({"src/mask.js": None})
    assert repo.check() == ["AGENTS.md:1 stale-path"]
    assert repo.lint({"AGENTS.md": "Mask logs with `mask.js`. <!-- memlint-ignore stale-path: soon back -->\n"}) == []
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(repo.home / "clone"))
    assert repo.check(cwd="~/clone") == []
