"""What makes a hint of a missing path or command, each beside a look-alike that stays a warning."""

import pytest

SHOP = {"src/shop/cart.py": "x\n", "docs/release.md": "x\n", "package.json": '{"scripts": {"build": "true"}}'}


def warnings(repo, files):
    return repo.lint(SHOP | files, only="stale-")


@pytest.mark.parametrize(
    ("text", "doubted", "claimed"),
    [
        ("The theme is in the {} repo, at `docs/site/`.", "`handbook`", "git"),
        ("We follow {}; see its `src/lexer.py`.", "the tally library", "the till's grammar"),
        ("Look for `docs/team.md`. {}, obey it.", "If it exists", "If in doubt"),
        ("- `src/shop/tax.py` ({})", "待添加", "税率"),
        (
            "```\nsrc/\ndocs/\n  release.md\nweb/   the first shop front, in Vue, {}\n```",
            "may not be present",
            "for staff",
        ),
        ("Types are defined in `{}models/order.ts`.", "@", ""),
        ("The page loads `src/shop/{}`.", "bundle.js", "basket.js"),
        ("The types are `src/shop/{}`.", "cart.d.ts", "cart.ts"),
        ("Checks are set in `.github/{}/*.yml`.", "hooks", "workflows"),
        ("`src/bills/pdf.py` is planned.\n\nSee `src/{}/mail.py`.", "bills", "shop"),
        ("In the `{}` folder, run `npm run proof`.", "../site/", "src/shop/"),
        ("- `./src/shop/basket` {} `src/shop/cart.py`", "→", "is beside"),
        ("The clients are in `src/shop/{}/`.", "generated", "clients"),
        ("Each task is in `docs/{}.md`.", "TASKID-title", "tasks"),
        ("Each task is in `docs/{}-title.md`.", "ISSUEID", "ANDROID"),
        ("See [the notes](src/shop/{}/notes.md).", "xxx", "xxhash"),
        ("{}: `till.test.py` mirrors `src/shop/till.py`.", "Name tests after modules", "Keep in step"),
        ("Jobs are in `src/{{shop,till}}/{}.py`.", "{platform}", "jobs"),
        ("The specs are `docs/{}.md`.", "**", "*_spec"),
        ("Treat `docs/{}` with care.", "temp.md", "tax.md"),
        ("Run `npm run lint`（{}）。", "若添加了配置", "检查格式"),
        ("Cite the specs {} `docs/auth/terms.md`.", "as", "in"),
        ("```\nsrc/\n└── shop/\n    ├── cart.py\n    └── {}\n```", "app.js/app.json", "app.json"),
    ],
)
def test_doubt(repo, text, doubted, claimed):
    others = {".github/CODEOWNERS": "x\n"}
    assert warnings(repo, others | {"AGENTS.md": text.format(doubted) + "\n"}) == []
    assert len(warnings(repo, others | {"AGENTS.md": text.format(claimed) + "\n"})) == 1


def test_another_repositorys_folder_is_doubted_in_every_file(repo):
    files = {
        "AGENTS.md": "The theme is in the handbook repo, at `docs/site/theme/`.\n",
        "CLAUDE.md": "See `docs/site/menu.md`.\n\nRun `cd docs/site`.\n\nSee `docs/menu.md`.\n",
    }
    assert warnings(repo, files) == ["CLAUDE.md:5 stale-path"]


def test_a_command_that_runs_elsewhere_is_doubted_in_every_file(repo):
    files = {
        "AGENTS.md": "From `../site/`:\n\n```sh\nnpm run proof\n```\n",
        "CLAUDE.md": "Run `npm run proof`.\n\nRun `npm run ship`.\n",
    }
    assert warnings(repo, files) == ["CLAUDE.md:3 stale-command"]


@pytest.mark.parametrize(("file", "found"), [("package.json", False), ("src/shop/cart.py", True)])
def test_the_folders_of_a_rule_count_once_it_names_a_file_of_this_project(repo, file, found):
    files = {".claude/rules/code.md": f"Services are in `src/services/`.\n\nSee `{file}`.\n"}
    assert warnings(repo, files) == [".claude/rules/code.md:1 stale-path"] * found


def test_the_folders_of_a_rule_with_a_persona_are_doubted(repo):
    text = "You are an expert.\n\nSee `src/services/`.\n\nSee `src/shop/cart.py` and `docs/tax.md`.\n"
    assert warnings(repo, {".claude/rules/code.md": text}) == [".claude/rules/code.md:5 stale-path"]


@pytest.mark.parametrize(("section", "mark"), [("Life cycle", " (hint)"), ("Conventions", "")])
def test_a_page_about_agents_is_misnamed_only_if_it_instructs(repo, section, mark):
    files = {"agents.md": f"# Agents\n\n## {section}\n\nEach agent polls one queue.\n"}
    assert repo.lint(files, "--hints", only="load-misnamed") == [f"agents.md:1 load-misnamed{mark}"]


@pytest.mark.parametrize(("file", "found"), [("package.json", False), ("src/shop/views/cart.py", True)])
def test_a_deep_path_in_a_skill_counts_once_it_names_a_file_of_this_project(repo, file, found):
    skill = ".claude/skills/views/SKILL.md"
    text = f"---\nname: views\ndescription: Views.\n---\nSee `src/shop/views/post.py` and `{file}`.\n"
    assert warnings(repo, {skill: text, "src/shop/views/cart.py": "x\n"}) == [f"{skill}:5 stale-path"] * found


@pytest.mark.parametrize(("folder", "found"), [("future", False), ("guide", True)])
def test_instructions_among_plans(repo, folder, found):
    name = f"docs/{folder}/AGENTS.md"
    assert warnings(repo, {name: "See `src/shop/tax.py`.\n"}) == [f"{name}:1 stale-path"] * found


@pytest.mark.parametrize(("folder", "found"), [(".tracking", False), ("tracking", True)])
def test_a_scope_in_a_tools_hidden_folder(repo, folder, found):
    name = ".claude/rules/log.md"
    text = f'---\npaths: "**/{folder}/*.md"\n---\nKeep the log.\n'
    assert warnings(repo, {name: text}) == [f"{name}:2 stale-glob"] * found
