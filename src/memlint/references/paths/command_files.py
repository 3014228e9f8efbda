"""Finds the file that a command runs or is told to read, or the folder that it enters."""

from itertools import pairwise

from memlint.references.paths.spelling import SOURCE_SUFFIXES, path_in
from memlint.references.shell import ShellWord
from memlint.workspace.paths import suffix_of

_INTERPRETERS = frozenset(
    "bash bun deno go node npx php pm2 poetry pwsh python python3 ruby sh source ts-node tsx uv zsh".split()
)
# What may stand between an interpreter and its script.
_BETWEEN = _INTERPRETERS | {"run", "start"}
# For each program, the words that an existing file or folder follows.
_TAKERS = {
    "cd": ("cd",),
    "docker": ("-f", "--file"),
    "docker-compose": ("-f", "--file"),
    "go": ("run", "build"),
    "pip": ("-r",),
    "pip3": ("-r",),
}


def file_needed_by(words: list[ShellWord]) -> ShellWord | None:
    word = _candidate(words)
    # A folder may be one plain word.
    text = "" if not word else f"{word.text}/" if words[0].text == "cd" and not word.text.endswith("/") else word.text
    is_plain = text and path_in(text) == text and text[0] not in "/{" and "*" not in text
    return word if is_plain else None


def _candidate(words: list[ShellWord]) -> ShellWord | None:
    first = words[0].text
    if first in _TAKERS:
        return next((word for before, word in pairwise(words) if before.text in _TAKERS[first]), None)
    if first in _INTERPRETERS:
        word = next((word for word in words if word.text not in _BETWEEN), words[0])
        return word if suffix_of(word.text) in SOURCE_SUFFIXES else None
    if "/" not in first or first.endswith("/"):
        return None
    # Any other program that is called by its path may be the output of a build.
    is_script = suffix_of(first) in ("sh", "ps1") or (first.startswith("./") and suffix_of(first) == "py")
    return words[0] if is_script or first.removeprefix("./").startswith(("script/", "scripts/")) else None
