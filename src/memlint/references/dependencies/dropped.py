"""Finds the packages that an instruction still teaches, although they have left the manifests and the code."""

import re
from collections.abc import Iterator
from functools import cache

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.findings import Finding
from memlint.project.manifests import Manifests
from memlint.project.packages import Packages, home_of, short_name
from memlint.project.requirements import PACKAGE, RUNTIMES, patterns_like
from memlint.references.dependencies.mentions import package_mentions, vocabulary
from memlint.references.reference import Reference
from memlint.references.verdicts import DeadReference, findings_for, sources_with_references
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.tree import Workspace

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
        self._at = cache(lambda files: self.now if files is repo.files else Manifests(files).packages)
        self._names = cache(lambda path: _names_in(repo.manifests.text(path) or ""))

    def dead(self, sources: list[Source]) -> Iterator[DeadReference]:
        history = self.repo.history
        removed = _names_in(history.removed_text(self.patterns), only_entries=True) - RUNTIMES.keys()
        named = [
            (source, name)
            for source in (sources if removed else ())
            for name in sorted(removed & vocabulary(source.document))
            if not any(name in self._names(path) for path in self._ours(self.now, source.folder))
        ]
        absent = history.absent({name for _, name in named}, packages=True)
        for source, name in named:
            # Another package of a monorepo may go on using what this one has dropped.
            if name in absent or (self._has_own_manifest(source) and self._is_required_elsewhere(name)):
                for reference in package_mentions(source.document, name)[:_MOST_MENTIONS]:
                    dead = self._dead(source, reference, name)
                    if dead and (name in absent or history.is_absent_under(source.folder, name)):
                        yield dead

    def _has_own_manifest(self, source: Source) -> bool:
        return bool(source.folder) and any(home_of(path) == source.folder for path in self.now.in_scope(source.folder))

    def _is_required_elsewhere(self, name: str) -> bool:
        return any(name in self._names(path) for path in self.now.paths)

    def _ours(self, packages: Packages, folder: str) -> list[str]:
        """The manifests in scope, less those of fixtures and templates."""
        return [path for path in packages.in_scope(folder) if home_of(path) == folder or not self.repo.is_sample(path)]

    def _required(self, files: Workspace, folder: str, word: str) -> list[tuple[str, str]]:
        """Each package in scope whose name holds the word, with its manifest."""
        packages = self._at(files)
        paths = (path for path in self._ours(packages, folder) if word in _plain(packages.manifests.text(path) or ""))
        required = ((one, path) for path in paths for one in packages.requirements(path) or ())
        return [(one.name, path) for one, path in required if one.kind == PACKAGE and word in _plain(one.name)]

    def _dead(self, source: Source, reference: Reference, name: str) -> DeadReference | None:
        from memlint.references.dependencies.wording import doubt_about

        history, folder = self.repo.history, source.folder

        def declaring(files: Workspace) -> list[str]:
            return [path for package, path in self._required(files, folder, name) if name in _spellings(package)]

        removal = history.ended(source.document, reference.line, lambda files: bool(declaring(files)), self.patterns)
        if not removal or not (paths := declaring(history.before(removal))):
            return None
        if any(self.now.requirements(path) is None for path in paths if path in self.now.paths):
            return None
        # `playwright` may have given way to `playwright-core`. A plugin that was there before is only left over.
        earlier = {package for package, _ in self._required(history.before(removal), folder, name)}
        if any(package not in earlier for package, _ in self._required(self.repo.files, folder, name)):
            return None
        return DeadReference(
            source,
            reference,
            f"this names `{clip(reference.name)}`, which the project no longer depends on",
            "name what took its place, or remove the mention",
            removal=removal,
            event=f"it left `{clip(paths[0])}`",
            doubt=doubt_about(reference),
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
