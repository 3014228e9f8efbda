"""One file gives the same rule twice.

The second costs tokens, and the two part ways at the next edit. Short items, code, tables and a line that every section
of a kind repeats are left alone.

Bad:

    ==> AGENTS.md <==
    ## Testing
    - Run the price tests before you change any rounding code.
    ## Review
    - Run the price tests before you change any rounding code.

Good:

    ==> AGENTS.md <==
    ## Testing
    - Run the price tests before you change any rounding code.
    ## Review
    - Ask a second person to read any rounding code.
"""

from collections.abc import Iterator

from memlint.api import HINT, Block, Finding, Options, Related, Repo, blocks, drift, plain_words

ID = "text-repeated"
LEVEL = HINT
# A Chinese character counts as a word, and says about half as much.
_FEWEST_WORDS, _FEWEST_CHINESE_WORDS = 6, 10


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for document in (source.document for source in repo.instructions):
        for first, second in drift.repeated_statements(filter(_stands_alone, document.statements)):
            earlier = Related(document.place(first.start, first.end), "it is first said here")
            message = f"this repeats line {first.line}"
            yield Finding(document.place(second.start, second.end), message, "keep one of the two", (earlier,))


def _stands_alone(statement: Block) -> bool:
    text = statement.text
    if statement.kind != blocks.PARAGRAPH or statement.depth > 1 or text.rstrip("*").endswith((":", "：")):
        return False
    return text[0] not in "`[" and len(plain_words(text)) >= (
        _FEWEST_WORDS if text.isascii() else _FEWEST_CHINESE_WORDS
    )
