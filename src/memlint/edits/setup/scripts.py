"""Adds memlint to a git hook that is a shell script, as with husky or `core.hooksPath`."""

import re

# git runs the first for a commit, and only the second for a merge without conflicts.
HOOKS = ("pre-commit", "pre-merge-commit")
COMMAND = "memlint --staged"
_SHELL = rb"#!.*\b(?:ba|da|k|z|a)?sh\b"
# Up to version 8, a husky script begins by loading a helper that runs the script again.
_PREAMBLE = rb"(?:#!.*\n)?(?:(?:\s*\n)*\. .*husky\.sh.*\n)?"


def runs_memlint(script: str) -> bool:
    return "memlint" in re.sub(r"(?<!\S)#.*", "", script)


def checks_the_index(text: str) -> bool:
    """Without one of these options, memlint in a hook would judge the working copy."""
    return any(runs_memlint(line) and re.search("--staged|--tracked", line) for line in text.splitlines())


def with_command(script: bytes, command: str = COMMAND) -> bytes | None:
    """None if it is no shell script. The command goes first, since the rest may end in `exit` or `exec`."""
    if checks_the_index(script.decode(errors="replace")):
        return script
    if b"\0" in script or (script.startswith(b"#!") and not re.match(_SHELL, script)):
        return None
    script = (script or b"#!/bin/sh").removesuffix(b"\n") + b"\n"
    return re.sub(_PREAMBLE, lambda start: start[0] + f"{command} || exit\n".encode(), script, count=1)
