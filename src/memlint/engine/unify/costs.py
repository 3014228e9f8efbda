"""What the user should know about the merged files."""

from collections.abc import Iterator

from memlint.engine import baseline
from memlint.engine.unify.planning import Plan
from memlint.engine.unify.wrappers import SHARED_NAME
from memlint.language.audience import is_upkeep_note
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
    if new := [path for path in sorted(plan.changes) if not plan.before.repo.files.is_present(path)]:
        yield f"Add what is new to git: {series(new)}."
    if plan.moved and repo.files.exists(baseline.FILE_NAME):
        yield "Known findings move with their text, so run `memlint baseline` again."
