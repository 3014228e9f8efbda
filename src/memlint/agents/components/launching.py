"""The files that a hook's or a server's command line needs in order to run."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from memlint import limits
from memlint.workspace.paths import name_of, suffix_of

# These stand for the project's and the plugin's folder while a command is taken apart.
PROJECT, PLUGIN = "\x01", "\x02"
_GIT_ROOT = r"(?:\$\(|`)git rev-parse --show-toplevel[^()`]*[)`]"
# A command that tests for its script, or that may fail, does not need it.
_GUARDS = r"\|\||\[\[? |\b(?:test|if|for|while|case|which) |command -v|Test-Path"
_SHELLS = frozenset("bash dash sh zsh".split())
_RUNNERS = _SHELLS | frozenset(
    """. bun bunx deno env exec node npx perl php pnpm powershell pwsh py python python3 ruby run source ts-node tsx uv
    uvx""".split()
)
# After these options comes no file, or one that is looked up from another folder.
_OTHER_INPUT = frozenset(
    "-c -e -m -p -C -Command -command --eval --cwd --dir --directory --filter --from --prefix".split()
)
_TAKE_A_VALUE = frozenset(
    "-r -ExecutionPolicy --env-file --import --loader --project --python --require --with".split()
)
_SCRIPT_SUFFIXES = frozenset("bash cjs cmd js mjs mts php pl ps1 py rb sh ts zsh".split())


class Script(NamedTuple):
    # It may start with PROJECT or PLUGIN.
    path: str
    is_program: bool


def with_marks(text: str, variables: Mapping[str, str]) -> str:
    """`variables` gives the mark for each name."""
    text = re.sub(_GIT_ROOT, PROJECT, text)
    pattern = r"\$\{(?:env:)?(\w+)(?::-(?:[^{}]|\{\w+\})*)?\}|\$(?:env:)?(\w+)|%(\w+)%"
    return re.sub(pattern, lambda found: variables.get(found[1] or found[2] or found[3], found[0]), text)


def scripts_in_line(line: str) -> Iterator[Script]:
    """For a line of shell. After a change of folder, only paths that start from a known one count."""
    if len(line) > limits.PATH_CHARACTERS or re.search(_GUARDS, line):
        return
    lexer = shlex.shlex(line.replace("\n", ";"), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.escape = True, ""
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            commands.append([]) if word in ("&&", ";", "|", "&", "(", ")") else commands[-1].append(word)
    except ValueError:
        return
    has_moved = False
    for words in filter(None, commands):
        if words[0] in ("cd", "pushd"):
            has_moved = words[1:] != [PROJECT]
        else:
            yield from (s for s in scripts_in_words(words) if not has_moved or s.path[0] in (PROJECT, PLUGIN, "/"))


def scripts_in_words(words: list[str]) -> Iterator[Script]:
    """For a program and its arguments."""
    is_program = True
    for at, word in enumerate(words):
        # A shell's options may be joined, as in `-lc`, and others may stand before them.
        if re.fullmatch(r"-[a-z]*c[a-z]*", word) and not _SHELLS.isdisjoint(map(_program, words[:at])):
            yield from scripts_in_line("".join(words[at + 1 : at + 2]))
            return
        if word in _OTHER_INPUT or word.partition("=")[0] in _OTHER_INPUT:
            return
        if _program(word) in _RUNNERS:
            is_program = False
        elif not (word.startswith("-") or (at and words[at - 1] in _TAKE_A_VALUE) or re.match(r"\w+=", word)):
            path = word.replace("\\", "/")
            is_file = "/" in path if is_program else suffix_of(path) in _SCRIPT_SUFFIXES
            # A bare name after a package runner may be a package, such as `chart.js`.
            is_package = (
                "/" not in path and not {"npx", "bunx", "uvx"}.isdisjoint(words[:1]) and at < 3 and "tsx" not in words
            )
            if is_file and not is_package and not re.search(r"[$%*?{}<>`@&|;\"]|://", path.removeprefix("$HOME/")):
                yield Script(path.replace("$HOME/", "~/"), is_program)
            return


def _program(word: str) -> str:
    return name_of(word).removesuffix(".exe")
