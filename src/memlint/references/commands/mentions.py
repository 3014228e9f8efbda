"""Finds the calls of scripts, targets and tasks in a document."""

from collections.abc import Iterator
from typing import Any

from memlint.markdown.blocks import CODE
from memlint.markdown.document import Document
from memlint.references.commands.runners import PROGRAMS, calls_of
from memlint.references.shell import Command, ShellWord, commands_in

_NOT_IN_NAMES = frozenset("*/<>[{$,'\"")


def command_mentions(document: Document) -> Iterator[tuple[Any, ...]]:
    """The span of each name; its program and what else that may run; and the spans of its folders and workspace."""
    for command in commands_in(document):
        if command.words[0].text in PROGRAMS and command.folders is not None and not _is_sentence(document, command):
            for call in calls_of(command.words):
                if _is_name(call.name.text):
                    chosen, folders = (_span(call.folder), _span(call.package)), tuple(map(_span, command.folders))
                    yield *_span(call.name), call.program, call.otherwise, *chosen, folders


def _span(word: ShellWord | None) -> tuple[int, int]:
    return (word.start, word.end) if word else (0, 0)


def _is_name(name: str) -> bool:
    return name.isascii() and name[0].isalpha() and name[-1].isalnum() and _NOT_IN_NAMES.isdisjoint(name)


def _is_sentence(document: Document, command: Command) -> bool:
    """A block with no language may hold English that starts with "make" or "just"."""
    words = command.words
    is_plain = command.block.kind == CODE and not document.language_of(command.block)
    return is_plain and words[0].text in ("make", "just", "task") and sum(word.text.isalpha() for word in words) > 2
