"""Passwords that a label, an assignment, a table or a sentence names."""

import re
from collections.abc import Iterator

from memlint.secrets.literals import CLOSERS, literal_at
from memlint.secrets.source import PASSWORD, TOKEN, Found, Source
from memlint.secrets.values import is_password, is_strong

CHINESE_NOUNS = ("密码", "密碼", "口令")
NOUN_ENDINGS = {"pass": ("word", "wd", "phrase", "code", ""), "pw": ("d", ""), "secret": ("_key", " key", "key", "")}
# After these words, "name / value" is a name and a password.
ACCOUNT_WORDS = ("login", "log in", "sign in", "credential", "account", "admin", "账号", "帐号", "账户", "登录")
# A line that says one of these gives a stand-in, or a value that only works on a developer's machine.
ILLUSTRATION = ("e.g.", "example:", "for example", "such as", "例如", "示例", "比如")

# What may stand between the noun and its value.
LINK = (
    r"(?:_(?:prod|production|staging|live|\d))?[`\"'*\]]{0,3}"
    r"(?: ?(?:\(|（).{1,30}?(?:\)|）)\**| (?:for|of|on|to) (?:[\w.@`'-]+ ){0,4}?[\w.@`'-]+(?=:| is ))?"
    r"(?P<joint> *(?::=|=>|[:=>]|：|→)|, (?=[\"'])| (?:is|was|to|remains)\b(?: now| still| set to| currently)?:?"
    r"| (?:has been |was )?(?:changed|reset|rotated|set) to| [-–—] | ?\w{0,4}?(?:是|为|為|成)(?:：|:)?|)"
    r"(?:\*\*)? *(?:\*\*)?"
)
PAIR = r"[\w.@+`*-]+ ?/ ?"


def labelled_passwords(source: Source) -> Iterator[Found]:
    in_table = False
    for start, end in _nouns(source):
        in_table = in_table or "|" in source.before(start)
        # A plain mention is followed by no digit and none of the marks that passwords have.
        if not set(source.after(end)).isdisjoint("0123456789@#!$%^&"):
            yield from _after_noun(source, start, end)
        elif source.after(end).strip() in ("", '"'):
            yield from _on_next_line(source, start, end)
        yield from _before_noun(source, start)
    if in_table:
        yield from _in_tables(source.text)
    yield from _in_pairs(source)


def _nouns(source: Source) -> Iterator[tuple[int, int]]:
    text, lowered = source.text, source.lowered
    for stem, endings in NOUN_ENDINGS.items():
        for start in source.places(stem):
            rest = start + len(stem)
            end = rest + next(len(ending) for ending in endings if lowered.startswith(ending.encode(), rest))
            if not lowered[end : end + 1].isalpha() and (end - start > 4 or _is_abbreviation(source, start, end)):
                yield start, end
    if not text.isascii():
        for noun in CHINESE_NOUNS:
            yield from ((start, start + len(noun)) for start in source.places(noun))


def _is_abbreviation(source: Source, start: int, end: int) -> bool:
    """Whether "pass" or "pw" stands for a password here, and is not the verb or the end of "bypass"."""
    before = source.before(start).lower()
    if before.endswith(("_", "-", ".", "require")) or source.text[start:end].lower() == "pwd":
        return not before.endswith(("proxy_", "fastcgi_", "uwsgi_"))
    if before[-1:].isascii() and before[-1:].isalpha():
        return source.text[start].isupper() and source.text[start - 1].islower()
    return source.text.startswith(("=", '":'), end) or (source.text.startswith(":", end) and "user" in before)


def _after_noun(source: Source, start: int, end: int) -> Iterator[Found]:
    link = re.compile(LINK, re.IGNORECASE).match(source.text, end, end + 120)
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
        bool(link["joint"]) or first > at or before.endswith(("--", "require")) or not source.text[start].isascii()
    )
    yield from _judged(source, start, (first, last), is_stated=is_stated)


def _on_next_line(source: Source, start: int, end: int) -> Iterator[Found]:
    """A Kubernetes variable, whose name and value have a line each."""
    if "name:" in source.before(start) and (key := re.match(r'"?\n +value: ', source.text[end : end + 60])):
        yield from _judged(source, start, literal_at(source, end + key.end()), is_stated=True)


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
    if not is_password(value, certain=is_number) or ((is_key or not is_stated) and not is_strong(value)):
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
        if any(name.endswith(nouns) for name in names) and is_password(text[start:end]):
            yield start, end, PASSWORD, "password in a table"


def _in_pairs(source: Source) -> Iterator[Found]:
    """As in "Login: admin / VALUE"."""
    for slash in source.places(" / "):
        name = source.before(slash).lower()
        if not any(map(str.isdigit, source.after(slash)[:40])) or not any(word in name for word in ACCOUNT_WORDS):
            continue
        start, end = literal_at(source, slash + 3)
        value = source.text[start:end]
        is_named = re.search(r"(?::|：|\bas|\bwith)\** ?[`\w.@+-]+$", name)
        if is_named and is_password(value) and is_strong(value):
            yield start, end, PASSWORD, "password"
