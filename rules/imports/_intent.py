"""What the author of an `@` meant by it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents import claude_text
from memlint.agents.roles import PROSE_SUFFIXES
from memlint.api import Repo, folder_of, name_of, suffix_of

from ._attempts import Attempt

# Where a path ends for a reader: before closing punctuation, a line number or an anchor, or after its extension.
_PATH_END = r"(?<=\w)(?=[^\w/.-]|\.(?:\W|$)|$)|(?<=/)(?=[^\w.]|$)|(?<=[A-Za-z0-9])(?=[^\x00-\x7f])"
_DATA_SUFFIXES = frozenset("json toml txt yaml yml".split())
_STAND_INS = frozenset("bar example file filename foo name path xxx your-file".split())


class Meant(NamedTuple):
    """An existing path, and the length of the text after the `@` that names it."""

    target: str
    length: int


def existing_target(repo: Repo, attempt: Attempt) -> Meant | None:
    """The file that a reader would find, or failing that the folder."""
    readings = [Meant(repo.files.join(attempt.base, path), length) for path, length in _readings(attempt.rest)]
    files = (reading for reading in readings if repo.files.is_file(reading.target))
    whole_word = written_path(attempt)
    folders = (r for r in readings if r.length == len(whole_word) and repo.files.is_folder(r.target))
    return next(files, None) or next(folders, None)


def _readings(rest: str) -> Iterator[tuple[str, int]]:
    """Longest first."""
    words = rest.split(" ")
    span = " ".join(words[:5])
    for end in sorted({end.start() for end in re.finditer(_PATH_END, span)}, reverse=True)[-12:]:
        path = span[:end].lstrip("\"'").replace("\\ ", " ").replace("\\_", "_").replace("\\", "/").replace("%20", " ")
        # `@types/node` does not mean a file `types`, nor does `@docs are here` mean a file of that whole name.
        if path.strip("./") and (suffix_of(path) or not (" " in path or span[end : end + 1] in ("@", "\\"))):
            yield path, end


def written_path(attempt: Attempt) -> str:
    """The word after the `@`, without what is attached to its end."""
    word = attempt.found.mention.path.replace(" ", "\\ ") if attempt.found else attempt.word
    named = re.match(r"[^#]*?\.[A-Za-z0-9]+(?![A-Za-z0-9_/\\-]|\.\w)", word)
    return named[0] if named else re.split(r"[#,;:!?)\]\"'\u3000-\u303f\uff00-\uffef]", word)[0].rstrip(".")


def names_a_file(repo: Repo, attempt: Attempt, path: str) -> bool | None:
    """False for a handle, package, decorator or sample; None if it could be either."""
    files, suffix, first = repo.files, suffix_of(path), path.partition("/")[0]
    is_document = path.lower().endswith(PROSE_SUFFIXES)
    has_base = "/" in path and any(files.is_folder(files.join(base, first)) for base in (attempt.base, ""))
    is_sample = name_of(path).partition(".")[0].lower() in _STAND_INS and "/" not in path and not attempt.stands_alone
    if is_sample or "path/to/" in path or "..." in path or any(mark in path for mark in "<>{}$[]"):
        return False
    if not has_base and "/" in path and _is_package_scope(repo, attempt, first):
        return False
    if is_document or path.startswith(("./", "../")):
        return True
    if attempt.stands_alone and (has_base or suffix in claude_text.EXTENSIONS - {"", "org"}):
        return True
    if suffix in claude_text.EXTENSIONS - {"", "org"}:
        return True if has_base or ("/" not in path and suffix in _DATA_SUFFIXES) else None
    return None if has_base else False


def _is_package_scope(repo: Repo, attempt: Attempt, scope: str) -> bool:
    manifests = {repo.manifests.nearest(folder, "package.json") for folder in (folder_of(attempt.document.path), "")}
    return any(f'"@{scope}/' in (repo.manifests.text(manifest) or "") for manifest in manifests if manifest)


def as_import(path: str, agent: str) -> str:
    """A relative path spelled so that the agent follows it."""
    starts_well = re.match("[A-Za-z0-9._]" if agent == "claude" else "[A-Za-z.]", path)
    return "@" + ("" if starts_well else "./") + path.replace(" ", "\\ ")
