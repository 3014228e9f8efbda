"""`decision-conflict` and `drift-conflict`, which share what counts as a clash."""

import pytest

RULES = ("decision-", "drift-conflict")
CLASHES = [
    ("Always use pnpm.", "Package manager: yarn"),
    ("Write tests with Jest.", "Use Vitest for all tests."),
    ("Format with Prettier.", "The formatter is Biome."),
    ("Indent with tabs.", "Use 2 spaces for indentation."),
    ("Use single quotes.", "Use double quotes for strings."),
    ("Always use semicolons.", "No semicolons."),
    ("Max line length: 100", "Keep lines under 80 characters."),
    ("Test coverage must be at least 80%.", "Minimum coverage: 90%"),
    ("Use Node 18.", "The project requires Node.js 22."),
    ("Always squash commits.", "Never squash commits."),
    ("Always squash commits.", "You must never squash commits."),
    ("Always squash commits.", "Stop squashing commits."),
    ("Always squash commits.", "Squashing commits is not allowed."),
    ("Always squash commits.", "Commits must never be squashed."),
    ("Always squash commits.", "Never squash commits, because history matters."),
    ("Always squash commits.", "❌ Squash commits"),
    ("必须使用默认导出。", "不能使用默认导出。"),
    ("必須使用預設匯出。", "嚴禁使用預設匯出。"),
    ("Use barrel files.", "Avoid barrel files."),
    ("**Do not** push to `main`.", "Push to main."),
    ("统一使用 pnpm 安装依赖。", "使用yarn安装依赖。"),
    ("缩进使用 2 个空格。", "使用4空格缩进。"),
    ("字符串使用单引号。", "Use double quotes."),
    ("必须使用默认导出。", "禁止使用默认导出。"),
]
LOOK_ALIKES = [
    ("Always use pnpm.", "Never use yarn."),
    ("Always use pnpm.", "Always use uv."),
    ("Always use pnpm.", "Use yarn for the docs site."),
    ("Always use pnpm.", "Use yarn; this overrides the other file."),
    ("Always use pnpm.", "Use npm or pnpm."),
    ("Use Jest for unit tests.", "Use Vitest for browser tests."),
    ("Indent Python with 4 spaces.", "Indent YAML with 2 spaces."),
    ("## Python\nIndent with 4 spaces.", "## TypeScript\nIndent with 2 spaces."),
    ("## Exporter\nIndent with 4 spaces.", "Use 4 spaces, not tabs."),
    ("Keep lines under 100 characters.", "Keep commit subject lines under 72 characters."),
    ("Keep lines under 100 characters.", "Keep files under 200 lines."),
    ("Requires Python 3.10+.", "Use Python 3.12."),
    ("Never use default exports.", "Use default exports for pages."),
    ("Never import a from b.", "Always import b from a."),
    ("Never skip the tests.", "Run the tests."),
    ("Add tests.", "No need to add tests."),
    ("Never push to main.", "Don't:\n- Push to main."),
    ("Never skip the hooks.", "In an outage:\n- Skip the hooks."),
    ("前端使用 2 个空格缩进。", "后端使用 4 个空格缩进。"),
]


@pytest.mark.parametrize(("one", "other"), CLASHES + LOOK_ALIKES)
def test_files_that_one_agent_loads(repo, one, other):
    found = repo.lint({".claude/rules/style.md": one, "CLAUDE.md": other}, only=RULES)
    assert found == ["CLAUDE.md:1 decision-conflict"] * ((one, other) in CLASHES)


@pytest.mark.parametrize(("one", "other"), CLASHES + LOOK_ALIKES)
def test_files_of_two_agents(repo, one, other):
    found = repo.lint({"AGENTS.md": one, "GEMINI.md": other}, only=RULES)
    assert found == ["GEMINI.md:1 drift-conflict"] * ((one, other) in CLASHES)


@pytest.mark.parametrize(
    ("path", "front"),
    [("web/CLAUDE.md", ""), ("CLAUDE.local.md", ""), (".claude/rules/web.md", "---\npaths: web/**\n---\n")],
)
def test_a_narrower_file_may_choose_differently(repo, path, front):
    assert repo.lint({"CLAUDE.md": "Use pnpm.", path: front + "Use yarn."}, only=RULES) == []


def test_the_users_file_counts_only_on_request(repo):
    repo.commit({"CLAUDE.md": "Use pnpm.", "~/.claude/CLAUDE.md": "Use yarn."})
    assert repo.check(only=RULES) == []
    assert repo.check("--user", only=RULES) == ["CLAUDE.md:1 decision-conflict"]


@pytest.mark.parametrize(
    ("choice", "command", "is_conflict"),
    [
        ("Use pnpm, not npm.", "Set up with `npm install`.", True),
        ("Use pnpm. Never use npm.", "Build with `npm run build`.", True),
        ("我们用 pnpm，不用 npm。", "安装依赖：`npm install`", True),
        ("Use uv, not pip.", "Setup: `pip install -r requirements.txt`", True),
        ("Use pnpm.", "Build with `npm run build`.", False),
        ("Use pnpm, not npm.", "Get it with `npm install -g pnpm`.", False),
        ("Use pnpm, not npm.", "In `docs/`, run `npm install`.", False),
        ("Use uv, not pip.", "Try it with `pip install shop`.", False),
    ],
)
def test_a_command_against_a_stated_ban(repo, choice, command, is_conflict):
    found = repo.lint({"AGENTS.md": command, "CLAUDE.md": f"@AGENTS.md\n\n{choice}\n"}, only=RULES)
    assert found == ["AGENTS.md:1 decision-conflict"] * is_conflict


def test_a_label_bans_the_items_under_it(repo):
    files = {"AGENTS.md": "Always squash commits.\n\nDon't:\n- Squash commits.\n"}
    assert repo.lint(files, only=RULES) == ["AGENTS.md:4 decision-conflict"]


def test_an_install_command_shows_a_files_package_manager(repo):
    files = {"AGENTS.md": "Install: `pnpm install`", "GEMINI.md": "```sh\nyarn install\n```\n"}
    assert repo.lint(files, only=RULES) == ["GEMINI.md:2 drift-conflict"]


@pytest.mark.parametrize(
    "text",
    [
        "- `wide.txt` - 2-space indentation\n- `hard.txt` - tabs instead of spaces\n",
        "**Add to lib when:**\n\n- It is shared.\n\n**Don't add to lib when:**\n\n- It is used once.\n",
    ],
)
def test_descriptions_and_lead_ins_choose_nothing(repo, text):
    assert repo.lint({"AGENTS.md": text}, only="decision-") == []
