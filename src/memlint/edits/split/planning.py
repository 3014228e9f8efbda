"""Works out what `memlint split` would write, or why it must not."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from memlint.agents import registry
from memlint.agents.context import Visit
from memlint.agents.roles import PROSE_SUFFIXES
from memlint.edits import proof
from memlint.edits.plan import Plan, Refusal, budget_findings, carried_baseline, introduced, unfit
from memlint.edits.rewriting import Rewrite, rewrite
from memlint.edits.split.copies import as_copy, drift_advice, exact_copies, renewed_mirrors
from memlint.edits.split.destinations import Destination, destination_at, linked_destination, scoped_destination
from memlint.edits.split.moving import Move, moved_texts, pointer
from memlint.edits.split.sections import Section, Size, candidates, excesses, fewest, section_named, sections_of
from memlint.edits.tree import opening_heading
from memlint.edits.unify.wrappers import missing_wrappers
from memlint.engine.checking import Checked
from memlint.engine.project import Project
from memlint.errors import UsageError
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import folder_of
from memlint.workspace.writing import is_hard_linked

# Each costs a check of the repository.
_ATTEMPTS = 6


class Load(NamedTuple):
    """The bytes that an agent loads when it starts in the file's folder."""

    agent: str
    before: int
    after: int


class Split(NamedTuple):
    moves: list[Move]
    loads: list[Load]
    plan: Plan


def split(project: Project, path: str, titles: Sequence[str] = (), destinations: Sequence[str] = ()) -> Split:
    """With no titles it chooses the sections, and with no destinations their places. Raises `Refusal`."""
    before = project.check(project.files)
    repo = before.repo
    if not (source := repo.by_path.get(path)) or not path.lower().endswith((*PROSE_SUFFIXES, "rules")):
        raise UsageError(f"{path} is not a text that memlint checks for an agent")
    _require_editable(repo, source, destinations)
    splitter = _Splitter(project, before, source, destinations)
    named = sorted(dict.fromkeys(section_named(splitter.sections, title) for title in titles), key=lambda s: s.line)
    if any(outer.holds(inner.line) for outer, inner in pairwise(named)):
        raise UsageError("one of the sections lies inside another")
    if len(destinations) > 1:
        splitter.given = {section_named(splitter.sections, t): to for t, to in zip(titles, destinations, strict=True)}
    refusals = []
    for _ in range(_ATTEMPTS):
        sections = named or splitter.proposal()
        if sections is None:
            break
        moves = splitter.placed(sections)
        try:
            return splitter.carried_out(moves)
        except Refusal as refusal:
            refusals.append(refusal)
            faulty = {finding.place.path for finding in refusal.findings}
            if not splitter.learn([move for move in moves if move.to.path in faulty], may_choose=not named):
                break
    advice = "Give it more headings, or name what to move with `--section`."
    raise refusals[0] if refusals else Refusal(f"No choice of sections brings {path} within budget. {advice}", [], repo)


def _require_editable(repo: Repo, source: Source, destinations: Sequence[str]) -> None:
    files = repo.files
    for path in destinations:
        if path == source.path or not path.lower().endswith(PROSE_SUFFIXES) or files.is_folder(path):
            raise UsageError(f"--to: {path} is not another Markdown file")
        if files.is_personal(path) != files.is_personal(source.path):
            raise UsageError(f"--to: git ignores only one of {source.path} and {path}; change .gitignore first")
    if files.is_personal(source.path) and not destinations:
        raise UsageError(f"git ignores {source.path}, so name another ignored file with `--to`")
    for document in filter(None, map(repo.document, [source.path, *destinations])):
        if (known := repo.by_path.get(document.path)) and known.not_edited:
            raise Refusal(f"{document.path} is not the team's to edit: {known.not_edited}.", [], repo)
        if faults := list(unfit(document, "split")):
            raise Refusal("The text cannot be moved as it is.", faults, repo)
        if is_hard_linked(files, document.path) and not (document is source.document and exact_copies(repo, source)):
            raise Refusal(f"{document.path} is a hard link, so it would also change under its other names.", [], repo)


class _Splitter:
    def __init__(self, project: Project, before: Checked, source: Source, destinations: Sequence[str]) -> None:
        self.project, self.before, self.repo = project, before, before.repo
        self.source, self.document = source, source.document
        self.sections = sections_of(self.document)
        self.given = dict.fromkeys(self.sections, destinations[0]) if destinations else {}
        # The sections that would have new findings in a scoped place, and those that would anywhere.
        self.unscoped: set[Section] = set()
        self.barred: set[Section] = set()

    def proposal(self) -> list[Section] | None:
        """None if no choice is enough."""
        moves = self.placed(candidates(self.document, self.sections, self.barred))
        savings = {move.section: self._saving(move) for move in moves}
        scoped = {move.section for move in moves if move.to.scope}
        wanted = [size for size in excesses(self.repo, self.project.config, self.document) if any(size)]
        choices = (fewest(savings, excess, scoped.__contains__) for excess in wanted)
        return next(filter(None, choices), None) if wanted else []

    def _saving(self, move: Move) -> Size:
        left, gone = [line.text for line in pointer(self.repo, self.document, move)], move.section.text(self.document)
        # A link to the section gets its new path.
        links = self.document.text.count("](#") and gone.count("\n#") + 1
        size = len(gone.encode()) - len("\n".join(left).encode()) - 2 - links * len(move.to.path.encode())
        return Size(move.section.end_line - move.section.line + 1 - len(left), size)

    def placed(self, sections: list[Section]) -> list[Move]:
        moves: list[Move] = []
        for section in sections:
            asking = self.repo, self.source, section, {move.to.path for move in moves}
            place: Destination | None = None
            if section in self.given:
                place = destination_at(*asking[:3], self.given[section])
            elif section not in self.unscoped:
                place = scoped_destination(*asking)
            if not (place := place or linked_destination(*asking)):
                raise UsageError("a new document in docs/agents/ would be ignored or excluded; name a file with `--to`")
            moves.append(Move(section, place))
        return moves

    def learn(self, faulty: list[Move], may_choose: bool) -> bool:
        """Whether another attempt could go differently."""
        scoped = {move.section for move in faulty if move.to.scope and move.section not in self.given}
        self.unscoped |= scoped
        self.barred |= {move.section for move in faulty} - scoped
        return bool(scoped or (faulty and may_choose))

    def carried_out(self, moves: list[Move]) -> Split:
        project, before, path = self.project, self.before, self.source.path
        if not moves:
            return Split([], [], Plan({}, [], before, before))
        written = rewrite(self.repo, moved_texts(self.repo, self.document, moves))
        copies = exact_copies(self.repo, self.source)
        changes = written.changes | {copy.path: as_copy(copy, self.document, written.changes[path]) for copy in copies}
        if folders := {folder_of(move.to.path) for move in moves if move.to.scope}:
            wrappers = missing_wrappers(project.view(project.files.with_changes(changes)), tuple(self.source.agents))
            changes |= {wrapper: data for wrapper, data in wrappers.items() if folder_of(wrapper) in folders}
        after = project.check(project.files.with_changes(changes))
        self._prove(moves, written, after.repo)
        homes = {move.to.path: path for move in moves}
        if mirrors := renewed_mirrors(introduced(before, after, homes), after.repo):
            changes |= mirrors
            after = project.check(project.files.with_changes(changes))
        fresh = introduced(before, after, homes)
        if drifts := [f for f in fresh if f.rule in ("drift-copy", "drift-mirror") and path in f.paths]:
            raise Refusal(drift_advice(self.repo, path, drifts[0]), [], self.repo)
        # Only a file that gains text can get worse. Another's budget may have been hidden behind this file's.
        new = [f for f in fresh if not f.rule.startswith("budget-")]
        if new := new or [f for f in budget_findings(after, homes) if f.rule != "budget-context"]:
            reason = "The move would bring new findings, shown at the lines that they would have."
            raise Refusal(f"{reason} Choose another section or place with `--section` and `--to`.", new, after.repo)
        over = budget_findings(after, {path, *(finding.place.path for finding in fresh)})
        notes = [f"{finding.place.path} is still over budget: {finding.message}." for finding in over]
        notes += dict.fromkeys(self._idle_moves(moves, after.repo))
        plan = Plan(changes | carried_baseline(project, before, after, homes), notes, before, after)
        loads = (Load(agent, self._load(agent, self.repo), self._load(agent, after.repo)) for agent in self.repo.agents)
        return Split(moves, [load for load in loads if load.agent in self.source.agents], plan)

    def _prove(self, moves: list[Move], written: Rewrite, after: Repo) -> None:
        """Each statement is in the file that it should be in, under all that it stood under from its section down."""
        headings = (opening_heading(document) for m in moves if (document := self.repo.document(m.to.path)))
        titles = [heading.text for heading in headings if heading]
        for document in filter(None, map(self.repo.document, written.changes)):
            expected: dict[str, list[proof.Statement]] = {}
            for statement in proof.statements(document, self.repo.files, titles, written.anchors):
                move = next((m for m in moves if document is self.document and m.section.holds(statement.line)), None)
                home, top = (move.to.path, move.section.line) if move else (document.path, 0)
                expected.setdefault(home, []).append(statement.below(top))
            for home, statements in expected.items():
                heir = after.document(home)
                if lost := list(proof.lost(statements, proof.statements(heir, after.files, titles) if heir else [])):
                    finding = proof.loss(
                        document, lost, f"in {home} this would have another context, or its links would"
                    )
                    raise Refusal("Move the section to a file of its own.", [finding], self.repo)

    def _start(self, agent: str, repo: Repo) -> dict[str, int]:
        loaded = registry.load(agent, repo.reader, Visit(self.source.folder)).loaded
        return {file.path: file.document.size for file in loaded if not file.on_demand}

    def _load(self, agent: str, repo: Repo) -> int:
        return sum(self._start(agent, repo).values())

    def _idle_moves(self, moves: list[Move], after: Repo) -> Iterator[str]:
        for agent in sorted(self.source.agents):
            for path in sorted({move.to.path for move in moves} & self._start(agent, after).keys()):
                yield f"{registry.AGENTS[agent].title} loads {path} at the start, so the move saves it nothing."
