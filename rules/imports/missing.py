"""The target of an import does not exist.

The agent says nothing and loads nothing. An import is resolved from the folder of the file that holds it, not from the
root, with exact letter case and no globs. Handles, packages and decorators are left alone, and so is a target that
`.gitignore` covers. `--fix` repairs letter case, the base folder, and a rename that git shows.

Bad:

    ==> .claude/CLAUDE.md <==
    @docs/style.md
    ==> docs/style.md <==
    Name every constraint.

Good:

    ==> .claude/CLAUDE.md <==
    @../docs/style.md
    ==> docs/style.md <==
    Name every constraint.
"""

from collections.abc import Iterator

from memlint.api import (
    ERROR,
    Edit,
    Finding,
    ImportAttempt,
    Options,
    Repo,
    clip,
    is_outside,
    is_secret_file,
    name_of,
    outcomes,
    relative_to,
    roles,
)

from ._attempts import in_prose

ID = "import-missing"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("stale-path",)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported = set()
    for attempt in in_prose(repo):
        key = attempt.document.path, attempt.start
        if key not in reported and _found_nothing(attempt) and (finding := _finding(repo, attempt)):
            reported.add(key)
            yield finding


def _found_nothing(attempt: ImportAttempt) -> bool:
    if attempt.found:
        return attempt.found.outcome in (outcomes.MISSING, outcomes.EXTERNAL)
    # The agent dropped it for what is attached to it, but it was written as an import.
    return not attempt.document.text[attempt.start - 1 : attempt.start].strip() and not attempt.is_in_html


def _finding(repo: Repo, attempt: ImportAttempt) -> Finding | None:
    files, written = repo.files, attempt.written_path
    path = written.replace("\\ ", " ").replace("\\", "/")
    # What a user's own file imports is theirs to have; what a shared file imports from outside is not judged here.
    is_personal = is_outside(attempt.document.path)
    target = (
        attempt.found.target if is_personal and attempt.found and path[:1] == "~" else files.join(attempt.base, path)
    )
    if not path or ":" in path or (not is_personal and (path[0] == "~" or path[0] == "/" or is_outside(target))):
        return None
    is_file = attempt.names_a_file(path)
    if is_file is False and not (attempt.stands_alone and _near_name(repo, target)):
        return None
    if (
        (files.exists if is_personal else files.may_exist)(target)
        or files.is_untracked_file(target)
        or attempt.intended_target
    ):
        return None
    advice, repair, is_certain = _diagnose(repo, attempt, path, target)
    place = attempt.place(len(written))
    # An agent can follow a path from the root by itself. In a sentence about code, and for Copilot's editors, which
    # have no imports, that is all that was meant.
    is_about_code = not attempt.stands_alone and not path.lower().endswith(roles.PROSE_SUFFIXES)
    is_pointer = (is_about_code or attempt.agent == "copilot") and files.exists(files.join("", path))
    reason = attempt.doubt or repo.by_path[attempt.document.path].not_edited
    reason = reason or "the agent can find the path from the root" * is_pointer
    if is_file is None and not _is_at_hand(repo, path, target):
        reason = reason or "it may be a package or a handle"
    can_fix = repair and is_certain and not is_pointer and files.is_file(repair) and not is_secret_file(repair)
    return Finding(
        place,
        f"`{clip(files.shown(target), 200)}` does not exist, so {attempt.title} imports nothing here",
        advice,
        doubtful=bool(reason),
        reason=reason,
        fix=(Edit(place, _respelled(attempt, path, repair)),) if repair and can_fix else (),
    )


def _is_at_hand(repo: Repo, path: str, target: str) -> bool:
    """Whether the file is there after all, under another letter case or from the root."""
    return bool(_near_name(repo, target)) or repo.files.join("", path) in repo.files.listing


def _near_name(repo: Repo, target: str) -> str | None:
    listing = repo.files.listing
    spellings = (listing.spelled_like(name) for name in (target, f"{target}.md"))
    return next((path for path in spellings if path and repo.files.is_file(path)), None)


def _diagnose(repo: Repo, attempt: ImportAttempt, path: str, target: str) -> tuple[str, str | None, bool]:
    """The help, the likely target, and whether that is the only right answer."""
    if "*" in path:
        return "an import takes no glob; name each file", None, False
    gone, document = "restore the file or remove the import", attempt.document
    if not is_outside(target):
        if moved := repo.history.renamed(target):
            # A line that has the new path too tells of the move.
            rest = document.lines[document.line_at(attempt.start) - 1].replace(path, " ")
            return f"it was renamed to `{moved}`", moved, relative_to(moved, attempt.base) not in rest
        # A namesake of a deleted file is another file.
        if repo.history.was_deleted(f"/{target}"):
            return gone, None, False
    if near := _near_name(repo, target):
        return f"write `{_respelled(attempt, path, near)}`", near, near.lower() == target.lower()
    from_root = repo.files.join("", path)
    if not is_outside(target) and from_root in repo.files.listing and from_root != document.path:
        right = _respelled(attempt, path, from_root)
        # `./notes.md` says "beside me", so a namesake at the root is only a guess.
        return f"an import starts from its own file's folder; write `{right}`", from_root, path != f"./{name_of(path)}"
    return gone, None, False


def _respelled(attempt: ImportAttempt, path: str, target: str) -> str:
    relative = relative_to(target, attempt.base)
    return attempt.spelled("./" + relative if path.startswith("./") and relative[:3] != "../" else relative)
