import os
import random
import string

import pytest

from memlint.edits.unify import folder
from memlint.edits.unify.matching import Matching
from tests.contexts import DIFFERENT, SAME, pair
from tests.fake_secrets import password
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
        ("1. Sweep.\n", "1. Sweep.\n2. Mop.\n", "1. Sweep.\n2. Mop.\n"),
        ("1. Sweep.\n2. Mop.\n", "1. Sweep.\n1. Mop.\n1. Lock.\n", "1. Sweep.\n2. Mop.\n3. Lock.\n"),
        ("1. Sweep.\n2. Mop.\n", "1. Tag.\n2. Push.\n", "1. Sweep.\n2. Mop.\n\n1. Tag.\n2. Push.\n"),
        ("- Stamp:\n  - red\n", "- Stamp:\n  - blue\n", "- Stamp:\n  - red\n  - blue\n"),
        ("Dust daily.\n", "Dust daily. Lock up.\n", "Dust daily. Lock up.\n"),
    ],
)
def test_tables_steps_items_and_paragraphs_grow_in_place(repo, ours, theirs, merged):
    head = RULES + "\n## Chores\n\n"
    assert unified(repo, {"AGENTS.md": head + ours, "CLAUDE.md": head + theirs})["AGENTS.md"] == head + merged


def test_files_written_separately(repo):
    files = {"AGENTS.md": RULES, "CLAUDE.md": "# 说明\n\n## 书架\n\n按作者排序。\n"}
    assert unified(repo, files) == {
        "AGENTS.md": RULES + "\n## 书架\n\n按作者排序。\n",
        "CLAUDE.md": "# 说明\n\n" + IMPORT,
    }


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


def test_an_empty_agents_file_takes_the_title_too(repo):
    assert unified(repo, {"AGENTS.md": "", "CLAUDE.md": RULES}) == {"AGENTS.md": RULES, "CLAUDE.md": IMPORT}


def test_the_bom_and_line_ends_stay(repo):
    def windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    files = {"AGENTS.md": windows(RULES), "CLAUDE.md": (RULES + MORE).replace("\n", "\r\n")}
    assert unified(repo, files) == {"AGENTS.md": windows(RULES + MORE), "CLAUDE.md": "@AGENTS.md\r\n"}


def test_a_bom_does_not_hide_the_import_from_gemini(repo):
    files = {"AGENTS.md": RULES, "GEMINI.md": "\ufeff" + RULES + MORE}
    assert unified(repo, files) == {"AGENTS.md": RULES + MORE, "GEMINI.md": f"\ufeff\n{IMPORT}"}


def test_a_dropped_statement_is_listed_without_what_may_be_a_secret(repo):
    rule = "- For the login of the back office try {} first.\n"
    repo.commit({"AGENTS.md": RULES + rule.format(password(1)), "CLAUDE.md": RULES + rule.format(password(2))})
    outcome = repo.run("unify", "--prefer", "CLAUDE.md")
    assert "Dropped AGENTS.md:8" in outcome.err and password(1) not in outcome.out + outcome.err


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
    config = 'overrides = [{ files = ["CLAUDE.md"], rules.stale-path.level = "off" }]\n'
    files = {"AGENTS.md": RULES, "CLAUDE.md": "See [the plan](plan.md).\n", "memlint.toml": config}
    assert "stale-path" in refused(repo, files)


def test_a_result_over_budget_is_written_and_pointed_out(repo):
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": MORE, "memlint.toml": "rules.budget-lines.max = 7\n"})
    outcome = repo.run("unify", "--write")
    assert (outcome.status, repo.read("CLAUDE.md")) == (0, IMPORT)
    assert "AGENTS.md is over budget after the merge" in outcome.err and "`memlint split AGENTS.md`" in outcome.err


def test_text_that_an_agent_would_then_cut_off(repo):
    files = {"AGENTS.md": RULES, "CLAUDE.md": f"# Library\n\n{MORE}", "memlint.toml": "limits.codex-chain-bytes = 100"}
    assert "Codex would no longer get this" in refused(repo, files)


def test_a_hard_linked_copy_is_left_alone(repo):
    repo.commit({"AGENTS.md": RULES})
    os.link(repo.path("AGENTS.md"), repo.path("CLAUDE.md"))
    assert unified(repo, {}) == {}


def test_the_baseline_follows_the_text(repo):
    repo.commit({".claude/CLAUDE.md": "- See [taxes](../src/lost.py).\n", "src/a.py": ""})
    repo.run("baseline")
    assert ".memlint-baseline.jsonl" in unified(repo, {})
    assert (repo.check("--tracked"), repo.check("--no-baseline")) == ([], ["AGENTS.md:1 stale-path"])


def test_links_to_a_section_follow_it(repo):
    files = {
        "AGENTS.md": RULES + "\n### Notes\n\nBe brief.\n",
        "CLAUDE.md": "## Notes\n\nSee [above](#notes).\n",
        "docs/plan.md": "Read [the notes](../CLAUDE.md#notes).\n",
    }
    assert unified(repo, files) == {
        "AGENTS.md": files["AGENTS.md"] + "\n## Notes\n\nSee [above](#notes-1).\n",
        "CLAUDE.md": IMPORT,
        "docs/plan.md": "Read [the notes](../AGENTS.md#notes-1).\n",
    }


def test_a_merge_that_an_agent_would_lose_by(repo):
    files = {"AGENTS.md": RULES, ".cursorrules": MORE, "memlint.toml": 'agents = ["zed"]\n'}
    assert "Zed would no longer get this" in refused(repo, files)


def test_uncommitted_work_is_not_overwritten(repo):
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": RULES})
    repo.write({"CLAUDE.md": RULES + MORE})
    assert repo.run("unify", "--write").status == 1
    assert (repo.read("AGENTS.md"), repo.read("CLAUDE.md")) == (RULES, RULES + MORE)


def copies(ours, theirs):
    return {"AGENTS.md": f"{RULES}\n{ours}", "CLAUDE.md": f"{RULES}\n{theirs}"}


# Too unsure for `drift-copy` to report, and so for a merge to settle.
UNSURE = {
    "other lead": ("Shred these:\n- old cards\n", "Archive these:\n- old cards\n"),
    "lead without a colon": ("Shred what follows.\n\n- old cards\n", "File it all.\n\n- old cards\n"),
    "other parent": ("- Maps:\n  - keep dry\n- Films:\n  - rewind\n", "- Maps:\n- Films:\n  - rewind\n  - keep dry\n"),
    "other header": (
        "| Job | Mondays |\n|---|---|\n| dust | yes |\n",
        "| Job | Fridays |\n|---|---|\n| dust | yes |\n",
    ),
    "other section": ("## Maps\n- Keep dry.\n## Films\n- Rewind.\n", "## Maps\n- Roll up.\n## Films\n- Keep dry.\n"),
    "numbered order": ("1. Sweep.\n2. Mop.\n", "1. Mop.\n2. Sweep.\n"),
    "step between": ("1. Sweep.\n2. Mop.\n", "1. Sweep.\n2. Rest.\n3. Mop.\n"),
    "rival steps": ("1. Sweep.\n2. Mop.\n", "1. Sweep.\n2. Go home.\n"),
    "code under steps": (
        "1. Open\n```\nup\n```\n2. Close\n```\ndown\n```\n",
        "1. Open\n```\ndown\n```\n2. Close\n```\nup\n```\n",
    ),
    "order of code": ("```sh\ncd out\nrm *\n```\n", "```sh\nrm *\ncd out\n```\n"),
    "struck out": ("Smile.\n", "~~Smile.~~\n"),
    "chinese steps": ("1、扫地\n\n2、拖地\n", "1、拖地\n\n2、扫地\n"),
    "glob": ("- Name tests test_*.py in here.\n", "- Name tests *_test.py in here.\n"),
    "deeper glob": ("- Ignore logs/* always.\n", "- Ignore logs/** always.\n"),
    "coloured mark": ("- 🟢 payments service\n", "- 🔴 payments service\n"),
    "space in a command": ("Run rm -rf /tmp/x now.\n", "Run rm -rf / tmp/x now.\n"),
    "ticked box": ("- [ ] Count the maps.\n", "- [x] Count the maps.\n"),
    "into a tag": ("Dust the maps.\n", "<never>\nDust the maps.\n</never>\n"),
    "other summary": pair("<details>\n<summary>{}</summary>\n\nDust.\n\n</details>\n", ["Sundays"], ["Mondays"]),
    "into a quote": ("Dust the maps.\n", "> Dust the maps.\n"),
    "other address": pair("Read [it][1].\n\n[1]: https://a.example/{}\n", ["style"], ["deploy"]),
    "other footnote": pair("Dust.[^1]\n\n[^1]: {}\n", ["On Sundays."], ["Never."]),
    "marked block": pair("<!-- BEGIN rules -->\n{}\n<!-- END rules -->\n", ["Dust."], ["Mop."]),
    "renamed heading": SAME["renamed heading"],
    "lead in bold": SAME["lead in bold"],
    "chosen agent": ("The reviewer is Gemini.\n", "The reviewer is Claude.\n"),
}


@pytest.mark.parametrize(("ours", "theirs"), (DIFFERENT | UNSURE).values(), ids=list(DIFFERENT | UNSURE))
def test_another_context_is_refused_with_both_sides(repo, ours, theirs):
    shown = refused(repo, copies(ours, theirs))
    assert "CLAUDE.md:" in shown and "AGENTS.md:" in shown and "Make them agree" in shown


# In the one left out, each file also adds something.
SETTLED = {name: pair for name, pair in (DIFFERENT | UNSURE).items() if name != "other section"}


@pytest.mark.parametrize(("ours", "theirs"), SETTLED.values(), ids=list(SETTLED))
def test_the_preferred_file_wins(repo, ours, theirs):
    repo.commit(copies(ours, theirs))
    for name, text in copies(ours, theirs).items():
        assert repo.run("unify", "--write", "--prefer", name).status == 0
        assert (repo.read("AGENTS.md").split(), repo.read("CLAUDE.md")) == (text.split(), IMPORT)
        repo.git("checkout", ".")


def test_the_other_files_additions_outlast_a_preference(repo):
    repo.commit({"AGENTS.md": RULES + MORE, "CLAUDE.md": RULES.replace("21", "14")})
    outcome = repo.run("unify", "--write", "--prefer", "CLAUDE.md")
    assert repo.read("AGENTS.md") == RULES.replace("21", "14") + MORE
    assert [line for line in outcome.err.splitlines() if "Dropped" in line] == [
        "memlint: Dropped AGENTS.md:5: Lend a book for 21 days."
    ]


def test_three_files_give_one_message_for_one_point(repo):
    other = RULES.replace("Never lend maps", "Never ever lend maps")
    shown = refused(repo, {"AGENTS.md": RULES, "CLAUDE.md": other, "GEMINI.md": other})
    assert shown.count("error[") == 1 and "AGENTS.md, CLAUDE.md and GEMINI.md say this differently" in shown
    assert repo.run("unify", "--write", "--prefer", "GEMINI.md").status == 0
    assert repo.read("AGENTS.md") == other


def test_one_swap_of_words_in_many_places_is_one_point(repo):
    text = RULES + "- Stamp each loan in {0} ink.\n- Sign all the notices with a {0} pen.\n"
    shown = refused(repo, {"AGENTS.md": text.format("red"), "CLAUDE.md": text.format("blue")})
    assert shown.count("error[") == 1 and "in the same way at line 9" in shown


def test_a_preference_does_not_send_a_link_astray(repo):
    repo.commit(copies("Read the [guide][1].\n\n[1]: https://a.example/a\n", "Ship by [plan][1].\n\n[1]: b.md\n"))
    outcome = repo.run("unify", "--write", "--prefer", "AGENTS.md")
    assert (outcome.status, repo.git("status", "--porcelain")) == (1, "")
    assert "rename the label" in outcome.out


def test_only_a_file_that_is_merged_can_be_preferred(repo):
    repo.commit(copies("", MORE) | {"README.md": "Hello.\n"})
    assert repo.run("unify", "--prefer", "README.md")[:2] == (2, "")


def test_sections_that_share_a_heading_are_merged_at_any_level(repo):
    files = {"AGENTS.md": RULES, "CLAUDE.md": "### Lending\n\n- Smile.\n\n#### Films\n\nRewind each.\n"}
    assert unified(repo, files)["AGENTS.md"] == RULES + "- Smile.\n\n### Films\n\nRewind each.\n"


@pytest.mark.parametrize("name", ["bullets", "rows"])
def test_the_same_context_in_another_form_is_merged(repo, name):
    assert unified(repo, copies(*SAME[name])) == {"CLAUDE.md": IMPORT}


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        (
            "## Backend\n\n- Lint every file.\n\n## Frontend\n\n- Use hooks.\n",
            "## Backend\n\n- Lint every file.\n\n## Frontend\n\n- Use hooks.\n- Lint every file.\n",
            "{theirs}",
        ),
        (
            "- In api:\n  - lint every file\n- In web:\n  - use hooks\n",
            "- In api:\n  - lint every file\n- In web:\n  - use hooks\n  - lint every file\n",
            "{theirs}",
        ),
        ("## Maps\n\nKeep them dry.\n", "## Films\n\nRewind each.\n", "{ours}\n{theirs}"),
        ("## Maps\n\n- Roll up.\n", "## Maps\n\n* Keep dry.\n", "{ours}- Keep dry.\n"),
        ("- Maps\n  - roll up\n", "- Maps\n    - keep dry\n", "{ours}  - keep dry\n"),
        ("<rules>\n- Dust.\n</rules>\n", "<rules>\n- Dust.\n- Mop.\n</rules>\n", "{theirs}"),
        ("<my_rules>\n- Dust.\n</my_rules>\n", "<my_rules>\n- Dust.\n- Mop.\n</my_rules>\n", "{theirs}"),
        ("<a>\nDust.\n\n# Maps\nFold.\n</a>\n", "## Films\n\nRewind.\n", "{ours}\n{theirs}"),
        ("<a>\n## Maps\nFold.\n</a>\n", "## Films\n\nRewind.\n", "{ours}\n{theirs}"),
        ("<example>\nDust.\n</example>\n", "<example>\nMop.\n</example>\n", "{ours}\n{theirs}"),
        ("Dust.\n", "Dust.\n\n<details>\n<summary>Sundays</summary>\n\nDust.\n\nMop.\n\n</details>\n", "{theirs}"),
        ("Dust.[^a]\n\n[^a]: Daily.\n", "Dust.[^a]\n\nMop.[^b]\n\n[^a]: Daily.\n[^b]: Weekly.\n", "{theirs}"),
        ("## Run\n\n```\nls\n```\n", "## Run\n\n```\nls\npwd\n```\n", "{ours}\n```\nls\npwd\n```\n"),
        (
            "## Desk\n\nNever lend:\n\n- atlases\n",
            "## Desk\n\n- Smile.\n",
            "## Desk\n\n- Smile.\n\nNever lend:\n\n- atlases\n",
        ),
        (
            "## Desk\n\n**Sundays**\n\nClose early.\n",
            "## Desk\n\nSmile.\n",
            "## Desk\n\nSmile.\n\n**Sundays**\n\nClose early.\n",
        ),
    ],
)
def test_what_is_added_keeps_its_context_and_takes_no_other(repo, ours, theirs, merged):
    expected = f"{RULES}\n{merged.format(ours=ours, theirs=theirs)}"
    assert unified(repo, copies(ours, theirs)) == {"AGENTS.md": expected, "CLAUDE.md": IMPORT}


def test_text_that_is_kept_twice_is_pointed_out(repo):
    repo.commit(copies("```\nls\n```\n", "```\nls\npwd\n```\n"))
    assert "has text twice that the files had in different contexts; see line 14." in repo.run("unify").err


def test_what_stays_behind_keeps_its_context(repo):
    head, tail = "## Closing\n\n<rules>\n", "</rules>\n\n[1]: https://a.example/\n"
    assert unified(repo, copies("", f"{head}- Sweep [it][1].\n- Use [plan mode][1].\n{tail}")) == {
        "AGENTS.md": f"{RULES}\n{head}- Sweep [it][1].\n{tail}\n",
        "CLAUDE.md": f"{IMPORT}\n{head}\n- Use [plan mode][1].\n{tail}",
    }


def test_a_title_that_bans_is_a_heading(repo):
    ban = "# Never do these\n\n- Lend atlases.\n"
    assert unified(repo, {"AGENTS.md": RULES, "CLAUDE.md": ban})["AGENTS.md"] == f"{RULES}\n#{ban}"


def test_first_level_sections_in_another_order_are_not_mixed(repo):
    maps, films = "# Maps\n\nKeep them dry.\n\n", "# Films\n\nRewind each one.\n\n"
    assert unified(repo, {"AGENTS.md": maps + films, "CLAUDE.md": films + maps}) == {"CLAUDE.md": IMPORT}


LOST = {name: pair for name, pair in (DIFFERENT | UNSURE).items() if "Claude" not in pair[1]}


@pytest.mark.parametrize(("ours", "theirs"), LOST.values(), ids=list(LOST))
def test_the_proof_stops_a_faulty_merge(repo, monkeypatch, ours, theirs):
    monkeypatch.setattr(Matching, "_pair", lambda *_: None)
    monkeypatch.setattr(Matching, "_find_moves", lambda *_: None)
    monkeypatch.setattr(folder, "graft", lambda *_: None)
    assert "would lose this" in refused(repo, copies(ours, theirs))
