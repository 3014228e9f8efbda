"""A symbolic link leads nowhere, or has been flattened to a text file that holds only its target.

Agents skip a dangling or looping link without a word, and take a flattened one for the whole of the instructions. A
link that works gets a hint, because git on Windows checks it out as such a text file by default. `--fix` turns a
flattened `CLAUDE.md` or `GEMINI.md` into an import.

Bad:

    ==> AGENTS.md <==
    Store money as cents.
    ==> .github/copilot-instructions.md (link to AGENTS.md) <==

Good:

    ==> AGENTS.md <==
    Store money as cents.
    ==> CLAUDE.md <==
    @AGENTS.md
"""

from collections.abc import Iterator

from memlint.api import (
    ERROR,
    Edit,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    Source,
    clip,
    folder_of,
    is_outside,
    name_of,
    relative_to,
    roles,
)

ID = "load-symlink"
LEVEL = ERROR
EXPLAINS = ("load-shadowed", "load-front-matter", "load-misnamed", "stale-path", "drift-copy")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    files = repo.files
    for path, file_role in repo.file_roles.items():
        if (target := files.link_target(path)) is None:
            continue
        if not files.exists(path):
            yield _broken(repo, path, clip(target, 200))
        elif file_role.role == roles.INSTRUCTIONS and files.is_tracked(path):
            message = f"on Windows, git may check this link out as the text `{clip(target, 200)}`"
            yield Finding(
                Place(path),
                message,
                "where the agent has imports, use one instead",
                doubtful=True,
                reason="the link works elsewhere",
            )
    for source in repo.texts:
        if len(source.document.data) < 300 and (finding := _flattened(repo, source)):
            yield finding


def _broken(repo: Repo, path: str, target: str) -> Finding:
    files = repo.files
    real = files.real(path)
    if is_outside(real) and files.home is None:
        message = f"the link leads out of the repository, to `{target}`, so it was not checked"
        is_one_machine = is_outside(target) and files.is_tracked(path)
        return Finding(
            Place(path),
            message,
            "keep the file in the repository",
            doubtful=not is_one_machine,
            reason="everyone may have that file",
        )
    if files.link_target(real) is not None:
        return Finding(Place(path), "the link loops, so agents skip it", "make one of the names a real file")
    from_root = files.join("", target)
    advice = "restore the target or remove the link"
    if from_root != path and files.exists(from_root):
        advice = f"a link starts from its own folder; point it to `{relative_to(from_root, folder_of(path))}`"
    message = f"the link leads to `{files.shown(real)}`, which does not exist"
    return Finding(
        Place(path),
        message,
        advice,
        doubtful=not is_outside(real) and files.may_exist(real),
        reason="the target may be generated",
    )


def _flattened(repo: Repo, source: Source) -> Finding | None:
    document, written = source.document, source.document.text.strip()
    target = repo.files.join(folder_of(source.path), written)
    if len(written.split()) != 1 or target == source.path or not repo.files.is_file(target):
        return None
    start = document.text.index(written)
    place = document.place(start, start + len(written))
    message = f"this is a link flattened to text, so agents get only the words `{written}`"
    related = (Related(Place(repo.files.real(target)), "this was meant to be loaded"),)
    if repo.files.is_link_in_git(source.path):
        advice = "git has it as a link; set `core.symlinks` to true and check it out again"
        return Finding(place, message, advice, related, doubtful=True, reason="only this checkout has it so")
    if name_of(source.path) in ("CLAUDE.md", "GEMINI.md") and written.endswith(".md") and written.isascii():
        return Finding(place, message, f"write `@{written}`", related, fix=(Edit(place, f"@{written}"),))
    return Finding(place, message, "make it a link again", related)
