"""Paths that git saw removed or renamed, and their repair."""

import pytest

from tests.references.shop import SHOP, TAX, stage

WARNING, HINT = ["AGENTS.md:1 stale-path"], ["AGENTS.md:1 stale-path (hint)"]


def after_removal(repo, text, removed="lib/money/tax.py", others=None, name="AGENTS.md"):
    repo.commit(SHOP | {removed: TAX, name: text + "\n"} | (others or {}))
    assert repo.check("--hints", only="stale-") == []
    stage(repo, {removed: None})
    repo.git("clean", "-qfd")
    return repo.check("--hints", only="stale-")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Deleted rows are purged by `lib/money/tax.py`.", 1),
        ("Die Steuer liegt in money/tax.py.", 1),
        ("金额计算见lib/money/tax.py，旧的写法不要用。", 1),
        ("Mind `tax.py`.", 1),
        ("Mind `/lib/money/tax.py`.", 1),
        ("Mind `lib/`.", 1),
        ("税率见:lib/money/tax.py", 1),
        ("Mind *lib/money/tax.py*.", 1),
        ("Mind [lib/money/tax.py].", 1),
        ("Mind <code>lib/money/tax.py</code>.", 1),
        ("Mind @{lib/money/tax.py}.", 1),
        ("Mind #file:lib/money/tax.py.", 1),
        ("```sh\ncd src/  # first\n$ pytest lib/money/tax.py\n```", 3),
        ("Mind `lib/.../tax.py`.", 1),
        ("Mind `lib/**/*.py`.", 1),
        ("Mind `{src/shop/cart,lib/money/tax}.py`.", 1),
        ("Helpers such as `lib/money/tax.py` are pure.", 1),
        ("Run `pytest lib/money/tax.py -x`.", 1),
        ("```sh\nlint --file=lib/money/tax.py\n```", 2),
        ('```python\nload("lib/money/tax.py")\n```', 2),
        ("```\nshop-app/\n└── lib/\n    └── money/\n        └── tax.py\n```", 3),
        ("```\nsrc/   # uses tax.py\n└── shop/\n```", 2),
    ],
)
def test_a_removal_is_noticed_wherever_the_path_stands(repo, text, line):
    assert after_removal(repo, text) == [f"AGENTS.md:{line} stale-path"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Run `python lib/money/tax.py`.", 1),
        ("Run `cd lib && ls`.", 1),
        ("```sh\n./lib/money/tax.py src/  # see src/shop/cart.py\n  --all\n```", 2),
    ],
)
def test_a_file_that_a_command_runs_belongs_to_the_command_rule(repo, text, line):
    assert after_removal(repo, text) == [f"AGENTS.md:{line} stale-command"]


@pytest.mark.parametrize(
    ("text", "name"),
    [("流程见docs/发布.md，先读。", "docs/发布.md"), ("See `docs/style guide.md`.", "docs/style guide.md")],
)
def test_a_name_may_hold_spaces_or_chinese(repo, text, name):
    assert after_removal(repo, text, name) == WARNING


@pytest.mark.parametrize("name", ["schema.tsp", ".taxrc", "new_feature.py"])
def test_history_needs_no_known_ending_and_knows_no_placeholder(repo, name):
    assert after_removal(repo, f"Mind `{name}`.", f"lib/{name}") == WARNING


def test_a_file_of_the_same_stem_does_not_stand_in(repo):
    assert after_removal(repo, "Mind `src/shop/cart.tsp`.", "src/shop/cart.tsp") == WARNING


def test_a_module_is_named_without_its_ending(repo):
    assert after_removal(repo, "Import `shop/fees`.", "src/shop/fees.py") == WARNING


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("`lib/money/tax.py` was removed.", []),
        ("Use `src/shop/price.py`, not `lib/money/tax.py`.", []),
        ("- 2026-03-02: Added `lib/money/tax.py`.", []),
        ("Call `/lib` for the list.", []),
        ('```js\nimport tax from "./tax.py"\n```', []),
        ("Name modules in snake_case (e.g. `tax.py`).", HINT),
        ("Create helpers in `tax.py`.", HINT),
    ],
)
def test_what_a_removal_does_not_make_untrue(repo, text, found):
    assert after_removal(repo, text) == found


def test_a_path_that_becomes_ignored_is_left_alone(repo):
    repo.commit(SHOP | {"AGENTS.md": "Mind `tax.py` and `lib/money/`.\n"})
    stage(repo, {"lib/money/tax.py": None, ".gitignore": "/lib/money/\n"})
    assert repo.check("--staged", only="stale-") == []


@pytest.mark.parametrize(("code", "found"), [('save("zones.json")', HINT), ("# was zones.json", WARNING)])
def test_a_data_file_that_the_code_names_may_be_made_at_run_time(repo, code, found):
    assert after_removal(repo, "Mind `lib/zones.json`.", "lib/zones.json", {"src/build.py": code}) == found


@pytest.mark.parametrize(
    ("name", "text", "is_found"),
    [
        ("AGENTS.md", "Mind `tax.py`.", False),
        ("lib/AGENTS.md", "Mind `tax.py`.", True),
        ("AGENTS.md", "Mind `money/tax.py`.", False),
        ("AGENTS.md", "Mind `lib/money/tax.py`.", True),
    ],
)
def test_a_namesake_hides_a_removal_only_where_the_text_may_mean_it(repo, name, text, is_found):
    found = after_removal(repo, text, others={"web/lib/money/tax.py": "other = 1\n"}, name=name)
    assert found == [f"{name}:1 stale-path"] * is_found


def test_the_commit_is_named_and_a_later_line_is_not_accused(repo):
    repo.commit(SHOP | {"AGENTS.md": "Mind `tax.py`.\n"})
    repo.commit({"lib/money/tax.py": None})
    commit = repo.git("rev-parse", "HEAD")[:7]
    repo.commit({"AGENTS.md": "Mind `tax.py`.\n\nThe accountant has `tax.py`.\n"})
    messages = [(finding["line"], finding["message"]) for finding in repo.findings(only="stale-")]
    assert messages == [(1, f"`tax.py` does not exist; it was removed in commit {commit}")]


def test_no_namesake_or_look_alike_is_offered_for_a_deleted_file(repo):
    others = {"web/tax.py": "other = 1\n", "lib/money/taxes.py": "third = 1\n"}
    after_removal(repo, "Mind `lib/money/tax.py`.", others=others)
    assert [finding["help"] for finding in repo.findings("--fix")] == ["correct the path, or remove the mention"]


@pytest.mark.parametrize(
    ("before", "new", "after"),
    [
        ("Mind `tax.py`.", "src/vat.py", "Mind `vat.py`."),
        ("Mind `money/tax.py`.", "lib/money/vat.py", "Mind `money/vat.py`."),
        ("Mind `money/tax.py`.", "src/vat.py", "Mind `src/vat.py`."),
        ("Mind `lib/money/`.", "lib/cash/tax.py", "Mind `lib/cash/`."),
        ("Run `pytest lib/money/tax.py::rate`.", "src/vat.py", "Run `pytest src/vat.py::rate`."),
        ("Run `python ./lib/money/tax.py`.", "src/vat.py", "Run `python ./src/vat.py`."),
        ("`lib/money/tax.py` → `src/vat.py`", "src/vat.py", None),
        ("Aus `lib/money/tax.py` wird `src/vat.py`.", "src/vat.py", None),
        ("Run `pytest lib/money/tax.py`.", "src/$(v).py", None),
    ],
)
def test_a_fix_follows_a_rename_and_leaves_its_record(repo, before, new, after):
    repo.commit(SHOP | {"AGENTS.md": before + "\n"})
    stage(repo, {"lib/money/tax.py": None, new: TAX})
    repo.git("clean", "-qfd")
    repo.run("--fix")
    assert repo.read("AGENTS.md") == (after or before) + "\n"


@pytest.mark.parametrize(("dead", "is_found"), [("lib/**/*.py", True), ("**/*.sql", False), ("app/**", False)])
def test_a_scope_is_reported_once_the_files_of_its_folder_are_gone(repo, dead, is_found):
    name = ".claude/rules/code.md"
    repo.commit(SHOP | {name: f'---\npaths: ["src/**", "{dead}"]\n---\nRound up.\n', "db/a.sql": "a\n"})
    repo.git("rm", "-qr", "lib", "db")
    assert repo.check("--hints", only="stale-") == [f"{name}:2 stale-glob"] * is_found


def test_a_fix_moves_a_scope_with_its_folder(repo):
    name, text = ".claude/rules/code.md", '---\npaths: "lib/{}/*.py"\n---\nRound up.\n'
    repo.commit(SHOP | {name: text.format("money")})
    repo.git("mv", "lib/money", "lib/cash")
    repo.run("--fix")
    assert repo.read(name) == text.format("cash")


def test_an_example_counts_only_in_the_change_that_renames_it(repo):
    repo.commit(SHOP | {"AGENTS.md": "Keep modules short, such as `tax.py`.\n"})
    repo.git("mv", "lib/money/tax.py", "lib/money/vat.py")
    assert repo.check("--hints", only="stale-") == WARNING
    repo.commit()
    assert repo.check("--hints", only="stale-") == HINT


def test_a_shallow_clone_reports_less_and_nothing_else(repo):
    repo.commit(SHOP | {"AGENTS.md": "Mind `tax.py`.\n\nMind `src/shop/price.py`.\n"})
    repo.commit({"lib/money/tax.py": None, "src/shop/price.py": None})
    assert repo.check(only="stale-") == [*WARNING, "AGENTS.md:3 stale-path"]
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(repo.path("~/clone")))
    assert repo.check(only="stale-", cwd="~/clone") == ["AGENTS.md:3 stale-path"]


@pytest.mark.parametrize(("folder", "mark"), [("~/.shop/", " (hint)"), ("/var/shop/", " (hint)"), ("/api/", "")])
def test_a_list_may_be_about_a_folder_outside_the_repository(repo, folder, mark):
    assert after_removal(repo, f"Look in `{folder}`.\n\n- `tax.py`: rates") == [f"AGENTS.md:3 stale-path{mark}"]


@pytest.mark.parametrize(
    ("label", "fixed"), [("docs/old.md", "docs/new.md"), ("`old.md`", "`new.md`"), ("the old notes", "the old notes")]
)
def test_a_links_label_follows_a_rename_if_it_names_the_file(repo, label, fixed):
    repo.commit({"web/AGENTS.md": f"See [{label}](../docs/old.md).\n", "docs/old.md": "Use the grid.\n"})
    repo.git("mv", "docs/old.md", "docs/new.md")
    repo.run("--fix")
    assert repo.read("web/AGENTS.md") == f"See [{fixed}](../docs/new.md).\n"


def test_a_namesake_at_the_root_does_not_hide_a_broken_link(repo):
    repo.commit({"web/AGENTS.md": "See [style](docs/s.md).\n", "web/docs/s.md": "Grid.\n", "docs/s.md": "Tabs.\n"})
    assert repo.findings(only="stale-") == []
    repo.git("rm", "-q", "web/docs/s.md")
    assert [(found["path"], found["rule"]) for found in repo.findings(only="stale-")] == [
        ("web/AGENTS.md", "stale-path")
    ]


@pytest.mark.parametrize(
    ("text", "held", "found"),
    [
        ("Write each plan to `docs/plans/`.", "tax.md", 0),
        ("The design is explained in `docs/plans/`.", "tax.md", 1),
        ("Write each plan to `docs/plans/`.", "tax.py", 1),
    ],
)
def test_a_folder_of_documents_may_run_empty(repo, text, held, found):
    repo.commit({"AGENTS.md": text + "\n", f"docs/plans/{held}": "x\n", "docs/index.md": "Index.\n"})
    repo.git("rm", "-qr", "docs/plans")
    assert [each["rule"] for each in repo.findings(only="stale-")] == ["stale-path"] * found


@pytest.mark.parametrize(("package", "found"), [("web", 1), ("core", 0)])
def test_a_pattern_in_a_sample_is_about_its_own_project(repo, package, found):
    sample = '```json\n{"include": ["src/**/specs/*"]}\n```\n'
    repo.commit({"web/AGENTS.md": sample, f"{package}/src/specs/cart.ts": "x\n", "web/src/main.ts": "y\n"})
    repo.git("rm", "-qr", f"{package}/src/specs")
    assert [each["rule"] for each in repo.findings(only="stale-")] == ["stale-path"] * found


def test_a_path_with_a_space_is_reported_once(repo):
    repo.commit({"AGENTS.md": "- In `lib/价格 a.py`.\n", "lib/价格 a.py": "x\n"})
    repo.git("rm", "-qr", "lib")
    assert [each["message"].partition(" does")[0] for each in repo.findings(only="stale-")] == ["`lib/价格 a.py`"]


@pytest.mark.parametrize(("to", "found"), [("docs/done", 0), ("docs/designs", 1)])
def test_documents_that_are_filed_away_leave_their_folder_its_name(repo, to, found):
    plans = {"docs/plans/tax.md": "Add the tax.\n", "docs/done/cart.md": "Add the cart.\n"}
    repo.commit({"AGENTS.md": "Write each plan to `docs/plans/`.\n", **plans})
    repo.write({f"{to}/tax.md": "Add the tax.\n"})
    repo.git("rm", "-qr", "docs/plans")
    repo.git("add", "-A")
    assert [each["rule"] for each in repo.findings(only="stale-")] == ["stale-path"] * found


@pytest.mark.parametrize(
    ("text", "others", "expected"),
    [
        ("Format `.tally` files.", {}, []),
        ("Mind `.tally`.", {"a.tally": "1\n", "b.tally": "2\n"}, []),
        ("Mind `.tally`.", {}, WARNING),
    ],
)
def test_an_extension_is_no_path(repo, text, others, expected):
    assert after_removal(repo, text, ".tally/rates.py", others) == expected


@pytest.mark.parametrize(
    ("removed", "code", "expected"),
    [
        ("data/rates.json", 'HOME = "./data"', HINT),
        ("data/rates.json", "data = 1", WARNING),
        ("data/rates.ts", 'import "./data"', WARNING),
    ],
)
def test_a_folder_that_the_code_names_may_be_made_at_run_time(repo, removed, code, expected):
    assert after_removal(repo, "Mind `data/`.", removed, {"src/main.ts": code + "\n"}) == expected


@pytest.mark.parametrize(("ignored", "expected"), [("answers/", []), ("other/", ["AGENTS.md:5 stale-path"])])
def test_a_folder_that_is_ignored_where_it_is_drawn(repo, ignored, expected):
    tree = "```\nsrc/shop/\n├── cart.py\n├── price.py\n└── answers/\n```\n"
    repo.commit(SHOP | {"AGENTS.md": tree, "lab/answers/a.txt": "1\n", "src/shop/.gitignore": ignored})
    repo.commit({"lab/answers/a.txt": None})
    repo.git("clean", "-qfd")
    assert repo.check("--hints", only="stale-") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It replaces the hand-rolled `make.sh` / `lib/money/tax.py` scripts.", []),
        ("It replaces the rates in `lib/money/tax.py`.", WARNING),
        ("参考 `lib/money/tax.py`（如已存在）", HINT),
        ("Read `lib/money/tax.py` if it already exists.", HINT),
    ],
)
def test_what_is_replaced_or_only_sometimes_there(repo, text, expected):
    assert after_removal(repo, text) == expected


@pytest.mark.parametrize(("remark", "expected"), [("可选，可覆盖默认值", []), ("可选字段也在内", WARNING)])
def test_an_entry_that_is_marked_optional(repo, remark, expected):
    repo.commit(SHOP | {"AGENTS.md": f"- `src/shop/rates.py` 税率表（{remark}）\n"})
    assert repo.check(only="stale-") == expected


@pytest.mark.parametrize(("code", "expected"), [('HOME = "./data"', HINT), ("data = 1", WARNING)])
def test_a_run_time_folder_whose_namesake_was_removed(repo, code, expected):
    repo.commit(SHOP | {"AGENTS.md": "Mind `data/`.\n", "ui/data/rates.ts": "1\n", "src/main.ts": code + "\n"})
    repo.commit({"ui/data/rates.ts": None})
    repo.git("clean", "-qfd")
    assert repo.check("--hints", only="stale-") == expected
