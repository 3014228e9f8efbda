"""A file's sections, and the fewest of them that bring it within budget."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from memlint.agents.context import STARVED
from memlint.drift.polarity import polarity_of
from memlint.edits.links import anchor_key, slug
from memlint.edits.tree import ELEMENT, MARKED, RULE, Node, heads_the_file, opening_heading, tree_of
from memlint.engine.config import OFF, Config
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.markdown.blocks import COMMENT, HEADING
from memlint.markdown.document import Document
from memlint.view.repo import Repo
from memlint.wording import nearest, series

# A section with more of the file than this is taken apart, or the file would only be renamed.
_LARGEST_SHARE = 2 / 3


class Size(NamedTuple):
    lines: int = 0
    bytes: int = 0


class Section(NamedTuple):
    """From its heading to its last line of text."""

    heading: Node
    # The headings and tags that it stands in, outermost first.
    above: tuple[Node, ...]
    line: int
    end_line: int

    @property
    def title(self) -> str:
        return self.heading.text

    def holds(self, line: int) -> bool:
        return self.line <= line <= self.end_line

    def text(self, document: Document) -> str:
        return document.text[document.line_start(self.line) : document.line_start(self.end_line + 1)]


def sections_of(document: Document) -> list[Section]:
    """In order. The title heads none, and what a tool has marked as its own is not looked into."""
    title = opening_heading(document)
    return list(_sections_under(tree_of(document, title if title and heads_the_file(document, title) else None), ()))


def _sections_under(parent: Node, above: tuple[Node, ...]) -> Iterator[Section]:
    for node in parent.children:
        # A rule or a comment at the end belongs to what follows.
        ends = [n.lines[-1].number for n in node.walk() if n.lines and n.kind not in (RULE, COMMENT)]
        if node.kind == HEADING and len(ends) > 1:
            yield Section(node, above, node.first_line.number, max(ends))
        yield from _sections_under(node, (*above, node) if node.kind in (HEADING, ELEMENT) else above)


def section_named(sections: list[Section], name: str) -> Section:
    """`name` is a heading, or "Outer > Inner" where several have the same one."""

    def way(section: Section) -> list[str]:
        return [*(node.text for node in section.above if node.kind == HEADING), section.title]

    def loosely(title: str) -> str:
        return anchor_key(slug(title)).strip("-")

    name = name.lstrip("# ").strip()
    parts = [loosely(part) for part in name.split(" > ")]
    found = [section for section in sections if section.title == name]
    found = found or [section for section in sections if list(map(loosely, way(section)))[-len(parts) :] == parts]
    if not found:
        guess = nearest(name, [section.title for section in sections])
        raise UsageError(
            f'there is no section "{name}" with text under it' + f'; did you mean "{guess}"?' * bool(guess)
        )
    if len(found) > 1:
        ways = [f'"{" > ".join(way(section))}" (line {section.line})' for section in found]
        raise UsageError(
            f'several sections are called "{name}"; give the outer heading too, or rename one: {series(ways)}'
        )
    return found[0]


def excesses(repo: Repo, config: Config, document: Document) -> list[Size]:
    """How much must go for all that an agent loads with the file to fit, and how much for the file alone."""

    def over(rule_id: str) -> Iterator[Finding]:
        rule = config.rules[rule_id]
        for finding in rule.check(repo, partial(config.setting, rule)):
            if not finding.doubtful and config.setting(rule, "level", finding.place.path) != OFF:
                yield finding

    def limit(finding: Finding, rule_id: str) -> int:
        most: int = config.setting(config.rules[rule_id], "max", finding.place.path)
        return most

    path, lines, size = document.path, [0], [0]
    lines += [f.size - f.place.line + 1 for f in over("budget-lines") if f.place.path == path]
    size += [f.size - limit(f, "budget-bytes") for f in over("budget-bytes") if f.place.path == path]
    shared = [0]
    for finding in over("budget-truncated"):
        if finding.place.path == path:
            size.append(len(document.text[document.line_start(finding.place.line) :].encode()))
            lines.append((len(document.lines) - finding.place.line + 1) * (" lines, so" in finding.message))
    for context in repo.contexts:
        if context.budget and any(file.document is document for file in context.loaded):
            starved = (repo.document(skip.path) for skip in context.skipped if skip.cause == STARVED)
            chain = [*(file.document for file in context.loaded), *filter(None, starved)]
            shared.append(sum(len(each.data) for each in chain) - context.budget)
    starts = [[f.document.path for f in c.loaded if not f.on_demand] for c in repo.contexts if not c.cwd]
    for finding in over("budget-context"):
        if any(path in start and finding.place.path in start for start in starts):
            shared.append(finding.size - limit(finding, "budget-context"))
    # Beyond that, the other files are the ones to shorten.
    shared = [excess for excess in shared if excess <= document.size * _LARGEST_SHARE]
    return [Size(max(lines), max(size + shared)), Size(max(lines), max(size))]


def candidates(document: Document, sections: list[Section], barred: Collection[Section]) -> list[Section]:
    """The outermost sections that may move. A tool would write its marked block into the old file again."""
    found: list[Section] = []
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        is_most = len(section.text(document)) > _LARGEST_SHARE * len(document.text)
        is_divisible = following is not None and section.holds(following.line)
        is_fixed = section in barred or any(node.kind == MARKED for node in section.heading.walk())
        if not (found and found[-1].holds(section.line)) and not is_fixed and not (is_most and is_divisible):
            found.append(section)
    return found


def fewest(savings: dict[Section, Size], excess: Size, is_scoped: Callable[[Section], bool]) -> list[Section] | None:
    """Of equally few, those that load by themselves when needed come first, and those that give orders last."""

    def needed(choices: list[Section], left: Size) -> list[Section] | None:
        taken, choices = list[Section](), list(choices)
        while max(left) > 0:
            if not choices:
                return None
            taken.append(max(choices, key=partial(_share, savings, left)))
            choices.remove(taken[-1])
            left = _less(left, savings[taken[-1]])
        return taken

    def liking(section: Section) -> tuple[bool, bool, float]:
        return is_scoped(section), polarity_of(section.title)[0] == 0, _share(savings, excess, section)

    choices = sorted((section for section in savings if min(savings[section]) >= 0), key=liking, reverse=True)
    chosen, rest, left = list[Section](), needed(choices, excess), excess
    while rest and choices:
        section = choices.pop(0)
        others = needed(choices, _less(left, savings[section]))
        if others is not None and len(others) < len(rest):
            chosen, rest, left = [*chosen, section], others, _less(left, savings[section])
        elif section in rest:
            chosen, rest, left = [*chosen, section], [s for s in rest if s != section], _less(left, savings[section])
    return None if rest is None else sorted(chosen, key=lambda section: section.line)


def _share(savings: dict[Section, Size], excess: Size, section: Section) -> float:
    return sum(saved / wanted for saved, wanted in zip(savings[section], excess, strict=True) if wanted > 0)


def _less(size: Size, saved: Size) -> Size:
    return Size(size.lines - saved.lines, size.bytes - saved.bytes)
