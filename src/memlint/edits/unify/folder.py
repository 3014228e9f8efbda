"""Merges the files of one folder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from memlint.drift.polarity import are_rival_scopes, polarity_of
from memlint.edits.fixing import edited
from memlint.edits.links import labels_in, relinked
from memlint.edits.rewriting import own_lines
from memlint.edits.tree import TITLE, Line, Node, heads_the_file, is_aside, lines_of, opening_heading, tree_of
from memlint.edits.unify.groups import SHARED_NAME, Donor, Group
from memlint.edits.unify.matching import GROWN, REDEFINED, Matching, Point
from memlint.edits.unify.merging import graft, settle
from memlint.edits.unify.points import described
from memlint.edits.unify.wrappers import lead_line, names_an_agent, own_node_test, staying, wrapper_lines
from memlint.findings import Finding
from memlint.markdown.blocks import DEFINITION, PARAGRAPH, Block
from memlint.markdown.document import Document, normalised
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, name_of, relative_to


class FolderMerge:
    """`preferred` are the files that win where the copies differ, the strongest first."""

    def __init__(self, repo: Repo, group: Group, preferred: Sequence[str]) -> None:
        self.repo, self.group, self.preferred = repo, group, preferred
        # The new lines of each file. There are none if nothing moves.
        self.texts: dict[str, list[Line]] = {}
        # The points that are left to the user, and the nodes that gave way on the others.
        self.open_points: list[Finding] = []
        self.overruled: list[Node] = []
        # Lines that only name one of the files.
        self.dropped: list[Line] = []
        present = repo.document(group.target)
        self.documents = [*filter(None, [present]), *(donor.document for donor in group.donors)]
        self.titles = _titles(self.documents)
        target = present or Document(group.target, b"")
        self.tree = tree_of(target, self.titles.get(target.path))
        if not target.text.strip() and (title := self.titles.get(group.donors[0].document.path)):
            self._take_title(title, group.donors[0].document)
        for donor in sorted(group.donors, key=lambda donor: self._strength([donor.document.path]), reverse=True):
            self._merge(donor, is_alone=not present and len(group.donors) == 1)
        if self.texts:
            lines = own_lines(target)
            last = max((line.number for line in lines if line.text.strip()), default=0)
            self.texts = {target.path: _front(target) + lines_of(self.tree.walk()) + lines[last:]} | self.texts

    @property
    def asides(self) -> set[str]:
        """The titles and the paragraphs that introduce nothing."""
        remarks = (block for document in self.documents for block in document.blocks if is_aside(block))
        return {SHARED_NAME, *(block.text for block in (*self.titles.values(), *remarks))}

    def _take_title(self, title: Block, donor: Document) -> None:
        is_shared = not names_an_agent(title.text)
        lines = own_lines(donor)[title.line - 1 : title.end_line]
        lines = lines if is_shared else [Line(f"# {SHARED_NAME}", self.group.target)]
        self.tree.children.append(Node(TITLE, title, lines, " ".join(title.text.split()) * is_shared))

    def _strength(self, paths: list[str]) -> int:
        return max((len(self.preferred) - self.preferred.index(p) for p in paths if p in self.preferred), default=0)

    def _node_strength(self, node: Node) -> int:
        held = node if node.lines else node.children[0]
        return self._strength([each.first_line.path for each in (held, *held.twins)])

    def _merge(self, donor: Donor, is_alone: bool) -> None:
        document, target = donor.document, self.group.target
        tree = tree_of(document, self.titles.get(document.path), self._as_in_target(document))
        self._drop_references(self.tree, relative_to(document.path, folder_of(target)))
        self._drop_references(tree, relative_to(target, folder_of(document.path)))
        is_own = own_node_test(document)
        own_strength = self._strength([document.path])
        matching = Matching(self.tree, tree, is_own, lambda node: self._node_strength(node) > 0)
        decided = []
        for point in matching.points:
            strength = max(self._node_strength(ours) for ours, _ in point.pairs)
            donor_wins = own_strength > strength
            advice = self._rival_uses(point, tree, matching, donor_wins) if point.kind == REDEFINED else ""
            if advice or (point.kind != GROWN and own_strength == strength):
                self.open_points.append(described(point, matching, self.repo, advice))
            # An open point is settled too, so that a third file is compared with one form of it.
            decided.append((point, donor_wins))
        count = len(list(tree.walk()))
        for point, donor_wins in decided:
            self.overruled += settle(point, matching, donor_wins)
        kept = staying(tree, matching.pairs, is_own)
        graft(self.tree, tree, matching.pairs, kept)
        rest = [node for node in tree.walk() if node not in kept and node.kind != TITLE]
        lead = Line(lead_line(document.path, target, donor.file_roles), document.path)
        if len(rest) > 1 or count != len(list(tree.walk())) or (lead.text.startswith("@") and not is_alone):
            lines = _front(document) + wrapper_lines(tree, kept | self._own_title(tree), lead)
            # Gemini CLI sees no import straight after a BOM.
            is_hidden = document.has_bom and lines[0] == lead and any(r.owner == "gemini" for r in donor.file_roles)
            self.texts[document.path] = [Line("", document.path), *lines] if is_hidden else lines

    def _as_in_target(self, donor: Document) -> list[str]:
        """Its lines, with the links as the target would spell them."""
        moved, origins = Document(self.group.target, donor.data), dict.fromkeys(range(len(donor.lines) + 1), donor.path)
        return normalised(edited(moved, relinked(moved, self.repo.files, origins, {}))).split("\n")

    def _drop_references(self, tree: Node, way: str) -> None:
        """Paragraphs that only import the other file would now import themselves."""
        for parent in list(tree.walk()):
            for node in list(parent.children):
                written = node.block.text.removeprefix("@").removeprefix("./")
                if node.kind == PARAGRAPH and not node.children and written == way:
                    parent.children.remove(node)
                    self.dropped += node.lines

    def _own_title(self, donor: Node) -> set[Node]:
        """A title stays in its file, unless the target has the same one or it is only the file's name."""
        ours = next((node for node in self.tree.children if node.kind == TITLE), None)
        for title in (node for node in donor.children if node.kind == TITLE):
            if title.text.strip("`") == name_of(title.first_line.path):
                self.dropped += title.lines
            elif not ours or ours.text != title.text:
                return {title}
            if ours:
                ours.twins.append(replace(title))
        return set()

    def _rival_uses(self, point: Point, donor: Node, matching: Matching, donor_wins: bool) -> str:
        """Advice, if a statement that only the loser has would get the winner's meaning of a label."""
        shared, label = {*matching.pairs, *matching.pairs.values()}, point.pairs[0][0].label
        alone = (node for node in (self.tree if donor_wins else donor).walk() if node not in shared)
        is_used = any(node.kind != DEFINITION and label in labels_in(node.text) for node in alone)
        return "rename the label in one file; `--prefer` would send the other file's links astray" * is_used


def _front(document: Document) -> list[Line]:
    return own_lines(document)[: document.text.count("\n", 0, document.body_start)]


def _titles(documents: list[Document]) -> dict[str, Block]:
    """The opening headings that only name their files, and neither ban, limit, nor head one section of several."""
    openings = {document.path: heading for document in documents if (heading := opening_heading(document))}
    names = set(_title_texts(documents, openings))
    return {path: heading for path, heading in openings.items() if heading.text in names}


def _title_texts(documents: list[Document], openings: dict[str, Block]) -> Iterator[str]:
    sections = {h.text for d in documents for h in d.headings if h != openings.get(d.path)}
    for document in documents:
        if (heading := openings.get(document.path)) and heading.text not in sections:
            is_name = names_an_agent(heading.text) or re.search(r"(?i)\.md\b|\bagents?\b", heading.text)
            is_rival = any(are_rival_scopes(heading, other) for other in openings.values())
            if is_name or (heads_the_file(document, heading) and not is_rival and polarity_of(heading.text)[0] >= 0):
                yield heading.text
