"""A file is not UTF-8.

Agents decode every file as UTF-8 and do not warn. Text in GBK or Latin-1 arrives with replacement marks, and UTF-16 as
garbage whose imports are not followed.

Bad:

    ==> CLAUDE.md (saved as GBK) <==
    金额一律以整数分保存。

Good:

    ==> CLAUDE.md <==
    金额一律以整数分保存。
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Place, Repo

ID = "load-encoding"
LEVEL = ERROR
EXPLAINS = ("load-front-matter", "text-invisible")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.sources:
        document, advice = source.document, "save it as UTF-8"
        if source.role in ("other", "linked", "script", "settings") and not source.agents:
            continue
        if document.garbled:
            yield Finding(Place(source.path), "the file is UTF-16 or binary, so agents get garbage", advice)
        elif (at := document.not_utf8_at) is not None:
            message = "the file is not UTF-8, so agents get garbage from here on, wherever it is not ASCII"
            yield Finding(document.place(at, at + 1), message, advice, subject="")
        elif (at := document.text.find("\0")) >= 0:
            yield Finding(document.place(at, at + 1), "the text holds a NUL byte", "remove it", doubtful=True)
