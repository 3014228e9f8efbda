import re

import pytest

from tests.fake_secrets import password, token


@pytest.mark.parametrize(
    ("index", "is_orphan"),
    [
        ("- [Tides](topics/tides.md)", False),
        ("- 潮汐见topics/tides.md。", False),
        ("- [[tides]]", False),
        ("- One file for each subject is in `topics/`.", False),
        ("- [Old](topics/old-tides.md)", True),
        ("- Tides matter.", True),
    ],
)
def test_orphan(repo, index, is_orphan):
    notes = dict.fromkeys(["memory/topics/tides.md", "memory/2026-01-02.md", "memory/README.md"], "Text.\n")
    found = repo.lint({"memory/MEMORY.md": index, **notes}, only="memory-")
    assert found == ["memory/topics/tides.md:1 memory-orphan"] * is_orphan


def test_a_memory_file_elsewhere_is_checked_without_its_neighbours(repo):
    assert repo.lint({"docs/MEMORY.md": f"{token()}\n", "docs/other.md": f"{token(1)}\n"}) == [
        "docs/MEMORY.md:1 secret-token"
    ]


def test_committed_personal_settings_get_a_hint(repo):
    repo.commit({"CLAUDE.md": "Be brief.\n", ".claude/settings.local.json": "{}\n"})
    assert [(found["severity"], found["message"]) for found in repo.findings("--hints")] == [
        ("hint", "`.claude/settings.local.json` belongs to one person, but git tracks it")
    ]


def test_one_finding_for_a_committed_local_memory(repo):
    shared = {".claude/agent-memory/a/MEMORY.md": "Shared.\n"}
    local = {".claude/agent-memory-local/a/MEMORY.md": "- a.md\n", ".claude/agent-memory-local/a/a.md": "A.\n"}
    assert repo.lint(shared | local) == [".claude/agent-memory-local/a/MEMORY.md:1 private-committed"]


@pytest.mark.parametrize(
    "name",
    [
        "tests/fixtures/CLAUDE.md",
        ".claude/commands/ship.md",
        ".claude/skills/a/notes.md",
        "imported.py",
        "skills/a/SKILL.md",
    ],
)
def test_secrets_are_found_wherever_a_prompt_may_get_them(repo, name):
    files = {"CLAUDE.md": "@imported.py\n", "imported.py": "x = 1\n", "README.md": token()}
    assert repo.lint(files | {name: f"@gone.md\nkey = '{token()}'\n"}, only="secret-") == [f"{name}:2 secret-token"]


@pytest.mark.parametrize(
    ("text", "is_hidden"),
    [
        ("a\U000e0041\U000e0042", True),
        ("if \u202eadmin", True),
        ("😀" + "\U000e0100" * 5, True),
        ("a" + "\u200b\u200c" * 6, True),
        ("\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f 👨\u200d👩\u200d👧 ❤\ufe0f", False),
        ("\u2067שלום\u2069 \u200fمرحبا", False),
    ],
    ids=range(6),
)
def test_invisible(repo, text, is_hidden):
    assert repo.lint({"AGENTS.md": text}) == ["AGENTS.md:1 text-invisible"] * is_hidden


def test_the_user_audit(repo):
    memory = "~/.claude/projects/-other-project/memory"
    own = f"~/.claude/projects/{re.sub('[^A-Za-z0-9]', '-', repo.root.as_posix())}/memory"
    chronicle = "~/.codex/memories_extensions/chronicle/resources/day.md"
    repo.write(
        {
            "~/.claude/CLAUDE.md": "@gone.md\n",
            "~/.codex/AGENTS.md": f"The database password is {password()} for now.\n",
            "~/.gemini/GEMINI.md": "Be brief.\n",
            f"{memory}/MEMORY.md": "- [Gone](gone.md)\n",
            f"{memory}/lost.md": "Lost.\n",
            f"{own}/MEMORY.md": "".join(f"- Note {n}\n" for n in range(201)),
            "~/.codex/memories/MEMORY.md": "Notes.\n",
            "~/.codex/memories/raw_memories.md": "Raw.\n",
            chronicle: token(),
        }
    )
    expected = [
        "~/.claude/CLAUDE.md:1 import-missing",
        f"{memory}/MEMORY.md:1 stale-path",
        f"{memory}/lost.md:1 memory-orphan",
        f"{own}/MEMORY.md:201 budget-truncated",
        "~/.codex/AGENTS.md:1 secret-password",
        f"{chronicle}:1 secret-token",
    ]
    assert sorted(repo.check("--user")) == sorted(expected)
    assert sorted(repo.check("--user", cwd="~/")) == sorted(expected)
    assert not repo.cache.exists()
    assert repo.check() == []


def test_the_user_audit_is_the_same_from_the_home_folder(repo):
    text = "@~/notes/gone.md\n\nKeep helpers in `.claude/scripts/run.py` and `src/utils/io.py`.\n"
    repo.write({"~/.claude/CLAUDE.md": text})
    expected = ["~/.claude/CLAUDE.md:1 import-missing"]
    assert repo.check("--user") == repo.check("--user", cwd="~/") == expected
    assert repo.check("--user", ".claude", cwd="~/") == expected


def test_a_type_named_with_an_acronym_is_no_key(repo):
    assert (
        repo.lint({"AGENTS.md": "```python\ndef run(credentials: HTTPAuthCredentials = Depends(auth)): ...\n```\n"})
        == []
    )
