"""Gathers the dead paths of every file, and asks history about each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from memlint import limits
from memlint.findings import Finding
from memlint.references.paths.doubts import RENAMED, with_doubts
from memlint.references.paths.file_kinds import evidence_in, may_count, mentions_that_count
from memlint.references.paths.links import Links
from memlint.references.paths.lookup import Lookup, Missing, homes_of
from memlint.references.paths.mentions import ENTRY, REMARK, RUN, TARGET, Mention, mentions_in, plain_paths_in
from memlint.references.paths.prose import ProsePaths
from memlint.references.paths.repairs import edits_for
from memlint.references.paths.spelling import is_glob, is_personal_file
from memlint.references.paths.surroundings import is_extension
from memlint.references.verdicts import (
    ALWAYS_LOADED,
    BINDING,
    WEAK,
    DeadReference,
    counts_only_new,
    sources_with_references,
)
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import is_outside

if TYPE_CHECKING:
    from memlint.history.evidence import Removal


class DeadPaths:
    """Get it through `repo.shared`."""

    def __init__(self, repo: Repo) -> None:
        self._repo, self._files, self._lookup = repo, repo.files, repo.shared(Lookup)
        # Those that a command runs, and all others.
        self.in_commands: list[DeadReference] = []
        self.others: list[DeadReference] = []
        # One for each file that has too many to judge.
        self.refusals: list[Finding] = []
        paths: list[tuple[Missing, DeadReference]] = []
        for source in sources_with_references(repo):
            if may_count(repo, source) and not self._is_plainly_sound(source):
                paths += _outermost(self._in_file(source))
        for missing, dead in with_doubts(repo, paths):
            (self.in_commands if missing.mention.form == RUN else self.others).append(dead)

    def _is_plainly_sound(self, source: Source) -> bool:
        """The cheap way out, for the many small files of a monorepo: each word that may be a path is a file."""
        paths, prefix = plain_paths_in(source.document), f"{source.folder}/" if source.folder else ""
        return paths is not None and all(self._files.is_file(prefix + path) for path in paths)

    def _in_file(self, source: Source) -> Iterator[tuple[Missing, DeadReference]]:
        for number, fault in enumerate(self._faults(source)):
            if isinstance(fault, DeadReference):
                self.others.append(fault)
            elif number >= limits.MISSING_PATHS:
                self.refusals.append(_refusal(source, fault.mention))
                return
            elif dead := self._dead(source, fault._replace(evidence=evidence_in(self._repo, source, fault))):
                yield fault, dead

    def _faults(self, source: Source) -> Iterator[Missing | DeadReference]:
        mentions, prefix = mentions_in(source.document), f"{source.folder}/" if source.folder else ""
        prose, trees = ProsePaths(self._lookup, source, mentions), defaultdict(list)
        for mention in mentions_that_count(self._repo, source, mentions):
            fault: Missing | DeadReference | None = None
            if mention.form == TARGET:
                fault = self._repo.shared(Links).check(source, mention)
            elif is_outside(source.path):
                continue
            elif mention.form in (ENTRY, REMARK):
                trees[mention.position].append(mention)
            elif not self._files.is_file(prefix + mention.written) and not self._is_import(source, mention):
                fault = prose.missing_in_command(mention) if mention.form == RUN else prose.missing(mention)
            if fault:
                yield fault
        for entries in trees.values():
            from memlint.references.paths.trees import Tree

            yield from Tree(self._lookup, homes_of(source), entries).missing()

    def _is_import(self, source: Source, mention: Mention) -> bool:
        """The import rules judge those."""
        start = mention.reference.start
        return source.document.text.endswith("@", 0, start) and (source.path, start - 1) in self._imports

    @cached_property
    def _imports(self) -> set[tuple[str, int]]:
        return {(found.importer.path, found.mention.start) for c in self._repo.contexts for found in c.imports}

    def _dead(self, source: Source, missing: Missing) -> DeadReference | None:
        written, evidence, removal = missing.written, missing.evidence, self._removal(source, missing)
        # Ignore files are slow to match, so they come last.
        if not (removal or evidence) or self._may_be_ignored(source, missing, removal):
            return None
        if is_extension(self._lookup, missing.mention):
            return None
        path = self._files.join(missing.base, written)
        where = f" in `{clip(missing.base)}/`" if evidence and missing.base not in homes_of(source) else ""
        message = f"`{clip(written)}` {'matches nothing' if is_glob(written) else 'does not exist'}{where}"
        # Where the name still leads to something else, say what it is that has gone.
        if removal and not where and "*" not in written and self._lookup.is_anywhere(written):
            message = f"`{clip(removal.paths[0])}` does not exist"
        advice = "correct the path, or remove the mention"
        dead = DeadReference(source, missing.mention.reference, message, advice, evidence, removal)
        if is_glob(written) or is_outside(path) or (removal and len(removal.paths) > 1):
            return dead
        if not removal and (now := self._lookup.in_other_case(path)):
            advice = f"the letter case differs: it is `{clip(now)}`"
            return dead._replace(help=advice, fix=edits_for(missing, path, now))
        old = removal.paths[0] if removal else path
        # A guess is not worth a call to git.
        if (removal or evidence > WEAK) and (now := self._repo.history.renamed(old)):
            return dead._replace(event=RENAMED, help=f"it is now `{clip(now)}`", fix=edits_for(missing, old, now))
        return dead

    def _may_be_ignored(self, source: Source, missing: Missing, removal: "Removal | None") -> bool:
        """History knows where a file was. Without it, every folder that the path may start from counts."""
        if is_outside(source.path):
            return False
        written = missing.written
        is_placed = removal and (is_glob(written) or missing.mention.form == TARGET)
        has_own_base = is_placed or missing.mention.form == ENTRY or written.startswith("../")
        homes = () if has_own_base else homes_of(source)
        # For a folder, history may have found a namesake of one that is ignored where the text puts it.
        starts = homes if removal and not written.endswith("/") else {*homes, missing.base, *missing.nearby}
        return any(self._lookup.may_hold(start, written) for start in starts)

    def _removal(self, source: Source, missing: Missing) -> "Removal | None":
        only_new = counts_only_new(self._repo, source) and missing.evidence != BINDING
        line = missing.mention.reference.line
        for pattern in missing.patterns:
            # Not a path that leaves the repository, nor one that is all dots and slashes.
            if pattern.strip("/") and not pattern.startswith("//") and not is_personal_file(pattern):
                if removal := self._repo.history.path_removal(source.document, line, pattern, only_new=only_new):
                    return None if any(self._lookup.may_hold("", path) for path in removal.paths) else removal
        return None


def _outermost(found: Iterator[tuple[Missing, DeadReference]]) -> Iterator[tuple[Missing, DeadReference]]:
    """The words of a path with spaces in it are read as paths too. Once history knows the whole, they are none."""
    reach = 0
    for missing, dead in sorted(found, key=lambda pair: (pair[1].reference.start, -pair[1].reference.end)):
        if dead.reference.end > reach:
            yield missing, dead
            reach = dead.reference.end if dead.removal else reach


def _refusal(source: Source, mention: Mention) -> Finding:
    is_hint = source.role not in ALWAYS_LOADED
    return Finding(
        mention.reference.place,
        f"more than {limits.MISSING_PATHS:,} paths lead nowhere, which is the limit; the rest of the file is unchecked",
        "split the file, or take out the paths that are gone",
        doubtful=is_hint,
        reason="the file is read only on demand" * is_hint,
        unread=True,
    )
