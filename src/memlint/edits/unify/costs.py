"""What the user should know about the merged files."""

from collections import Counter
from collections.abc import Iterator

from memlint.drift.audience import is_upkeep_note, substance_of
from memlint.edits.unify.planning import Plan
from memlint.edits.unify.wording import SHARED_NAME
from memlint.engine import baseline
from memlint.wording import series


def costs(plan: Plan) -> Iterator[str]:
    repo = plan.after.repo
    wrapped = {(c.agent, entry.importer.path) for c in repo.contexts for entry in c.imports}
    if any(agent == "claude" and path in plan.changes for agent, path in wrapped):
        yield f"Started in a subfolder, Claude Code asks before it follows the import of an {SHARED_NAME} above it."
        yield f"Copilot CLI reads an {SHARED_NAME} twice when a CLAUDE.md imports it; a link instead is read once."
    for path in sorted({*plan.changes, *plan.moved.values()}):
        document = repo.document(path)
        blocks = document.blocks if document else ()
        if lines := [str(block.line) for block in blocks if is_upkeep_note(block.text)]:
            yield f"{path} may still ask to keep copies alike; see line {series(lines)}."
    for path in sorted(set(plan.moved.values())):
        if lines := _repeats(plan, path):
            yield f"{path} has text twice that the files had in different contexts; see line {series(lines, 5)}."
    if new := [path for path in sorted(plan.changes) if not plan.before.repo.files.is_present(path)]:
        yield f"Add what is new to git: {series(new)}."
    if plan.moved and repo.files.exists(baseline.FILE_NAME):
        yield "Known findings move with their text, so run `memlint baseline` again."


def _repeats(plan: Plan, target: str) -> list[str]:
    """The lines where a statement stands more often than it did in any one of the files."""
    most: Counter[str] = Counter()
    for path in [target, *(donor for donor, goal in plan.moved.items() if goal == target)]:
        if document := plan.before.repo.document(path):
            most |= Counter(statement.text for statement in document.statements)
    merged, lines = plan.after.repo.document(target), []
    for statement in substance_of(merged) if merged else ():
        if statement.text in most:
            most[statement.text] -= 1
            lines += [str(statement.line)] * (most[statement.text] < 0)
    return lines
