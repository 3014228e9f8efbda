"""Keeps, for each repository, facts about its documents, notes on its history, and the outcome of its last run.

The files live in the user's cache folder, where a repository cannot put any. One that is missing, damaged or
unwritable costs time and nothing else.
"""

import marshal
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from typing import Any

from memlint.history.notes import Notes
from memlint.secrets import mask_tokens
from memlint.workspace.paths import from_system, is_within
from memlint.workspace.writing import replace

_DIGEST_BYTES = 16
_KEPT_SECONDS = 30 * 24 * 3600
# Only files whose names hold this are ever deleted.
_MARK = ".memlint-cache"


def digest(data: bytes) -> bytes:
    return sha256(data).digest()[:_DIGEST_BYTES]


class CacheFolder:
    """One repository's files in the cache folder, each a value under a name."""

    def __init__(self, root: str) -> None:
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
        self._folder = from_system(os.path.realpath(os.path.join(base, "memlint")))
        self._is_usable = not is_within(self._folder, root)
        self._root, self._stamp = root, _code_stamp()

    def _path(self, name: str) -> str:
        return f"{self._folder}/{digest(os.fsencode(f'{self._root} {name}')).hex()}{_MARK}"

    def load(self, name: str) -> Any:
        with suppress(OSError), open(self._path(name), "rb") as file:
            check, data = file.read(_DIGEST_BYTES), file.read()
            if self._is_usable and check == digest(self._stamp + data):
                return marshal.loads(data)
        return None

    def save(self, name: str, value: Any, paths: str = "") -> None:
        if self._is_usable and (not paths or mask_tokens(paths) == paths):
            data = marshal.dumps(value)
            with suppress(OSError):
                os.makedirs(self._folder, mode=0o700, exist_ok=True)
                replace(self._path(name), digest(self._stamp + data) + data)

    def remove_old(self) -> None:
        with suppress(OSError):
            for entry in os.scandir(self._folder) if self._is_usable else ():
                if _MARK in entry.name and entry.stat(follow_symlinks=False).st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry)


class Facts:
    """A `Memo`: what follows from some content alone is worked out once."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self._stored: dict[bytes, Any] | None = None
        self._used: dict[bytes, Any] = {}
        self._digests: dict[bytes, bytes] = {}

    def __call__(self, fact: str, content: bytes, compute: Callable[[], Any]) -> Any:
        if self._stored is None:
            self._stored = self.notes.load("facts") or {}
        if content not in self._digests:
            self._digests[content] = digest(content)
        key = fact.encode() + self._digests[content]
        if key not in self._used:
            self._used[key] = self._stored[key] if key in self._stored else compute()
        return self._used[key]

    def save(self) -> bool:
        """Keeps the facts about all content that this run saw. False if there was nothing new."""
        if self._stored is None or self._used.keys() <= self._stored.keys():
            return False
        seen = set(self._digests.values())
        kept = {key: value for key, value in self._stored.items() if key[-_DIGEST_BYTES:] in seen}
        self.notes.save("facts", kept | self._used)
        return True


def _code_stamp() -> bytes:
    """Changes with Python, with any file of memlint or its rules, and when a package is installed beside them."""
    own = os.path.dirname(os.path.dirname(__file__))
    stamps: list[object] = [sys.version, own, os.stat(os.path.dirname(own)).st_mtime_ns]
    folders = [own, *import_module("memlint_rules").__path__]
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.name.endswith(".py"):
                stamps.append(entry.stat().st_mtime_ns)
            elif entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
    return repr(stamps).encode()
