"""Paths as memlint spells them: with `/`, relative to the root (which is ""), and absolute only outside it."""

import os
from itertools import takewhile

from memlint import limits

_HAS_DRIVES = os.name == "nt"


def is_outside(path: str) -> bool:
    return path.startswith("/") or (_HAS_DRIVES and path[1:3] == ":/")


def is_too_long(path: str) -> bool:
    return len(path) > limits.PATH_CHARACTERS or path.count("/") > limits.PATH_SEGMENTS


def from_system(path: str) -> str:
    return path.replace(os.sep, "/")


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or ("/" if path.startswith("/") else "")


def suffix_of(path: str) -> str:
    """The extension in lower case, without its dot. A name such as `.env` has none."""
    stem, _, suffix = name_of(path).rpartition(".")
    return suffix.lower() if stem else ""


def is_within(path: str, folder: str) -> bool:
    if not folder:
        return not is_outside(path)
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def relative_to(path: str, folder: str) -> str:
    """How a file in `folder` would spell `path`."""
    here, there = (list(filter(None, text.split("/"))) for text in (folder, path))
    shared = sum(1 for _ in takewhile(bool, map(str.__eq__, here, there)))
    return "/".join([".."] * (len(here) - shared) + there[shared:]) or "."
