"""Decides whether a dead reference of any kind is a warning, a hint or nothing."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from memlint.agents.roles import BUNDLED, COMMAND, IMPORTED, INSTRUCTIONS, LINKED, MEMORY, NOTE, RULE, SKILL, SUBAGENT
from memlint.findings import HINT, WARNING, Edit, Finding, Related
from memlint.references.reference import Reference
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import is_outside, name_of

if TYPE_CHECKING:
    from memlint.history.evidence import Removal
    from memlint.text.stance import Stance

# How well the present tree shows, with no history, that a name is meant to be in this repository. What is `BINDING`
# is a fault in any kind of file: a file that a skill ships, an entry of a memory's index, a link that was just written.
NONE, WEAK, STRONG, BINDING = range(4)
_ALWAYS_LOADED = (INSTRUCTIONS, RULE, IMPORTED)
_ON_DEMAND = (SKILL, BUNDLED, SUBAGENT, COMMAND, LINKED, MEMORY, NOTE)
# A document with such a word in its path, or as its title, tells of the past or the future.
_RECORD_WORDS = (
    r"change.?logs?|changes|history|news|release.?notes|plans?|planning|roadmap|todos?|backlog|proposals?|rfcs?|drafts?"
    r"|adrs?|decisions?|post.?mortems?|retro(?:spective)?s?|journal|(?:work|dev).?log|progress|20\d\d-?[01]\d-?[0-3]\d"
)
_RECORD_WORDS_IN_CHINESE = (
    "更新日[志誌]|[变變]更|[计計][划劃]|[规規][划劃]|路[线線][图圖]|[决決]策|[记紀記][录錄]|[历歷]史"
)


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


class _Case(NamedTuple):
    """What the table asks about."""

    dead: DeadReference
    stance: "Stance"
    is_proven: bool
    is_new: bool
    # It stands in a file that is read only on demand, and is not binding.
    is_on_demand: bool

    def plainly(self, *kinds: str) -> bool:
        return self.stance.is_plain and self.stance.kind in kinds

    @property
    def is_weak(self) -> bool:
        return not self.is_proven and self.dead.evidence == WEAK

    @property
    def is_qualified(self) -> bool:
        return self.stance.kind != "asserted"


_NOTHING = "nothing"
_OLDER_FAULT = "the file is read only on demand, and the change under review did not cause this"
_WORDING = {
    "forbidden": "the text seems to forbid it",
    "example": "the text seems to give it as an example",
    "planned": "the text seems to say that it is yet to be made",
    "gone": "the text seems to speak of the past",
    "elsewhere": "the text seems to place it outside this repository",
}
# The first row that applies decides, and a hint shows its reason. Proof only ever skips rows that lower a verdict, so
# a clone with less history never reports more.
_REASONS: tuple[tuple[str, str, Callable[[_Case], object]], ...] = (
    (_NOTHING, "the text says that it is gone, or forbids it", lambda case: case.plainly("gone", "forbidden")),
    (_NOTHING, "never seen, and said to be to come", lambda case: not case.is_proven and case.plainly("planned")),
    (_NOTHING, "never seen, and said to be elsewhere", lambda case: not case.is_proven and case.plainly("elsewhere")),
    (
        _NOTHING,
        "weak evidence, and more against it",
        lambda case: case.is_weak and (case.is_qualified or case.is_on_demand),
    ),
    (HINT, "{not_edited}", lambda case: case.dead.source.not_edited),
    (HINT, "{doubt}", lambda case: case.dead.doubt),
    (HINT, "{wording}", lambda case: case.plainly("example", "elsewhere")),
    (HINT, "{wording}", lambda case: not case.is_proven and case.is_qualified),
    (
        HINT,
        "a memory tells what was true once",
        lambda case: case.is_on_demand and case.dead.source.role in (MEMORY, NOTE),
    ),
    (HINT, _OLDER_FAULT, lambda case: case.is_on_demand and not case.is_new),
    (HINT, "little shows that it is meant to be in this repository", lambda case: case.is_weak),
    (WARNING, "history or the text's structure shows that it belongs here", lambda case: True),
)


def sources_with_references(repo: Repo) -> tuple[Source, ...]:
    """The files whose references can go stale."""
    return repo.shared(_sources)


def counts_only_new(repo: Repo, source: Source) -> bool:
    """Whether older faults in the file are hints that this run would not show, so that history need not be read."""
    return source.role not in _ALWAYS_LOADED and not repo.wants_hints


def findings_for(dead_references: Iterable[DeadReference]) -> Iterator[Finding]:
    """A finding for each dead reference that no reason excuses."""
    for dead in dead_references:
        removal, source = dead.removal, dead.source
        if removal is None and dead.evidence == NONE:
            continue
        is_on_demand = source.role in _ON_DEMAND and dead.evidence != BINDING
        case = _Case(dead, dead.reference.stance, bool(removal), bool(removal and removal.is_new), is_on_demand)
        level, reason = next((level, reason) for level, reason, applies in _REASONS if applies(case))
        if level == _NOTHING:
            continue
        # What may be the record of a move, such as "old -> new", is never rewritten.
        may_fix = (level == WARNING or reason == _OLDER_FAULT) and case.stance.kind not in ("gone", "forbidden")
        wording = _WORDING.get(case.stance.kind)
        yield Finding(
            dead.reference.place,
            f"{dead.message}; {dead.event} in {removal.label}" if removal else dead.message,
            dead.help,
            dead.related,
            doubtful=level == HINT,
            fix=dead.fix if may_fix else (),
            subject=clip(dead.reference.name) if dead.subject is None else dead.subject,
            reason=reason.format(not_edited=source.not_edited, doubt=dead.doubt, wording=wording) * (level == HINT),
            caused_by_change=case.is_new,
        )


def _sources(repo: Repo) -> tuple[Source, ...]:
    # A person's own instructions speak of every project that they work on.
    ours = (s for s in repo.with_role(*_ALWAYS_LOADED, *_ON_DEMAND) if s.role == MEMORY or not is_outside(s.path))
    return tuple(source for source in ours if not _is_record(source))


def _is_record(source: Source) -> bool:
    """Whether it is a changelog, a plan or a record, which is never stale."""
    if source.role == BUNDLED:
        return name_of(source.path).lower().startswith("changelog")
    if source.role not in (LINKED, IMPORTED):
        return False
    document = source.document
    title = document.text[document.body_start : document.body_start + 200].lstrip().partition("\n")[0]
    if re.search(rf"(?i)(?<![a-z])(?:{_RECORD_WORDS})(?![a-z])|{_RECORD_WORDS_IN_CHINESE}", source.path):
        return True
    return bool(
        re.match(rf"(?i)#+ (?:ADR.?\d|(?:.* )?(?:{_RECORD_WORDS})\s*(?:$|:)|.*(?:{_RECORD_WORDS_IN_CHINESE})$)", title)
    )
