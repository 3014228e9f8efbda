"""Secrets in settings, TOML prompts and linked documents."""

import json

import pytest

from tests.fake_secrets import letters, password, token

SERVERS = [
    {"command": "ledger", "env": {"LEDGER_API_KEY": "@@"}},
    {"command": "docker", "args": ["run", "-e", "LEDGER_TOKEN=@@", "ledger"]},
    {"command": "ledger", "args": ["--api-key", "@@"]},
    {"command": "ledger", "args": ["--token=@@"]},
    {"command": "mcp-remote", "args": ["--header", "Authorization:Bearer @@"]},
    {"type": "http", "url": "https://ledger.internal/mcp", "headers": {"X-Api-Key": "@@"}},
    {"type": "http", "url": "https://ledger.internal/mcp", "headers": {"Authorization": "Bearer @@"}},
    {"type": "http", "url": "https://ledger.internal/mcp?ledgerApiKey=@@&v=2"},
]


def secrets(repo, files):
    return repo.lint({"CLAUDE.md": "Be brief.\n"} | files, "--hints", only="secret-")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_servers_key(repo, indent):
    def files(value):
        texts = (json.dumps({"mcpServers": {"ledger": server}}, indent=indent) for server in SERVERS)
        return {f"p{number}/.mcp.json": text.replace("@@", value) for number, text in enumerate(texts)}

    assert [found.partition(":")[0] for found in secrets(repo, files(letters(32)))] == list(files(""))
    for reference in ("${LEDGER_KEY}", "${env:LEDGER_KEY}", "${input:ledger-key}", "{env:LEDGER_KEY}", "<your key>"):
        assert secrets(repo, files(reference)) == []


def test_hooks_and_toml(repo):
    hook = {"type": "command", "command": f'curl -H "Authorization: Bearer {letters(32)}" https://log.internal'}
    assert secrets(
        repo,
        {
            ".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}}),
            ".codex/config.toml": f'[mcp_servers.db]\ncommand = "db"\nenv = {{ DB_PASSWORD = "{password()}" }}\n',
            ".gemini/commands/deploy.toml": f'prompt = "Deploy.\\n{token()} is the one to use."\n',
        },
    ) == [
        ".claude/settings.json:1 secret-token",
        ".codex/config.toml:3 secret-password",
        ".gemini/commands/deploy.toml:1 secret-token",
    ]


def test_ignored_settings_are_where_keys_belong(repo):
    local = ".claude/settings.local.json"
    assert secrets(repo, {".gitignore": local, local: json.dumps({"env": {"GITHUB_TOKEN": token()}})}) == []


@pytest.mark.parametrize(("name", "level"), [("references/a.md", " (hint)"), ("SKILL.md", "")])
def test_in_a_skills_document_only_a_providers_format_is_sure(repo, name, level):
    path, text = f".claude/skills/ship/{name}", f"Use {token()}.\nSHOP_API_KEY={letters(32, 1)}\n"
    files = {".claude/skills/ship/SKILL.md": "Ship it.\n"} | {path: text}
    assert secrets(repo, files) == [f"{path}:1 secret-token", f"{path}:2 secret-token{level}"]


def test_in_a_linked_document_only_a_providers_format_is_sure(repo):
    text = f"Use {token()}.\nPassword: {password()}\nSHOP_API_KEY={letters(32, 1)}\n"
    assert secrets(repo, {"CLAUDE.md": "See [the steps](docs/a.md).\n", "docs/a.md": text}) == [
        "docs/a.md:1 secret-token",
        "docs/a.md:2 secret-password (hint)",
        "docs/a.md:3 secret-token (hint)",
    ]
