import os
import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sandbox import Link, posix_only

TARGETS = {f"docs/{name}.md": "Text.\n" for name in ("style", "b", "c", "d")}
# Each line before and after.
LINES = [
    ("@docs/Style.md", "@docs/style.md"),
    ("*  先读  @docs/b.md。😀 ", "*  先读  @docs/b.md 。😀 "),
    ("> @DOCS/c.md and @/docs/d.md", "> @docs/c.md and @docs/d.md"),
    ("Plain\ttext\x0b\u2028 here.", "Plain\ttext\x0b\u2028 here."),
    ("`@docs/Style.md`", "`@docs/Style.md`"),
]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from(["\n\n", "\r\n\r\n", "\r\r"])), min_size=1, max_size=5),
    st.sampled_from(["", "\ufeff"]),
    st.booleans(),
)
def test_only_the_faults_bytes_change_and_once(repo, lines, bom, last_line_ends):
    before, after = (bom + "".join(pair[side] + end for pair, end in lines) for side in (0, 1))
    before, after = (text if last_line_ends else text.rstrip("\r\n") for text in (before, after))
    repo.commit(TARGETS | {"CLAUDE.md": before, "memlint.toml": "rules.stale-path.level = 'off'"})
    repo.run("--diff")
    assert repo.read("CLAUDE.md") == before
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (0, after)
    assert (repo.run("--fix").err, repo.read("CLAUDE.md")) == ("Nothing to repair.\n", after)


def test_a_repair_that_uncovers_another(repo):
    repo.commit({"CLAUDE.md": "@A.md\n", "a.md": "@B.md\n", "b.md": "B.\n"})
    assert repo.run("--fix") == (0, "No findings (3 files checked).\n", "Repaired 2 findings in 2 files.\n")


def test_the_diff_applies(repo):
    repo.commit(TARGETS | {"CLAUDE.md": "# 说明\r\n\tCode\r\n\r\n@docs/Style.md"})
    subprocess.run(["git", "apply"], input=repo.run("--diff").out.encode(), check=True, capture_output=True)
    assert repo.read("CLAUDE.md") == "# 说明\r\n\tCode\r\n\r\n@docs/style.md"


@posix_only
def test_the_mode_and_a_link_stay(repo):
    repo.commit(TARGETS | {"AGENTS.md": "@docs/Style.md\n", "CLAUDE.md": Link("AGENTS.md")})
    repo.path("AGENTS.md").chmod(0o640)
    assert repo.run("--fix").status == 0
    assert (repo.path("AGENTS.md").stat().st_mode & 0o777, repo.git("status", "--short")) == (0o640, "M AGENTS.md")


def test_paths_narrow_what_is_repaired(repo):
    repo.commit({"a/CLAUDE.md": "@X.md\n", "a/x.md": "A.\n", "b/CLAUDE.md": "@X.md\n", "b/x.md": "B.\n"})
    assert (repo.run("--fix", "a").status, repo.check()) == (0, ["b/CLAUDE.md:1 import-missing"])


def test_what_is_not_utf8_or_not_in_the_repository_is_left_alone(repo):
    data = "规则\n\n@docs/Style.md\n".encode("gbk")
    repo.commit(TARGETS | {"CLAUDE.md": data, "~/.claude/CLAUDE.md": "@a.md。\n", "~/.claude/a.md": "A.\n"})
    assert repo.run("--fix", "--user").err == "Nothing to repair.\n"
    assert (repo.path("CLAUDE.md").read_bytes(), repo.read("~/.claude/CLAUDE.md")) == (data, "@a.md。\n")


def test_writes_stop_at_a_link_out_of_the_repository(repo):
    repo.commit({".github": Link("../home")})
    assert (repo.run("init").status, os.listdir(repo.home)) == (2, [])


def test_a_hard_linked_pair_stays_one_file(repo):
    repo.commit(TARGETS | {"CLAUDE.md": "@docs/Style.md\n"})
    os.link(repo.path("CLAUDE.md"), repo.path("GEMINI.md"))
    assert repo.run("--fix").status == 0
    assert (repo.read("GEMINI.md"), repo.path("GEMINI.md").stat().st_nlink) == ("@docs/style.md\n", 2)
