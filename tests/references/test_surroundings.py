"""What the text around a dead path excuses, each beside a look-alike that stays a warning."""

import pytest

from tests.references.shop import SHOP, TAX, stage

FILES = SHOP | {"README.md": "x\n", "docs/release.md": "x\n", ".gitignore": ".deps/\n"}
SKILL = "---\nname: bills\ndescription: Writes bills. Use it for bills.\n---\n\n"
BUNDLE = ".claude/skills/bills"


def warnings(repo):
    return repo.check(only="stale-")


@pytest.mark.parametrize(
    ("text", "doubted", "claimed"),
    [
        ("The tests are in `src/shop/{}.py`.", "MyTest", "MysqlTest"),
        ("The notes are in `docs/{}.md`.", "TICKETID-summary", "ANDROID-summary"),
        ("The counts are `src/shop/hits*.{}`.", "json", "py"),
        ("Totals come from `src/shop/{}` and `src/shop/cart`.", "addTotals", "totals"),
        ("The steps are in README.md {} docs/setup.md.", "or", "and"),
        ("The steps are in `docs/RELEASE.md` (here `{}`).", "docs/release.md", "README.md"),
        ("{} schemas in `src/shop/schemas.py`.", "Define", "Mind the"),
        ("**Recommended {}:**\n\n- Design: `docs/design.md`", "layout", "reading"),
        ("- `{}`: the engine. Read `src/shop/engine.py`.", ".deps/engine/", "lib/money/"),
        ("Edit the {} `src/shop/gate.sh`.", "scaffolded", "short"),
    ],
)
def test_a_guess_is_doubted(repo, text, doubted, claimed):
    assert repo.lint(FILES | {"AGENTS.md": text.format(doubted) + "\n"}, only="stale-") == []
    assert len(repo.lint(FILES | {"AGENTS.md": text.format(claimed) + "\n"}, only="stale-")) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("**The till (apps/till):**\n\n- `lib/money/tax.py`: rates", 0),
        ("## Till\n\n- `lib/money/tax.py`: rates", 0),
        ("Paths are relative to\n`apps/till/`.\n\n## Rates\n\nMind `lib/money/tax.py`.", 0),
        ("路径均相对于 `apps/till`。\n\n## 税率\n\n见 `lib/money/tax.py`。", 0),
        ("**The shop (src/shop):**\n\n- `lib/money/tax.py`: rates", 1),
        ("Paths are relative to `src/`.\n\n## Rates\n\nMind `lib/money/tax.py`.", 1),
    ],
)
def test_a_moved_path_may_start_from_a_folder_that_the_text_names(repo, text, count):
    repo.commit(SHOP | {"AGENTS.md": text + "\n"})
    repo.commit({"lib/money/tax.py": None, "apps/till/lib/money/tax.py": TAX})
    assert len(warnings(repo)) == count


def test_a_heading_does_not_excuse_the_change_that_moves_the_path(repo):
    repo.commit(SHOP | {"AGENTS.md": "## Till\n\n- `lib/money/tax.py`: rates\n"})
    stage(repo, {"lib/money/tax.py": None, "apps/till/lib/money/tax.py": TAX})
    assert warnings(repo) == ["AGENTS.md:3 stale-path"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("# RATES.md", 0),
        ("# Shop\n\n## RATES.md", 1),
        ("Mind `*TES.md`.", 0),
        ("```sh\n# All rates to RATES.md\nmake\n```", 0),
        ("```sh\nrates --output RATES.md\n```", 0),
        ("```sh\nrates --input RATES.md\n```", 1),
    ],
)
def test_a_deleted_file_need_not_be_meant(repo, text, count):
    repo.commit(SHOP | {"AGENTS.md": text + "\n", "RATES.md": "Three in a hundred.\n"})
    repo.commit({"RATES.md": None})
    assert len(warnings(repo)) == count


@pytest.mark.parametrize(("page", "count"), [("assets/plan.md", 0), ("plan.template.md", 0), ("references/plan.md", 1)])
def test_the_links_of_a_template_start_from_its_output(repo, page, count):
    files = {f"{BUNDLE}/SKILL.md": f"{SKILL}See [the plan]({page}).\n", f"{BUNDLE}/{page}": "See [it](./terms.md).\n"}
    assert len(repo.lint(FILES | files, only="stale-")) == count


@pytest.mark.parametrize(
    ("owner", "count"), [("the web-design", 0), ("the `fonts`", 0), ("the `bills`", 1), ("this", 1)]
)
def test_a_file_may_be_another_skills(repo, owner, count):
    files = {f"{BUNDLE}/SKILL.md": f"{SKILL}See [the sizes](reference/sizes.md) from {owner} skill.\n"}
    assert len(repo.lint(FILES | files, only="stale-")) == count
