import pytest

from memlint.secrets import is_secret_file


@pytest.mark.parametrize(
    ("secret", "harmless"),
    [
        (".env", ".env.example"),
        ("api/.env.production", "api/.env.production.template"),
        ("deploy/prod.env", "deploy/sample.env"),
        (".env.local", "docs/.env.md"),
        ("~/.ssh/id_ed25519", "~/.ssh/id_ed25519.pub"),
        ("tls/privkey.pem", "tls/fullchain.pem"),
        ("tls/ca-key.pem", "tls/ca.pem"),
        ("C:\\Users\\me\\.aws\\credentials", "docs/credentials"),
        ("config/secrets.yml", "config/secrets.enc.yml"),
        ("gcp-credentials.json", "credentials.py"),
        (".netrc", ".nvmrc"),
        (".pgpass", "docs/secrets.md"),
    ],
)
def test_names(secret: str, harmless: str) -> None:
    assert (is_secret_file(secret), is_secret_file(harmless)) == (True, False)
