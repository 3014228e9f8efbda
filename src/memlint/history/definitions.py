"""Finds the change that removed the definition of a name."""

from collections import defaultdict
from collections.abc import Callable, Collection

from memlint import limits
from memlint.history.evidence import History, Removal
from memlint.history.objects import PENDING, FileChange, file_changes
from memlint.history.occurrences import holders, is_code, pending_holders
from memlint.history.timeline import Timeline
from memlint.markdown.document import Document

# A document, the number of a line in it, and a name on that line.
Mention = tuple[Document, int, str]
# Whether the file with this path and text defines the name.
Defines = Callable[[str, str, str], bool]


def removals(
    history: History, mentions: Collection[Mention], is_source: Callable[[str], bool], defines: Defines
) -> dict[Mention, Removal]:
    """The name is nowhere now, so a file that once held it has changed since. No other needs to be searched."""
    timeline, names = history.timeline, {name for _, _, name in mentions}
    in_head = pending_holders(timeline, names)
    found: dict[Mention, Removal] = {}
    by_commit: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        document, line, name = mention
        change = _defining(timeline, [c for c in in_head.get(name, ()) if is_source(c.path)], name, defines)
        if change and history.precedes(document, line, PENDING):
            found[mention] = history.removal(PENDING, [change.path])
        elif timeline.is_small and (written := history.written_at(document, line)):
            by_commit[written].append(mention)
    commits = sorted(by_commit, key=lambda commit: timeline.log.position[commit])[: limits.HISTORY_SEARCHES]
    sought = {commit: {name for _, _, name in by_commit[commit]} for commit in commits}
    for (commit, name), changes in _old_holders(timeline, sought, is_source, set(in_head)).items():
        change = _defining(timeline, changes, name, defines)
        if change and (removal := _removal(history, commit, change.path, name, defines)):
            found |= {mention: removal for mention in by_commit[commit] if mention[2] == name}
    return found


def in_changed_files(timeline: Timeline, names: Collection[str], base: str | None) -> set[str]:
    diffs = timeline.objects.diffs([f"{timeline.head} {base}"]) if base else {}
    since = [c for raw in diffs.values() for c in file_changes(PENDING, raw) if c.old and is_code(c.path)]
    return {*pending_holders(timeline, names), *holders(timeline, since, names)}


def _old_holders(
    timeline: Timeline, sought: dict[str, set[str]], is_source: Callable[[str], bool], in_head: set[str]
) -> dict[tuple[str, str], list[FileChange]]:
    """The source files that held each name at each commit. Most names were never there, and that answer is kept."""
    never: set[tuple[str, str]] = timeline.notes.load("never-named") or set()
    asked = {(commit, name) for commit, names in sought.items() for name in names}
    commits = {commit for commit, _ in asked - never} - {timeline.head}
    diffs = timeline.objects.diffs((f"{timeline.head} {commit}" for commit in commits), "%P") if commits else {}
    changes = [c for commit, raw in diffs.items() for c in file_changes(commit, raw) if c.old and is_source(c.path)]
    found = defaultdict(list)
    for name, holding in holders(timeline, changes, {name for _, name in asked - never}).items():
        for change in holding:
            if (change.commit, name) in asked:
                found[change.commit, name].append(change)
    sure = {pair for pair in asked - found.keys() if pair[1] not in in_head}
    if sure - never and not timeline.objects.is_incomplete:
        timeline.notes.save("never-named", sure)
    return found


def _defining(timeline: Timeline, changes: list[FileChange], name: str, defines: Defines) -> FileChange | None:
    texts = timeline.objects.read(change.old for change in changes)
    return next((c for c in changes if defines(c.path, texts.get(c.old, b"").decode(errors="replace"), name)), None)


def _removal(history: History, written: str, path: str, name: str, defines: Defines) -> Removal | None:
    """Follows the definition from file to file until it goes for good."""
    timeline = history.timeline
    earlier, seen, removal = timeline.log.ancestors(written), set[str](), None
    while path not in seen:
        seen.add(path)
        changes = [c for c in history.changes_to([f"/{path}"]) if c.path == path and c.commit not in earlier]
        last = _defining(timeline, [change for change in changes if change.commit != PENDING], name, defines)
        if not last:
            break
        removal = history.removal(last.commit, [path])
        added = [c._replace(old=c.new) for c in timeline.log.changes_in(last.commit) if c.new and is_code(c.path)]
        moved = _defining(timeline, holders(timeline, added, [name])[name], name, defines)
        path = moved.path if moved else path
    return removal
