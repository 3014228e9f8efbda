"""What two files say that cannot both go into one."""

from collections.abc import Iterator

from memlint.findings import ERROR, Finding, Related
from memlint.language.comparison import Text, compare
from memlint.language.differing import differing_part
from memlint.language.sameness import plain_words
from memlint.markdown.blocks import CODE, Block
from memlint.markdown.document import Document

_REVERSING = frozenset("always avoid do must never no not 不 别 勿 禁 止 要 必 须".split())
_NEGATIONS = frozenset("avoid never no not 不 别 勿 禁".split())


def contradictions(first: Document, second: Document) -> Iterator[Finding]:
    """In copies, each statement that was changed. In other files, one that differs only in a number or a negation."""
    comparison = compare(Text(first), Text(second))
    for ours, theirs in comparison.changed:
        if comparison.are_copies or _is_flipped(ours, theirs):
            yield Finding(
                differing_part(first, ours, theirs),
                f"{first.path} and {second.path} say this differently",
                related=(Related(differing_part(second, theirs, ours), ""),),
                rule="unify",
                severity=ERROR,
            )


def _is_flipped(ours: Block, theirs: Block) -> bool:
    our_words, their_words = set(plain_words(ours.text)), set(plain_words(theirs.text))
    unlike = our_words ^ their_words
    if ours.kind == CODE or not unlike:
        return False
    if all(word[0].isdigit() for word in unlike):
        return bool(our_words - their_words and their_words - our_words)
    return unlike <= _REVERSING and _NEGATIONS.isdisjoint(our_words) != _NEGATIONS.isdisjoint(their_words)
