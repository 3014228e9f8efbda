import pytest

from tests.contexts import DIFFERENT, SAME
from tests.sandbox import Link

RULES = """## Lending
- Lend a book for 21 days.
- Never lend a reference book.
- Charge fines in whole cents.

## Checks
Run `ruff check -q` before a commit. Keep every test independent.
"""
CHINESE = "## 借阅\n- 每本书最多借 21 天。\n- 工具书不得外借。\n- 罚款以分为单位，不要用小数。\n"


def drift(repo, files, *arguments):
    return repo.lint(files, *arguments, only=("drift-copy", "drift-duplicate", "load-shadowed"))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("21 days", "14 days", 2),
        ("21 days", "2.1 days", 2),
        ("Never lend", "Always lend", 3),
        ("check -q", "check -Q", 7),
        ("- Charge fines in whole cents.\n", "", 1),
        ("cents.\n", "cents.\n- Claude must log each renewal.\n", 5),
        ("independent.", "independent. Mock the clock.", 7),
    ],
)
def test_a_change_of_substance_is_one_finding(repo, old, new, line):
    assert drift(repo, {"AGENTS.md": RULES, "CLAUDE.md": RULES.replace(old, new)}) == [f"CLAUDE.md:{line} drift-copy"]


@pytest.mark.parametrize(
    "copy",
    [
        "# CLAUDE.md\n\nThis file provides guidance to Claude Code (claude.ai/code).\n\n" + RULES,
        "> Keep this file in sync with AGENTS.md.\n\n" + RULES,
        RULES.replace("- ", "1. ").replace("Never", "**NEVER**").replace("\n", "\r\n"),
        RULES.replace(" before a", "\nbefore a").replace("cents.", "cents"),
        RULES.replace("Run", "- Run").replace(" Keep", "\n- Keep"),
        "\n\n".join(reversed(RULES.split("\n\n"))).replace("Lending", "Loans"),
        RULES + "\n## Claude Code\n- Ask before a long search.\n",
        RULES + "\n**Claude only:**\n- Be terse.\n- Ask first.\n",
        RULES + "\n<!-- claude:start -->\nBe terse.\n<!-- claude:end -->\n",
        "Welcome, Claude!\n\n- [Lending](#lending)\n\n" + RULES,
        RULES + "\nUse plan mode for schema changes.\n",
    ],
)
def test_form_and_agent_only_text_are_not_substance(repo, copy):
    assert drift(repo, {"AGENTS.md": RULES, "CLAUDE.md": copy}, "--hints") == ["CLAUDE.md:1 drift-duplicate (hint)"]


def test_a_section_that_names_its_reader_in_both_files_is_compared(repo):
    ours, theirs = (RULES.replace("Lending", f"Rules for {name}") for name in ("Codex", "Claude"))
    assert drift(repo, {"AGENTS.md": ours, "CLAUDE.md": theirs.replace("21", "14")}) == ["CLAUDE.md:2 drift-copy"]


def test_an_item_that_moves_from_orders_to_bans(repo):
    ours, theirs = (f"{RULES}\n## {heading}\n- Renew by phone.\n" for heading in ("Do", "Don't"))
    assert drift(repo, {"AGENTS.md": ours, "CLAUDE.md": theirs}) == ["CLAUDE.md:10 drift-copy"]


@pytest.mark.parametrize(("ours", "theirs"), DIFFERENT.values(), ids=list(DIFFERENT))
def test_a_context_that_changes_the_meaning(repo, ours, theirs):
    found = drift(repo, {"AGENTS.md": f"{RULES}\n{ours}", "CLAUDE.md": f"{RULES}\n{theirs}"})
    assert [finding.split()[1] for finding in found] == ["drift-copy"]


@pytest.mark.parametrize(("ours", "theirs"), SAME.values(), ids=list(SAME))
def test_a_context_that_may_mean_the_same(repo, ours, theirs):
    assert drift(repo, {"AGENTS.md": f"{RULES}\n{ours}", "CLAUDE.md": f"{RULES}\n{theirs}"}) == []


@pytest.mark.parametrize(("other", "found"), [("Frontend", ["CLAUDE.md:13 drift-copy"]), ("Summary", [])])
def test_a_rule_that_one_file_repeats_for_another_place(repo, other, found):
    ours = f"{RULES}\n## Backend\n- Lint every file.\n## {other}\n- Use hooks.\n"
    assert drift(repo, {"AGENTS.md": ours, "CLAUDE.md": ours + "- Lint every file.\n"}) == found


def test_chinese(repo):
    same = "本文件为 Claude Code 提供指导。\n\n" + CHINESE.replace("，", ", ").replace(" 21 ", "21")
    assert drift(repo, {"AGENTS.md": CHINESE, "CLAUDE.md": same + "\n## Claude 专用\n- 先列出计划。\n"}) == []
    assert drift(repo, {"CLAUDE.md": CHINESE.replace("不得", "可以")}) == ["CLAUDE.md:3 drift-copy"]


def test_the_finding_shows_both_sides(repo):
    repo.commit({"AGENTS.md": RULES + "\nBack up each night.\n", "GEMINI.md": RULES.replace("21", "14")})
    [found] = repo.findings(only="drift-")
    assert found["message"] == "this copy of AGENTS.md differs from it in 2 statements (1 changed, 1 only there)"
    assert (found["column"], found["end_column"]) == (19, 21)
    assert [(other["path"], other["line"]) for other in found["related"]] == [("AGENTS.md", 2), ("AGENTS.md", 9)]


def test_what_a_copy_gets_by_import_is_not_missing(repo):
    files = {"AGENTS.md": RULES + "\nBack up each night.\n", "CLAUDE.md": RULES + "\n@ops.md\n"}
    assert drift(repo, files | {"ops.md": "Back up each night.\n"}) == []


def test_rules_of_two_agents_are_compared(repo):
    files = {".claude/rules/loans.md": RULES, ".cursor/rules/loans.mdc": "---\nalwaysApply: true\n---\n" + RULES}
    assert drift(repo, files) == []
    assert drift(repo, {".claude/rules/loans.md": RULES.replace("21", "14")}) == [
        ".cursor/rules/loans.mdc:5 drift-copy"
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"AGENTS.md": RULES, "CLAUDE.md": Link("AGENTS.md")},
        {"a/AGENTS.md": RULES, "b/AGENTS.md": RULES.replace("21", "14")},
        {"AGENTS.md": RULES, "GEMINI.md": "- Charge fines in whole cents.\n- Print labels.\n- Sort by author.\n"},
        {"AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@AGENTS.md\n"},
    ],
)
def test_links_neighbours_and_separate_texts_are_not_copies(repo, files):
    assert drift(repo, files, "--hints") == []


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("test_*.py", "*_test.py"),
        ("`test_*.py`", "`*_test.py`"),
        ("logs/*", "logs/**"),
        ("`logs/*`", "`logs/**`"),
        ("`logs/*`", "logs/**"),
        ("**/logs", "*/logs"),
        ("🐛", "✨"),
    ],
)
def test_patterns_and_pictures_are_substance(repo, ours, theirs):
    files = {"AGENTS.md": f"{RULES}\nPick {ours} here.\n", "CLAUDE.md": f"{RULES}\nPick {theirs} here.\n"}
    assert drift(repo, files) == ["CLAUDE.md:9 drift-copy"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("`logs/*`", "logs/*"),
        ("**.env**", ".env"),
        ("**this one.**", "this one."),
        ("🐛 it", "it"),
        ("**`a/*`**", "a/*"),
    ],
)
def test_emphasis_and_decoration_are_not(repo, ours, theirs):
    files = {"AGENTS.md": f"{RULES}\nPick {ours} here.\n", "CLAUDE.md": f"{RULES}\nPick {theirs} here.\n"}
    assert drift(repo, files) == []


@pytest.mark.parametrize(
    "framing",
    [
        "**Source:** .github/instructions/loans.instructions.md\n\n",
        "Adapted from `AGENTS.md`, which is the source of truth.\n\n",
        "<!-- Generated by a script. Do not edit. -->\n\nCanonical sources:\n- the handbook\n- the wiki\n\n",
        "本檔案由 AGENTS.md 同步而來。\n\n",
    ],
)
def test_a_line_about_the_source_is_no_difference(repo, framing):
    rules = RULES + "\n- Print labels.\n- Sort by author.\n"
    assert repo.lint({"AGENTS.md": rules, "GEMINI.md": framing + rules}, only="drift-") == []
    assert len(repo.lint({"AGENTS.md": rules.replace("21", "14")}, only="drift-")) == 1


def test_files_that_share_only_a_tools_block_are_no_copies(repo):
    block = f"<!-- shelver:start -->\n{RULES}<!-- shelver:end -->\n"
    files = {"AGENTS.md": "- Print labels.\n\n" + block, "GEMINI.md": "- Sort by author.\n\n" + block}
    assert drift(repo, files, "--hints") == []


def test_a_shared_section_without_markers_is_a_hint(repo):
    own = "".join(f"- Dust shelf {letter} daily.\n" for letter in "BCDEF")
    assert drift(repo, {"AGENTS.md": RULES, "GEMINI.md": own + RULES}, "--hints") == ["GEMINI.md:1 drift-copy (hint)"]


def test_pointers_to_different_files_are_no_copies(repo):
    pointer = "Read `docs/{}`.\n\nThe root copy is a shim.\n\nLeave it short.\n"
    files = {name: pointer.format(name) for name in ("AGENTS.md", "CLAUDE.md")}
    assert repo.lint(files, only="drift-") == []


def test_copies_of_a_skill_are_compared(repo):
    ours, theirs = (f"{folder}/skills/lend/SKILL.md" for folder in (".agents", ".claude"))
    skill = "---\nname: lend\ndescription: Lends books.\n---\n" + RULES
    assert drift(repo, {ours: skill, theirs: skill, ".claude/skills/renew/SKILL.md": skill.replace("21", "7")}) == []
    assert drift(repo, {".drafts/skills/lend/SKILL.md": skill.replace("21", "7")}) == []
    assert drift(repo, {theirs: skill.replace("21", "14")}) == [f"{theirs}:6 drift-copy"]
    assert drift(repo, {theirs: skill.replace("Lends books", "Lends rare books")}) == [f"{theirs}:3 drift-copy"]
    assert drift(repo, {theirs: skill.replace("Lends books.", ">-\n  Lends\n  books.")}, "--hints") == []


def test_copies_of_a_skill_that_an_installer_adapted_get_a_hint(repo):
    skill = "---\nname: lend\ndescription: Lends books.\n---\n" + RULES + "\nAfterwards run `{}renew` for each loan.\n"
    files = {".agents/skills/lend/SKILL.md": skill.format("$"), ".claude/skills/lend/SKILL.md": skill.format("/")}
    assert drift(repo, files, "--hints") == [".claude/skills/lend/SKILL.md:13 drift-copy (hint)"]


def test_a_shared_block_in_tags_is_a_hint_until_it_differs(repo):
    block = f"<shelver-guidelines>\n\n{RULES}\n</shelver-guidelines>\n"
    files = {"AGENTS.md": block + "\n- Print labels.\n", "GEMINI.md": block}
    assert drift(repo, files, "--hints") == ["GEMINI.md:1 drift-copy (hint)"]
    assert drift(repo, {"GEMINI.md": block.replace("21", "14")}) == ["GEMINI.md:4 drift-copy"]


def test_an_agents_second_file_is_not_reported_again(repo):
    files = {"AGENTS.md": RULES + "\n- Print labels.\n", "CLAUDE.md": RULES, ".claude/CLAUDE.md": RULES}
    assert repo.lint(files, only="drift-") == ["CLAUDE.md:1 drift-copy"]


@pytest.mark.parametrize(("opening", "found"), [("applyTo: '**'\n---", 0), ("Sort the shelves by author.", 1)])
def test_front_matter_out_of_place_is_no_difference(repo, opening, found):
    rules = "## Loans\n\n- Lend a book for 21 days.\n- Never lend a map.\n- Charge fines in whole cents.\n"
    name = ".github/copilot-instructions.md"
    files = {"AGENTS.md": rules, name: f"# Library\n{opening}\n\n{rules}"}
    assert repo.lint(files, only="drift-copy") == [f"{name}:2 drift-copy"] * found


@pytest.mark.parametrize(("own", "mark"), [(10, " (hint)"), (3, "")])
def test_files_with_much_of_their_own_may_be_written_apart(repo, own, mark):
    def items(form, count):
        return [f"- {form.format(number)}\n" for number in range(count)]

    shared = items("Shelf s{0} holds series r{0}.", 16)
    ours, theirs = items("Bind volume v{0} in cloth c{0}.", own * 2), items("Ask desk d{0} about map m{0}.", own)
    files = {
        "AGENTS.md": "".join(shared[:1] + ours + shared[1:]),
        "GEMINI.md": "".join(shared[:1] + theirs + shared[1:]),
    }
    assert repo.lint(files, "--hints", only="drift-copy") == [f"GEMINI.md:2 drift-copy{mark}"]


@pytest.mark.parametrize(
    ("added", "mark"),
    [("For fines, see the `fines` skill.", " (hint)"), ("`AGENTS.md` has the setup.", " (hint)"), ("Waive fines.", "")],
)
def test_an_added_pointer_is_a_hint(repo, added, mark):
    files = {"AGENTS.md": RULES, "GEMINI.md": f"{RULES}\n{added}\n"}
    assert drift(repo, files, "--hints") == [f"GEMINI.md:9 drift-copy{mark}"]


@pytest.mark.parametrize(("days", "expected"), [("21", 0), ("14", 1)])
def test_a_section_recast_as_a_table_is_no_warning(repo, days, expected):
    topics = ("maps", "music", "films")
    rows = "".join(f"| Rare and old {topic} | `{topic}.md` |\n" for topic in topics)
    items = "".join(f"- Rare or old {topic}: `{topic}.md`\n" for topic in topics)
    files = {
        "AGENTS.md": f"{RULES}\n## Guides\n| Topic | Read |\n|-|-|\n{rows}",
        "GEMINI.md": f"{RULES.replace('21', days)}\n## Guides\n{items}",
    }
    assert [len(drift(repo, files)), len(drift(repo, files, "--hints"))] == [expected, 1]


@pytest.mark.parametrize(("own", "mark"), [("", " (hint)"), ("Print labels.\n", "")])
def test_a_file_that_a_tool_writes_whole_gets_a_hint(repo, own, mark):
    block = f"<!-- shelver:start -->\n{RULES.replace('21', '14')}<!-- shelver:end -->\n"
    assert drift(repo, {"AGENTS.md": RULES, "GEMINI.md": block + own}, "--hints") == [f"GEMINI.md:3 drift-copy{mark}"]
