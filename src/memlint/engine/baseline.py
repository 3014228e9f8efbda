"""Known findings: those in the baseline file, or those at the merge base."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from memlint.errors import UsageError
from memlint.findings import HINT, Finding
from memlint.markdown.document import normalised
from memlint.workspace.paths import is_outside
from memlint.workspace.tree import Workspace

FILE_NAME = ".memlint-baseline.jsonl"
VERSION = 1


class Entry(NamedTuple):
    """It holds no line number and no message, so it outlasts moved lines and reworded releases."""

    path: str
    rule: str
    subject: str = ""
    size: int = 0


def entry_of(finding: Finding) -> Entry:
    return Entry(finding.place.path, finding.rule, finding.subject or "", finding.size)


def may_record(finding: Finding) -> bool:
    """A leak must be dealt with, and a hint fails nothing."""
    return not finding.rule.startswith("secret-") and finding.severity != HINT and not is_outside(finding.place.path)


def new_findings(findings: list[Finding], known: Iterable[Entry]) -> list[Finding]:
    """Each entry excuses one finding that is no larger."""
    sizes = defaultdict(list)
    for entry in sorted(known):
        sizes[entry[:3]].append(entry.size)
    excused = set()
    for number, finding in sorted(enumerate(findings), key=lambda pair: -pair[1].size):
        left = sizes[entry_of(finding)[:3]]
        if left and left[-1] >= finding.size:
            left.pop()
            excused.add(number)
    return [finding for number, finding in enumerate(findings) if number not in excused]


def serialise(entries: Iterable[Entry]) -> bytes:
    """One entry a line, sorted, so that it reviews and merges like code."""
    import json

    rows = [{"version": VERSION}, *({k: v for k, v in entry._asdict().items() if v} for entry in sorted(entries))]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode("utf-8", "backslashreplace")


def read_baseline(files: Workspace) -> list[Entry]:
    if not files.is_present(FILE_NAME):
        return []
    import json

    entries, has_version = [], False
    lines = normalised(files.read(FILE_NAME) or b"").split("\n")
    for number, line in enumerate(lines, 1):
        try:
            row = json.loads(line) if line.strip() else None
            if row is not None and "version" in row:
                has_version = _is_current(row["version"])
            elif row is not None:
                entries.append(_entry(row))
        except (ValueError, TypeError, RecursionError):
            cause = "a merge conflict is not resolved" if line[:7] in ("<" * 7, "=" * 7) else "this is not an entry"
            raise _damaged(f":{number}: {cause}") from None
    if not has_version:
        raise _damaged(": it has no version line")
    return [entry for entry in entries if not entry.rule.startswith("secret-")]


def _is_current(version: int) -> bool:
    if version > VERSION:
        raise UsageError(f"{FILE_NAME} has format {version}, and this memlint knows format {VERSION}; upgrade memlint")
    return version == VERSION


def _entry(row: dict[str, object]) -> Entry:
    entry = Entry(**row)  # type: ignore[arg-type]
    if tuple(map(type, entry)) != (str, str, str, int):
        raise TypeError
    return entry


def _damaged(what: str) -> UsageError:
    return UsageError(f"{FILE_NAME}{what}; mend the file, or delete it and run `memlint baseline`")
