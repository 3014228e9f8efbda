"""Finds the scripts that a hook or an MCP server runs and the repository lacks."""

from collections.abc import Iterator

from memlint.findings import Edit, Finding
from memlint.references.paths.spelling import is_made_by_tools, is_plain
from memlint.view.repo import Repo
from memlint.wording import clip


def missing_scripts(repo: Repo) -> Iterator[Finding]:
    """A setting has no wording to weigh, and fails however long ago its script went."""
    for file in repo.launched_files:
        document = repo.document(file.place.path)
        if repo.files.may_exist(file.path) or not document:
            continue
        message = f"{file.what} runs `{clip(file.path)}`, which does not exist"
        finding = Finding(file.place, message, "correct the path, or remove the entry", subject=clip(file.path))
        if removal := repo.history.path_removal(document, file.place.line, f"/{file.path}"):
            finding = finding._replace(
                message=f"{message}; it was removed in {removal.label}", caused_by_change=removal.is_new
            )
        elif is_made_by_tools(file.path):
            finding = finding._replace(doubtful=True, reason="tools make paths of that name")
        if removal and (now := repo.history.renamed(file.path)):
            text = document.text_at(file.place)
            fix = (
                (Edit(file.place, text.replace(file.path, now)),)
                if text.removeprefix("./") == file.path and is_plain(now)
                else ()
            )
            message = f"{message}; it was renamed in {removal.label}"
            finding = finding._replace(message=message, help=f"it is now `{clip(now)}`", fix=fix)
        yield finding
