"""Makes users' text safe to print, and measures and colours it."""

import os
from typing import NamedTuple, TextIO
from unicodedata import combining, east_asian_width

from memlint.findings import ERROR, HINT, WARNING, Finding, Report
from memlint.wording import count

_CODES = {ERROR: "1;31", WARNING: "1;33", HINT: "1;36", "strong": "1", "faint": "2", "frame": "1;34", "good": "32"}


def inert(text: str) -> str:
    """One line with nothing that a terminal or a CI runner would act on, and nothing hidden."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() or char in "\u00a0\u3000" else _escaped(char) for char in text)
    # The runner of GitHub Actions takes this for a command anywhere in a line.
    return text.replace("##[", "##\\[")


def _escaped(char: str) -> str:
    return "    " if char == "\t" else ascii(char)[1:-1]


def width(text: str) -> int:
    """In terminal cells."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(char) in "WF" else 0 if combining(char) else 1 for char in text)


def head(text: str, cells: int) -> str:
    """As much of the start as fits, with `…` if something is left out."""
    if width(text) <= cells:
        return text
    kept = text[: max(0, cells - 1)]
    while kept and width(kept) >= cells:
        kept = kept[:-1]
    return kept + "…"


def tail(text: str, cells: int) -> str:
    return head(text[::-1], cells)[::-1]


class Screen(NamedTuple):
    colour: bool = False
    columns: int = 120

    @classmethod
    def of(cls, stream: TextIO) -> "Screen":
        is_terminal = stream.isatty()
        wanted = os.environ.get("FORCE_COLOR") or (is_terminal and os.environ.get("TERM") != "dumb")
        columns = 120
        if is_terminal or "COLUMNS" in os.environ:
            from shutil import get_terminal_size

            columns = get_terminal_size().columns
        return cls(bool(wanted) and not os.environ.get("NO_COLOR"), max(columns, 40))

    def paint(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.colour and text else text


def notes(finding: Finding) -> list[tuple[str, str]]:
    """What follows the message, each with its label: why it is only a hint, and what to do."""
    reason = finding.reason and finding.severity == HINT and f"only a hint, because {finding.reason}"
    return [(label, text) for label, text in (("note", reason), ("help", finding.help)) if text]


def in_one_line(finding: Finding) -> str:
    return "; ".join([finding.message, *(text for _, text in notes(finding))])


def tally(report: Report) -> str:
    """Such as "2 errors and 1 hint in 5 files"."""
    numbers = [(sum(f.severity == level for f in report.findings), level) for level in (ERROR, WARNING, HINT)]
    found = ", ".join(count(number, level) for number, level in numbers if number) or "No findings"
    known = f"; {report.known:,} known, not shown" if report.known else ""
    return f"{found} ({count(report.files_checked, 'file')} checked{known})"
