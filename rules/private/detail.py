"""A shared file holds one person's home path or preferences.

The path is wrong on every other machine, and the preference is applied to the whole team. Personal files, and the home
folders of containers and CI, are left alone.

Bad:

    ==> AGENTS.md <==
    - I prefer short answers.

Good:

    ==> AGENTS.md <==
    - Keep commit subjects under 60 characters.
"""

import re
from collections.abc import Iterator

from memlint.api import HINT, Document, Finding, Options, Repo, is_outside, paragraphs_with

ID = "private-detail"
LEVEL = HINT
_HOME = r"(?<![\w.}>~-])(?:/Users/|/home/|[A-Z]:[\\/]{1,2}Users[\\/]{1,2})([\w.-]{1,40})[\\/]"
_NOBODY = frozenset(
    """... admin agent app appuser circleci claude coder codespace deploy dev developer docker ec2-user example foo git
    gitpod jenkins jovyan linuxbrew me myuser name node pi public runner shared ubuntu user username vagrant vscode www
    xxx you yourname your-name your-username your_username""".split()
)
_PREFERENCES = (
    *("i like ", "i prefer ", "i hate ", "i dislike ", "i don't like ", "my name is ", "call me ", "address me as "),
    *("my preference", "on my machine", "on my laptop"),
    *"我喜欢 我不喜欢 我偏好 我习惯 我的名字 叫我 称呼我".split(),
)
_ADVICE = "move it to CLAUDE.local.md or to the instructions in your home folder"


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        path = source.path
        if is_outside(path) or ".local." in path:
            continue
        found = [*_home_paths(source.document), *_preferences(source.document)]
        if found and not repo.files.is_personal(path):
            yield from found


def _home_paths(document: Document) -> Iterator[Finding]:
    """The first for each person."""
    seen = set(_NOBODY)
    for home in re.finditer(_HOME, document.text) if "Users" in document.text or "/home/" in document.text else ():
        if home[1].lower() not in seen:
            seen.add(home[1].lower())
            advice = "write the path from the repository's root, or start it with `~/`"
            yield Finding(document.place(*home.span()), "this is one person's home folder", advice)


def _preferences(document: Document) -> Iterator[Finding]:
    for statement, prose in paragraphs_with(document, _PREFERENCES):
        sentences = prose.replace("。", ". ").split(". ")
        if any(part.removeprefix("please ").removeprefix("请").startswith(_PREFERENCES) for part in sentences):
            yield Finding(document.place(statement.start, statement.end), "this is one person's preference", _ADVICE)
