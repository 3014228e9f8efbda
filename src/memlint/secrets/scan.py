"""Every way of finding a secret, the most specific first."""

from collections.abc import Iterator

from memlint.secrets.commands import command_passwords, positional_passwords, url_passwords
from memlint.secrets.escapes import unescaped
from memlint.secrets.passwords import labelled_passwords
from memlint.secrets.source import Found, Source
from memlint.secrets.tokens import tokens


def scan(text: str) -> Iterator[Found]:
    plain, original = unescaped(text)
    # In a string of JSON or TOML, `\n` ends a line. The space keeps the offsets.
    source = Source(plain.replace("\\n", " \n"))
    for finder in (tokens, url_passwords, command_passwords, positional_passwords, labelled_passwords):
        for start, end, kind, label in finder(source):
            yield original(start), original(end), kind, label
