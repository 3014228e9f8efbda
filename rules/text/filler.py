"""A statement says only what a manifest already says.

An agent sees from `package.json` or `go.mod` which language a project is in. A version, a reason or any other detail
makes the statement worth its place.

Bad:

    ==> go.mod <==
    module shop
    ==> AGENTS.md <==
    This project is written in Go.

Good:

    ==> go.mod <==
    module shop
    ==> AGENTS.md <==
    Write Go without generics, because the code generator cannot read them.
"""

import re
from collections.abc import Iterator

from memlint.api import HINT, Finding, Options, Place, Related, Repo, paragraphs_with, plain_words

ID = "text-filler"
LEVEL = HINT
_NODE = ("package.json",)
_JVM = ("pom.xml", "build.gradle", "build.gradle.kts")
_MANIFESTS = {
    **dict.fromkeys(("javascript", "node", "nodejs"), _NODE),
    **dict.fromkeys(("go", "golang"), ("go.mod",)),
    **dict.fromkeys(("java", "kotlin"), _JVM),
    "typescript": ("tsconfig.json", *_NODE),
    "python": ("pyproject.toml", "setup.py", "requirements.txt"),
    "rust": ("Cargo.toml",),
    "ruby": ("Gemfile",),
    "php": ("composer.json",),
    "dart": ("pubspec.yaml",),
    "elixir": ("mix.exs",),
    "swift": ("Package.swift",),
}
_SUBJECTS = ("project", "repo", "codebase", "we use", "written in", "项目", "仓库", "我们使用")
_FRAME = frozenset(
    """based built codebase implemented in is it js language on our programming project repo repository this use uses
    using we with written""".split()
)
_CHINESE_FRAME = "项目|仓库|我们|使用|采用|基于|编写|开发|语言|一个|[本这该是个用和]"
_LONGEST = 80


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        for statement, _ in paragraphs_with(source.document, _SUBJECTS):
            named = _beyond_frame(statement.text) if len(statement.text) <= _LONGEST else []
            if named and all(word in _MANIFESTS for word in named):
                manifests = [repo.manifests.nearest(source.folder, *_MANIFESTS[word]) for word in named]
                if manifests[0] and all(manifests):
                    place = source.document.place(statement.start, statement.end)
                    related = (Related(Place(manifests[0]), "an agent sees it here"),)
                    yield Finding(place, f"{manifests[0]} already shows this", "remove it", related)


def _beyond_frame(text: str) -> list[str]:
    words = plain_words(text if text.isascii() else re.sub(_CHINESE_FRAME, " ", text))
    return [word for word in words if word not in _FRAME]
