"""What the words before a value say that it is."""

import re

from memlint.secrets.source import REACH, Source
from memlint.secrets.values import SEGMENTS

JOINING_MARKS = " \t\\`'\"*:=>|(,：（「“→—–"
JOINING_WORDS = (" is", " is now", " was", " to", " as follows", " below", "是", "为", "為", "用", "如下")
# A name that ends in one of these words, and the label of its value.
NOUNS = {
    **dict.fromkeys("token pat bearer accesstoken authtoken apitoken".split(), "access token"),
    **dict.fromkeys("apikey appkey accesskey secretkey ak sk".split(), "API key"),
    **dict.fromkeys("secret appsecret corpsecret clientsecret credential credentials pepper".split(), "secret key"),
    **dict.fromkeys("authorization auth basic".split(), "authorization header"),
}
CHINESE_NOUNS = {
    **dict.fromkeys("令牌 權杖".split(), "access token"),
    **dict.fromkeys("密钥 秘钥 私钥 密鑰 秘鑰 私鑰 金鑰 凭证 憑證 授权码 授權碼".split(), "secret key"),
    **dict.fromkeys("加签 加簽 签名校验 簽名校驗".split(), "signing secret"),
}
COOKIE = "session cookie"
LABELS = frozenset([*NOUNS.values(), *CHINESE_NOUNS.values(), COOKIE])
# Names that only the cookie of a session has, and parts of a name that mark one among other cookies.
SESSION_COOKIES = tuple(
    "jsessionid phpsessid connect.sid sessdata bduss asp.net_sessionid laravel_session z_c0".split()
)
SESSION_PARTS = ("sess", "sid", "auth", "token", "login", "logged", "remember", "jwt", "ticket", "sso", "identity")
# "Key" alone is as often a key of a map, a cache or a table.
KEY_KINDS = frozenset(
    """api access secret private auth master encryption license licence app admin service role client account
    subscription deploy write signing sign webhook aes hmac jwt production prod staging live server""".split()
)
# A key that is someone's, or is named for a service: "our billing key", "Mistral key", "use key".
OWN_KEY = (
    r"\b(?:(?i:our|my|the) (?:[\w-]+ ){0,2}|[Uu]se |(?!The|This|That|An? |Each|Its)[A-Z][A-Za-z0-9.]+[`*]* )[Kk]ey$"
)
# A key that is named for one of these finds something in it.
LOOKUPS = frozenset("index unique hash row map bucket s redis issue item message translation".split())
# Words that may follow the noun, as in API_KEY_PROD.
TRAILERS = frozenset("prod production staging stage live value base v".split())
NOT_SECRET = frozenset(
    """public publishable pub anon site idempotency cache partition sort primary foreign object storage page next
    continuation cursor csrf xsrf verification example sample fake dummy mock contract mint address gpg pgp host
    ssh dedupe routing lock project search file folder doc sheet spreadsheet wiki whiteboard node vapid""".split()
)
# A line that leaves its value to the next: a label, a heading, a wrapped sentence or command, or a flag in a list.
LEADS_ON = (
    r"(?:[:：=](?:\*\*| [>|]-?)?| is|是|为|為|\\)$"
    r"|^#+ |^\*\*.*\*\*$|^(?:[-*+] )?[\w ]{1,24}$"
    r"""|["']--?[\w-]+["'],$|^- --[\w-]+$"""
)
NOT_SECRET_CHINESE = ("公钥", "公开", "示例", "例如")


def label_before(source: Source, at: int) -> str:
    """The words that lead up to a value, on its line or on the line above."""
    before = source.before(at)
    if before.strip(JOINING_MARKS + "-+") not in ("", "value"):
        return before
    lines = source.text[max(at - len(before) - REACH, 0) : at - len(before)].split("\n")
    above = next((line.strip() for line in reversed(lines) if line.strip() and "```" not in line), "")
    return above if "value" in before or re.search(LEADS_ON, above) else ""


def label_after(source: Source, at: int) -> str:
    """The words that name a value after it, as in "use VALUE as the deploy key"."""
    named = re.match(
        r"[`'\"*]* (?:as|is) ((?:the|our|my|your|its) (?:[\w-]+ ){0,3}?(?:key|token|secret))\b", source.after(at)
    )
    return named[1] if named else ""


def cookie_label(name: str) -> str | None:
    """The label for a value that these words introduce, if they name a cookie that keeps someone signed in."""
    lowered = name.lower()
    cookie = re.search(r"[\w.-]*$", lowered[-60:].rstrip(JOINING_MARKS).removesuffix(" is").rstrip("是为為 "))
    word = cookie[0] if cookie else ""
    if word.endswith((*SESSION_COOKIES, "cookie")) or name.endswith("sessionid="):
        return COOKIE
    is_among_cookies = "cookie" in lowered or ("curl" in lowered and " -b " in lowered)
    is_session = any(part in word for part in SESSION_PARTS) and "srf" not in word
    return COOKIE if is_among_cookies and is_session and name.endswith(("=", '"', "'")) else None


def token_label(name: str) -> str | None:
    """The label for a value that is introduced by these words, if they name a key or a token."""
    name = name.rstrip(JOINING_MARKS + "]-")
    for word in JOINING_WORDS:
        name = name.removesuffix(word)
    if name.endswith((")", "）")):
        name = name[: max(name.rfind("("), name.rfind("（"), 0)]
    if " for " in name[-60:]:
        head, _, tail = name.rpartition(" for ")
        head = head.removesuffix(" we use")
        if tail.count(" ") < 5 and (label := _named(head) or _named(f"{tail} {head.rpartition(' ')[2]}")):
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
    is_setting = name.endswith(("_KEY", "?key", "&key", "--key")) or bool(re.search(r"[^\W\x00-\x7f] ?[Kk]ey$", name))
    is_own = re.search(OWN_KEY, name) and LOOKUPS.isdisjoint(words[-3:])
    return "API key" if is_setting or is_own or not KEY_KINDS.isdisjoint(words[-2:]) else None
