import pytest

RULES = "- Lend a book for 21 days.\n- Never lend a reference book.\n- Charge fines in whole cents.\n"
MORE = "- Back up each night.\n"
BANNER = "<!-- Generated from AGENTS.md. Do not edit. -->\n"


def block(text, begin="BEGIN loans", end="END loans"):
    return f"<!-- {begin} -->\n{text}<!-- {end} -->\n"


def drift(repo, files):
    return repo.lint(files, "--hints", only=("drift-", "load-shadowed"))


@pytest.mark.parametrize(
    "banner", [BANNER, "> This file is a mirror of `AGENTS.md`.\n\n", "<!-- 本文件由AGENTS.md自动生成，请勿修改 -->\n"]
)
def test_a_mirror_is_held_to_its_source(repo, banner):
    assert drift(repo, {"AGENTS.md": RULES, "CLAUDE.md": banner + RULES}) == []
    assert drift(repo, {"AGENTS.md": RULES + MORE}) == ["CLAUDE.md:1 drift-mirror"]


def test_the_fix_adds_only_what_is_missing(repo):
    head = "\ufeff" + BANNER + "# CLAUDE.md\n\n"
    repo.commit({"AGENTS.md": "# AGENTS.md\n\n" + MORE + RULES, "CLAUDE.md": (head + RULES).replace("\n", "\r\n")})
    assert repo.run("--fix").status == 0
    assert repo.read("CLAUDE.md") == (head + MORE + RULES).replace("\n", "\r\n")


@pytest.mark.parametrize("own", [RULES + "- Sort by author.\n", RULES.replace("21", "14")])
def test_a_mirror_with_text_of_its_own_is_not_overwritten(repo, own):
    repo.commit({"AGENTS.md": RULES + MORE, "CLAUDE.md": BANNER + own})
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (1, BANNER + own)


def test_a_text_that_is_generated_but_not_copied_is_no_mirror(repo):
    files = {"plan.md": RULES, "CLAUDE.md": "<!-- Generated from plan.md -->\nA library, in brief.\n"}
    assert drift(repo, files) == []


def test_a_mirror_of_two_sources(repo):
    files = {"a.md": RULES, "b.md": MORE, "CLAUDE.md": "<!-- Generated from a.md and b.md -->\n" + RULES + MORE}
    assert drift(repo, files) == []


def test_twin_blocks_differ_and_neither_is_known_to_be_right(repo):
    wrapper = "@AGENTS.md\n\n" + block(RULES)
    assert drift(repo, {"AGENTS.md": block(RULES), "CLAUDE.md": wrapper}) == []
    assert drift(repo, {"AGENTS.md": block(RULES + MORE)}) == ["CLAUDE.md:3 drift-mirror"]
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (1, wrapper)


def test_a_block_that_names_its_source_is_fixed(repo):
    begin = "BEGIN loans (from docs/loans.md)"
    repo.commit({"docs/loans.md": "# Loans\n\n" + RULES + MORE, "AGENTS.md": block(RULES, begin)})
    assert (repo.run("--fix").status, repo.read("AGENTS.md")) == (0, block(RULES + MORE, begin))


def test_blocks_for_notes_by_hand_may_differ(repo):
    ours, theirs = (block(text, "MANUAL ADDITIONS START", "MANUAL ADDITIONS END") for text in (RULES, MORE))
    assert drift(repo, {"AGENTS.md": ours, "CLAUDE.md": "@AGENTS.md\n\n" + theirs}) == []


def test_a_mirror_that_equalled_its_source_at_the_last_commit_is_written_again(repo):
    begin, changed = "BEGIN loans (from AGENTS.md)", RULES.replace("21", "14").replace("- Charge", "- Take")
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": BANNER + RULES, "GEMINI.md": block(RULES, begin)})
    repo.write({"AGENTS.md": changed})
    assert repo.run("--fix").status == 0
    assert (repo.read("CLAUDE.md"), repo.read("GEMINI.md")) == (BANNER + changed, block(changed, begin))


def test_an_uncommitted_edit_to_the_mirror_is_kept(repo):
    repo.commit({"AGENTS.md": RULES, "CLAUDE.md": BANNER + RULES})
    repo.write({"CLAUDE.md": BANNER + RULES.replace("21", "14")})
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (1, BANNER + RULES.replace("21", "14"))


@pytest.mark.parametrize(
    "text",
    [
        BANNER + "- 每本书最多借 21 天。\n- 工具书不得外借。\n",
        BANNER + "- Presta cada libro tres semanas.\n- Cobra las multas en céntimos.\n",
        BANNER + "Loans last three weeks, and fines are exact.\n",
        "<!-- Summary generated from AGENTS.md. Do not edit. -->\n" + RULES,
    ],
)
def test_a_generated_translation_or_summary_is_left_alone(repo, text):
    assert repo.lint({"AGENTS.md": RULES + MORE, "GEMINI.md": text}, only="drift-") == []


def test_a_block_that_is_installed_for_several_of_the_users_agents(repo):
    repo.commit({"AGENTS.md": MORE, "~/.claude/CLAUDE.md": block(RULES), "~/.codex/AGENTS.md": block(RULES)})
    assert repo.check("--user", "--hints", only="drift-") == []
    repo.write({"~/.claude/CLAUDE.md": block(RULES.replace("21", "14"))})
    assert repo.check("--user", "--hints", only="drift-") == ["~/.claude/CLAUDE.md:2 drift-mirror (hint)"]


@pytest.mark.parametrize("slot", ["{{DAYS}}", "{{ loan.days }}", "<%= days %>"])
def test_a_template_is_not_compared_with_what_it_comes_to(repo, slot):
    template = RULES.replace("21", slot)
    repo.commit({"AGENTS.md": template + MORE, "GEMINI.md": BANNER + RULES + MORE})
    assert drift(repo, {}) == ["GEMINI.md:2 drift-mirror (hint)"]
    assert drift(repo, {"GEMINI.md": BANNER + template}) == ["GEMINI.md:1 drift-mirror"]


@pytest.mark.parametrize(("length", "mark"), [(5, " (hint)"), (2, "")])
def test_long_blocks_of_one_name_may_be_worded_apart(repo, length, mark):
    ours = (RULES + MORE + "- Shelve returns by noon.\n").splitlines(keepends=True)
    theirs = ["Search the catalogue", "Ask about rare maps", "Reserve rooms hourly", "Scan tickets", "Label gifts"]
    other = "@AGENTS.md\n\n" + block("".join(f"- {line}.\n" for line in theirs[:length]))
    found = drift(repo, {"AGENTS.md": block("".join(ours[:length])), "CLAUDE.md": other})
    assert found == [f"CLAUDE.md:4 drift-mirror{mark}"]


@pytest.mark.parametrize("wrap", [block, str])
@pytest.mark.parametrize(("call", "mark"), [("/kit:plan", " (hint)"), ("/kit:ship", "")])
def test_each_agent_calls_a_command_in_its_own_way(repo, wrap, call, mark):
    text = RULES + "- Before you shelve a new series, run `{}` on it.\n"
    files = {"AGENTS.md": wrap(text.format("$kit-plan")), "GEMINI.md": wrap(text.format(call))}
    expected = "GEMINI.md:5 drift-mirror" if wrap is block else "GEMINI.md:4 drift-copy"
    assert repo.lint(files, "--hints", only=("drift-copy", "drift-mirror")) == [expected + mark]
