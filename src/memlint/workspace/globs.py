"""Glob matching, one path segment at a time, so that no pattern can take exponential time."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache

from memlint import limits

WILDCARDS = frozenset("*?[\\")


def split_commas(text: str) -> list[str]:
    """Splits on the commas that are outside braces."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer("[{},]", text):
        depth = max(0, depth + {"{": 1, "}": -1, ",": 0}[mark[0]])
        if mark[0] == "," and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


@cache
def expand_braces(pattern: str) -> tuple[str, ...]:
    """`a.{b,c}` as `a.b` and `a.c`. Past a limit, nothing."""
    if len(pattern) > limits.GLOB_CHARACTERS:
        return ()
    done: dict[str, None] = {}
    waiting = [pattern]
    for _ in range(limits.BRACE_PATTERNS * 2):
        if not waiting:
            return tuple(done) if len(done) <= limits.BRACE_PATTERNS else ()
        text = waiting.pop()
        group = "{" in text and re.search(r"\{([^{},]*,[^{}]*)\}", text)
        if group:
            waiting += [text[: group.start()] + choice + text[group.end() :] for choice in group[1].split(",")[::-1]]
        else:
            done[text] = None
    return ()


def matches(pattern: str, path: str) -> bool:
    """Whether the whole path fits. `*` stays within a segment, `**` spans segments, and braces are expanded."""
    return any(fits(choice, path) for choice in expand_braces(pattern))


def fits(pattern: str, path: str) -> bool:
    """`matches` for a pattern in which braces are plain characters."""
    if len(pattern) > limits.GLOB_CHARACTERS or longest_literal(pattern) not in path:
        return False
    parts, segments = path.split("/"), pattern.split("/")
    reached = {0}
    for number, segment in enumerate(segments, 1):
        if segment == "**":
            # At the end it means "what is inside", so it needs at least one segment.
            reached = set(range(min(reached) + (number == len(segments)), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _segment_fits(segment, parts[at])}
        if not reached:
            return False
    return len(parts) in reached


def _segment_fits(segment: str, name: str) -> bool:
    if WILDCARDS.isdisjoint(segment):
        return segment == name
    if "\\" in segment:
        segment = re.sub(r"\\(.)", lambda escape: f"[{escape[1]}]" if escape[1] in "*?[" else escape[1], segment)
    return fnmatchcase(name, segment.replace("[^", "[!"))


@cache
def longest_literal(pattern: str) -> str:
    """Text that every match holds: a cheap test before the real one."""
    plain = pattern.partition("[")[0] + ("*" + pattern.rpartition("]")[2] if "[" in pattern else "")
    return max(plain.translate({ord(mark): "*" for mark in "/?\\["}).split("*"), key=len)


def gitignore_verdict(patterns: Sequence[str], path: str, is_folder: bool) -> bool | None:
    """What the last fitting line of an ignore file says about this one path, or None if no line fits."""
    for line in reversed(patterns):
        if longest_literal(line.lstrip("!")) not in path or (line.endswith("/") and not is_folder):
            continue
        pattern = line.removeprefix("!").removesuffix("/")
        if fits(pattern.removeprefix("/") if "/" in pattern else f"**/{pattern}", path):
            return not line.startswith("!")
    return None


def covers(patterns: Iterable[str], path: str) -> bool:
    """Whether patterns in the style of `.gitignore`, with braces, take in the file or a folder above it."""
    lines = [line for pattern in patterns for line in expand_braces(pattern)]
    return bool(lines) and any(gitignore_verdict(lines, step, step != path) for step in steps(path))


def steps(path: str) -> list[str]:
    """`a/b/c` as `a`, `a/b` and `a/b/c`."""
    parts = path.split("/", limits.PATH_SEGMENTS)
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
