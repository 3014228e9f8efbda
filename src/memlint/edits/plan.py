"""What `unify` or `split` would write, and the checks that both make before they write it."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from memlint.engine import baseline
from memlint.engine.checking import Checked
from memlint.engine.project import Project
from memlint.findings import ERROR, HINT, Finding, Place
from memlint.markdown.document import Document
from memlint.view.repo import Repo

_Key = tuple[str, str, str]


class Plan(NamedTuple):
    changes: dict[str, bytes]
    # What the user should know, one sentence each.
    notes: list[str]
    before: Checked
    after: Checked


class Refusal(Exception):
    """Nothing may be written. The findings' places belong to `repo`."""

    def __init__(self, reason: str, findings: list[Finding], repo: Repo) -> None:
        self.reason, self.findings, self.repo = reason, findings, repo


def unfit(document: Document, command: str) -> Iterator[Finding]:
    """Why the file's text cannot be moved. memlint knows only the masked and decoded text."""
    faults = [(document.place(s.start, s.end), "this file holds a secret; remove it first") for s in document.secrets]
    if document.not_utf8_at is not None:
        faults = [(Place(document.path), "this file is not UTF-8")]
    elif document.too_large or document.too_deep_at:
        faults = [(Place(document.path), "this file is past a limit")]
    elif unclosed := next((block for block in document.blocks if not block.closed and not block.depth), None):
        faults.append((document.line_place(unclosed.line), "this is never closed, so it holds all that follows"))
    elif (conflict := f"\n{document.text}".find("\n<<<<<<< ")) >= 0 and "\n>>>>>>> " in document.text:
        faults.append((document.line_place(document.line_at(conflict)), "this merge conflict is not resolved"))
    return (Finding(place, message, rule=command, severity=ERROR) for place, message in faults[:1])


def introduced(before: Checked, after: Checked, homes: Mapping[str, str]) -> list[Finding]:
    """The errors and warnings that are new. Text moves between each file in `homes` and its value there."""
    sizes: dict[_Key, list[int]] = {}
    for finding in sorted((f for f in before.findings if f.severity != HINT), key=lambda finding: finding.size):
        sizes.setdefault(_key(baseline.entry_of(finding), homes), []).append(finding.size)
    found = []
    for finding in sorted((f for f in after.findings if f.severity != HINT), key=lambda finding: -finding.size):
        known = sizes.get(_key(baseline.entry_of(finding), homes))
        found += [finding] * (not known or known.pop() < finding.size)
    return found


def budget_findings(checked: Checked, paths: Collection[str]) -> list[Finding]:
    return [
        f for f in checked.findings if f.rule.startswith("budget-") and f.severity != HINT and f.place.path in paths
    ]


def carried_baseline(project: Project, before: Checked, after: Checked, homes: Mapping[str, str]) -> dict[str, bytes]:
    """The change that lets the baseline's entries follow their text. No entry is added, and no size grows."""
    recorded = baseline.read_baseline(project.own_files)
    touched = {*homes, *homes.values(), *(entry.path for entry in recorded if entry.rule == "budget-context")}
    entries = [entry for entry in recorded if entry.path not in touched]
    waiting: dict[_Key, list[baseline.Entry]] = {}
    for entry in sorted((entry for entry in recorded if entry.path in touched), key=lambda entry: entry.size):
        waiting.setdefault(_key(entry, homes), []).append(entry)
    subjects = {entry.subject for entry in recorded}
    found = [baseline.entry_of(finding) for finding in after.findings if baseline.may_record(finding)]
    for entry in sorted(found, key=lambda entry: (entry.subject not in subjects, -entry.size)):
        if left := waiting.get(_key(entry, homes)):
            entries.append(entry._replace(size=min(entry.size, left.pop().size)))
    gone = {_key(baseline.entry_of(finding), homes) for finding in before.findings}
    # The others may be for findings that only `--tracked` gives.
    entries += [_following(e, after.repo, homes) for key, left in waiting.items() if key not in gone for e in left]
    return {} if sorted(entries) == sorted(recorded) else {baseline.FILE_NAME: baseline.serialise(entries)}


def _following(entry: baseline.Entry, repo: Repo, homes: Mapping[str, str]) -> baseline.Entry:
    home = homes.get(entry.path, entry.path)
    places = [entry.path, home, *(path for path in homes if homes[path] == home)]
    holders = (document.path for document in map(repo.document, places) if document and entry.subject in document.text)
    return entry._replace(path=next(holders, entry.path))


def _key(entry: baseline.Entry, homes: Mapping[str, str]) -> _Key:
    """A link that moves to another folder keeps only the name at its end."""
    if entry.rule == "budget-context":
        # It is reported at whichever file is the largest.
        return "", entry.rule, ""
    return homes.get(entry.path, entry.path), entry.rule, entry.subject.rstrip("/").rpartition("/")[2]
