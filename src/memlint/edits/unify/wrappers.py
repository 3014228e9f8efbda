"""What stays in an agent's own file, and how that file leads to `AGENTS.md`."""

from memlint.agents import claude_text
from memlint.agents.roles import FileRole
from memlint.drift.audience import (
    is_boilerplate,
    is_for_one_agent,
    is_import_list,
    is_pointer,
    is_upkeep_note,
    substance_of,
)
from memlint.drift.comparison import parts_apart
from memlint.drift.sameness import Holdings
from memlint.edits.unify.layout import Layout
from memlint.edits.unify.pieces import Piece
from memlint.edits.unify.wording import SHARED_NAME
from memlint.markdown.blocks import COMMENT
from memlint.markdown.document import Document
from memlint.markdown.inlines import IMAGE, LINK
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, relative_to
from memlint.workspace.tree import Workspace

# The agents that need an import to get `AGENTS.md`, with the name of the file that holds it. The others read it anyway.
WRAPPER_NAMES = {"claude": "CLAUDE.md", "gemini": "GEMINI.md"}
_LONGEST_POINTER = 3


def lead_line(path: str, target: str, file_roles: list[FileRole]) -> str:
    """For the file at `path`, which plays these parts."""
    way = relative_to(target, folder_of(path))
    if any(file_role.owner in WRAPPER_NAMES for file_role in file_roles):
        return f"@{way}"
    return f"The instructions for every agent are in [{SHARED_NAME}]({way})."


def staying(repo: Repo, ours: Layout, theirs: Layout) -> set[int]:
    """The pieces of a donor that the target lacks and that are for the donor's agent alone."""
    donor, target = ours.document, theirs.document
    exactly, loosely = Holdings(target.statements), Holdings(target.statements, any_agent=True)
    substance = substance_of(donor)
    shared = {s for at, piece in enumerate(ours.pieces) if theirs.twin(ours, at) is not None for s in piece.statements}
    held = shared.intersection(substance)
    is_apart = parts_apart(donor, list(held), [statement for statement in substance if statement not in held])
    is_signpost = SHARED_NAME in donor.text and len(substance) <= _LONGEST_POINTER
    # From another folder an import would lead elsewhere.
    is_moving = folder_of(donor.path) != folder_of(target.path)
    mentions = claude_text.mentions(donor) if is_moving and "@" in donor.text else []
    imports = [m for m in mentions if repo.files.exists(repo.files.join(folder_of(donor.path), m.path))]
    importing = {donor.statement_at(mention.start) for mention in imports}

    def stays(piece: Piece) -> bool:
        if is_apart(piece.first) or not importing.isdisjoint(piece.statements):
            return True
        if not piece.statements:
            return piece.first.kind == COMMENT and is_upkeep_note(piece.first.text)
        new = [statement for statement in piece.statements if not exactly.holder(statement)]
        return all(
            is_for_one_agent(statement)
            or is_import_list(statement)
            or is_boilerplate(statement)
            or bool(new and loosely.holder(statement))
            or (is_signpost and is_pointer(statement, SHARED_NAME))
            or f"[{SHARED_NAME}](" in statement.text
            for statement in new or piece.statements
        )

    return ours.own_pieces(theirs, stays)


def relinked(donor: Document, folder: str, files: Workspace) -> list[str]:
    """The donor's lines, with its relative links as a file in `folder` has to spell them."""
    parts, done = [], 0
    for block in donor.blocks if folder_of(donor.path) != folder else ():
        for link in (inline for inline in donor.inlines(block) if inline.kind in (LINK, IMAGE)):
            written = link.text.partition("#")[0]
            goal = files.join(folder_of(donor.path), written)
            if written and not written.startswith("/") and link.start >= done and files.exists(goal):
                parts += [donor.text[done : link.start], relative_to(goal, folder) + "/" * written.endswith("/")]
                done = link.start + len(written)
    return "".join([*parts, donor.text[done:]]).split("\n")
