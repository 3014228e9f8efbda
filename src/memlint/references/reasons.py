"""The one table that makes a dead reference a warning, a hint or nothing."""

from collections.abc import Callable
from typing import NamedTuple

from memlint.agents.roles import MEMORY, NOTE
from memlint.findings import HINT, WARNING
from memlint.references.reference import PATH
from memlint.references.verdicts import ALWAYS_LOADED, BINDING, WEAK, DeadReference
from memlint.text.stance import ASSERTED, ELSEWHERE, EXAMPLE, FORBIDDEN, GONE, PLANNED, Stance

_NOTHING = "nothing"
_OLDER_FAULT = "the file is read only on demand, and the change under review did not cause this"
_WORDING = {
    FORBIDDEN: "the text seems to forbid it",
    EXAMPLE: "the text seems to give it as an example",
    PLANNED: "the text seems to say that it is yet to be made",
    GONE: "the text seems to speak of the past",
    ELSEWHERE: "the text seems to place it outside this repository",
}


class Verdict(NamedTuple):
    # Why it is only a hint, or "" for a warning.
    reason: str
    may_fix: bool


class _Case(NamedTuple):
    """What the table asks about."""

    dead: DeadReference
    stance: Stance

    def plainly(self, *kinds: str) -> bool:
        return self.stance.is_plain and self.stance.kind in kinds

    @property
    def is_qualified(self) -> bool:
        """The wording so much as suggests that it need not be there."""
        return self.stance.kind != ASSERTED

    @property
    def is_guess(self) -> bool:
        """History does not show that it was ever there."""
        return self.dead.removal is None

    @property
    def is_weak_guess(self) -> bool:
        return self.is_guess and self.dead.evidence == WEAK

    @property
    def is_new(self) -> bool:
        return self.dead.removal is not None and self.dead.removal.is_new

    @property
    def is_on_demand(self) -> bool:
        """It stands in a skill, a subagent, a command, a linked document or a memory, and is not binding there."""
        return self.dead.source.role not in ALWAYS_LOADED and self.dead.evidence != BINDING


# The first row that applies decides, and a hint shows its reason. History's proof only ever skips rows that lower a
# verdict, so a clone with less history never reports more.
_REASONS: tuple[tuple[str, str, Callable[[_Case], object]], ...] = (
    (_NOTHING, "the text says that it is gone, or forbids it", lambda c: c.plainly(GONE, FORBIDDEN)),
    (
        _NOTHING,
        "the text says that it is to come, or elsewhere",
        lambda c: c.is_guess and c.plainly(PLANNED, ELSEWHERE),
    ),
    (
        _NOTHING,
        "little speaks for it, and more against",
        lambda c: c.is_weak_guess and (c.is_qualified or c.is_on_demand),
    ),
    (HINT, "{not_edited}", lambda c: c.dead.source.not_edited),
    (HINT, "{doubt}", lambda c: c.dead.doubt),
    (HINT, "{wording}", lambda c: c.plainly(EXAMPLE) or (c.plainly(ELSEWHERE) and c.dead.reference.kind == PATH)),
    (HINT, "{wording}", lambda c: c.is_guess and c.is_qualified),
    (HINT, "a memory tells what was true once", lambda c: c.is_on_demand and c.dead.source.role in (MEMORY, NOTE)),
    (HINT, _OLDER_FAULT, lambda c: c.is_on_demand and not c.is_new),
    (HINT, "little shows that it is meant to be in this repository", lambda c: c.is_weak_guess),
    (WARNING, "", lambda c: True),
)


def verdict_on(dead: DeadReference) -> Verdict | None:
    case = _Case(dead, dead.stance or dead.reference.stance)
    level, reason = next((level, reason) for level, reason, applies in _REASONS if applies(case))
    if level == _NOTHING:
        return None
    # What may be the record of a move, such as "old -> new", is never rewritten.
    may_fix = (level == WARNING or reason == _OLDER_FAULT) and case.stance.kind not in (GONE, FORBIDDEN)
    wording = _WORDING.get(case.stance.kind)
    return Verdict(reason.format(not_edited=dead.source.not_edited, doubt=dead.doubt, wording=wording), may_fix)
