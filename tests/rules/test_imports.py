import pytest

from tests.sandbox import Link

FILES = {
    "docs/a.md": "A.\n",
    "docs/my notes.md": "N.\n",
    "docs/r.mdc": "R.\n",
    "规则.md": "规。\n",
    "src/app.py": "x = 1\n",
    "package.json": '{"dependencies": {"@acme/design.md": "1"}}\n',
    ".gitignore": "generated/\n",
}


def lint(repo, line, *arguments):
    return repo.lint(FILES | {"CLAUDE.md": f"# Shop\n\n{line}\n"}, *arguments, only=("import-", "secret-"))


@pytest.mark.parametrize(
    "line",
    [
        "@docs/a.md",
        "See @docs/a.md, then go.",
        "**@docs/a.md**",
        "[@docs/a.md](docs/a.md)",
        "@docs/a.md#top",
        "@./规则.md",
        "@docs/my\\ notes.md",
        "Ask @alice, @acme/team or ops@example.org; accounts end in @example.org",
        "Use @types/node, @acme/design.md and @Transactional or @pytest.mark.slow here.",
        "Import from @/lib/db.ts or @/components",
        "The @docs team owns @src here.",
        "Write @path/to/file.md or @filename.md to import.",
        "`@docs/gone.md` and <!-- @docs/gone.md --> and \\@docs/gone.md",
        "- Run `cat @docs/gone.md now`",
        "```\n@docs/gone.md\n```",
        "@generated/schema.md",
        "@~/.claude/mine.md",
        "@docs/a.md\n\nAs said (@docs/a.md).",
        "[site](https://example.org/@docs/a.md)",
    ],
)
def test_correct_lines_are_quiet(repo, line):
    assert lint(repo, line) == []


@pytest.mark.parametrize(
    "line",
    [
        "@docs/gone.md",
        "先读 @docs/gone.md。",
        "See @gone.json, too.",
        "@docs/A.md",
        "@docs/a",
        "@docs/*.md",
        "- @src/gone.py",
    ],
)
def test_missing(repo, line):
    assert lint(repo, line) == ["CLAUDE.md:3 import-missing"]


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("先读 @docs/a.md。", "先读 @docs/a.md 。"),
        ("参见@docs/a.md文件", "参见 @docs/a.md 文件"),
        ("See @package.json, then go.", "See @package.json , then go."),
        ("See (@docs/a.md).", "See ( @docs/a.md)."),
        ("@规则.md", "@./规则.md"),
        ("@docs/my notes.md", "@docs/my\\ notes.md"),
        ("@docs\\a.md", "@docs/a.md"),
        ("@docs/a.md:12", None),
        ("Follow @docs/a.md's rules.", None),
        ("@docs/", None),
        ("@docs/r.mdc", None),
        ("<my_rules>\n@docs/a.md", None),
        ("<rules> \n@docs/a.md\n</rules>", None),
    ],
)
def test_inert_and_its_fix(repo, line, fixed):
    assert lint(repo, line) == [f"CLAUDE.md:{3 + line.startswith('<')} import-inert"]
    assert repo.run("--fix").status == (0 if fixed else 1)
    assert repo.read("CLAUDE.md") == f"# Shop\n\n{fixed or line}\n"


def test_a_folder_of_code_in_a_sentence_only_hints(repo):
    assert lint(repo, "The code is in @src/ today.", "--hints") == ["CLAUDE.md:3 import-inert (hint)"]


@pytest.mark.parametrize("line", ["@../a.md", "@../repo/docs/a.md", "@/docs/a.md", "@/home/ann/a.txt", "@C:\\a\\b.md"])
def test_outside(repo, line):
    assert lint(repo, line) == ["CLAUDE.md:3 import-outside"]


def test_a_personal_file_may_import_from_anywhere(repo):
    assert repo.lint({".gitignore": "*.local.md\n", "CLAUDE.local.md": "@/home/ann/a.md\n"}) == []


def test_fixes_for_base_folder_and_rename(repo):
    repo.commit({".claude/CLAUDE.md": "@docs/a.md\n@../old.md\n", "docs/a.md": "A.\n", "old.md": "Old text.\n"})
    repo.git("mv", "old.md", "docs/new.md")
    assert repo.run("--fix").status == 0
    assert repo.read(".claude/CLAUDE.md") == "@../docs/a.md\n@../docs/new.md\n"


def test_a_namesake_is_suggested_but_not_written(repo):
    repo.commit({"a/CLAUDE.md": "@./notes.md\n", "notes.md": "Other.\n"})
    assert [(found["rule"], found["fixable"]) for found in repo.findings()] == [("import-missing", False)]


def test_each_agent_is_judged_by_its_own_rules(repo):
    files = {"a.md": "A.\n", "CLAUDE.md": "See @a.md.\n", "GEMINI.md": "See @a.md.\n"}
    assert repo.lint(files) == ["GEMINI.md:1 import-inert"]


def test_a_fault_is_reported_once_under_the_real_path(repo):
    files = {"ai/main.md": "@gone.md\n", "CLAUDE.md": Link("ai/main.md"), "AGENTS.md": Link("ai/main.md")}
    assert repo.lint(files | {"GEMINI.md": Link("AGENTS.md")}) == ["ai/main.md:1 import-missing"]


def test_too_deep_unless_loaded_another_way(repo):
    chain = {f"{n}.md": f"@{n + 1}.md\n" for n in range(1, 5)} | {"5.md": "End.\n"}
    assert repo.lint(chain | {"CLAUDE.md": "@1.md\n"}) == ["4.md:1 import-too-deep"]
    assert repo.findings()[0]["message"].endswith("CLAUDE.md -> 1.md -> 2.md -> 3.md -> 4.md -> 5.md")
    assert repo.lint({"CLAUDE.md": "@1.md @5.md\n"}) == []


def test_a_loop_is_reported_once_and_a_diamond_not_at_all(repo):
    files = {"CLAUDE.md": "@a.md @b.md\n", "GEMINI.md": "@b.md\n", "a.md": "@b.md\n", "b.md": "B.\n"}
    assert repo.lint(files) == []
    assert repo.lint({"b.md": "@a.md\n"}) == ["b.md:1 import-cycle"]


@pytest.mark.parametrize("arguments", [(), ("--tracked",)])
def test_uncommitted(repo, arguments):
    repo.commit({"CLAUDE.md": "@new.md\n@mine.md\n", ".gitignore": "mine.md\n"})
    repo.write({"new.md": "New.\n", "mine.md": "Mine.\n"})
    hint = ["CLAUDE.md:2 import-uncommitted (hint)"]
    assert repo.check("--hints", *arguments) == ["CLAUDE.md:1 import-uncommitted", *hint]
    repo.git("add", "new.md")
    assert repo.check("--hints", *arguments) == hint


def test_new_work_that_is_wholly_untracked_is_fine(repo):
    repo.write({"CLAUDE.md": "@new.md\n", "new.md": "New.\n"})
    assert repo.check() == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("@.env", True),
        ("@~/.aws/credentials", True),
        ("`@.env`", False),
        ("@.env.example", False),
        ("Use @config.key", False),
    ],
)
def test_secret_import(repo, line, expected):
    files = {"CLAUDE.md": line + "\n", ".env.example": "A=\n"}
    assert repo.lint(files, only="secret-") == ["CLAUDE.md:1 secret-import"] * expected


def test_gemini_repeating_imports_is_refused_at_the_limit(repo):
    def layer(n):
        return "".join(f"@l{n}_{k}.md\n" for k in range(12))

    files = {f"l{n}_{k}.md": layer(n + 1) if n < 4 else "End.\n" for n in range(5) for k in range(12)}
    assert repo.lint(files | {"GEMINI.md": layer(0)}, only=("load-", "import-")) == ["GEMINI.md:1 load-unreadable"]


def test_code_pointed_at_from_the_root_only_hints(repo):
    files = FILES | {".claude/rules/a.md": "The types are in @src/app.py today.\n\n@src/app.py\n"}
    assert repo.lint(files, "--hints") == [
        ".claude/rules/a.md:1 import-missing (hint)",
        ".claude/rules/a.md:3 import-missing",
    ]


@pytest.mark.parametrize("namesake", ["notes.md", "web/Notes.md"])
def test_a_deleted_file_is_not_replaced_by_a_namesake(repo, namesake):
    repo.commit({"web/CLAUDE.md": "@notes.md\n", "web/notes.md": "Use the grid.\n"})
    repo.git("rm", "-q", "web/notes.md")
    repo.write({namesake: "Other.\n"})
    repo.git("add", "-A")
    assert [(found["rule"], found["fixable"]) for found in repo.findings()] == [("import-missing", False)]


def test_the_record_of_a_move_is_not_rewritten(repo):
    repo.commit({"CLAUDE.md": "- @docs/old.md → @docs/new.md\n", "docs/old.md": "Use the grid.\n"})
    repo.git("mv", "docs/old.md", "docs/new.md")
    repo.run("--fix")
    assert repo.read("CLAUDE.md") == "- @docs/old.md → @docs/new.md\n"
