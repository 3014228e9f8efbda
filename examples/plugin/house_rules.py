"""The root `AGENTS.md` lacks a section that the team requires."""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Place, Repo

ID = "house-section"
LEVEL = WARNING
OPTIONS = {"title": {"type": "string", "default": "Testing", "description": "The heading to require."}}


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        title = options("title", source.path)
        if source.path == "AGENTS.md" and all(heading.text != title for heading in source.document.headings):
            yield Finding(Place(source.path), f'there is no "{title}" section', "add one")
