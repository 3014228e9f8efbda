"""What makes a hint of a missing path that history does not know, each beside a look-alike that stays a warning."""

import pytest

SHOP = {"src/shop/cart.py": "x\n", "docs/release.md": "x\n", "package.json": '{"scripts": {"build": "true"}}'}


def warnings(repo, files):
    return repo.lint(SHOP | files, only="stale-")


@pytest.mark.parametrize(
    ("text", "doubted", "claimed"),
    [
        ("The theme is in the {} repo, at `docs/site.md`.", "`handbook`", "git"),
        ("- `src/shop/tax.py` ({})", "待添加", "税率"),
        ("Types are defined in `{}shop/order.ts`.", "@", ""),
        ("The page loads `src/shop/{}`.", "bundle.js", "basket.js"),
        ("The types are `src/shop/{}`.", "cart.d.ts", "cart.ts"),
        ("Checks are set in `.github/{}/*.yml`.", "hooks", "workflows"),
        ("`src/bills/pdf.py` is planned.\n\nSee `src/{}/mail.py`.", "bills", "shop"),
        ("- `./src/shop/basket` {} `src/shop/cart.py`", "→", "is beside"),
        ("The clients are in `src/shop/{}/api.ts`.", "generated", "clients"),
        ("See [the notes](src/shop/{}/notes.md).", "xxx", "xxhash"),
        ("{}: `till.test.py` mirrors `src/shop/till.py`.", "Name tests after modules", "Keep in step"),
        ("Jobs are in `src/{{shop,till}}/{}.py`.", "{platform}", "jobs"),
        ("Themes are kept by `acme/{}`.\n\nSee `handbook/themes.md`.", "handbook", "studio"),
        ("`docs/tags.md`, the nightly tag model, and the old release train are {}.", "retired", "related"),
        ("```\nsrc/\n└── shop/  # uses {}.sh\n    └── cart.py\n```", "Polar", "polar"),
        ("The specs are `docs/{}.md`.", "**", "*_spec"),
        ("```\nsrc/\n└── shop/\n    ├── cart.py\n    └── {}\n```", "app.js/app.json", "app.json"),
    ],
)
def test_doubt(repo, text, doubted, claimed):
    others = {".github/workflows/README": "x\n"}
    assert warnings(repo, others | {"AGENTS.md": text.format(doubted) + "\n"}) == []
    assert len(warnings(repo, others | {"AGENTS.md": text.format(claimed) + "\n"})) == 1


def test_another_repositorys_folder_is_doubted_in_every_file(repo):
    files = {
        "AGENTS.md": "The theme is in the handbook repo, at `docs/site/theme/`.\n",
        "CLAUDE.md": "See `docs/site/menu.md`.\n\nRun `cd docs/site`.\n\nSee `docs/menu.md`.\n",
    }
    assert warnings(repo, files) == ["CLAUDE.md:5 stale-path"]


@pytest.mark.parametrize(("section", "mark"), [("Life cycle", " (hint)"), ("Conventions", "")])
def test_a_page_about_agents_is_misnamed_only_if_it_instructs(repo, section, mark):
    files = {"agents.md": f"# Agents\n\n## {section}\n\nEach agent polls one queue.\n"}
    assert repo.lint(files, "--hints", only="load-misnamed") == [f"agents.md:1 load-misnamed{mark}"]


@pytest.mark.parametrize(("folder", "found"), [(".tracking", False), ("tracking", True)])
def test_a_scope_in_a_tools_hidden_folder(repo, folder, found):
    name = ".claude/rules/log.md"
    text = f'---\npaths: "**/{folder}/*.md"\n---\nKeep the log.\n'
    assert warnings(repo, {name: text}) == [f"{name}:2 stale-glob"] * found


LAYOUT = "- `docs/`: guides\n- `src/`: code\n- `src/shop/`: the shop\n- `src/plugins/`: {}\n"
TREE = "```\nsrc/\n├── shop/\n│   └── cart.py\n└── plugins/  # {}\n```\n"


@pytest.mark.parametrize("text", [LAYOUT, TREE])
@pytest.mark.parametrize(
    ("remark", "found"),
    [
        ("payment plugins", 1),
        ("reserved for payment plugins", 0),
        ("glue, when no package fits", 0),
        ("plugins should live here", 0),
        ("generated payment plugins", 0),
        ("插件必须放这里", 0),
    ],
)
def test_a_folder_for_things_to_come(repo, text, remark, found):
    assert len(warnings(repo, {"AGENTS.md": text.format(remark)})) == found


@pytest.mark.parametrize(("code", "found"), [('makedirs("src/plugins")\n', 0), ("plugins = []\n", 1)])
def test_a_folder_that_the_code_names(repo, code, found):
    assert len(warnings(repo, {"AGENTS.md": LAYOUT.format("payment plugins"), "src/shop/cart.py": code})) == found


@pytest.mark.parametrize(("installed", "found"), [("house-style", 0), ("other-style", 1)])
def test_a_link_into_a_skill_that_a_script_installs(repo, installed, found):
    skill = "---\ndescription: Reviews.\n---\nSee [the style](../house-style/references/names.md).\n"
    files = {".claude/skills/review/SKILL.md": skill, "setup.sh": f"skills add acme/skills --skill {installed}\n"}
    assert len(warnings(repo, files)) == found


@pytest.mark.parametrize(("rule", "mark"), [("money.mdc", " (hint)"), ("screens/money.mdc", ""), ("README.md", "")])
def test_pages_in_a_folder_of_their_own_beside_working_rules(repo, rule, mark):
    page = ".cursor/rules/screens/cart.md"
    files = {f".cursor/rules/{rule}": "---\nalwaysApply: true\n---\nUse cents.\n", page: "# The cart page\n"}
    assert repo.lint(files, "--hints", only="load-misnamed") == [f"{page}:1 load-misnamed{mark}"]
