"""Files that hold secrets, known by name."""

NAMES = frozenset(
    """.envrc .netrc _netrc .pgpass pgpass.conf .my.cnf .mylogin.cnf .pypirc .htpasswd .git-credentials .s3cfg .boto
    .vault-token .vault_pass .dockercfg .secrets .dev.vars kubeconfig id_rsa id_dsa id_ecdsa id_ed25519""".split()
)
ENDINGS = tuple(
    """.env .key .p8 .p12 .pfx .ppk .jks .keystore .kdbx .tfstate /.aws/credentials /.cargo/credentials
    /.gem/credentials /.docker/config.json /.kube/config /gh/hosts.yml /.codex/auth.json /.composer/auth.json""".split()
)
DATA_SUFFIXES = frozenset("json yaml yml toml ini txt csv properties tfvars xml conf".split())
DATA_STEMS = ("secret", "secrets", "credentials", "passwords", "service-account", "serviceaccountkey", "-creds")
SOURCE_SUFFIXES = frozenset("md mdc mdx rst js mjs cjs ts py go rs rb php".split())
# A part of a name that marks a blank, public or encrypted copy.
HARMLESS = frozenset(
    """example examples sample samples template tpl tmpl dist default defaults schema pub public
    enc encrypted sops age gpg sealed""".split()
)
CERTIFICATES = frozenset("ca cacert cert certs certificate chain fullchain bundle csr".split())


def holds_secrets(path: str) -> bool:
    path = "/" + path.replace("\\", "/").lower()
    name = path.rpartition("/")[2]
    stem, _, suffix = name.rpartition(".")
    parts = set(name.replace("-", ".").replace("_", ".").split("."))
    if parts & HARMLESS or suffix in SOURCE_SUFFIXES:
        return False
    if suffix == "pem":
        return "key" in parts or not parts & CERTIFICATES
    if suffix in DATA_SUFFIXES and (stem.endswith(DATA_STEMS) or stem.startswith(("client_secret", "secrets."))):
        return True
    return name in NAMES or name.startswith((".env.", ".env-", ".env_", ".dev.vars.")) or path.endswith(ENDINGS)
