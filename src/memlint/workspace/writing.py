"""Writes files whole or not at all."""

import os
import stat
from collections.abc import Mapping
from contextlib import suppress

from memlint.errors import UsageError
from memlint.workspace.paths import from_system, is_outside
from memlint.workspace.tree import Workspace


def replace(path: str, data: bytes) -> None:
    """Puts `data` in the place of whatever is at the absolute path, keeping its mode."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            file.write(data)
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def write(files: Workspace, changes: Mapping[str, bytes]) -> None:
    """Writes files of the repository. If one has changed since it was read, or lies outside, none is written."""
    targets = {path: os.path.realpath(files.absolute(path)) for path in changes}
    try:
        for path, target in targets.items():
            inside = files.relative(from_system(target))
            if is_outside(inside) or ".git" in inside.split("/"):
                raise UsageError(f"{path} leads out of the repository's files, so nothing was written")
            if _present_bytes(target) != files.read(path):
                raise UsageError(f"{path} on the disk is not the file that was checked, so nothing was written")
        for path, target in targets.items():
            replace(target, changes[path])
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _present_bytes(path: str) -> bytes | None:
    if not os.path.exists(path):
        return None
    with open(path, "rb") as file:
        return file.read()
