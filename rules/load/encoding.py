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

from memlint.api import ERROR, Finding, Options, Place, Repo, roles

ID = "load-encoding"
LEVEL = ERROR
EXPLAINS = ("load-front-matter", "load-settings", "text-invisible")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.sources:
        document, advice = source.document, "save it as UTF-8"
        if document.garbled:
            reason = "no agent is led to the file" * (source.role in (roles.OTHER, roles.SCRIPT) and not source.agents)
            message = "the file is UTF-16 or binary, so it was not checked and agents get garbage"
            yield Finding(Place(source.path), message, advice, doubtful=bool(reason), reason=reason, unread=not reason)
        elif source.role in (roles.OTHER, roles.LINKED, roles.SCRIPT, roles.SETTINGS) and not source.agents:
            continue
        elif (at := document.not_utf8_at) is not None:
            message = "the file is not UTF-8, so agents get garbage from here on, wherever it is not ASCII"
            yield Finding(document.place(at, at + 1), message, advice, subject="")
        elif (at := document.text.find("\0")) >= 0:
            yield Finding(
                document.place(at, at + 1),
                "the text holds a NUL byte",
                "remove it",
                doubtful=True,
                reason="agents may pass over it",
            )
