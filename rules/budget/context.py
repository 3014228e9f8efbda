"""An agent starts every session with too much text.

Imports do not save anything: they are sent whole at the start, with the rules that have no scope. This adds up what one
agent loads when it starts at the root, and reports it at the largest file. That is a hint if the team does not edit
that file and its own files would fit.

Bad:

    ==> memlint.toml <==
    rules.budget-context.max = 60
    ==> CLAUDE.md <==
    Store money as cents.
    @docs/release.md
    ==> docs/release.md <==
    Tag the commit, then publish the package.

Good:

    ==> memlint.toml <==
    rules.budget-context.max = 60
    ==> CLAUDE.md <==
    Store money as cents.
    To release, read `docs/release.md`.
    ==> docs/release.md <==
    Tag the commit, then publish the package.
"""

from collections.abc import Iterator

from memlint.api import AGENTS, WARNING, Finding, Loaded, Options, Place, Repo, count, series

ID = "budget-context"
LEVEL = WARNING
OPTIONS = {"max": {"type": "integer", "minimum": 1, "default": 40_000, "description": "Bytes at the start."}}


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    over: dict[str, list[tuple[int, str, list[Loaded]]]] = {}
    for context in repo.contexts:
        files = sorted((file for file in context.loaded if not file.on_demand), key=_bytes_sent, reverse=True)
        if files and not context.cwd and (total := sum(map(_bytes_sent, files))) > options("max", files[0].path):
            over.setdefault(files[0].document.path, []).append((total, context.agent, files))
    # Agents whose largest file is the same have one cause.
    for path, loads in over.items():
        total, agent, files = max(loads, key=lambda load: load[0])
        largest = [f"{repo.files.shown(file.path)} ({_bytes_sent(file):,})" for file in files[:3]]
        own = sum(_bytes_sent(file) for file in files if not _not_edited(repo, file))
        reason = _not_edited(repo, files[0]) if own <= options("max", path) else ""
        yield Finding(
            Place(path),
            f"{AGENTS[agent].title} starts with {total:,} bytes from {count(len(files), 'file')}, "
            f"over the budget of {options('max', path):,}",
            "scope rules to paths, point to files instead of importing them, or try `memlint split`; "
            f"the largest are {series(largest)}",
            doubtful=bool(reason),
            reason=reason,
            subject="",
            size=total,
        )


def _not_edited(repo: Repo, file: Loaded) -> str:
    source = repo.by_path.get(file.document.path)
    return source.not_edited if source else ""


def _bytes_sent(file: Loaded) -> int:
    lost = file.document.text[file.cut.start : file.cut.end] if file.cut else ""
    return file.document.size - len(lost.encode())
