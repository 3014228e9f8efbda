"""An instruction file lacks a section that the team requires.

A heading of any level will do. Letter case, numbering, emoji and punctuation do not matter. It may stand in a file
that the same agents load too, such as an import or a rule that is always on, or in an instruction file that this one
points to. So a wrapper needs no section of its own, and neither does a personal file.

`required` holds for the instruction files at the root. A nested file needs only the sections that an entry of
`overrides` adds for it.

Bad:

    ==> memlint.toml <==
    rules.policy-section.required = ["Testing"]
    ==> AGENTS.md <==
    Store money as cents.

Good:

    ==> memlint.toml <==
    rules.policy-section.required = ["Testing"]
    ==> AGENTS.md <==
    ## Testing

    Test each price with and without tax.
"""

import re
from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Place, Repo, Source, clip, is_outside, name_of, roles

ID = "policy-section"
LEVEL = WARNING
OPTIONS = {
    "required": {
        "type": "array",
        "items": {"type": "string", "pattern": r"\S"},
        "default": [],
        "description": "The titles of the sections that instructions must have.",
    }
}
_NUMBERING = r"^\W*(?:\d+(?:\.\d+)*[.)、\s]|[一二三四五六七八九十]+[、)）])"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    required: dict[tuple[str, str], list[Source]] = {}
    for source in repo.with_role(roles.INSTRUCTIONS):
        at_root = options("required") if source.folder else ()
        for title in options("required", source.path):
            if title not in at_root and _is_shared(repo, source):
                required.setdefault((source.folder, title), []).append(source)
    by_folder: dict[str, list[Source]] = {}
    for source in repo.with_role(roles.INSTRUCTIONS, roles.RULE, roles.IMPORTED) if required else ():
        if _is_shared(repo, source) and source.scope.when == "always":
            by_folder.setdefault(source.folder, []).append(source)
    for (folder, title), sources in required.items():
        having = [other for other in by_folder[folder] if _has_section(other, title)]
        lacking = [source for source in sources if not any(_brings(source, other) for other in having)]
        for source in lacking:
            # Of a wrapper and its source, the source is the one to edit.
            if not any(_brings(source, o) and (not _brings(o, source) or o.path < source.path) for o in lacking):
                message = f'there is no "{clip(title)}" section, which the team\'s policy requires'
                yield Finding(Place(source.path), message, "add one", subject=title)


def _is_shared(repo: Repo, source: Source) -> bool:
    path = source.path
    return not (is_outside(path) or ".local." in path or ".override." in path or repo.files.is_personal(path))


def _brings(source: Source, other: Source) -> bool:
    """Whether every agent that gets `source` gets `other` too, or is pointed to it."""
    is_pointed_to = other.role == roles.INSTRUCTIONS and name_of(other.path) in source.document.text
    return source is other or is_pointed_to or (bool(other.agents) and source.agents <= other.agents)


def _has_section(source: Source, title: str) -> bool:
    return any(_plain(heading.text) == _plain(title) for heading in source.document.headings)


def _plain(title: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(_NUMBERING, "", title.strip() + " ")).casefold() or title.strip()
