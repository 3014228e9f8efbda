"""What the text around a name says of it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from memlint.api import Block, Document
from memlint.markdown.blocks import CODE, FENCE, HEADER, HEADING, INDENTED, PARAGRAPH, ROW
from memlint.text.presence import PRESENCE_REACH, introduces

NOT_HERE = ("gone", "planned", "local", "foreign", "optional")
UNREAL = (*NOT_HERE, "example", "hypothetical")


class Setting:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._cues: dict[tuple[int, tuple[str, ...]], bool] = {}

    @cached_property
    def openers(self) -> list[int]:
        """For each block, the position of the last one before it that is in no list or table, or -1."""
        found, last = [], -1
        for block in self.document.blocks:
            found.append(last)
            if not block.depth and block.kind not in (ROW, HEADER):
                last = block.position
        return found

    def introductions(self, block: Block) -> Iterator[Block]:
        """The outer items, the table's header, the opening line and the headings; nearest first."""
        blocks, inner = self.document.blocks, block
        while inner.parent >= 0:
            inner = blocks[inner.parent]
            yield inner
        if (block.depth or block.kind in (ROW, FENCE, CODE, INDENTED)) and (at := self.openers[block.position]) >= 0:
            if blocks[at].kind == PARAGRAPH:
                yield blocks[at]
        yield from self.document.headings_above(block)

    def is_introduced_as(self, block: Block, *kinds: str) -> bool:
        """The kinds are those of `PresenceCues`."""
        return any(self._has_cue(introduction, kinds) for introduction in self.introductions(block))

    def presence(self, block: Block, start: int, end: int, judge: Callable[[str, str], str]) -> str:
        """What the sentence says of the name between the offsets; in code, what the comments say."""
        text, start, end = block.text, start - block.start, end - block.start
        before, after = text[max(0, start - PRESENCE_REACH) : start], text[end : end + PRESENCE_REACH]
        if block.kind == CODE:
            above = self.document.lines[block.line - 2].strip()[:PRESENCE_REACH]
            return judge(f"{above} to run" if above.startswith("#") else "", after.partition("#")[2])
        if before.endswith(("`", "`@", "`/")) or (start < PRESENCE_REACH and before.count("`") % 2):
            before, after = before.rpartition("`")[0], after.partition("`")[2]
        elif before.endswith(("](", "](mdc:")):
            before = before.rpartition("[")[0]
        return judge(before, after)

    def _has_cue(self, block: Block, kinds: tuple[str, ...]) -> bool:
        if (block.position, kinds) not in self._cues:
            # The title names the project, and the description of a folder says nothing of the files in it.
            is_idle = (block.kind == HEADING and block.level == 1 and block.position < 2) or block.text[:1] == "`"
            text = block.text[-PRESENCE_REACH:]
            self._cues[block.position, kinds] = not is_idle and (
                introduces(text, *kinds)
                or ("gone" in kinds and "❌" in text)
                or ("local" in kinds and "`~/" in text[-60:])
            )
        return self._cues[block.position, kinds]
