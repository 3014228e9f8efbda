import random
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sandbox import Link

RULES = "# Library\n\n## Lending\n\n- Lend a book for 21 days.\n- Never lend maps.\n- Charge fines in whole cents.\n"
MORE, OWN = "- Back up each night.\n", "## Claude Code\n\nAsk before a long search.\n"
IMPORT = "@AGENTS.md\n"


def unified(repo, files):
    """The files that `--write` changes. A second run must find nothing to do."""
    repo.commit(files)
    outcome = repo.run("unify", "--write")
    assert outcome.status == 0, outcome
    repo.git("add", "-A")
    changed = {name: repo.read(name) for name in repo.git("diff", "--cached", "--name-only").split()}
    assert repo.run("unify", "--write")[:2] == (0, "")
    return changed


def refused(repo, files):
    repo.commit(files)
    outcome = repo.run("unify", "--write")
    assert (outcome.status, repo.git("status", "--porcelain")) == (1, "")
    return outcome.out + outcome.err


def test_additions_go_to_their_place_and_own_sections_stay(repo):
    files = {"AGENTS.md": RULES + "\n## Shelves\n\nSort by author.\n", "CLAUDE.md": f"{RULES}{MORE}\n{OWN}"}
    assert unified(repo, files) == {
        "AGENTS.md": f"{RULES}{MORE}\n## Shelves\n\nSort by author.\n",
        "CLAUDE.md": f"{IMPORT}\n{OWN}",
    }
    assert repo.check() == []


def test_without_write_it_shows_a_diff_and_the_costs(repo):
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": RULES + MORE})
    outcome = repo.run("unify")
    assert (outcome.status, repo.git("status", "--porcelain")) == (0, "")
    assert "+" + MORE in outcome.out
    assert "twice" in outcome.err and "subfolder" in outcome.err


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        ("| a |\n|---|\n| red |\n", "| a |\n|---|\n| blue |\n", "| a |\n|---|\n| red |\n| blue |\n"),
        ("```\nls\n```\n", "```\nls\npwd\n```\n", "```\nls\npwd\n```\n"),
        ("- Stamp:\n  - red\n", "- Stamp:\n  - blue\n", "- Stamp:\n  - red\n  - blue\n"),
        ("Dust daily.\n", "Dust daily. Lock up.\n", "Dust daily. Lock up.\n"),
    ],
)
def test_tables_code_items_and_paragraphs_grow_in_place(repo, ours, theirs, merged):
    head = RULES + "\n## Chores\n\n"
    assert unified(repo, {"AGENTS.md": head + ours, "CLAUDE.md": head + theirs})["AGENTS.md"] == head + merged


def test_files_written_separately(repo):
    files = {"AGENTS.md": RULES, "CLAUDE.md": "# 说明\n\n## 书架\n\n按作者排序。\n"}
    assert unified(repo, files) == {"AGENTS.md": RULES + "\n## 书架\n\n按作者排序。\n", "CLAUDE.md": IMPORT}


def test_a_lone_claude_file_moves_with_its_links(repo):
    files = {".claude/CLAUDE.md": "# CLAUDE.md\n\nFollow [the plan](../docs/plan.md).\n", "docs/plan.md": "Lend.\n"}
    assert unified(repo, files) == {
        "AGENTS.md": "# AGENTS.md\n\nFollow [the plan](docs/plan.md).\n",
        ".claude/CLAUDE.md": "@../AGENTS.md\n",
    }


def test_each_agent_is_wired_up_in_every_folder(repo):
    names = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".cursorrules", ".github/copilot-instructions.md")
    assert unified(repo, dict.fromkeys(names, RULES) | {"desk/AGENTS.md": MORE}) == {
        **dict.fromkeys(["CLAUDE.md", "GEMINI.md", "desk/CLAUDE.md", "desk/GEMINI.md"], IMPORT),
        ".cursorrules": "The instructions for every agent are in [AGENTS.md](AGENTS.md).\n",
        ".github/copilot-instructions.md": "The instructions for every agent are in [AGENTS.md](../AGENTS.md).\n",
    }


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"AGENTS.md": RULES, "desk/AGENTS.md": MORE},
        {"AGENTS.md": RULES, "CLAUDE.md": IMPORT + "\n" + MORE},
        {"AGENTS.md": RULES, "CLAUDE.md": Link("AGENTS.md")},
        {"CLAUDE.md": RULES, "AGENTS.md": Link("CLAUDE.md")},
        {"AGENTS.md": RULES, "CLAUDE.md": "<!-- Generated from AGENTS.md -->\n" + RULES},
        {"CLAUDE.md": RULES, ".gitignore": "AGENTS.md\n"},
    ],
)
def test_nothing_to_do(repo, files):
    assert unified(repo, files) == {}


def test_a_linked_agents_file_takes_the_text_through_its_link(repo):
    files = {"CLAUDE.md": RULES, "AGENTS.md": Link("CLAUDE.md"), "GEMINI.md": RULES + MORE}
    assert unified(repo, files) == {"CLAUDE.md": RULES + MORE, "GEMINI.md": "@CLAUDE.md\n"}


def test_an_import_the_wrong_way_round_is_turned(repo):
    assert unified(repo, {"AGENTS.md": "@CLAUDE.md\n", "CLAUDE.md": MORE}) == {"AGENTS.md": MORE, "CLAUDE.md": IMPORT}


def test_the_bom_and_line_ends_stay(repo):
    def windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    files = {"AGENTS.md": windows(RULES), "CLAUDE.md": (RULES + MORE).replace("\n", "\r\n")}
    assert unified(repo, files) == {"AGENTS.md": windows(RULES + MORE), "CLAUDE.md": "@AGENTS.md\r\n"}


@pytest.mark.parametrize("theirs", [RULES.replace("21", "14"), "Print labels.\n\nLend a book for 14 days.\n"])
def test_a_contradiction_shows_both_sides(repo, theirs):
    shown = refused(repo, {"AGENTS.md": RULES, "CLAUDE.md": theirs})
    assert "for 21 days" in shown and "for 14 days" in shown


def test_a_contradiction_late_in_a_long_line_is_in_view(repo):
    ours = RULES.replace("Lend a book", "Check the card, " * 20 + "then lend a book")
    shown = refused(repo, {"AGENTS.md": ours, "CLAUDE.md": ours.replace("21", "14")})
    assert "for 21 days" in shown and "for 14 days" in shown


def test_a_secret_is_neither_moved_nor_shown(repo):
    value = "".join(random.Random(0).choices(string.ascii_letters + string.digits, k=36))
    shown = refused(repo, {"AGENTS.md": RULES, "CLAUDE.md": f"{RULES}- Push with ghp_{value}.\n"})
    assert "holds a secret" in shown and value[:8] not in shown


def test_a_file_that_is_not_utf8(repo):
    assert "not UTF-8" in refused(repo, {"AGENTS.md": RULES, "CLAUDE.md": "按作者排序。\n".encode("gbk")})


def test_a_merge_that_brings_a_new_finding(repo):
    files = {"AGENTS.md": RULES, "CLAUDE.md": MORE, "memlint.toml": "rules.budget-lines.max = 7\n"}
    assert "budget-lines" in refused(repo, files)


def test_a_merge_that_an_agent_would_lose_by(repo):
    files = {"AGENTS.md": RULES, ".cursorrules": MORE, "memlint.toml": 'agents = ["zed"]\n'}
    assert "Zed would no longer get this" in refused(repo, files)


def test_uncommitted_work_is_not_overwritten(repo):
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": RULES})
    repo.write({"CLAUDE.md": RULES + MORE})
    assert repo.run("unify", "--write").status == 1
    assert (repo.read("AGENTS.md"), repo.read("CLAUDE.md")) == (RULES, RULES + MORE)


SHAPES = (
    "- {}\n",
    "1. {}\n",
    "\n{}\n\n",
    "\n> {}\n\n",
    "\n```\n{}\n```\n\n",
    "\n| Job |\n|---|\n| {} |\n\n",
    "- Do:\n  - {}\n",
)
HEADINGS = ("\n## Desk\n\n", "\n### Late\n\n", "\n## Claude Code\n\n", "\n## 书架\n\n")
SAYINGS = [f"w{letter}a x{letter}b y{letter}c" for letter in "abcdefgh"] + ["按作者排序", "每晚备份"]
LINES = st.one_of(st.sampled_from(HEADINGS), st.builds(str.format, st.sampled_from(SHAPES), st.sampled_from(SAYINGS)))
FILES = st.dictionaries(
    st.sampled_from(["AGENTS.md", "CLAUDE.md", "GEMINI.md"]),
    st.lists(LINES, min_size=1, max_size=9).map("".join),
    min_size=2,
)


@settings(max_examples=60)
@given(files=FILES)
def test_no_statement_is_lost(repo, files):
    repo.git("rm", "-qf", "--ignore-unmatch", "*.md")
    after = files | unified(repo, files)
    for name, text in files.items():
        received = after[name] + after.get("AGENTS.md", "") * after[name].startswith(IMPORT)
        assert [saying for saying in SAYINGS if saying in text and saying not in received] == []
