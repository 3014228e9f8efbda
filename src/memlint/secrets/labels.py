"""What the words before a value say that it is."""

import re

from memlint.secrets.source import REACH, Source
from memlint.secrets.values import SEGMENTS

JOINING_MARKS = " \t`'\"*:=>|(,：（「“"
JOINING_WORDS = (" is", " is now", " was", " to", "是", "为", "為", "用")
# A name that ends in one of these words, and the label of its value.
NOUNS = {
    **dict.fromkeys("token pat bearer accesstoken authtoken apitoken".split(), "access token"),
    **dict.fromkeys("apikey appkey accesskey secretkey ak sk".split(), "API key"),
    **dict.fromkeys("secret appsecret corpsecret clientsecret credential credentials".split(), "secret key"),
    **dict.fromkeys("authorization auth basic".split(), "authorization header"),
}
CHINESE_NOUNS = {"令牌": "access token", **dict.fromkeys("密钥 秘钥 私钥 密鑰 金鑰 凭证 授权码".split(), "secret key")}
# "Key" alone is as often a key of a map, a cache or a table.
KEY_KINDS = frozenset(
    """api access secret private auth master encryption license licence app admin service role client account
    subscription deploy write aes hmac jwt production prod staging live server""".split()
)
# Words that may follow the noun, as in API_KEY_PROD.
TRAILERS = frozenset("prod production staging stage live value base v".split())
NOT_SECRET = frozenset(
    """public publishable pub anon site idempotency cache partition sort primary foreign object storage page next
    continuation cursor csrf xsrf verification example sample fake dummy mock contract mint address gpg pgp host
    ssh dedupe routing lock project search file folder doc sheet spreadsheet wiki node vapid""".split()
)
NOT_SECRET_CHINESE = ("公钥", "公开", "示例", "例如")


def label_before(source: Source, at: int) -> str:
    """The words that lead up to a value: on its line, or ending in a colon on the line above."""
    before = source.before(at)
    if before.strip(JOINING_MARKS + "-") in ("", "value"):
        lines = source.text[max(at - len(before) - REACH, 0) : at - len(before)].split("\n")
        above = next((line for line in reversed(lines) if line.strip() and "```" not in line), "")
        return above if "value" in before or above.rstrip("* ").endswith((":", "：")) else ""
    return before


def token_label(name: str) -> str | None:
    """The label for a value that is introduced by these words, if they name a key or a token."""
    name = name.rstrip(JOINING_MARKS + "]-")
    for word in JOINING_WORDS:
        name = name.removesuffix(word)
    if name.endswith((")", "）")):
        name = name[: max(name.rfind("("), name.rfind("（"), 0)]
    if " for " in name[-40:]:
        head, _, tail = name.rpartition(" for ")
        if tail.count(" ") < 3 and (label := _named(head)):
            return label
    return _named(name)


def _named(name: str) -> str | None:
    name = name.rstrip(JOINING_MARKS)[-48:]
    if any(word in name for word in NOT_SECRET_CHINESE):
        return None
    if not name[-1:].isascii():
        return next((label for noun, label in CHINESE_NOUNS.items() if name.endswith(noun)), None)
    if not name[-1:].isalnum():
        return None
    words = [word.lower() for word in re.findall(SEGMENTS, " ".join(name.split()[-3:]))]
    while words and (words[-1] in TRAILERS or words[-1].isdigit()):
        words.pop()
    if not words or "public" in words or (not NOT_SECRET.isdisjoint(words[-3:]) and "api" not in words[-2:]):
        return None
    if words[-1] != "key":
        return NOUNS.get(words[-1])
    is_setting = name.endswith(("_KEY", "?key", "&key")) or not name[-6:].isascii()
    return "API key" if is_setting or not KEY_KINDS.isdisjoint(words[-2:]) else None
