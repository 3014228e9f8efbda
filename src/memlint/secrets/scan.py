"""Every way of finding a secret, the most specific first."""

from collections.abc import Iterator

from memlint.secrets.commands import command_passwords, url_passwords
from memlint.secrets.passwords import labelled_passwords
from memlint.secrets.source import Found, Source
from memlint.secrets.tokens import tokens


def scan(text: str) -> Iterator[Found]:
    source = Source(text)
    for finder in (tokens, url_passwords, command_passwords, labelled_passwords):
        yield from finder(source)
