"""A fence, a comment or a begin marker is never closed.

All that follows an open fence is code, so its imports do not load. An open comment hides the rest from whoever reads
the rendered page, and a tool that rewrites a marked block cannot tell where it ends. A fence that swallows nothing, or
that ends with its list item or quote, gets a hint.

Bad:

    ==> AGENTS.md <==
    ```sh
    git status

    ## Money
    Store money as cents.

Good:

    ==> AGENTS.md <==
    ```sh
    git status
    ```

    ## Money
    Store money as cents.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Block, Document, Finding, Options, Repo, blocks, clip, count, marked_stretches

ID = "text-unclosed"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for document in (source.document for source in repo.texts):
        # One slip turns the later fences inside out, so only one is reported.
        if _has_open_block(document):
            unclosed = [block for block in document.blocks if not block.closed]
            yield _open_block(document, unclosed[0], unclosed[-1])
            continue
        for marked in marked_stretches(document):
            if not marked.end:
                place = document.place(marked.begin.start, marked.begin.end)
                yield Finding(place, f"`{clip(marked.begin.text, 60)}` has no end marker", "add one after the block")


def _has_open_block(document: Document) -> bool:
    """Kept as a fact, since building the blocks of every file costs more than the rest of this rule."""
    return bool(document.fact("has open block", lambda: not all(block.closed for block in document.blocks)))


def _open_block(document: Document, first: Block, last: Block) -> Finding:
    reason = "it ends with its list item or quote" if last.depth or last.quoted else ""
    reason = reason if last.text.strip() else "nothing follows it"
    place = document.line_place(first.line)
    if first.kind != blocks.FENCE:
        return Finding(place, "this comment is never closed", "end it with `-->`", doubtful=bool(reason), reason=reason)
    advice = "close it; a fence that holds another needs more backticks than the inner one"
    lines = first.end_line - first.line
    message = "this fence is never closed" + (f", so {count(lines, 'line')} after it are code" if lines > 1 else "")
    return Finding(place, message, advice, doubtful=bool(reason), reason=reason)
