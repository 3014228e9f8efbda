"""Finds the names that this repository defined when a line was written, and that are nowhere in its code now."""

from collections.abc import Iterator

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.findings import Finding
from memlint.references.names.mentions import HYPHENATED, IN_FENCE, SLASH, name_mentions
from memlint.references.placeholders import is_placeholder
from memlint.references.reference import NAME, Reference, references_in
from memlint.references.verdicts import DeadReference, counts_only_new, findings_for, sources_with_references
from memlint.view.repo import Repo, Source

_Named = list[tuple[Source, Reference]]


def findings(repo: Repo) -> Iterator[Finding]:
    if repo.files.tracked is None:
        return iter(())
    named = [
        (source, reference)
        for source in sources_with_references(repo)
        for reference in references_in(source.document, NAME, name_mentions)
        # In skills and linked documents, a block of code is mostly a sample.
        if reference.details[1] != IN_FENCE or source.role in (INSTRUCTIONS, RULE, IMPORTED)
    ]
    found: list[DeadReference] = []
    if skills := [pair for pair in named if pair[1].details[0] in (SLASH, HYPHENATED)]:
        from memlint.references.names.skills import deleted_skills

        found += deleted_skills(repo, skills)
    reported = {dead.reference for dead in found}
    in_code = [(source, one) for source, one in named if one.details[0] != HYPHENATED and one not in reported]
    if in_code and (absent := _absent(repo, in_code)):
        from memlint.references.names.removals import removed_definitions

        found += removed_definitions(repo, absent)
    return findings_for(found)


def _absent(repo: Repo, named: _Named) -> _Named:
    """Those that no code holds."""
    history = repo.history
    changed = history.in_changed_files({reference.name for _, reference in named})
    named = [(source, one) for source, one in named if one.name in changed or not counts_only_new(repo, source)]
    absent = history.absent({reference.name for _, reference in named})
    # A change often leaves the old name in a comment.
    absent |= history.absent(changed - absent, packages=True)
    return [(source, one) for source, one in named if one.name in absent and not is_placeholder(one.name)]
