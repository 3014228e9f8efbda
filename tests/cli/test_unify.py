import random
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memlint.edits.unify import planning
from memlint.edits.unify.merging import Merge
from tests.contexts import DIFFERENT, SAME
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
        ("- Stamp:\n  - red\n", "- Stamp:\n  - blue\n", "- Stamp:\n  - red\n  - blue\n"),
        ("Dust daily.\n", "Dust daily. Lock up.\n", "Dust daily. Lock up.\n"),
    ],
)
def test_tables_steps_items_and_paragraphs_grow_in_place(repo, ours, theirs, merged):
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
    "chosen agent": ("The reviewer is Gemini.\n", "The reviewer is Claude.\n"),
}


@pytest.mark.parametrize(("ours", "theirs"), (DIFFERENT | UNSURE).values(), ids=list(DIFFERENT | UNSURE))
def test_another_context_is_refused_with_both_sides(repo, ours, theirs):
    shown = refused(repo, copies(ours, theirs))
    assert "CLAUDE.md:" in shown and "AGENTS.md:" in shown and "Make them agree" in shown


@pytest.mark.parametrize("name", ["renamed heading", "bullets", "lead in bold", "rows"])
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
        ("## Maps\n\nKeep them dry.\n", "## Films\n\nKeep them dry.\n", "{theirs}\n{ours}"),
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
    repo.commit(copies("## Maps\n\nKeep them dry.\n", "## Films\n\nKeep them dry.\n"))
    assert "has text twice that the files had in different contexts; see line 15." in repo.run("unify").err


def test_what_stays_behind_keeps_its_context(repo):
    steps = "## Closing\n\n1. Sweep.\n2. Use plan mode.\n3. Mop.\n"
    assert unified(repo, copies("", steps)) == {"CLAUDE.md": f"{IMPORT}\n{steps}"}


def test_a_first_level_heading_that_stays_does_not_become_the_title(repo):
    own = "# Searching\n\nUse plan mode.\n"
    assert unified(repo, copies("", own)) == {"CLAUDE.md": f"{IMPORT}\n# Library\n\n{own}"}


def test_first_level_sections_in_another_order_are_not_mixed(repo):
    maps, films = "# Maps\n\nKeep them dry.\n\n", "# Films\n\nRewind each one.\n\n"
    assert "different contexts" in refused(repo, {"AGENTS.md": maps + films, "CLAUDE.md": films + maps})


LOST = {name: pair for name, pair in (DIFFERENT | UNSURE).items() if "Claude" not in pair[1]}


@pytest.mark.parametrize(("ours", "theirs"), LOST.values(), ids=list(LOST))
def test_the_proof_stops_a_faulty_merge(repo, monkeypatch, ours, theirs):
    monkeypatch.setattr(planning, "_clashes", lambda *_: [])
    monkeypatch.setattr(planning, "merge", lambda *_: Merge([], "", False))
    assert "would no longer get this" in refused(repo, copies(ours, theirs))


SHAPES = (
    *("- {}\n", "1. {}\n", "\n{}\n\n", "\n> {}\n\n", "- Maps\n  - {}\n", "- Films\n  - {}\n"),
    *(f"\n| {head} |\n|---|\n| {{}} |\n\n" for head in ("Job", "Day")),
    *(f"\nRun:\n\n```\nstart\n{indent}{{}}\n```\n\n" for indent in ("", "  ")),
    *(f"\n{lead}:\n- {{}}\n" for lead in ("Shred", "Keep")),
)
HEADINGS = ("\n## Backend\n\n", "\n### Staging\n\n", "\n## Claude Code\n\n", "\n## 前端\n\n")
SAYINGS = [f"w{letter}a x{letter}b y{letter}c" for letter in "abcdefgh"] + ["按作者排序", "每晚备份"]
LINES = st.one_of(st.sampled_from(HEADINGS), st.builds(str.format, st.sampled_from(SHAPES), st.sampled_from(SAYINGS)))


@st.composite
def near_copies(draw):
    """Each file is a common text with a few lines added, dropped or moved."""
    common, files = draw(st.lists(LINES, min_size=1, max_size=8)), {}
    for name in draw(st.sets(st.sampled_from(["AGENTS.md", "CLAUDE.md", "GEMINI.md"]), min_size=2).map(sorted)):
        lines = list(common)
        for edit in draw(st.lists(st.sampled_from(["add", "add", "drop", "move"]), max_size=3)):
            line = draw(LINES) if edit == "add" or len(lines) < 2 else lines.pop(draw(st.integers(0, len(lines) - 1)))
            if edit != "drop":
                lines.insert(draw(st.integers(0, len(lines))), line)
        files[name] = "".join(lines)
    return files


def placed(text):
    """Each saying with its headings, lead-in, outer item or table header, earlier steps and indentation in code."""
    found, headings, lead, outer, steps, is_code = set(), (), None, None, (), False
    for line in filter(None, text.split("\n")):
        saying = next((saying for saying in SAYINGS if saying in line), None)
        is_code ^= line == "```"
        if line[0] == "#":
            level = line.index(" ")
            headings, lead, steps = (*(h for h in headings if h.index(" ") < level), line), None, ()
        elif line == saying and not is_code:
            found.add((saying, headings))
            lead, steps = line, ()
        elif line.endswith(":"):
            lead, steps = line, ()
        elif saying is None:
            outer = outer if "---" in line else line
        elif line.startswith("1."):
            found.add((saying, headings, lead, steps))
            steps = (*steps, saying)
        else:
            found.add((saying, headings, lead, (outer, line) if is_code or line[0] in " |" else None))
    return found


@settings(max_examples=80)
@given(files=near_copies())
def test_every_statement_keeps_its_context_or_nothing_is_written(repo, files):
    repo.git("rm", "-qf", "--ignore-unmatch", "*.md")
    repo.commit(files)
    status = repo.run("unify", "--write").status
    assert status == 0 or (status, repo.git("status", "--porcelain")) == (1, "")
    for name, text in files.items():
        now = repo.read(name)
        received = placed(now) | (placed(repo.read("AGENTS.md")) if now.startswith(IMPORT) else set())
        # A bullet and a paragraph right under a heading are two forms of one statement.
        lost = {found for found in placed(text) - received if found[:2] not in received or any(found[2:])}
        assert {found for found in lost if (*found, None, None) not in received} == set()
    repo.git("add", "-A")
