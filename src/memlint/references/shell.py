"""Finds the simple commands in code spans and shell blocks, without running or expanding anything."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.markdown.blocks import CODE, FENCE, PROSE, Block, lines_of
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN
from memlint.workspace.paths import is_outside
from memlint.workspace.tree import Workspace

SHELL_LANGUAGES = frozenset(["", *"bash sh shell zsh fish console terminal powershell pwsh ps1 cmd bat".split()])
_PROMPTS = frozenset("$ > % ❯ sudo time env exec then do".split())
# After one of these, as a program or as its first argument, a command may meet files that the repository lacks.
_MAKERS = frozenset("clone create curl init mkdir new ssh touch wget".split())
_LONGEST, _FOLDERS_KEPT = 2_000, 8


class ShellWord(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Command(NamedTuple):
    words: list[ShellWord]
    # The paragraph or row with the code span, or the line of a fence.
    block: Block
    # The argument of each `cd` before it in the same span or fence. None after a command that clones or makes files.
    folders: tuple[ShellWord, ...] | None


def commands_in(document: Document) -> Iterator[Command]:
    for piece in _pieces(document):
        folders: tuple[ShellWord, ...] | None = ()
        goes_on = False
        for block, text, start in piece:
            if "<<" in text:
                break
            for words in shell_commands(text, start)[goes_on:]:
                yield Command(words, block, folders)
                if words[0].text in ("cd", "pushd") and len(words) > 1:
                    folders = None if folders is None else (*folders[-_FOLDERS_KEPT:], words[1])
                elif words[0].text in _MAKERS or (len(words) > 2 and words[1].text in _MAKERS):
                    folders = None
            goes_on = text.endswith("\\")


def folder_after(files: Workspace, start: str, folders: "tuple[str, ...] | list[str]") -> str | None:
    """Where each `cd` in turn leads, or None if that is not a folder here. Lines of a block often begin anew."""
    folder: str | None = start
    for written in folders:
        paths = [files.join(base, written) for base in (folder or "", start, "")]
        folder = next((path for path in paths if not is_outside(path) and files.is_folder(path)), None)
    return folder


def _pieces(document: Document) -> Iterator[list[tuple[Block, str, int]]]:
    """The lines of each shell block, and each code span with a space in it."""
    for block in document.blocks if "`" in document.text or "~~~" in document.text else ():
        if block.kind == FENCE:
            if document.language_of(block) in SHELL_LANGUAGES and "├" not in block.text:
                yield [(line, line.text, line.start) for line in lines_of(block, CODE)]
        elif "`" in block.text and block.kind in PROSE and " " in "".join(block.text.split("`")[1::2]):
            for span in document.inlines(block):
                if span.kind == CODE_SPAN and " " in span.text:
                    yield [(block, span.text, span.start)]


def shell_commands(line: str, start: int) -> list[list[ShellWord]]:
    """The words of each command, less prompts, settings of variables and the comment. Quotes stay in a word."""
    commands: list[list[ShellWord]] = [[]]
    for match in re.finditer(r"""(?:"[^"]*"|'[^']*'|[^\s;&|()])+|[;&|()]""", line[:_LONGEST]):
        text = match[0]
        if text[0] == "#" or text == "//":
            break
        if text in ";&|()":
            # A bracket after a command opens a remark.
            if text == "(" and commands[-1]:
                break
            commands.append([])
        elif commands[-1] or not (text in _PROMPTS or "=" in text):
            commands[-1].append(ShellWord(text, start + match.start()))
    return [words for words in commands if words]
