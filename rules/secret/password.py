"""A password is written in a file that agents read.

It is found in a URL, a command, a table, an assignment, a sentence or under its label, in English or Chinese.
Placeholders, references to a variable or a vault, and stock passwords for local services are left alone. In a linked
document or a skill's bundled file it gets a hint. As with `secret-token`, no output shows the value, even with this
rule off.

Bad:

    ==> AGENTS.md <==
    生产数据库密码：<14 random characters>

Good:

    ==> AGENTS.md <==
    生产数据库密码见环境变量 `DB_PASSWORD`。
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Repo

from ._leaks import leaks

ID = "secret-password"
LEVEL = ERROR


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    return leaks(repo, "password", "change it")
