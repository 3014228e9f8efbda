import pytest

from memlint.report.text import width
from tests.sandbox import Link, posix_only

RULE = "Store money as cents.\n"
FILES = {
    "AGENTS.md": RULE,
    "CLAUDE.md": "@AGENTS.md\n@docs/规则.md\n@gone.md\n",
    "docs/规则.md": "@more.md\n",
    "docs/more.md": "More.\n",
    "web/AGENTS.md": "Use hooks.\n",
    ".github/copilot-instructions.md": Link("../AGENTS.md"),
    ".claude/rules/sql.md": "---\npaths: '*.sql'\n---\nName it.\n",
}


def test_side_by_side(repo):
    repo.commit(FILES)
    assert (
        repo.run("context").out
        == """\
What each agent loads when started at the root

                       claude    codex  copilot
AGENTS.md                 yes      yes  2 times
CLAUDE.md                 yes        -      yes
docs/more.md              yes        -      yes
docs/规则.md              yes        -      yes
gone.md               missing        -  missing
web/AGENTS.md          hidden        -    later
.claude/rules/sql.md    later        -    later
Bytes at the start         73       22       95
~Tokens at the start       21        6       27

later: after a read; hidden: by another file
`memlint context --agent AGENT` shows the order and the reasons.
"""
    )


def test_in_detail(repo):
    repo.commit(FILES)
    assert (
        repo.run("context", "--agent", "claude", "--touch", "a.sql").out
        == """\
Claude Code, started at the root (as observed on 2.1.358)

                                lines      bytes  ~tokens
CLAUDE.md                           3         36       10
├─ AGENTS.md                        1         22        6
└─ docs/规则.md                     1          9        3
   └─ docs/more.md                  1          6        2
After the read:
.claude/rules/sql.md                4         32        8

█░░░░░░░░░░░░░░░░░░░░░░░ 73 of 40,000 bytes (budget), 39,927 left

Not loaded
  It does not exist (imported by CLAUDE.md):
    gone.md
  Its text is already loaded:
    .github/copilot-instructions.md
  Hidden by CLAUDE.md:
    web/AGENTS.md
"""
    )


@pytest.mark.parametrize("arguments", [(), ("--agent", "codex"), ("--agent", "claude")])
def test_it_fits_80_columns(repo, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "80")
    name = "很长的文件夹名字/" * 6
    signs = dict.fromkeys([".cursorrules", ".rules", "GEMINI.md", "QWEN.md", "WARP.md", "opencode.json"], "{}")
    repo.commit(
        signs | {"AGENTS.md": f"@./{name}a.md\n" + "word " * 9000, f"{name}a.md": RULE, f"{name}AGENTS.md": RULE}
    )
    assert 70 < max(map(width, repo.run("context", *arguments).out.split("\n"))) <= 80


def test_the_home_folder_is_read_only_when_asked(repo):
    repo.commit({"CLAUDE.md": RULE, "~/.claude/CLAUDE.md": RULE})
    loaded = [repo.json("context", *extra)["agents"]["claude"]["loaded"] for extra in ([], ["--user"])]
    assert [[file["path"] for file in files] for files in loaded] == [
        ["CLAUDE.md"],
        ["~/.claude/CLAUDE.md", "CLAUDE.md"],
    ]


SCOPED = "---\n{}\n---\nRule.\n"


@pytest.mark.parametrize(
    ("agent", "files", "loaded"),
    [
        (
            "cursor",
            {
                ".cursor/rules/a.mdc": SCOPED.format("alwaysApply: true"),
                ".cursor/rules/b.mdc": SCOPED.format("globs: **/*.py"),
                ".cursor/rules/c.mdc": SCOPED.format("globs: *.py"),
                ".cursor/rules/d.mdc": SCOPED.format("description: D"),
                ".cursor/rules/e.md": RULE,
            },
            ".cursor/rules/a.mdc .cursor/rules/b.mdc AGENTS.md CLAUDE.md src/AGENTS.md",
        ),
        (
            "windsurf",
            {".devin/rules/a.md": RULE, ".windsurf/rules/b.md": RULE},
            ".devin/rules/a.md AGENTS.md src/AGENTS.md",
        ),
        (
            "cline",
            {".clinerules/a.txt": RULE, ".clinerules/b.md": SCOPED.format("paths: ['*.go']")},
            ".clinerules/a.txt AGENTS.md",
        ),
        ("roo", {".roo/rules/a.md": RULE, ".roorules": RULE}, ".roo/rules/a.md AGENTS.md"),
        ("kiro", {".kiro/steering/a.md": SCOPED.format("inclusion: manual")}, "AGENTS.md src/AGENTS.md"),
        ("aider", {".aider.conf.yml": "read: CLAUDE.md"}, "CLAUDE.md"),
        ("zed", {".cursorrules": RULE}, ".cursorrules"),
        ("warp", {"WARP.md": RULE}, "WARP.md"),
        ("jules", {}, "AGENTS.md"),
        ("junie", {".junie/guidelines.md": RULE}, "AGENTS.md"),
        ("amp", {"AGENTS.md": "@a.md", "a.md": RULE}, "AGENTS.md a.md src/AGENTS.md"),
        ("qwen", {"QWEN.md": "@a.md", "a.md": RULE}, "QWEN.md a.md AGENTS.md"),
        ("kimi", {".kimi-code/AGENTS.md": RULE}, ".kimi-code/AGENTS.md AGENTS.md"),
        ("hermes", {"HERMES.md": RULE}, "HERMES.md src/AGENTS.md"),
        ("openclaw", {"SOUL.md": RULE, "MEMORY.md": RULE}, "AGENTS.md SOUL.md MEMORY.md"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_documented_agents(repo, agent, files, loaded):
    repo.commit({"AGENTS.md": RULE, "CLAUDE.md": RULE, "src/AGENTS.md": RULE} | files)
    report = repo.json("context", "--agent", agent, "--touch", "src/a.py")["agents"][agent]
    assert [file["path"] for file in report["loaded"]] == loaded.split()


def test_skills_subagents_hooks_and_servers_are_listed_with_what_is_dropped(repo):
    hook = '{"hooks": [{"type": "command", "command": "notify --key hush"}]}'
    repo.commit(
        {
            ".claude/skills/ship/SKILL.md": "Ship.\n",
            ".claude/agents/review.md": "---\nname: review\n---\nReview.\n",
            ".claude/settings.json": f'{{"hooks": {{"Stop": [{hook}, {hook}],\n"PreCommit": [{hook}]}}}}',
            ".mcp.json": '{"mcpServers": {"ledger": {"command": "ledger"}}}',
        }
    )
    assert repo.run("context", "--agent", "claude").out.partition("No instructions are loaded.\n\n")[
        2
    ].splitlines() == [
        *("Skills", "  ship", ""),
        *("Subagents", "  dropped review (.claude/agents/review.md:1)", "    there is no `description`", ""),
        *("Hooks", "  Stop (2)", "  dropped PreCommit (.claude/settings.json:2)"),
        *("    there is no event `PreCommit` (line 2)", "", "MCP servers", "  ledger"),
    ]
    assert ["Hooks", "2", "of", "3"] in map(str.split, repo.run("context").out.splitlines())


@posix_only
@pytest.mark.parametrize("arguments", [(), ("--agent", "claude")])
def test_no_name_starts_a_line_as_a_workflow_command(repo, arguments):
    files = ["CLAUDE.md", "::error::x/CLAUDE.md", " ::error::y/AGENTS.md", ".claude/skills/::error::z/SKILL.md"]
    repo.commit(dict.fromkeys(files, "Be brief.\n"))
    lines = [line.strip() for line in repo.run("context", *arguments).out.splitlines() if "::e" in line]
    assert len(lines) >= 2 and not any(line.startswith("::") for line in lines)


def test_a_file_that_loads_through_a_link_is_not_called_hidden(repo):
    repo.commit(
        {"CLAUDE.md": "Be brief.\n", "web/AGENTS.md": "Use named exports.\n", "web/CLAUDE.md": Link("AGENTS.md")}
    )
    assert {file["cause"] for file in repo.json("context")["agents"]["claude"]["skipped"]} == {"later"}
