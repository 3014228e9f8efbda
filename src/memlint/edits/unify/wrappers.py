"""What stays in an agent's own file, and how that file leads to `AGENTS.md`."""

from collections.abc import Callable, Collection
from functools import cache

from memlint.agents import context
from memlint.agents.roles import FileRole
from memlint.drift.audience import is_for_one_agent, is_pointer, is_upkeep_note, substance_of
from memlint.drift.sameness import AGENT_NAMES, plain_words
from memlint.edits.links import labels_in
from memlint.edits.tree import ELEMENT, ITEM, MARKED, QUOTE, ROOT, RULE, TITLE, Line, Node, is_aside, lines_of
from memlint.edits.unify.groups import SHARED_NAME
from memlint.markdown.blocks import COMMENT, DEFINITION, HEADING, PARAGRAPH
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, is_outside, name_of, relative_to

# The agents that need an import to get `AGENTS.md`, with the name of the file that holds it. The others read it anyway.
_WRAPPER_NAMES = {"claude": "CLAUDE.md", "gemini": "GEMINI.md"}
_LONGEST_POINTER = 3


def lead_line(path: str, target: str, file_roles: list[FileRole]) -> str:
    """For the file at `path`, which plays these parts."""
    way = relative_to(target, folder_of(path))
    if any(file_role.owner in _WRAPPER_NAMES for file_role in file_roles):
        return f"@{way}"
    return f"The instructions for every agent are in [{SHARED_NAME}]({way})."


def names_an_agent(text: str) -> bool:
    return not AGENT_NAMES.isdisjoint(plain_words(text))


def own_node_test(donor: Document) -> Callable[[Node], bool]:
    """Tells whether a node is for the donor's agent alone, or about the file itself."""
    is_signpost = SHARED_NAME in donor.text and len(substance_of(donor)) <= _LONGEST_POINTER

    @cache
    def is_own(node: Node) -> bool:
        block = node.block
        if node.kind == COMMENT:
            return is_upkeep_note(block.text)
        if node.kind in (MARKED, ELEMENT):
            return names_an_agent(node.lines[0].text)
        if node.kind not in (HEADING, PARAGRAPH, ITEM, QUOTE) or block.kind not in (HEADING, PARAGRAPH):
            return False
        is_reference = node.kind != HEADING and (
            is_pointer(block, SHARED_NAME) if is_signpost else f"[{SHARED_NAME}](" in block.text
        )
        return is_for_one_agent(block) or is_aside(block) or is_reference

    return is_own


def staying(parent: Node, paired: Collection[Node], is_own: Callable[[Node], bool]) -> set[Node]:
    """The donor's nodes that do not move. Steps, tables and nested lists are never torn apart."""
    found: set[Node] = set()
    following = None
    for node in reversed(parent.children):
        if node not in paired and (is_own(node) or (node.kind == COMMENT and following in found)):
            found.update(node.walk())
        elif node.kind in (HEADING, PARAGRAPH, ELEMENT):
            found |= (below := staying(node, paired, is_own))
            rest = [child for child in node.children if child not in below and child.kind != RULE]
            if below and not rest and node not in paired:
                found.update(node.walk())
        following = node
    if parent.kind == ROOT and all(node in found or node.kind in (RULE, TITLE) for node in parent.children):
        found.update(node for node in parent.children if node.kind == RULE)
    return found


def wrapper_lines(donor: Node, kept: set[Node], lead: Line) -> list[Line]:
    """The kept nodes under all that they stood under, with the definitions that they use."""
    labels = set().union(*(labels_in(node.text) for node in kept))

    def pruned(node: Node) -> list[Node]:
        below = [found for child in node.children for found in pruned(child)]
        if node not in kept and all(found.kind == DEFINITION for found in below):
            return [node] if node.kind == DEFINITION and node.label in labels else below
        return [node, *below, *filter(None, [node.closing])]

    nodes = pruned(donor)
    title = [node for node in nodes[:2] if node.kind == TITLE]
    parts = [lines_of(title), [lead], lines_of(node for node in nodes if node not in title)]
    if any(line.text == lead.text for line in parts[-1]):
        del parts[1]
    return [line for part in parts if part for line in (Line("", lead.path), *part)][1:]


def missing_wrappers(repo: Repo, agents: tuple[str, ...]) -> dict[str, bytes]:
    """One beside each `AGENTS.md` that an agent in use would otherwise pass over."""
    files, wrappers = repo.files, {}
    shared = [p for p in repo.file_roles if name_of(p) == SHARED_NAME and repo.file_roles[p].owner == "codex"]
    for session in (s for s in repo.contexts if s.agent in _WRAPPER_NAMES and s.agent in agents):
        loaded = {file.document.path for file in session.loaded}
        barred = {skip.path for skip in session.skipped if skip.cause != context.SHADOWED}
        for path in shared:
            wrapper = files.join(folder_of(path), _WRAPPER_NAMES[session.agent])
            is_wanted = repo.document(path) and files.real(path) not in loaded and path not in barred
            is_free = not (files.is_present(wrapper) or is_outside(path) or repo.is_excluded(wrapper))
            if is_wanted and is_free and not files.is_personal(path) and not files.is_personal(wrapper):
                wrappers[wrapper] = f"@{SHARED_NAME}\n".encode()
    return wrappers
