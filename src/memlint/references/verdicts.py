"""What a resolver reports about a dead reference of any kind, and the finding that comes of it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from memlint.agents.roles import BUNDLED, COMMAND, IMPORTED, INSTRUCTIONS, LINKED, MEMORY, NOTE, RULE, SKILL, SUBAGENT
from memlint.findings import Edit, Finding, Related
from memlint.references.records import is_record
from memlint.references.reference import Reference
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import is_outside

if TYPE_CHECKING:
    from memlint.history.evidence import Removal
    from memlint.text.stance import Stance

# How well the present tree shows, with no history, that a name is meant to be in this repository. What is `BINDING`
# is a fault in any kind of file: a file that a skill ships, an entry of a memory's index, a link that was just written.
NONE, WEAK, STRONG, BINDING = range(4)
ALWAYS_LOADED = (INSTRUCTIONS, RULE, IMPORTED)
_ON_DEMAND = (SKILL, BUNDLED, SUBAGENT, COMMAND, LINKED, MEMORY, NOTE)


class DeadReference(NamedTuple):
    """A reference that the repository does not have now, with all that its resolver found out."""

    source: Source
    reference: Reference
    message: str
    help: str
    evidence: int = NONE
    # History's proof that it was there when the line was written.
    removal: "Removal | None" = None
    # What became of it. The message ends in, say, "; it was removed in commit 1a2b3c4".
    event: str = "it was removed"
    # The resolver's own reason to give no more than a hint. It may not depend on history, unless `evidence` is weak.
    doubt: str = ""
    # Only for a repair that is sure.
    fix: tuple[Edit, ...] = ()
    related: tuple[Related, ...] = ()
    subject: str | None = None
    # That of the reference, if the resolver has read it already.
    stance: "Stance | None" = None


def sources_with_references(repo: Repo) -> tuple[Source, ...]:
    """The files whose references can go stale."""
    return repo.shared(_sources)


def counts_only_new(repo: Repo, source: Source) -> bool:
    """Whether older faults in the file are hints that this run would not show, so that history need not be read."""
    return source.role not in ALWAYS_LOADED and not repo.wants_hints


def findings_for(dead_references: Iterable[DeadReference]) -> Iterator[Finding]:
    """A finding for each dead reference that no reason excuses."""
    for dead in dead_references:
        if dead.removal or dead.evidence:
            # Most runs never get here, and are spared loading the lexicon.
            from memlint.references.reasons import verdict_on

            if verdict := verdict_on(dead):
                yield Finding(
                    dead.reference.place,
                    f"{dead.message}; {dead.event} in {dead.removal.label}" if dead.removal else dead.message,
                    dead.help,
                    dead.related,
                    doubtful=bool(verdict.reason),
                    fix=dead.fix if verdict.may_fix else (),
                    subject=clip(dead.reference.name) if dead.subject is None else dead.subject,
                    reason=verdict.reason,
                    caused_by_change=bool(dead.removal and dead.removal.is_new),
                )


def _sources(repo: Repo) -> tuple[Source, ...]:
    # A person's own instructions speak of every project that they work on.
    ours = (s for s in repo.with_role(*ALWAYS_LOADED, *_ON_DEMAND) if s.role == MEMORY or not is_outside(s.path))
    return tuple(source for source in ours if not is_record(source))
