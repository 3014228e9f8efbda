"""Gathers the dead paths of every file, and asks history about each."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from memlint.agents.roles import INSTRUCTIONS, LINKED, MEMORY, NOTE, SKILL
from memlint.references.paths.doubts import RENAMED, with_doubts
from memlint.references.paths.evidence import is_pointed_to
from memlint.references.paths.links import Links
from memlint.references.paths.lookup import Lookup, Missing, homes_of, tail_of
from memlint.references.paths.mentions import BUNDLED_FILE, ENTRY, REMARK, RUN, TARGET, Mention, mentions_in
from memlint.references.paths.prose import ProsePaths
from memlint.references.paths.repairs import edits_for
from memlint.references.paths.spelling import is_file_name, is_glob, is_personal_file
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
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import folder_of, is_outside, is_within

if TYPE_CHECKING:
    from memlint.history.evidence import Removal

# Where skills keep their documents.
_BUNDLE_FOLDERS = ("reference/", "references/", "resources/")


class DeadPaths:
    """Get it through `repo.shared`."""

    def __init__(self, repo: Repo) -> None:
        self._repo, self._files, self._lookup = repo, repo.files, repo.shared(Lookup)
        # Those that a command runs, and all others.
        self.in_commands: list[DeadReference] = []
        self.others: list[DeadReference] = []
        paths = []
        for source in sources_with_references(repo):
            for fault in self._faults(source):
                if isinstance(fault, DeadReference):
                    self.others.append(fault)
                elif found := self._dead(source, fault._replace(evidence=self._evidence(source, fault))):
                    paths.append((fault, found))
        for missing, dead in with_doubts(repo, paths):
            (self.in_commands if missing.mention.form == RUN else self.others).append(dead)

    def _faults(self, source: Source) -> Iterator[Missing | DeadReference]:
        mentions, prefix = mentions_in(source.document), f"{source.folder}/" if source.folder else ""
        prose, trees = ProsePaths(self._lookup, source, mentions), defaultdict(list)
        for mention in mentions:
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
            yield from Tree(self._lookup, homes_of(source), entries).missing()

    def _is_import(self, source: Source, mention: Mention) -> bool:
        """The import rules judge those."""
        start = mention.reference.start
        return source.document.text.endswith("@", 0, start) and (source.path, start - 1) in self._imports

    @cached_property
    def _imports(self) -> set[tuple[str, int]]:
        return {(found.importer.path, found.mention.start) for c in self._repo.contexts for found in c.imports}

    def _evidence(self, source: Source, missing: Missing) -> int:
        """What the kind of file makes of it."""
        if missing.evidence == STRONG and self._is_binding(source, missing):
            return BINDING
        if counts_only_new(self._repo, source) or source.role in (MEMORY, NOTE):
            return NONE
        # A tool's own notes, in its own hidden folder, describe what it makes in any project.
        is_a_tools = source.role == INSTRUCTIONS and source.folder.startswith(".") and source.folder[:7] != ".github"
        return min(missing.evidence, WEAK) if is_a_tools else missing.evidence

    def _is_binding(self, source: Source, missing: Missing) -> bool:
        mention = missing.mention
        if source.bundle is not None and (mention.form == BUNDLED_FILE or self._is_shipped(source, missing)):
            return True
        if mention.form != TARGET:
            return False
        is_linked = source.role == LINKED or bool(source.linked_from)
        is_new = is_linked and self._repo.history.is_new_line(source.document, mention.reference.line)
        return is_new or source.role in (SKILL, MEMORY)

    def _is_shipped(self, source: Source, missing: Missing) -> bool:
        """Whether a skill or a plugin uses it as a file of its own."""
        mention, bundle = missing.mention, source.bundle or ""
        path = self._files.join(missing.base, mention.written)
        if mention.form == TARGET:
            return is_within(path, bundle)
        parent = folder_of(path)
        is_own = parent != bundle and is_within(parent, bundle) and self._files.is_folder(parent)
        if mention.form == RUN:
            return is_own or (bool(folder_of(bundle)) and mention.written.startswith(f"{folder_of(bundle)}/"))
        is_own = is_file_name(path) and (
            is_own or (tail_of(mention.written).startswith(_BUNDLE_FOLDERS) and path.endswith(".md"))
        )
        is_listed = mention.slot >= 0 and mention.form not in (ENTRY, REMARK) and self._files.is_folder(parent)
        return is_own and (is_listed or is_pointed_to(mention))

    def _dead(self, source: Source, missing: Missing) -> DeadReference | None:
        written, evidence, removal = missing.written, missing.evidence, self._removal(source, missing)
        if not removal and not evidence:
            return None
        path = self._files.join(missing.base, written)
        where = f" in `{clip(missing.base)}/`" if evidence and missing.base not in homes_of(source) else ""
        message = f"`{clip(written)}` {'matches nothing' if is_glob(written) else 'does not exist'}{where}"
        # Where the name still leads to something else, say what it is that has gone.
        if removal and not where and self._lookup.is_anywhere(written):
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

    def _removal(self, source: Source, missing: Missing) -> "Removal | None":
        only_new = counts_only_new(self._repo, source) and missing.evidence != BINDING
        line = missing.mention.reference.line
        for pattern in missing.patterns:
            # Not a path that leaves the repository, nor one that is all dots and slashes.
            if pattern.strip("/") and not pattern.startswith("//") and not is_personal_file(pattern):
                if removal := self._repo.history.path_removal(source.document, line, pattern, only_new=only_new):
                    return None if any(self._lookup.may_hold("", path) for path in removal.paths) else removal
        return None
