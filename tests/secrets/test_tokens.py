"""Tokens are random text in a provider's format, assembled at run time."""

import base64
import json
import random
import string

import pytest

from memlint.secrets import find_secrets

ALNUM = string.ascii_letters + string.digits
HEX = "0123456789abcdef"
RULE = "-" * 5


def noise(length: int, alphabet: str = ALNUM) -> str:
    return "".join(random.Random(length).choices(alphabet, k=length))


def jwt(**claims: str) -> str:
    parts = (json.dumps(part).encode() for part in ({"alg": "HS256"}, claims))
    return ".".join([*(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts), noise(43)])


def found(text: str) -> list[tuple[str, str]]:
    return [(secret.label, text[secret.start : secret.end]) for secret in find_secrets(text)]


GUID = "-".join(noise(32, HEX)[start:end] for start, end in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32)))
FORMATTED = [
    ("Anthropic key", "sk-ant-api03-" + noise(95)),
    ("OpenAI key", "sk-proj-" + noise(156, ALNUM + "-_")),
    ("provider's key", "sk-" + noise(32, HEX)),
    ("GitHub token", "ghs_" + noise(36)),
    ("AWS access key", "ASIA" + noise(16, string.ascii_uppercase)),
    ("Google API key", "AIza" + noise(35)),
    ("Hugging Face token", "hf_" + noise(34, string.ascii_letters)),
    ("SendGrid key", f"SG.{noise(22)}.{noise(43)}"),
    ("Alibaba Cloud access key", "LTAI" + noise(20)),
    ("Volcengine access key", "AKLT" + noise(43)),
    ("Baidu Cloud key", f"bce-v3/ALTAK-{noise(21)}/{noise(40, HEX)}"),
    ("ModelScope token", "ms-" + GUID),
    ("Zhipu key", f"{noise(32, HEX)}.{noise(16)}"),
    ("Discord bot token", f"M{noise(25)}.{noise(6)}.{noise(38)}"),
    ("Telegram bot token", f"{noise(10, string.digits)}:AA{noise(33)}"),
    ("Mailchimp key", noise(32, HEX) + "-us14"),
    ("DingTalk signing secret", "SEC" + noise(64, HEX)),
    ("JWT", jwt(role="service_role")),
]


@pytest.mark.parametrize(
    "frame", ["{}", "Use {}.", "使用{}即可", "| a | `{}` |", "${{A:-{}}}", "https://a.internal/{}/b"]
)
@pytest.mark.parametrize(("label", "value"), FORMATTED, ids=[label for label, _ in FORMATTED])
def test_a_format_needs_no_context(label: str, value: str, frame: str) -> None:
    assert found(frame.format(value)) == [(label, value)]


@pytest.mark.parametrize(
    ("label", "url", "value"),
    [
        ("Slack webhook", "hooks.slack.com/services/T04KQ/B07ZR/", noise(24)),
        ("Discord webhook", "discord.com/api/webhooks/81726354/", noise(68)),
        ("Feishu webhook", "open.larksuite.com/open-apis/bot/v2/hook/", GUID),
        ("DingTalk webhook", "oapi.dingtalk.com/robot/send?access_token=", noise(64, HEX)),
        ("WeCom webhook", "qyapi.weixin.qq.com/cgi-bin/webhook/send?key=", GUID),
    ],
    ids=range(5),
)
def test_webhooks(label: str, url: str, value: str) -> None:
    assert found(f"Post to https://{url}{value}.") == [(label, value)]
    assert found(f"Post to https://{url}{'x' * len(value)}.") == []


@pytest.mark.parametrize(
    "frame",
    [
        "SHOP_API_KEY=@@",
        "For the gateway use key @@",
        "The API key for the staging billing service is @@",
        "- API key\n  - `@@`",
        "MAPS_KEY=@@",
        "API_KEY_PROD='@@'",
        'API_TOKEN="${API_TOKEN:-@@}"',
        '"clientSecret": "@@",',
        "curl -H 'X-Api-Key: @@' shop.internal",
        "Authorization: Bearer @@",
        "shop deploy --token @@",
        "https://shop.internal/feed?key=@@&page=2",
        "//registry.internal/:_authToken=@@",
        "AccountName=shop;AccountKey=@@;",
        "- **API key** (staging): `@@`",
        "The API key for the billing service is @@.",
        "Deploy token:\n```\n@@\n```",
        "- name: SHOP_TOKEN\n  value: @@",
        "| Service | API key |\n|---|---|\n| Maps | `@@` |",
        "| AppSecret | @@ |",
        "接口密钥：@@",
        "地图 Key 为 @@。",
        "Our Mistral key is @@, do not share it.",
        "Use the key @@ for Mistral.",
        "The token we use for Sentry is @@",
        "API key — `@@`",
        "API 密钥\n`@@`",
        'cookies={"sessionid": "@@"}',
        "- Cohere key: `@@`",
        "The key for Mistral is @@.",
        "Use `@@` as the deploy key.",
        "@@ is our billing key.",
        "### API key\n\n`@@`",
        "The access token is\n@@ for now.",
        "- Slack signing secret: @@",
        "JWT signing key: @@",
        "飞书机器人签名校验：@@",
        "curl -H 'Cookie: theme=dark; sessionid=@@' shop.internal",
        "curl -b 'remember_me=@@' shop.internal",
        "Send PHPSESSID=@@ with it.",
        "The session cookie is `@@`.",
        '"args": ["--key","@@"]',
        '"args": [\n  "--api-key",\n  "@@"\n]',
        '"HEADERS": "{\\"Authorization\\": \\"Bearer @@\\"}"',
    ],
)
def test_a_name_makes_a_random_value_a_token(frame: str) -> None:
    for value in (noise(32), noise(32, HEX), GUID, noise(42, ALNUM + "+/") + "=="):
        assert [text for _, text in found(frame.replace("@@", value))] == [value]
    for value in ("YOUR_OWN_KEY_GOES_HERE", "loadSigningMaterialV2", noise(24) + "...", "0123456789abcdef" * 2):
        assert found(frame.replace("@@", value)) == []


@pytest.mark.parametrize("separator", ["\n", "\\n", "\n  ", "\n> "])
def test_private_key(separator: str) -> None:
    body = separator.join([noise(64), noise(65)[:64][::-1], "kQ=="])
    text = separator.join([f"{RULE}BEGIN EC PRIVATE KEY{RULE}", body, f"{RULE}END EC PRIVATE KEY{RULE}"])
    assert found(text) == [("private key", body)]


HARMLESS = [
    f"{RULE}BEGIN PRIVATE KEY{RULE}\n{noise(64)}\n...\n{RULE}END PRIVATE KEY{RULE}",
    f"{RULE}BEGIN PUBLIC KEY{RULE}\n{noise(64)}\n{RULE}END PUBLIC KEY{RULE}",
    "ghp_" + "x" * 36,
    "sk-ant-api03-" + noise(40) + "...",
    "sk-" + "-".join(["put", "the", "real", "one", "in", "this", "very", "long", "spot", "Today"]),
    "task-" + noise(32, HEX),
    "SHOP_KEY=" + jwt(role="anon"),
    "Authorization: Bearer " + jwt(name="John Doe"),
    "Authorization: Basic " + base64.b64encode(b"username:password").decode(),
    f'firebaseConfig = {{\n  apiKey: "AIza{noise(35)}"',
    "NEXT_PUBLIC_MAPS_KEY=" + noise(32),
    "TURNSTILE_SITE_KEY=" + noise(24),
    "STRIPE_KEY=pk_live_" + noise(40),
    "apiKey: cfg.ImageCDN.UploadAPIKey",
    "token = readCSRFHeaderHTML(page)",
    "cache key: " + noise(40, HEX),
    "key: " + noise(32, HEX),
    "nextPageToken: " + noise(32),
    "token_id: " + GUID,
    "Token: 0x" + noise(40, HEX),
    "公钥：" + noise(40),
    "secret: projects/shop/secrets/billing/versions/2",
    f"Cookie: _ga={noise(32)}; csrftoken_v={noise(33)}",
    f'"session_id": "{GUID}"',
    "Signing key: " + noise(40, HEX).upper(),
    "Import the key " + noise(16, HEX).upper(),
    f"The Redis key is {noise(32, HEX)}",
    f"## Tokens\n\n{noise(40, HEX)}",
    "BOT_TOKEN=" + "ABCdefGHIjkl" + "MNOpqrsTUVwxyz",
    "見る（key=worktreeId+instanceId+since）",
    f"Fixed the token in {noise(40, HEX)}",
]


@pytest.mark.parametrize("text", HARMLESS, ids=range(len(HARMLESS)))
def test_look_alikes(text: str) -> None:
    assert found(text) == []


def test_a_version_that_ends_in_a_commit_is_no_token() -> None:
    tail = f"20260415175119-{noise(12, HEX)}"
    assert (len(found(f"auth: `v3.0.0-{tail}`")), len(found(f"auth: `{noise(12)}{tail}`"))) == (0, 1)


def test_a_signed_cookie_is_found_whole() -> None:
    value = f"s%3A{noise(32)}.{noise(20)}%2F{noise(21)}"
    assert found(f"Cookie: connect.sid={value}; theme=dark") == [("session cookie", value)]


def test_a_secret_may_look_like_a_blockchain_address() -> None:
    value = noise(43, "".join(char for char in ALNUM if char not in "0OIl"))
    assert (found(f"API secret: {value}"), found(f"Token: {value}")) == ([("secret key", value)], [])
