"""An instruction file has too many bytes.

Long lines and Chinese text, at three bytes a character, fill a prompt without adding lines. A line end counts as one
byte however it is saved. A file that is generated, pinned by a lock file or archived gets a hint.

Bad:

    ==> memlint.toml <==
    rules.budget-bytes.max = 40
    ==> CLAUDE.md <==
    金额一律以整数分保存，因为浮点数会丢失精度。

Good:

    ==> memlint.toml <==
    rules.budget-bytes.max = 40
    ==> CLAUDE.md <==
    金额一律以整数分保存。
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Place, Repo

from ._sections import largest_sections

ID = "budget-bytes"
LEVEL = WARNING
OPTIONS = {"max": {"type": "integer", "minimum": 1, "default": 32_768, "description": "Bytes in one file."}}
EXPLAINS = ("budget-context",)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        size, most = source.document.size, options("max", source.path)
        if size > most:
            message = f"the file has {size:,} bytes, over the budget of {most:,}"
            advice, reason = largest_sections(source.document, True), source.not_edited
            yield Finding(
                Place(source.path), message, advice, doubtful=bool(reason), reason=reason, subject="", size=size
            )
