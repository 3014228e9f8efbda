"""Finds the versions that matched a manifest when they were written, and match none now."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from memlint.findings import Finding, Place, Related
from memlint.project.manifests import Manifests
from memlint.project.packages import Packages, home_of, key_of
from memlint.project.requirements import MANIFESTS, RUNTIME, RUNTIMES, Requirement
from memlint.references.dependencies.manifest_history import own_instructions
from memlint.references.reference import VERSION, Reference, references_in
from memlint.references.unparsed import unparsed_manifests
from memlint.references.verdicts import DeadReference, findings_for
from memlint.references.versions.mentions import version_mentions
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import is_within
from memlint.workspace.tree import Workspace

Numbers = tuple[int, ...]
# Their releases are told apart by two numbers, as in Python 3.12. All others are by the first.
_TWO_NUMBERS = frozenset("python go rust ruby php dart elixir".split())
# A project builds with no older version of these than the one that it names.
_FLOORS = frozenset(["go", "java", "dotnet"])
# In words, to either side of the number.
_DATING_REACH = 6
_LOWEST = r"(?:^|,)\s*(?:[>=~^]+\s*)?v?(\d{1,9}(?:\.\d{1,9}){0,3})"


class _Declared(NamedTuple):
    path: str
    requirement: Requirement
    # More than one for "^18 || ^19".
    versions: list[Numbers]

    @property
    def is_open(self) -> bool:
        """Whether later releases will do as well."""
        return self.requirement.version.lstrip().startswith(">") or self.requirement.name == "go"


def findings(repo: Repo) -> Iterator[Finding]:
    resolver = _Resolver(repo)
    yield from findings_for(
        dead
        for source in own_instructions(repo)
        for reference in references_in(source.document, VERSION, version_mentions)
        if (dead := resolver.dead(source, reference))
    )
    yield from unparsed_manifests(resolver.unchecked)


class _Resolver:
    def __init__(self, repo: Repo) -> None:
        self.repo, self.now = repo, repo.manifests.packages
        self._at = cache(lambda files: Manifests(files).packages)
        self._declared = cache(self._look_up)
        self.unchecked: dict[str, tuple[Source, Reference]] = {}

    def dead(self, source: Source, reference: Reference) -> DeadReference | None:
        start, end, is_minimum = reference.details
        words, stated, folder = source.document.text[start:end].split(), _numbers(reference.name), source.folder
        # The longest name wins, so that "React Router 7" is not about a router.
        names = [" ".join(words[at:]).strip(" -+/") for at in range(len(words))]
        name = next((name for name in names if key_of(name) and self._declared(self.now, name, folder)), "")
        declared = self._declared(self.now, name, folder) if name or not words else []
        self._note_unparsed(source, reference, names)
        if declared and declared[0].requirement.name == "java" and stated[0] == 1:
            # Java 1.8 is Java 8.
            stated = stated[1:2] or stated
        if not declared or _holds(stated, is_minimum, declared) or _dates_a_fact(reference):
            return None
        if name and _is_minimum_elsewhere(reference, name) and _holds(stated, True, declared):
            return None
        # A manifest that cannot be read may still say so.
        if any(map(self._is_ours, self.now.unreadable.intersection(self.now.in_scope(folder)))):
            return None

        def matched(files: Workspace) -> bool:
            return any(_matches(stated, one) for one in self._declared(self._at(files), name, folder))

        removal = self.repo.history.ended(source.document, reference.line, matched, MANIFESTS)
        if not removal:
            return None
        path, requirement, versions = min(declared, key=lambda one: is_minimum and not one.is_open)
        doubt = _doubt(stated, is_minimum, declared)
        now = ".".join(map(str, versions[0][: len(stated)]))
        what = f"{clip(name)} {reference.name}{'+' * is_minimum}" if name else f"version {reference.name}"
        return DeadReference(
            source,
            reference,
            f"this says {what}, but `{clip(path)}` has `{clip(requirement.version)}`",
            f"write {now}, or leave the number to the manifest",
            removal=removal,
            event="that changed",
            doubt=doubt,
            related=(Related(Place(path), "declares the version"),),
            subject=clip(f"{name} {reference.name}"),
        )

    def _note_unparsed(self, source: Source, reference: Reference, names: list[str]) -> None:
        """The manifests in or above the file's folder that do not parse, and have one of the names."""
        for path in sorted(self.now.unreadable):
            if path not in self.unchecked and is_within(source.folder, home_of(path)) and self._is_ours(path):
                words = set(map(key_of, re.findall(r"[\w@/.-]+", self.now.manifests.text(path) or "")))
                if any(key_of(name) and RUNTIMES.get(name.lower(), key_of(name)) in words for name in names):
                    self.unchecked[path] = source, reference

    def _is_ours(self, path: str) -> bool:
        return not self.repo.is_sample(path)

    def _look_up(self, packages: Packages, name: str, folder: str) -> list[_Declared]:
        """A nested file speaks of its own folder, if a manifest there gives a version."""
        runtime = RUNTIMES.get(name.lower())
        key, scope = runtime or key_of(name), packages.in_scope(folder)
        # A file may also speak of a neighbouring package that its own folder has no part in.
        required = packages.called(key, scope) or (packages.called(key, packages.paths) if folder and name else [])
        found = [
            _Declared(path, requirement, versions)
            for path, requirement in required
            if (not runtime or requirement.kind == RUNTIME)
            and (name or home_of(path) == folder)
            and (is_within(folder, home_of(path)) or self._is_ours(path))
            and (versions := _versions(requirement.version))
        ]
        return [one for one in found if is_within(home_of(one.path), folder)] or found


def _is_minimum_elsewhere(reference: Reference, name: str) -> bool:
    """A file that once says "5 or newer" need not repeat it."""
    document = reference.document
    return any(
        other.details[2]
        and other.name == reference.name
        and document.text[other.details[0] : other.details[1]].lower().endswith(name.lower())
        for other in references_in(document, VERSION, version_mentions)
    )


def _dates_a_fact(reference: Reference) -> bool:
    """As in "available since Python 3.10" and "verified on Bun 1.3", which stay true."""
    from memlint.text.cue_roles import DATING
    from memlint.text.cue_words import roles_in
    from memlint.text.sentences import sentence_at

    words, at = sentence_at(block, reference.start) if (block := reference.statement) else ((), 0)
    return DATING in roles_in(words[max(0, at - _DATING_REACH) : at + _DATING_REACH])


def _numbers(text: str) -> Numbers:
    return tuple(map(int, text.split(".")))


def _versions(written: str) -> list[Numbers]:
    """The lowest version of each alternative. None for "latest", a path, an address or a bare upper limit."""
    lowest = (re.search(_LOWEST, part.strip()) for part in written.split("|"))
    return [_numbers(match[1]) for match in lowest if match]


def _matches(stated: Numbers, declared: _Declared) -> bool:
    """At the precision of whichever says less."""
    return any(version[: len(stated)] == stated[: len(version)] for version in declared.versions)


def _holds(stated: Numbers, is_minimum: bool, declared: list[_Declared]) -> bool:
    if any(_matches(stated, one) for one in declared):
        return True
    is_above = [min(one.versions) < stated for one in declared]
    if is_minimum:
        # A library that is newer still meets the minimum.
        return any(is_above) or all(one.requirement.kind != RUNTIME for one in declared)
    return all(is_above) and all(one.is_open for one in declared)


def _doubt(stated: Numbers, is_minimum: bool, declared: list[_Declared]) -> str:
    requirement = declared[0].requirement
    depth = 2 if requirement.kind == RUNTIME and requirement.name in _TWO_NUMBERS else 1
    if any(_matches(stated[:depth], one) for one in declared):
        return "only a minor or patch number differs"
    is_pinned = all(re.match(r"v?\d", one.requirement.version) for one in declared)
    if is_minimum and is_pinned and requirement.name not in _FLOORS:
        return "the version that is pinned still meets this minimum"
    return ""
