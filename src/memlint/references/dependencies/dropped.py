"""Finds the packages that an instruction still teaches, although they have left the manifests and the code."""

import re
from collections.abc import Iterator
from functools import cache

from memlint.findings import Finding
from memlint.project.manifests import Manifests
from memlint.project.packages import Packages, home_of, short_name
from memlint.project.requirements import MANIFESTS, PACKAGE, RUNTIMES
from memlint.references.dependencies.manifest_history import lines_removed_from_manifests, own_instructions
from memlint.references.dependencies.mentions import package_mentions, vocabulary
from memlint.references.reference import Reference
from memlint.references.unparsed import unparsed_manifests
from memlint.references.verdicts import DeadReference, findings_for
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.tree import Workspace

# One line of any manifest that may require a package. Each form has the name as its only group.
_ENTRY = "|".join(
    [
        r'"(@?[\w./-]+)" ?: ?"(?:[\d^~*<>=]|latest|workspace|catalog|npm:|github:|dev-)',
        r"^[ \t]*([\w-]+)(?:\.\w+)?(?: ?= ?(?:\{|true|\"[\d^~*<>=])|: [\"']?(?:[\d^>]|any)|:$)",
        r"(?:^[ \t]*|[\[,] ?)[\"']([\w.-]+)(?:[\[<>=~!;]| [<>=~@]|[\"'](?: ?[,\]]|$))",
        r"^([\w.-]+)(?:\[[\w,-]*\])? ?(?:[<>=~]=|$)",
        r"([\w.-]+/[\w./-]+) v\d\S*$",
        r"(?:\bgem |dependency[ (]|<artifactid>|include=|name = )[\"']?([\w.-]+)",
        r"[\"'][a-z]\w*\.[\w.-]+:([\w.-]+)",
    ]
)
# So that a word which a file uses throughout costs little.
_MOST_MENTIONS = 20


def findings(repo: Repo) -> Iterator[Finding]:
    resolver = _Resolver(repo)
    yield from findings_for(resolver.dead(own_instructions(repo)))
    yield from unparsed_manifests(resolver.unchecked)


class _Resolver:
    def __init__(self, repo: Repo) -> None:
        self.repo, self.now = repo, repo.manifests.packages
        self._at = cache(lambda files: self.now if files is repo.files else Manifests(files).packages)
        self._text = cache(lambda packages, path: _plain(packages.manifests.text(path) or ""))
        self._holds, self._required = cache(self._holds_name), cache(self._packages_with)
        self.unchecked: dict[str, tuple[Source, Reference]] = {}

    def dead(self, sources: list[Source]) -> Iterator[DeadReference]:
        history = self.repo.history
        removed = _entries_in(self.repo.shared(lines_removed_from_manifests)) - RUNTIMES.keys()
        named = [
            (source, name)
            for source in (sources if removed else ())
            for name in sorted(removed & vocabulary(source.document))
            if not any(self._holds(path, name) for path in self._ours(self.now, source.folder))
        ]
        absent = history.absent({form for _, name in named for form in _forms_in_code(name)}, packages=True)
        for source, name in named:
            forms = _forms_in_code(name)
            is_unused = absent.issuperset(forms)
            if is_unused or self._is_kept_by_sibling(source, name):
                for reference in package_mentions(source.document, name)[:_MOST_MENTIONS]:
                    dead = self._dead(source, reference, name)
                    if dead and (is_unused or all(history.is_absent_under(source.folder, form) for form in forms)):
                        yield dead

    def _holds_name(self, path: str, name: str) -> bool:
        """In any notation, so that a manifest which does not parse counts too."""
        text = self._text(self.now, path)
        whole = rf"(?m)^(?![ \t]*(?:#|//))[^\n]*?(?<![\w@-])(?<!@types/){re.escape(name)}(?![\w-])(?!.*// indirect)"
        return name in text and bool(re.search(whole, text))

    def _is_kept_by_sibling(self, source: Source, name: str) -> bool:
        """Another package of a monorepo may go on using what the file's own package has dropped."""
        is_package = source.folder and any(home_of(path) == source.folder for path in self.now.in_scope(source.folder))
        return bool(is_package) and any(self._holds(path, name) for path in self.now.paths)

    def _ours(self, packages: Packages, folder: str) -> list[str]:
        """The manifests in scope, less those of fixtures and templates."""
        return [path for path in packages.in_scope(folder) if home_of(path) == folder or not self.repo.is_sample(path)]

    def _packages_with(self, files: Workspace, folder: str, word: str) -> list[tuple[str, str]]:
        """Each package in scope whose name holds the word, with its manifest."""
        packages = self._at(files)
        paths = (path for path in self._ours(packages, folder) if word in self._text(packages, path))
        required = ((one, path) for path in paths for one in packages.requirements(path) or ())
        return [(one.name, path) for one, path in required if one.kind == PACKAGE and word in _plain(one.name)]

    def _dead(self, source: Source, reference: Reference, name: str) -> DeadReference | None:
        from memlint.references.dependencies.wording import doubt_about

        history, folder = self.repo.history, source.folder

        def declaring(files: Workspace) -> list[str]:
            return [path for package, path in self._required(files, folder, name) if name in _spellings(package)]

        removal = history.ended(source.document, reference.line, lambda files: bool(declaring(files)), MANIFESTS)
        if not removal or not (paths := declaring(history.before(removal))):
            return None
        if unparsed := [path for path in paths if path in self.now.paths and self.now.requirements(path) is None]:
            self.unchecked.setdefault(unparsed[0], (source, reference))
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


def _forms_in_code(name: str) -> set[str]:
    """Python and Rust import `a-b` as `a_b`, and `python-dotenv` is `dotenv`."""
    return {name, name.replace("-", "_"), name.removeprefix("python-")}


def _entries_in(lines: str) -> set[str]:
    """The names of the packages that these lines of manifests may have required."""
    written = {"".join(groups) for groups in re.findall(_ENTRY, lines.lower(), re.ASCII | re.MULTILINE)}
    return {name for package in written for name in _spellings(package) if len(name) > 2 and not name[0].isdigit()}
