"""Gathers the dead paths of every file, and asks history about each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from memlint.agents.roles import BUNDLED, LINKED, MEMORY, NOTE, SKILL
from memlint.history.evidence import Removal
from memlint.references.paths.links import Links
from memlint.references.paths.lookup import Lookup, Missing, homes_of, tail_of
from memlint.references.paths.mentions import BUNDLED_FILE, ENTRY, REMARK, RUN, TARGET, Mention, mentions_in
from memlint.references.paths.prose import ProsePaths
from memlint.references.paths.repairs import edits_for
from memlint.references.paths.spelling import is_file_name, is_glob, is_personal_file, unescaped
from memlint.references.paths.trees import Tree
from memlint.references.verdicts import (
    BINDING,
    NONE,
    STRONG,
    WEAK,
    DeadReference,
    counts_only_new,
    sources_with_references,
)
from memlint.text.stance import ELSEWHERE, PLANNED
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import folder_of, is_outside, is_within

# Where skills keep their documents.
_BUNDLE_FOLDERS = ("reference/", "references/", "resources/")


class DeadPaths:
    """Get it through `repo.shared`."""

    def __init__(self, repo: Repo) -> None:
        self._repo, self._files, self._lookup = repo, repo.files, repo.shared(Lookup)
        # Those that a command runs, and all others.
        self.in_commands: list[DeadReference] = []
        self.others: list[DeadReference] = []
        found = [(source, fault) for source in sources_with_references(repo) for fault in self._faults(source)]
        missing = [(source, self._weighed(source, fault)) for source, fault in found if isinstance(fault, Missing)]
        self._excused = self._said_to_be_absent([fault for _, fault in missing])
        self.others += [fault for _, fault in found if isinstance(fault, DeadReference)]
        for source, fault in missing:
            if dead := self._dead(source, fault):
                (self.in_commands if fault.mention.form == RUN else self.others).append(dead)

    def _faults(self, source: Source) -> Iterator[Missing | DeadReference]:
        homes, prefix = homes_of(source), f"{source.folder}/" if source.folder else ""
        mentions = mentions_in(source.document)
        prose, trees = ProsePaths(self._lookup, source, mentions), defaultdict(list)
        for mention in mentions:
            fault: Missing | DeadReference | None = None
            if mention.form in (ENTRY, REMARK):
                trees[mention.position].append(mention)
            elif self._files.is_file(prefix + mention.written) or self._is_import(source, mention):
                continue
            elif mention.form == TARGET:
                fault = self._repo.shared(Links).check(source, mention)
            elif not is_outside(source.path):
                fault = prose.missing_in_command(mention) if mention.form == RUN else prose.missing(mention)
            if fault:
                yield fault
        for entries in () if is_outside(source.path) else trees.values():
            yield from Tree(self._lookup, homes, entries).missing()

    def _is_import(self, source: Source, mention: Mention) -> bool:
        """The import rules judge those."""
        start = mention.reference.start
        return source.document.text.endswith("@", 0, start) and (source.path, start - 1) in self._imports

    @cached_property
    def _imports(self) -> set[tuple[str, int]]:
        return {(found.importer.path, found.mention.start) for c in self._repo.contexts for found in c.imports}

    def _weighed(self, source: Source, missing: Missing) -> Missing:
        """What the kind of file makes of the evidence."""
        if missing.evidence and self._is_binding(source, missing):
            return missing._replace(evidence=BINDING)
        is_unseen = counts_only_new(self._repo, source) or source.role in (MEMORY, NOTE)
        return missing._replace(evidence=NONE) if is_unseen else missing

    def _is_binding(self, source: Source, missing: Missing) -> bool:
        mention, bundle = missing.mention, source.bundle
        if missing.evidence < STRONG:
            return False
        if source.role in (SKILL, BUNDLED) and bundle is not None:
            parent = folder_of(self._files.join(missing.base, mention.written))
            if mention.form in (TARGET, BUNDLED_FILE) or mention.written.startswith(f"{folder_of(bundle)}/"):
                return True
            is_shipped = parent != bundle and is_within(parent, bundle) and self._files.is_folder(parent)
            return is_file_name(mention.written) and (
                is_shipped or tail_of(mention.written).startswith(_BUNDLE_FOLDERS)
            )
        if mention.form != TARGET:
            return False
        return source.role == MEMORY or (
            source.role == LINKED and self._repo.history.is_new_line(source.document, mention.reference.line)
        )

    def _said_to_be_absent(self, faults: list[Missing]) -> set[str]:
        """What one line calls planned or another project's is so on every line, with all else in that folder."""
        stances = ((fault, fault.mention.reference.stance) for fault in faults if fault.evidence)
        excused = (fault for fault, stance in stances if stance.is_plain and stance.kind in (PLANNED, ELSEWHERE))
        return {self._lookup.first_missing(fault.base, fault.mention.written) for fault in excused}

    def _dead(self, source: Source, missing: Missing) -> DeadReference | None:
        mention, evidence = missing.mention, missing.evidence
        removal = self._removal(source, missing)
        if not removal and not evidence:
            return None
        written = unescaped(mention.written) if mention.form == TARGET else mention.written
        if mention.form != TARGET and self._lookup.first_missing(missing.base, written) in self._excused:
            evidence = min(evidence, WEAK)
        path = self._files.join(missing.base, written)
        where = f" in `{clip(missing.base)}/`" if evidence and missing.base not in homes_of(source) else ""
        message = f"`{clip(written)}` {'matches nothing' if is_glob(written) else 'does not exist'}{where}"
        if removal and not evidence and not is_glob(written) and self._lookup.is_anywhere(written):
            message = f"`{clip(removal.paths[0])}` does not exist"
        dead = DeadReference(
            source, mention.reference, message, "correct the path, or remove the mention", evidence, removal
        )
        if is_glob(written) or is_outside(path) or (removal and len(removal.paths) > 1):
            return dead
        if not removal and (now := self._lookup.in_other_case(path)):
            return dead._replace(
                help=f"the letter case differs: it is `{clip(now)}`", fix=edits_for(missing, path, now)
            )
        old = removal.paths[0] if removal else path
        # A guess is not worth a call to git.
        if (removal or evidence > WEAK) and (now := self._repo.history.renamed(old)):
            advice = f"it is now `{clip(now)}`"
            return dead._replace(event="it was renamed", help=advice, fix=edits_for(missing, old, now))
        return dead

    def _removal(self, source: Source, missing: Missing) -> Removal | None:
        only_new = counts_only_new(self._repo, source) and missing.evidence != BINDING
        line = missing.mention.reference.line
        for pattern in missing.patterns:
            # A path that leaves the repository, or that is all dots and slashes.
            if pattern.strip("/") and not pattern.startswith("//") and not is_personal_file(pattern):
                removal = self._repo.history.path_removal(source.document, line, pattern, only_new=only_new)
                if removal:
                    return None if any(self._lookup.may_hold("", path) for path in removal.paths) else removal
        return None
