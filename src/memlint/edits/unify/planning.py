"""Works out what `memlint unify` would write, or why it must not."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from memlint.agents import context
from memlint.edits.fixing import edited
from memlint.edits.unify import proof
from memlint.edits.unify.contradictions import contradictions
from memlint.edits.unify.groups import Donor, Group, groups_of
from memlint.edits.unify.layout import Layout, aligned
from memlint.edits.unify.merging import merge
from memlint.edits.unify.wording import SHARED_NAME, file_title
from memlint.edits.unify.wrappers import WRAPPER_NAMES, lead_line, relinked, staying
from memlint.engine.checking import Checked
from memlint.engine.project import Project
from memlint.findings import ERROR, HINT, Edit, Finding, Place
from memlint.markdown.blocks import PARAGRAPH, Block
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, is_outside, name_of, relative_to

# Of these rules, a finding between two files that are to be merged is for a person to settle.
_DISAGREEMENTS = ("drift-conflict", "drift-mirror")


class Refusal(NamedTuple):
    reason: str
    findings: list[Finding]
    # The state of the repository that the findings' places belong to.
    repo: Repo


class Plan(NamedTuple):
    changes: dict[str, bytes]
    # For each file that gives up text, the one that takes it.
    moved: dict[str, str]
    remarks: list[str]
    before: Checked
    after: Checked
    refusal: Refusal | None = None


def plan(project: Project) -> Plan:
    before = project.check(project.files)
    repo = before.repo
    groups = list(groups_of(repo))
    nothing = Plan({}, {}, [remark for group in groups for remark in group.remarks], before, before)
    changes: dict[str, bytes] = {}
    dropped: set[Block] = set()
    merged = []
    for group in groups:
        if found := _merged(project, repo, group, dropped):
            changes |= found
            merged.append(group)
    if unfit := [finding for group in merged for document in _members(repo, group) for finding in _unfit(document)]:
        return nothing._replace(refusal=Refusal("Some files cannot be merged as they are.", unfit, repo))
    if clashes := list(_clashes(before, merged)):
        reason = "The files contradict each other. Make them agree, then run this again."
        return nothing._replace(refusal=Refusal(reason, clashes, repo))
    changes |= _missing_wrappers(project.view(project.files.with_changes(changes)), repo.agents)
    if not changes:
        return nothing
    after = project.check(project.files.with_changes(changes))
    moved = {donor.document.path: group.target for group in merged for donor in group.donors}
    outcome = Plan(changes, moved, nothing.remarks, before, after)
    if lost := list(proof.losses(repo, after.repo, dropped, moved)):
        return outcome._replace(
            refusal=Refusal("An agent would lose statements in the merge, or get them in another context.", lost, repo)
        )
    if new := list(proof.introduced(before, after, moved)):
        reason = "The merged files would have new findings, shown at the lines that they would have."
        return outcome._replace(refusal=Refusal(reason, new, after.repo))
    return outcome


def _members(repo: Repo, group: Group) -> list[Document]:
    return [*filter(None, [repo.document(group.target)]), *(donor.document for donor in group.donors)]


def _is_readable(document: Document) -> bool:
    return document.not_utf8_at is None and not document.too_large and not document.too_deep_at


def _unfit(document: Document) -> Iterator[Finding]:
    """memlint knows only the masked and decoded text, which must not be written."""
    faults = [(document.place(s.start, s.end), "this file holds a secret; remove it first") for s in document.secrets]
    if not _is_readable(document):
        is_utf8 = document.not_utf8_at is None
        faults = [(Place(document.path), "this file is past a limit" if is_utf8 else "this file is not UTF-8")]
    elif unclosed := next((block for block in document.blocks if not block.closed and not block.depth), None):
        faults.append((document.line_place(unclosed.line), "this is never closed, so it would swallow what is added"))
    return (Finding(place, message, rule="unify", severity=ERROR) for place, message in faults)


def _clashes(before: Checked, groups: list[Group]) -> Iterator[Finding]:
    disagreements: dict[frozenset[str], list[Finding]] = {}
    for finding in before.findings:
        if finding.rule in _DISAGREEMENTS and finding.severity != HINT:
            disagreements.setdefault(finding.paths, []).append(finding)
    for group in groups:
        for first, second in combinations(_members(before.repo, group), 2):
            yield from list(contradictions(before.repo, second, first)) or disagreements.get(
                frozenset([first.path, second.path]), []
            )


def _merged(project: Project, repo: Repo, group: Group, dropped: set[Block]) -> dict[str, bytes]:
    """The new bytes of the group's files. The bare references between them that go away are added to `dropped`."""
    members = _members(repo, group)
    if not group.donors or not all(map(_is_readable, members)):
        return {document.path: document.data for document in members if group.donors}
    changes = {}
    target = present = repo.document(group.target)
    if not target:
        target = Document(group.target, _title(group.donors[0].document).encode(), project.memo)
    for donor in group.donors:
        target = _without_reference(target, donor.document.path, dropped, project)
        document = _without_reference(donor.document, target.path, dropped, project)
        lines = relinked(document, folder_of(target.path), repo.files)
        theirs = Layout(target)
        ours = aligned(document, theirs)
        edits, rest, is_unchanged = merge(ours, lines, theirs, staying(repo, ours, theirs))
        target = Document(target.path, edited(target, edits), project.memo)
        lead = lead_line(document.path, target.path, donor.file_roles)
        if not is_unchanged or (lead.startswith("@") and (present or len(group.donors) > 1)):
            changes[document.path] = _wrapper(donor, lead, rest)
    if changes and (not present or present.data != target.data):
        changes[target.path] = target.data
    return changes


def _title(donor: Document) -> str:
    title = file_title(donor)
    return f"# {title.text.replace(name_of(donor.path), SHARED_NAME)}\n" if title else ""


def _without_reference(document: Document, other: str, dropped: set[Block], project: Project) -> Document:
    """Without the paragraphs that only name or import the other file."""
    way = relative_to(other, folder_of(document.path))
    bare = [
        block
        for block in document.blocks
        if block.kind == PARAGRAPH and not block.depth and block.text.removeprefix("@").removeprefix("./") == way
    ]
    dropped.update(bare)
    edits = [Edit(document.place(block.start, document.line_start(block.end_line + 1)), "") for block in bare]
    return Document(document.path, edited(document, edits), project.memo) if bare else document


def _wrapper(donor: Donor, lead: str, rest: str) -> bytes:
    document = donor.document
    text = "\n\n".join(part for part in ("" if lead in rest.split("\n") else lead, rest) if part) + "\n"
    return edited(document, [Edit(document.place(document.body_start, len(document.text)), text)])


def _missing_wrappers(repo: Repo, agents: tuple[str, ...]) -> dict[str, bytes]:
    """One beside each `AGENTS.md` that an agent in use would otherwise pass over."""
    files, wrappers = repo.files, {}
    shared = [p for p in repo.file_roles if name_of(p) == SHARED_NAME and repo.file_roles[p].owner == "codex"]
    for session in (session for session in repo.contexts if session.agent in WRAPPER_NAMES and session.agent in agents):
        loaded = {file.document.path for file in session.loaded}
        barred = {skip.path for skip in session.skipped if skip.cause != context.SHADOWED}
        for path in shared:
            wrapper = files.join(folder_of(path), WRAPPER_NAMES[session.agent])
            is_wanted = repo.document(path) and files.real(path) not in loaded and path not in barred
            is_free = not (files.is_present(wrapper) or is_outside(path) or repo.is_excluded(wrapper))
            if is_wanted and is_free and not files.is_personal(path) and not files.is_personal(wrapper):
                wrappers[wrapper] = f"@{SHARED_NAME}\n".encode()
    return wrappers
