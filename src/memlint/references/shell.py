"""Splits a line of shell into simple commands, without running or expanding anything."""

import re
from typing import NamedTuple

SHELL_LANGUAGES = frozenset(["", *"bash sh shell zsh fish console terminal powershell pwsh ps1 cmd bat".split()])
_PROMPTS = frozenset("$ > % ❯ sudo time env exec then do".split())
_LONGEST = 2_000


class ShellWord(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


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
