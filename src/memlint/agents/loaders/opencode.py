"""OpenCode."""

from collections.abc import Iterator
from itertools import islice

from memlint.agents import context as c
from memlint.agents.context import Context, Loaded, Visit
from memlint.agents.loaders.importing import Session
from memlint.agents.reader import Reader, folders_between
from memlint.agents.specs.others import OPENCODE_SETTINGS as SETTINGS
from memlint.config_files import strings
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, name_of

_NAMES = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md")
_USER_SETTINGS = tuple(f".config/opencode/{name}" for name in ("config.json", *SETTINGS[:2]))
_IGNORED_FILES = 5_000


def load(reader: Reader, visit: Visit) -> Context:
    session, files = Session(reader, "opencode", visit), reader.files
    chain = reader.project_chain(visit.cwd) if files.tracked is not None else files.chain(visit.cwd)
    paths = [session.first_of(reader.at_home(".config/opencode/AGENTS.md", ".claude/CLAUDE.md"))]

    # The first name that exists anywhere on the chain hides the others in every folder.
    by_name = [[path for at in reversed(chain) if files.exists(path := files.join(at, name))] for name in _NAMES]
    chosen, *hidden = [found for found in by_name if found] or [[]]
    for path in (path for found in hidden for path in found):
        session.skip(path, c.SHADOWED, chosen[0])
    paths += chosen

    settings = [files.join(folder, name) for folder in chain for name in SETTINGS[:2]]
    settings += [files.join(folder, name) for folder in chain[::-1] + reader.at_home("") for name in SETTINGS[2:]]
    # Among the user's files the last list replaces the others; all further lists add to it.
    lists = reader.setting(reader.at_home(*_USER_SETTINGS), "instructions")[-1:]
    for entry in (entry for value in lists + reader.setting(settings, "instructions") for entry in strings(value)):
        paths += opencode_matches(reader, entry, chain)

    at_start = dict.fromkeys(paths)
    nested = reversed(folders_between(visit.cwd, visit.reads))
    later = [session.first_of(reader.candidates(folder, _NAMES)) for folder in nested]
    for found in at_start | dict.fromkeys(path for path in later if path not in visit.reads):
        # White space alone is sent.
        if found and (document := reader.document(found)) and document.data:
            session.loaded.append(Loaded(found, document, on_demand=found not in at_start))
    return session.context()


def opencode_matches(reader: Reader, entry: str, chain: list[str]) -> list[str]:
    """The files that one entry of `instructions` names."""
    files = reader.files
    if entry.startswith("~/") or is_outside(entry):
        whole = (
            [files.join(home, entry[2:]) for home in reader.at_home("")]
            if entry.startswith("~/")
            else [files.join("", entry)]
        )
        return [match for path in whole for match in _glob(reader, folder_of(path), name_of(path))]
    return [match for folder in reversed(chain) for match in _glob(reader, folder, entry.removeprefix("./"))]


def _glob(reader: Reader, folder: str, pattern: str) -> Iterator[str]:
    files = reader.files
    for choice in globs.expand_braces(pattern):
        first, _, rest = choice.partition("/")
        if first == "**":
            # Ignored folders can be vast, so one is searched only if the pattern names it, and only so far.
            if folder and files.is_ignored(folder):
                below = islice(files.walk(folder), _IGNORED_FILES)
                yield from (path for path in below if globs.fits(choice, path[len(folder) + 1 :]))
            elif not is_outside(folder):
                yield from files.listing.matching(files.join(folder, choice))
            continue
        is_plain = globs.WILDCARDS.isdisjoint(first)
        for name in [first] if is_plain else [name for name in files.children(folder) if globs.fits(first, name)]:
            path = files.join(folder, name)
            if rest and files.is_folder(path):
                yield from _glob(reader, path, rest)
            elif not rest and files.is_file(path):
                yield path
