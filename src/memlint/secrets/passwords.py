"""Passwords that a label, an assignment, a table or a sentence names."""

import re
from collections.abc import Iterator

from memlint.secrets.literals import CLOSERS, literal_at, phrase_at
from memlint.secrets.source import PASSWORD, TOKEN, Found, Source, places
from memlint.secrets.values import is_app_password, is_made_up, is_password, is_strong

CHINESE_NOUNS = ("密码", "密碼", "口令", "授权码", "授權碼")
NOUN_ENDINGS = {
    "pass": ("word", "wd", "phrase", "code", ""),
    "pw": ("d", ""),
    "secret": ("_key", " key", "key", ""),
    "identified by": ("",),
    "authorization code": ("",),
}
# After these words, "name / value" is a name and a password.
ACCOUNT_WORDS = (b"login", b"credential", b"account")
SPACED_ACCOUNT_WORDS = (b"log in", b"sign in", b"admin")
CHINESE_ACCOUNT_WORDS = ("账号", "帐号", "账户")
ACCOUNT = r"\w+(?: in| user)?(?: \(\w+\))?\**(?::|：| as| with| is|是|为| \|)\** ?`?[a-zA-Z][\w.@+-]*(?:`? / |`/|[/:])"
DIGITS = frozenset("0123456789")
TELLTALES = DIGITS | frozenset("@#!$%^&")
# After one of these, a value is an illustration.
ILLUSTRATION = ("e.g.", "example:", "for example", "such as", "例如", "示例", "比如")

# What may stand between the noun and its value.
LINK = (
    r"(?:_(?:PROD|STAGING|LIVE|prod|\d)\b)?[`\"'*\]]{0,3}"
    r"(?: ?(?:\(|（).{1,30}?(?:\)|）)\**| (?:for|of|on|to) (?:[\w.@`'-]+ ){0,4}?[\w.@`'-]+(?=:| is ))?"
    r"(?P<joint> *(?::=|=>|[:=>]|：|→|</t[dh]><td>)"
    r"|,\s*(?=[\"'])| (?:is|was|to|remains)\b(?: now| still| currently)?(?: set to)?:?"
    r"| (?:has been |was )?(?:changed|reset|rotated|set) to| [-–—] | ?\w{0,4}?(?:是|为|為|成)(?:：|:)?|)"
    r"(?:\*\*)? *(?:\*\*)?(?:<(?:b|code|strong)>)?"
)
# From the noun to a value that has the next line to itself, past a fence, a list mark or a Kubernetes key.
TO_NEXT_LINE = (
    r"(?: for(?: [\w.@`'-]+){1,4})?(?: ?[(（].{1,30}?[)）])?"
    r"[`\"'*]*(?P<joint> ?(?:[:：=]| is|是|为|為|如下)[:：]?|,| \\)?"
    r"(?:\*\*| [>|]-?)? *\n(?:[\s>]*```\w* *\n)?[\s>]*(?:[-*+:] +|(?P<key>value: ))?(?=(?:\S+|`.+`) *(?:\n|\Z| [(（]))"
)
APP_PASSWORD = r"[`\"'“「]?((?:[a-z]{4}[ -]){3}[a-z]{4}|[A-Za-z]{16})(?![\w-])"
# Before a password, these say that a mail provider generated it.
MAIL_WORDS = ("app password", "app_pass", "app-specific", *"smtp imap mail 授权 授權 专用 專用 邮箱 郵箱".split())
# Before "secret", these say that the value is the secret and not the name of one in a store.
SECRET_KINDS = tuple("api app client admin signing webhook shared cron jwt session auth".split())
PAIR = r"[\w.@+`*-]+ ?/ ?"


def labelled_passwords(source: Source) -> Iterator[Found]:
    in_table = False
    for start, end in _nouns(source):
        in_table = in_table or "|" in source.before(start)
        # A plain mention is followed by no digit and none of the marks that passwords have.
        rest = source.after(end)
        if not TELLTALES.isdisjoint(rest):
            yield from _after_noun(source, start, end)
        if len(rest) <= 48:
            yield from _on_next_line(source, start, end)
        yield from _app_password(source, start, end)
        yield from _before_noun(source, start)
    if in_table:
        yield from _in_tables(source.text)
    yield from _in_pairs(source)


def _nouns(source: Source) -> Iterator[tuple[int, int]]:
    text, lowered = source.text, source.lowered
    # The verb is far more common than any of the nouns.
    nouns = lowered.replace(b" pass ", b"      ")
    for stem, endings in NOUN_ENDINGS.items():
        for start in places(nouns, stem.encode()):
            rest = start + len(stem)
            end = rest + next(len(ending) for ending in endings if lowered.startswith(ending.encode(), rest))
            if not lowered[end : end + 1].isalpha() and (end - start > 4 or _is_abbreviation(source, start, end)):
                yield start, end
    if not text.isascii():
        for noun in CHINESE_NOUNS:
            yield from ((start, start + len(noun)) for start in places(text, noun))


def _is_abbreviation(source: Source, start: int, end: int) -> bool:
    """Whether "pass" or "pw" stands for a password here, and is not the verb or the end of "bypass"."""
    before = source.before(start).lower()
    if before.endswith(("_", "-", ".", "require", "-store", "-key")) or source.text[start:end].lower() == "pwd":
        return not before.endswith(("proxy_", "fastcgi_", "uwsgi_"))
    if before[-1:].isascii() and before[-1:].isalpha():
        return source.text[start].isupper() and source.text[start - 1].islower()
    return source.text.startswith(("=", '":'), end) or (source.text.startswith(":", end) and "user" in before)


def _after_noun(source: Source, start: int, end: int) -> Iterator[Found]:
    link = re.compile(LINK).match(source.text, end, end + 120)
    if not link or (link.end() == end and source.text[start].isascii()):
        return
    at, before = link.end(), source.before(start)
    # The backtick after a noun may open the value and not close the name.
    if not link["joint"] and source.text[at - 1] in CLOSERS:
        at -= 1
    if before.rstrip().endswith(("/", "账号", "用户名", "和")) and (pair := re.match(PAIR, source.after(at))):
        at += pair.end()
    first, last = literal_at(source, at)
    is_stated = (
        bool(link["joint"])
        or first > at
        or before.endswith(("--", "require", "-store", "-key"))
        or not source.text[start].isascii()
    )
    if first == last and link["joint"]:
        yield from _passphrase(source, start, at)
    else:
        yield from _judged(source, start, (first, last), is_stated=is_stated)


def _passphrase(source: Source, noun: int, at: int) -> Iterator[Found]:
    """Quoted words are a message or a command, unless the first is a strong password by itself."""
    start, end = phrase_at(source, at)
    first_word = source.text[start:end].partition(" ")[0]
    for _, _, kind, label in _judged(source, noun, (start, start + len(first_word)), is_stated=False):
        yield start, end, kind, label


def _on_next_line(source: Source, start: int, end: int) -> Iterator[Found]:
    """The value under a label or a heading, or after a flag in a list of arguments."""
    following = source.text[end : end + 320]
    if TELLTALES.isdisjoint(following) or not (gap := re.match(TO_NEXT_LINE, following)):
        return
    is_flag = source.before(start).lstrip(" \"'").startswith("-") and "--" in source.before(start)
    is_label = gap["joint"] != "," if gap["joint"] else gap["key"] or len(source.before(start)) <= 40
    if is_label or is_flag:
        yield from _judged(source, start, literal_at(source, end + gap.end()), is_stated=bool(gap["key"]) or is_flag)


def _app_password(source: Source, start: int, end: int) -> Iterator[Found]:
    """It has letters alone, which elsewhere would be a word."""
    if not _is_for_mail(source.before(start)[-40:] + source.text[start:end]):
        return
    for gap in filter(None, (re.compile(link).match(source.text, end, end + 320) for link in (LINK, TO_NEXT_LINE))):
        value = re.compile(APP_PASSWORD, re.ASCII).match(source.text, gap.end())
        if value and (gap["joint"] or not source.text[start].isascii()) and is_app_password(value[1]):
            yield *value.span(1), PASSWORD, "app password"


def _is_for_mail(label: str) -> bool:
    return any(word in label.lower() for word in MAIL_WORDS)


def _before_noun(source: Source, start: int) -> Iterator[Found]:
    """As in "use VALUE as the admin password"."""
    before = source.before(start)
    if (" as " in before or "作为" in before) and (
        match := re.search(r"(?<![!-~])([!-~]+)(?: as (?:the|your|its) (?:\w+ ){0,2}| ?作为\w{0,6})$", before)
    ):
        yield from _judged(source, start, literal_at(source, start - len(before) + match.start()), is_stated=False)


def _judged(source: Source, noun: int, span: tuple[int, int], *, is_stated: bool) -> Iterator[Found]:
    value = source.text[span[0] : span[1]]
    is_key = source.lowered.startswith(b"secret", noun)
    is_number = value.isdigit() and is_stated and not is_key
    is_chosen = is_password(value, certain=is_number) and ((is_stated and not is_key) or is_strong(value))
    is_named = is_key and is_stated and source.before(noun).lower().rstrip(" _-").endswith(SECRET_KINDS)
    if not is_chosen and not (is_named and is_made_up(value)):
        return
    # A colon joins the parts of an ARN or a similar locator.
    if source.text.endswith(":", 0, noun) and not source.text[span[0] - 1].isspace():
        return
    if not any(cue in source.before(span[0]).lower() for cue in ILLUSTRATION):
        yield (*span, TOKEN, "secret key") if is_key else (*span, PASSWORD, "password")


def _in_tables(text: str) -> Iterator[Found]:
    from memlint.secrets.tables import labelled_cells

    nouns = ("password", "passwd", "passphrase", "pwd", "_pass", *CHINESE_NOUNS)
    for start, end, labels in labelled_cells(text):
        names = (label.lower().partition("(")[0].partition("（")[0].rstrip(" :：`*") for label in labels)
        value = text[start:end]
        is_chosen = is_password(value) or (is_app_password(value) and _is_for_mail(" ".join(labels)))
        if is_chosen and any(name.endswith(nouns) for name in names):
            yield start, end, PASSWORD, "password in a table"


def _in_pairs(source: Source) -> Iterator[Found]:
    """As in "Login: admin / VALUE" and "Credentials: admin:VALUE"."""
    text = source.text
    words = ACCOUNT_WORDS + SPACED_ACCOUNT_WORDS if b" / " in source.narrow else ACCOUNT_WORDS
    labels = [at for word in words for at in places(source.lowered, word)]
    if not text.isascii():
        labels += (at for word in CHINESE_ACCOUNT_WORDS for at in places(text, word))
    for at in labels:
        rest = source.after(at)[:100]
        if (" / " in rest or rest.count(":") + rest.count("/") + rest.count("：") > 1) and not DIGITS.isdisjoint(rest):
            match = re.match(ACCOUNT, rest)
            start, end = literal_at(source, at + match.end()) if match else (at, at)
            if "/" not in text[start:end] and is_password(text[start:end]) and is_strong(text[start:end]):
                yield start, end, PASSWORD, "password"
