"""Works out what `memlint unify` would write, or why it must not."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from memlint.agents.context import Loaded
from memlint.agents.registry import AGENTS
from memlint.drift.audience import is_upkeep_note, substance_of
from memlint.edits import proof
from memlint.edits.plan import Plan, Refusal, budget_findings, carried_baseline, introduced, unfit
from memlint.edits.rewriting import Rewrite, rewrite
from memlint.edits.unify.folder import FolderMerge
from memlint.edits.unify.groups import SHARED_NAME, groups_of
from memlint.edits.unify.points import one_for_each_point
from memlint.edits.unify.wrappers import missing_wrappers
from memlint.engine.checking import Checked
from memlint.engine.project import Project
from memlint.errors import UsageError
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.wording import clip, count, series
from memlint.workspace.paths import name_of

_Reading = Callable[[Document], list[proof.Statement]]


def plan(project: Project, preferred: Sequence[str] = ()) -> Plan:
    """Raises `Refusal` if nothing may be written."""
    before = project.check(project.files)
    repo = before.repo
    groups = list(groups_of(repo))
    notes = [remark for group in groups for remark in group.remarks]
    groups = [group for group in groups if group.donors]
    members = [path for group in groups for path in (group.target, *(donor.document.path for donor in group.donors))]
    if strangers := [path for path in preferred if groups and (path not in members or not repo.document(path))]:
        raise UsageError(f"--prefer: {strangers[0]} is not among the files to merge: {series(members, 8)}")
    if faults := [fault for document in map(repo.document, members) if document for fault in unfit(document, "unify")]:
        raise Refusal("Some files cannot be merged as they are.", faults, repo)
    merges = [merge for group in groups if (merge := FolderMerge(repo, group, preferred)).texts]
    if points := one_for_each_point([point for merge in merges for point in merge.open_points]):
        way_on = "or let one file win with `--prefer FILE`" + ", which may be given more than once" * bool(preferred)
        raise Refusal(f"The files differ on {count(len(points), 'point')}. Make them agree, {way_on}.", points, repo)

    homes = {path: merge.group.target for merge in merges for path in merge.texts}
    written = rewrite(repo, {path: lines for merge in merges for path, lines in merge.texts.items()}, homes)
    changes = written.changes | missing_wrappers(project.view(project.files.with_changes(written.changes)), repo.agents)
    if not changes:
        return Plan({}, notes, before, before)
    after = project.check(project.files.with_changes(changes))
    _prove(repo, after.repo, merges, written, homes)
    if new := [finding for finding in introduced(before, after, homes) if not finding.rule.startswith("budget-")]:
        reason = "The merge would bring new findings, shown at the lines that they would have."
        raise Refusal(f"{reason} Fix them in the copies first.", new, after.repo)
    notes += [note for merge in merges for note in _merge_notes(merge, after)]
    if any(c.agent == "claude" and entry.importer.path in changes for c in after.repo.contexts for entry in c.imports):
        notes += [
            f"Started in a subfolder, Claude Code asks before it follows the import of an {SHARED_NAME} above it.",
            f"Copilot CLI reads an {SHARED_NAME} twice when a CLAUDE.md imports it; a link instead is read once.",
        ]
    return Plan(changes | carried_baseline(project, before, after, homes), notes, before, after)


def _prove(before: Repo, after: Repo, merges: list[FolderMerge], written: Rewrite, homes: dict[str, str]) -> None:
    """Each statement is in its file or in the target, and each agent gets all that it got, as early as it did."""
    asides = {text for merge in merges for text in merge.asides}
    old: _Reading = cache(lambda document: proof.statements(document, before.files, asides, written.anchors))
    new: _Reading = cache(lambda document: proof.statements(document, after.files, asides))
    excused: dict[str, set[int]] = {}
    for merge in merges:
        losers = [line for node in merge.overruled for each in (node, *node.twins) for line in each.lines]
        for line in (*losers, *merge.dropped):
            excused.setdefault(line.path, set()).add(line.number)

    for document in filter(None, map(before.document, written.changes)):
        heirs = filter(None, map(after.document, {document.path, homes.get(document.path, document.path)}))
        if lost := list(proof.lost(old(document), [s for d in heirs for s in new(d)], excused.get(document.path, ()))):
            message = "the merge would lose this, or put it in another context"
            raise Refusal(
                "Make the files agree there, and close any open tag.", [proof.loss(document, lost, message)], before
            )

    later = {(context.agent, context.cwd): context.loaded for context in after.contexts}
    for context in before.contexts:
        for at_start in (True, False):
            now = [file for file in later.get((context.agent, context.cwd), ()) if not (at_start and file.on_demand)]
            unchanged = {(file.document.data, file.cut) for file in now}
            for file in context.loaded:
                if file.on_demand == at_start or (file.document.data, file.cut) in unchanged:
                    continue
                received = [statement for each in now for statement in _uncut(each, new)]
                if lost := list(proof.lost(_uncut(file, old), received, excused.get(file.document.path, ()))):
                    limits = [each.cut.limit for each in now if each.cut]
                    reason = f"The merged file would pass {limits[0]}; shorten the files first." if limits else ""
                    finding = proof.loss(file.document, lost, f"{AGENTS[context.agent].title} would no longer get this")
                    raise Refusal(reason or "An agent would lose statements in the merge.", [finding], before)


def _uncut(file: Loaded, read: _Reading) -> list[proof.Statement]:
    document, cut = file.document, file.cut
    lines = range(document.line_at(cut.start), document.line_at(cut.end) + 1) if cut else ()
    return [statement for statement in read(document) if statement.line not in lines]


def _merge_notes(merge: FolderMerge, after: Checked) -> Iterator[str]:
    target = merge.group.target
    kept = {node.text for node in merge.tree.walk()}
    for node in sorted((n for n in merge.overruled if n.lines and n.text not in kept), key=lambda n: n.first_line[1:3]):
        yield f"Dropped {node.first_line.path}:{node.first_line.number}: {clip(node.text)}"
    for document in filter(None, map(after.repo.document, merge.texts)):
        names = [name_of(path) for path in merge.texts if document.path == target != path]
        outdated = (b for b in document.blocks if is_upkeep_note(b.text) or any(f"{n})" in b.text for n in names))
        if lines := [str(block.line) for block in outdated]:
            yield f"{document.path} may still speak of the copies; see line {series(lines)}."
    if lines := _repeats(merge.documents, after.repo.document(target)):
        yield f"{target} has text twice that the files had in different contexts; see line {series(lines, 5)}."
    for finding in budget_findings(after, merge.texts):
        path = finding.place.path
        yield f"{path} is over budget after the merge: {finding.message}. Try `memlint split {path}`."


def _repeats(documents: list[Document], merged: Document | None) -> list[str]:
    """The lines where a statement stands more often than it did in any one of the files."""
    most: Counter[str] = Counter()
    for document in documents:
        most |= Counter(statement.text for statement in document.statements)
    lines = []
    for statement in substance_of(merged) if merged else ():
        if statement.text in most:
            most[statement.text] -= 1
            lines += [str(statement.line)] * (most[statement.text] < 0)
    return lines
