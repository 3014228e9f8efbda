"""What a rule yields and a report prints."""

from typing import NamedTuple

HINT, WARNING, ERROR = "hint", "warning", "error"


class Place(NamedTuple):
    """A stretch of a file. Lines and columns count from 1, in characters, and the end is exclusive.

    `Place(path)` alone stands for the whole file.
    """

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    # The first line before, in and after the stretch. The engine fills it in.
    excerpt: tuple[str, str, str] | None = None


class Related(NamedTuple):
    """The other end of a fault."""

    place: Place
    message: str


class Edit(NamedTuple):
    """New text for a place. Line ends are written as `\\n` and saved in the file's own style."""

    place: Place
    text: str


class Finding(NamedTuple):
    """One fault, at the place where the edit is needed."""

    place: Place
    message: str
    help: str = ""
    related: tuple[Related, ...] = ()
    # A guess: shown as a hint whatever the rule's level.
    doubtful: bool = False
    # The one right repair, if there is one.
    fix: tuple[Edit, ...] = ()
    # What a baseline knows the fault by within its file. The default is the text at `place`.
    subject: str | None = None
    # How bad it is, for a fault that a baseline lets shrink but not grow.
    size: int = 0
    # Why it is only a guess, as in "the line gives an example". `--hints` shows it.
    reason: str = ""
    # The change under review made it untrue: the pending one, or one since the base of `--since`.
    caused_by_change: bool = False
    # It tells of something that memlint could not read, so neither a baseline nor `--since` hides it.
    unread: bool = False
    # The engine fills these in.
    rule: str = ""
    severity: str = ""

    @property
    def paths(self) -> frozenset[str]:
        return frozenset([self.place.path, *(other.place.path for other in self.related)])


class Report(NamedTuple):
    """The outcome of a run."""

    findings: tuple[Finding, ...]
    files_checked: int
    # Findings left out because the baseline or the merge base has them.
    known: int = 0
    # One message for each plugin rule that raised.
    failures: tuple[str, ...] = ()
    # What the user should know about the run itself, such as a file that this clone lacks. Notes fail nothing.
    notes: tuple[str, ...] = ()
    # The files that were checked, spelled as findings spell them.
    paths: tuple[str, ...] = ()
