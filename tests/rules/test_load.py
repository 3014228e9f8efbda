import os

import pytest

from tests.sandbox import Link, posix_only

RULE = "Store money as cents.\n"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("agents.md", "AGENTS.md"),
        ("CLAUDE.MD", "CLAUDE.md"),
        ("CLAUDE.md.txt", "CLAUDE.md"),
        ("web/Gemini.md", "web/GEMINI.md"),
        (".claude/CLAUDE.local.md", "CLAUDE.local.md"),
        (".codex/AGENTS.md", "AGENTS.md"),
        ("copilot-instructions.md", ".github/copilot-instructions.md"),
        (".github/instructions/sql-instructions.md", ".github/instructions/sql.instructions.md"),
        (".claude/rules/sql.mdc", ".claude/rules/sql.md"),
        (".cursor/sql.mdc", ".cursor/rules/sql.mdc"),
        (".claude/skills/ship/skill.md", ".claude/skills/ship/SKILL.md"),
        (".claude/skills/ops/ship/SKILL.md", ".claude/skills/ship/SKILL.md"),
        (".claude/skills/ship/ship.md", ".claude/skills/ship/SKILL.md"),
        (".claude/skill/ship/SKILL.md", ".claude/skills/ship/SKILL.md"),
        (".agents/skills/ops/ship/skill.md", ".agents/skills/ops/ship/SKILL.md"),
        (".gemini/agents/ops/ship.md", ".gemini/agents/ship.md"),
        (".claude/command/ship.md", ".claude/commands/ship.md"),
    ],
)
def test_misnamed(repo, name, expected):
    repo.commit({name: "---\ndescription: Money\n---\n" + RULE, "web/package.json": "{}"})
    assert [(f["rule"], f["path"], f["help"]) for f in repo.findings()] == [
        ("load-misnamed", name, f"rename it to `{expected}`")
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"docs/agents.md": RULE},
        {".agents/AGENTS.md": RULE},
        {"site/providers/gemini.md": RULE},
        {"claude.md": "---\ntitle: Claude\n---\nA model.\n"},
        {".cursor/rules/README.md": RULE},
        {".claude/skills/ship/reference.md": RULE},
        {".claude/skills/ship/SKILL.md": RULE, ".claude/skills/ship/ship.md": "---\ntitle: Ship\n---\n"},
        {".codex/agents/notes.md": RULE},
        {"CLAUDE.md": "@.cursor/rules/money.md\n", ".cursor/rules/money.md": RULE},
        {"CLAUDE.md": "Read `.cursor/rules/money.md` first.\n", ".cursor/rules/money.md": RULE},
        {"memlint.toml": 'agents = ["claude"]', ".cursor/rules/money.md": RULE},
        {"CLAUDE.md": Link("ai/claude.md"), "ai/claude.md": RULE, "ai/package.json": "{}"},
    ],
)
def test_not_misnamed(repo, files):
    assert repo.lint(files) == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"CLAUDE.md": Link("gone.md")}, ["CLAUDE.md:1 load-symlink"]),
        ({"CLAUDE.md": Link("CLAUDE.md")}, ["CLAUDE.md:1 load-symlink"]),
        ({".claude/skills": Link("../gone")}, [".claude/skills:1 load-symlink"]),
        ({".claude/skills": Link("../skills"), "skills/a/notes.txt": "A.\n"}, []),
        ({"CLAUDE.md": Link("built.md"), ".gitignore": "built.md\n"}, []),
        ({"CLAUDE.md": "AGENTS.md\n", "AGENTS.md": RULE}, ["CLAUDE.md:1 load-symlink"]),
        ({"CLAUDE.md": "Hello\n"}, []),
    ],
)
def test_links(repo, files, expected):
    assert repo.lint(files) == expected


def test_a_flattened_link_becomes_an_import(repo):
    repo.commit({"CLAUDE.md": "AGENTS.md", "AGENTS.md": RULE})
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (0, "@AGENTS.md")


def test_a_checkout_without_links_is_not_failed_or_rewritten(repo):
    repo.commit({"CLAUDE.md": Link("AGENTS.md"), "AGENTS.md": RULE})
    repo.git("config", "core.symlinks", "false")
    repo.write({"CLAUDE.md": None})
    repo.git("checkout", "CLAUDE.md")
    assert (repo.run("--fix").status, repo.read("CLAUDE.md")) == (0, "AGENTS.md")
    assert repo.check("--hints", only="load-sym") == ["CLAUDE.md:1 load-symlink (hint)"]


@pytest.mark.parametrize(("encoding", "line"), [("gbk", 2), ("utf-16", 1), ("utf-16-le", 1), ("utf-8-sig", None)])
def test_encoding(repo, encoding, line):
    found = repo.lint({"CLAUDE.md": "# Shop rules\n金额用分。\n".encode(encoding)})
    assert found == ([f"CLAUDE.md:{line} load-encoding"] if line else [])


@pytest.mark.parametrize(
    ("depth", "expected"), [(49, "CLAUDE.md:3 import-missing"), (51, "CLAUDE.md:1 load-unreadable")]
)
def test_nesting_limit(repo, depth, expected):
    assert repo.lint({"CLAUDE.md": "- " * depth + "x\n\n@gone.md\n"}) == [expected]


@pytest.mark.parametrize("name", [".claude/commands/a.md", ".claude/agents/a.md", ".claude/skills/a/b.md", "docs/a.md"])
def test_what_the_agent_is_led_to_is_never_passed_unread(repo, name):
    files = {"CLAUDE.md": "Read `docs/a.md`.\n", ".claude/skills/a/SKILL.md": RULE}
    assert repo.lint(files | {name: RULE.encode("utf-16")}, only="load-") == [f"{name}:1 load-encoding"]
    assert repo.lint({name: b"x" * (4 * 2**20 + 1)}, only="load-") == [f"{name}:1 load-unreadable"]


def test_size_limit(repo):
    assert repo.lint({"CLAUDE.md": "@big.md\n", "big.md": b"x" * (4 * 2**20 + 1)}) == ["big.md:1 load-unreadable"]


@posix_only
def test_a_pipe_is_not_opened(repo):
    os.mkfifo(repo.path("CLAUDE.md"))
    assert repo.check() == ["CLAUDE.md:1 load-unreadable"]


CLAUDE, CURSOR, COPILOT = ".claude/rules/a.md", ".cursor/rules/a.mdc", ".github/instructions/a.instructions.md"
SKILL, SHARED_SKILL = ".claude/skills/ship/SKILL.md", ".agents/skills/ship/SKILL.md"


@pytest.mark.parametrize(
    ("name", "front", "expected"),
    [
        (CLAUDE, "paths: db/*.sql", None),
        (CLAUDE, "paths: **/*.sql", "2 hint"),
        (CLAUDE, "paths:\n  - **/*.sql", "2"),
        (CLAUDE, "applyTo: db/*.sql", "2"),
        (CLAUDE, "globs: '**/*'", None),
        (CLAUDE, "description: a --- b\npaths: db/*.sql", "3"),
        (CLAUDE, "paths:\n  include: db", "2"),
        (CLAUDE, "paths: []", "2"),
        (COPILOT, 'applyTo: "**/*.go", "**/*.sql"', "2"),
        (COPILOT, "applyTo: [**/*.sql]", "2"),
        (COPILOT, "applyTo:\n  - **/*.sql", "2"),
        (COPILOT, "applyTo: **/*.sql", None),
        (COPILOT, 'applyTo: ["**/*.sql"]\ndescription: For: SQL', None),
        (CURSOR, "globs: **/*.sql, *.ts\nalwaysApply: false", None),
        (CURSOR, "paths: db/*.sql", "2"),
        (COPILOT, 'applyTo: "**"', None),
        (COPILOT, "globs: db/*.sql", "2"),
        (".windsurf/rules/a.md", "trigger: always", "2"),
        (".windsurf/rules/a.md", "trigger: glob\nglobs: *.sql", None),
        (".kiro/steering/a.md", "inclusion: fileMatch", "2"),
        (SKILL, "name: ship\ndescription: Ships. Use it to release.", None),
        (SKILL, "name: Ship\ndescription: Ships.", "2 hint"),
        (SKILL, "name: ship\ndescription: Ships: fast.", "3 hint"),
        (SKILL, "name: ship\ndescription: Fixes issue #12 fast.", "3"),
        (SKILL, "name: ship\ndescription: 'Fixes issue #12 fast.'", None),
        (SKILL, "name: ship\ndescription: Ships.\n  bad: [\nx", "4"),
        (SKILL, "name: ship\ndescription: " + "x" * 1100, "3 hint"),
        (SKILL, "name: ship\ndescription: " + "x" * 1600, "3"),
        (SHARED_SKILL, "name: ship\ndescription: " + "x" * 1100, "3"),
        (SHARED_SKILL, "name: ship", "1"),
        ("CLAUDE.md", "Never push to main.", "1"),
        ("CLAUDE.md", "title: Shop", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_front_matter(repo, name, front, expected):
    line, _, hint = (expected or "").partition(" ")
    found = repo.lint({name: f"---\n{front}\n---\n{RULE}", "db/a.sql": ""}, "--hints", only=("load-", "stale-"))
    assert found == ([f"{name}:{line} load-front-matter{' (hint)' * bool(hint)}"] if expected else [])


def test_a_link_makes_a_file_a_rule(repo):
    files = {"AGENTS.md": RULE, CURSOR: Link("../../AGENTS.md")}
    assert repo.lint(files, "--hints", only="load-front") == ["AGENTS.md:1 load-front-matter (hint)"]


@pytest.mark.parametrize(("text", "line"), [("\n---\npaths: db\n---\nA.\n", 2), ("---\npaths: db\nA.\n", 1)])
def test_displaced_front_matter(repo, text, line):
    assert repo.lint({CLAUDE: text}) == [f"{CLAUDE}:{line} load-front-matter"]


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        (".claude/settings.json", '{"claudeMdExclude": []}', '{"claudeMdExcludes": []}'),
        (".claude/settings.json", '{"claudeMdExcludes": ["old/CLAUDE.md"]}', '{"claudeMdExcludes": ["**/old/*"]}'),
        (".claude/settings.json", '{"claudeMdExcludes": [],}', '{"model": "x"}'),
        (".claude/settings.json", '{"autoMemoryDirectory": "./m"}', '{"autoMemoryDirectory": "~/m"}'),
        (".claude/settings.json", '{"instructionFiles": "claude-md"}', '{"autoMemoryEnabled": false}'),
        (".codex/config.toml", "tui.project_doc_max_bytes = 1", "project_doc_max_bytes = 65536"),
        (".codex/config.toml", "memories.max_unused_days = 400", "memories.max_unused_days = 365"),
        (".codex/config.toml", 'memories.use_memories = "yes"', "memories.some_later_key = 1"),
        (".codex/config.toml", "project_root_markers = []", "features.memory_tool = true"),
        (
            ".codex/config.toml",
            'project_doc_fallback_filenames = ["a/b.md"]',
            'project_doc_fallback_filenames = ["b.md"]',
        ),
        (
            ".gemini/settings.json",
            '{"contextFileName": "AGENTS.md"}',
            '// Shared.\n{"context": {"fileName": "AGENTS.md"}}',
        ),
        (".gemini/settings.json", '{"context": {"filename": "AGENTS.md"}}', '{"context": {"fileName": ["AGENTS.md"]}}'),
        ("opencode.json", '{"instructions": ["gone.md"]}', '{"instructions": ["https://example.org/a.md",]}'),
        (".aider.conf.yml", "read: GONE.md", "read: [AGENTS.md]"),
    ],
)
def test_settings(repo, name, wrong, right):
    assert repo.lint({"AGENTS.md": RULE, name: wrong}) == [f"{name}:1 load-settings"]
    assert repo.lint({name: right}) == []


def test_nothing_for_an_agent_named_in_the_config(repo):
    assert repo.lint({"CLAUDE.md": RULE, "memlint.toml": 'agents = ["claude", "codex"]'}) == [
        "CLAUDE.md:1 load-nothing"
    ]
    assert repo.lint({".codex/config.toml": 'project_doc_fallback_filenames = ["CLAUDE.md"]'}) == []


def test_a_generated_file_is_not_nothing(repo):
    assert repo.lint({"CLAUDE.md": RULE, ".codex/config.toml": "", ".gitignore": "AGENTS.md\n"}) == []


@pytest.mark.parametrize(
    ("name", "front", "lines"),
    [
        (CLAUDE, "paths: DB/*.SQL", []),
        (CLAUDE, "paths: db", []),
        (CLAUDE, "paths: ./db/*.sql", [2]),
        (CLAUDE, "paths: dist/**", []),
        (CLAUDE, "paths:\n- db/*.sql\n- lib/**\n- '*.psql'", []),
        (CLAUDE, "paths:\n- db/*.sql\n- db/old/**", [4]),
        (CLAUDE, "paths:\n- '*.ts'\n- '*.tsx'", []),
        (CLAUDE, "paths:\n- lib/*.sql\n- app/**", [3]),
        (CLAUDE, "paths:\n- db/a.sql\n- db/a.psql", []),
        (CLAUDE, "paths: db/old.sql", [2]),
        (COPILOT, "applyTo: '**/Dockerfile'", []),
        (COPILOT, "applyTo: 'db/**/*.clj,deps.edn'", []),
        (COPILOT, "applyTo: 'tests/**,**/*.rb'", []),
        (COPILOT, "applyTo: db/", [2]),
        (COPILOT, "applyTo: 'db/*.{sql,psql}'", []),
        (CURSOR, "globs: *.sql", []),
        (CURSOR, "globs: *.ts\nalwaysApply: true", []),
    ],
)
def test_stale_glob(repo, name, front, lines):
    files = {name: f"---\n{front}\n---\n{RULE}", "db/a.sql": "", ".gitignore": "dist/\n"}
    assert repo.lint(files) == [f"{name}:{line} stale-glob" for line in lines]


def test_rules_that_are_published_for_other_projects_only_hint(repo):
    files = {CLAUDE: f"---\npaths: 'src/**'\n---\n{RULE}", "README.md": "Copy these rules.\n"}
    assert repo.lint(files, "--hints") == [f"{CLAUDE}:2 stale-glob (hint)"]
    assert repo.lint({"app.py": ""}) == [f"{CLAUDE}:2 stale-glob"]


@pytest.mark.parametrize("pattern", ["*.go", "**/*.go", "cmd/**/*.go"])
def test_a_scope_for_a_file_type_is_dormant_until_git_sees_its_files_go(repo, pattern):
    files = {CLAUDE: f"---\npaths: '{pattern}'\n---\n{RULE}", "cmd/app.py": ""}
    assert repo.lint(files, "--hints") == [f"{CLAUDE}:2 stale-glob (hint)"]
    repo.commit({"cmd/till/main.go": "package main\n"})
    repo.git("rm", "-qr", "cmd/till")
    assert repo.check() == [f"{CLAUDE}:2 stale-glob"]


@pytest.mark.parametrize(("folder", "mark"), [("src", " (hint)"), ("lib", "")])
def test_a_scope_in_a_missing_folder_is_not_dormant(repo, folder, mark):
    files = {"src/tax.py": "A = 1\n", CLAUDE: f'---\npaths: "{folder}/**/*.ts"\n---\nName every constraint.\n'}
    assert repo.lint(files, "--hints") == [f"{CLAUDE}:2 stale-glob{mark}"]
