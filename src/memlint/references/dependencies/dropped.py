"""Finds the packages that an instruction still teaches, although they have left the manifests and the code."""

import re
from collections.abc import Iterator
from functools import cache

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.findings import Finding
from memlint.project.manifests import Manifests
from memlint.project.packages import Packages, home_of, short_name
from memlint.project.requirements import PACKAGE, RUNTIMES, patterns_like
from memlint.references.dependencies.mentions import is_ordinary_word, package_mentions, vocabulary
from memlint.references.reference import Reference
from memlint.references.verdicts import DeadReference, findings_for, sources_with_references
from memlint.view.repo import Repo, Source
from memlint.wording import clip

# A package's name as any manifest writes it.
_TOKEN = r"@?[a-z0-9][\w.-]*(?:/[\w.-]+)*"
# So that a word which a file uses throughout costs little.
_MOST_MENTIONS = 20


def findings(repo: Repo) -> Iterator[Finding]:
    """A finding for each line that names such a package and is older than its removal."""
    sources = [source for source in sources_with_references(repo) if source.role in (INSTRUCTIONS, RULE, IMPORTED)]
    if not sources or repo.files.tracked is None or not repo.manifests.packages.paths:
        return iter(())
    return findings_for(_Resolver(repo).dead(sources))


class _Resolver:
    def __init__(self, repo: Repo) -> None:
        self.repo, self.now = repo, repo.manifests.packages
        self.patterns = patterns_like(self.now.paths)
        self._at = cache(lambda files: Manifests(files).packages)

    def dead(self, sources: list[Source]) -> Iterator[DeadReference]:
        history = self.repo.history
        removed = _names_in(history.removed_text(self.patterns), only_entries=True) - RUNTIMES.keys()
        if not removed:
            return
        texts = (self.now.manifests.text(path) or "" for path in self.now.paths if not self.repo.is_sample(path))
        gone = removed - _names_in("\n".join(texts))
        named = [(source, name) for source in sources if gone for name in sorted(gone & vocabulary(source.document))]
        absent = history.absent({name for _, name in named}, packages=True)
        for source, name in named:
            if name in absent:
                for reference in package_mentions(source.document, name)[:_MOST_MENTIONS]:
                    if dead := self._dead(source, reference, name):
                        yield dead

    def _declaring(self, packages: Packages, name: str, folder: str) -> list[str]:
        """The manifests in scope that require the package."""
        return [
            path
            for path in packages.in_scope(folder)
            if not self.repo.is_sample(path) or home_of(path) == folder
            if name in _plain(packages.manifests.text(path) or "")
            if any(one.kind == PACKAGE and name in _spellings(one.name) for one in packages.requirements(path) or ())
        ]

    def _dead(self, source: Source, reference: Reference, name: str) -> DeadReference | None:
        history, folder = self.repo.history, source.folder
        removal = history.ended(
            source.document,
            reference.line,
            lambda files: bool(self._declaring(self._at(files), name, folder)),
            self.patterns,
        )
        if not removal:
            return None
        paths = self._declaring(self._at(history.before(removal)), name, folder)
        if not paths or any(self.now.requirements(path) is None for path in paths if path in self.now.paths):
            return None
        return DeadReference(
            source,
            reference,
            f"this names `{clip(reference.name)}`, which the project no longer depends on",
            "name what took its place, or remove the mention",
            removal=removal,
            event=f"it left `{clip(paths[0])}`",
            doubt="it may be meant as an ordinary word" if is_ordinary_word(reference) else "",
            subject=name,
        )


def _plain(text: str) -> str:
    """Registries take these spellings for one name."""
    return text.lower().replace("_", "-")


def _spellings(package: str) -> set[str]:
    return {_plain(package), _plain(short_name(package))}


def _names_in(text: str, only_entries: bool = False) -> set[str]:
    """All that may be a package's name. With `only_entries`, not the words of comments, scripts and descriptions."""
    if only_entries:
        text = re.sub(r'(?m)(?:^|\s)(?:#|//) .*|(?<=": )".*|^\s*description\b.*', "", text)
    tokens = set(re.findall(_TOKEN, _plain(text), re.ASCII))
    return {name for token in tokens for name in _spellings(token) if len(name) > 2 and not name[0].isdigit()}
