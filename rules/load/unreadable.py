"""A file cannot be read, or is past one of memlint's limits, so it was not checked in full.

The limits are 4 MiB for a file, which Claude Code also skips; 100 levels of nesting, where a quote counts one and a
list two; and 20,000 imports for one agent.

Bad:

    ==> CLAUDE.md <==
    - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - - Round up.

Good:

    ==> CLAUDE.md <==
    > Round up.
"""

from collections.abc import Iterator

from memlint.api import AGENTS, ERROR, Finding, Options, Place, Repo, limits, outcomes, roles

ID = "load-unreadable"
LEVEL = ERROR
EXPLAINS = ("budget-bytes", "budget-context", "budget-lines", "load-front-matter")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    files = repo.files
    skipped = {skip.path for session in repo.contexts for skip in session.skipped if skip.cause != outcomes.EXTENSION}
    for path in sorted({files.real(name) for name in skipped.union(repo.file_roles, repo.by_path)}):
        if files.kind(path) in ("file", "special") and (path in repo.file_roles or path in repo.reader.documents):
            if not (document := repo.document(path)):
                advice = "make it a regular file that everyone may read"
                yield Finding(Place(path), "the file cannot be read", advice, unread=True)
            elif document.too_large:
                message = f"the file is over the limit of {limits.FILE_BYTES // 2**20} MiB, so it was not checked"
                reason = "no agent is led to the file" * _is_aside(repo, path, skipped)
                yield Finding(Place(path), message, "split it", doubtful=bool(reason), reason=reason, unread=not reason)
    for source in repo.texts:
        if line := source.document.too_deep_at:
            message = f"nesting passes the limit of {limits.NESTING} levels, so text from here on was not checked"
            yield Finding(
                source.document.line_place(line), message, "flatten the lists or quotes", subject="", unread=True
            )
    for session in repo.contexts:
        if session.imports and (last := session.imports[-1]).outcome == outcomes.PAST_LIMIT:
            title = AGENTS[session.agent].title
            message = (
                f"{title} meets over {limits.IMPORTS:,} imports, which is the limit, so the rest were not followed"
            )
            yield Finding(Place(last.chain[0]), message, "import fewer files, and each from one place", unread=True)


def _is_aside(repo: Repo, path: str, skipped: set[str]) -> bool:
    """Such as a sample, or a skill's data, which no agent is led to read."""
    return path not in skipped and path in repo.by_path and repo.by_path[path].role in (roles.OTHER, roles.SCRIPT)
