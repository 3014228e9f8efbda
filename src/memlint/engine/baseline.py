"""Known findings: those in the baseline file, or those at the merge base."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from memlint.errors import UsageError
from memlint.findings import HINT, Finding
from memlint.markdown.document import normalised
from memlint.secrets import MASK
from memlint.view.repo import Repo
from memlint.workspace.commits import Moves
from memlint.workspace.paths import folder_of, is_outside, relative_to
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
    """A leak must be dealt with, an unread file may hold one, and a hint fails nothing."""
    is_blocking = finding.rule.startswith("secret-") or finding.unread
    return not is_blocking and finding.severity != HINT and not is_outside(finding.place.path)


def new_findings(findings: list[Finding], known: Iterable[Entry]) -> list[Finding]:
    """Each entry excuses one finding in its own file that is no larger."""
    return [findings[number] for number in _match(findings, known)[0]]


def unknown(findings: list[Finding], known: Iterable[Entry], repo: Repo) -> dict[int, int]:
    """The findings that are new, by their positions. Entries follow their text to another file.

    With each comes the size that it was known to have, or 0 unless it has grown.
    """
    files, known = repo.files, list(known)
    moves = Moves(files)

    @cache
    def home_of(old: str) -> str | None:
        """The file's real path now; "" if it was deleted; None if git cannot tell."""
        moved = moves.of(old)
        return moved and files.real(moved)

    def leads_to(old: str, path: str) -> bool:
        # Where git cannot tell, any file will do: a clone with less history must not fail where a full one passes.
        if old == path or (home := home_of(old)) is None or home == path:
            return True
        # The text has moved on, and an import, a link or a pointer is left.
        document = repo.reader.documents.get(home)
        return document is not None and relative_to(path, folder_of(home)) in document.text

    # git is asked only about entries that could excuse something.
    wanted = {entry_of(finding)[1:3] for finding in new_findings(findings, known)}
    renamed = (e._replace(path=home_of(e.path) or e.path) if e[1:3] in wanted else e for e in known)
    new, spare = _match(findings, renamed)

    masked = defaultdict(list)
    for rule, subject in dict.fromkeys(entry[1:3] for entry in known if MASK in entry.subject):
        masked[rule, len(subject)].append(subject)

    def candidates(finding: Finding) -> Iterator[Entry]:
        subject, by_subject = finding.subject or "", spare[finding.rule]
        # A finding about a pair of files has the other one for its subject, and that can move too.
        if subject in finding.paths:
            subjects = [old for old in by_subject if leads_to(old, subject)]
        else:
            near = list(by_subject) if MASK in subject else masked[finding.rule, len(subject)]
            subjects = [subject, *(old for old in near if _fits(old, subject))]
        names = [*((finding.rule, old) for old in subjects), *_released_names(finding.rule, subject)]
        return (entry for rule, old in names for entry in spare[rule][old] if leads_to(entry.path, finding.place.path))

    sizes = {}
    for number in sorted(new, key=lambda number: -findings[number].size):
        finding = findings[number]
        entries = [] if finding.unread else sorted(candidates(finding), key=lambda entry: entry.size)
        if entry := next((entry for entry in entries if entry.size >= finding.size), None):
            spare[entry.rule][entry.subject].remove(entry)
        else:
            own = [entry for entry in entries if entry.path == finding.place.path]
            sizes[number] = (own or entries)[-1].size if entries else 0
    return dict(sorted(sizes.items()))


def _fits(one: str, other: str) -> bool:
    """Whether two subjects differ only where one is masked, which depends on the release and on the text nearby."""
    return len(one) == len(other) and all(a == b or MASK in (a, b) for a, b in zip(one, other, strict=True))


def _released_names(rule: str, subject: str) -> Iterator[tuple[str, str]]:
    """The rule and subject under which an earlier release may have recorded the same fault."""
    if rule == "load-settings":
        # A key whose place it could not find, such as a dotted one, had no subject.
        yield rule, ""
    elif rule == "stale-command" and subject:
        yield "stale-path", subject
    elif rule == "stale-path":
        # A missing script in a command can be either rule's.
        yield "stale-command", subject
        if "/*" in subject:
            # A glob was known by its folder.
            yield rule, subject[: subject.index("/*") + 1]


def _match(findings: list[Finding], known: Iterable[Entry]) -> tuple[list[int], dict[str, dict[str, list[Entry]]]]:
    """The positions of the findings that no entry excuses, and the entries left over, by rule and subject."""
    left = defaultdict(list)
    for entry in sorted(known):
        left[entry[:3]].append(entry)
    new = []
    for number, finding in sorted(enumerate(findings), key=lambda pair: -pair[1].size):
        entries = left[entry_of(finding)[:3]]
        if entries and entries[-1].size >= finding.size and not finding.unread:
            entries.pop()
        else:
            new.append(number)
    spare: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for (_, rule, subject), entries in left.items():
        spare[rule][subject] += entries
    return sorted(new), spare


def serialise(entries: Iterable[Entry]) -> bytes:
    """One entry a line, sorted, so that it reviews and merges like code."""
    import json

    rows = [{"version": VERSION}, *({k: v for k, v in entry._asdict().items() if v} for entry in sorted(entries))]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode("utf-8", "backslashreplace")


def read_baseline(files: Workspace) -> list[Entry]:
    if not files.is_present(FILE_NAME):
        return []
    import json

    if files.is_unfetched(FILE_NAME):
        raise UsageError(f"this partial clone has not fetched {FILE_NAME}; add it to the sparse checkout")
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
    return UsageError(f"{FILE_NAME}{what}; fix the file, or delete it and run `memlint baseline`")
