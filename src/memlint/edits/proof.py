"""Proves that an edit loses no statement.

A statement is kept only if the same characters, apart from white space and list marks, stand in the same containers:
headings, tags, marked blocks, quotes, lead-ins, outer items, step numbers and table headers. Its links must lead where
they led. To share no blind spot with `unify` and `split`, this module parses the text afresh and uses nothing of theirs
but the finder of links.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from textwrap import dedent
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from memlint import limits
from memlint.edits.links import Goal, anchor_key, anchors_of, label_key, links_in
from memlint.findings import ERROR, Finding
from memlint.markdown.document import Document
from memlint.wording import series
from memlint.workspace.tree import Workspace

# A container ends at the next one of the same or a higher rank. A heading has `_HEADING` less its level.
_LEAD_IN, _LABEL, _HEADING, _BLOCK = 1, 2, 9, 10
_TAG = r"<(/?)([^\W\d][\w:-]*)(?:\s[^<>]{0,500})?(?<!/)>"
_TAG_LINE = rf"(?m)^(?:{_TAG}(?:\s*<summary>.*</summary>)?)[ \t]*$"
_FOOTNOTE = r"(?m)^\[\^[^\]\n]+\]:.*(?:\n(?!\[\^|[#>|<`*+-]|\d+[.)])\S.*|\n+(?:  |\t).*\S.*)*"
_VOID_TAGS = frozenset("area br col embed hr img input link meta source track wbr".split())


class Container(NamedTuple):
    text: str
    line: int
    rank: int = _BLOCK


class Statement(NamedTuple):
    text: str
    line: int
    # The lines of the link definitions and footnotes that it uses.
    uses: tuple[int, ...]
    containers: tuple[Container, ...]

    @property
    def context(self) -> tuple[str, ...]:
        return tuple(container.text for container in self.containers)

    def below(self, line: int) -> "Statement":
        """Without the containers that start above the line."""
        return self._replace(containers=tuple(c for c in self.containers if c.line >= line))


def lost(old: Iterable[Statement], new: Iterable[Statement], overruled: Collection[int] = ()) -> Iterator[Statement]:
    """What `new` lacks. The lines that the user has `overruled` may go, and what stood in them may stand anywhere."""
    held: dict[tuple[str, ...], set[str]] = {}
    for statement in new:
        held.setdefault(statement.context, set()).add(statement.text)
    anywhere = set().union(*held.values())
    for statement in old:
        is_freed = any(container.line in overruled for container in statement.containers)
        texts, text = anywhere if is_freed else held.get(statement.context, set()), statement.text
        if text in texts or any(line in overruled for line in (statement.line, *statement.uses)):
            continue
        # A paragraph is also kept if another begins with all of its sentences.
        start = text + " " * text[-1].isascii()
        if not (text.endswith(tuple(".!?。！？")) and any(other.startswith(start) for other in texts)):
            yield statement


def loss(document: Document, statements: list[Statement], message: str) -> Finding:
    """One finding for all that would be lost."""
    others = f"the same goes for line {series([str(s.line) for s in statements[1:]], 8)}" if statements[1:] else ""
    return Finding(document.line_place(statements[0].line), message, others, rule="lost-text", severity=ERROR)


def statements(
    document: Document, files: Workspace, asides: Collection[str] = (), moved: Mapping[Goal, tuple[str, str]] = {}
) -> list[Statement]:
    """All that the document says. `asides` are titles and remarks about the file, which contain nothing.

    `moved` gives the new file and anchor of each anchor that the edit moves.
    """
    text = _with_goals(document, files, moved)
    front = document.text.count("\n", 0, document.body_start)
    lines = text.split("\n")
    reader = _Reader([""] * front + lines[front:], set(map(_tight, asides)))
    head = [Statement(document.text[: document.body_start], 1, (), ())] if front else []
    return head + reader.read()


def _with_goals(document: Document, files: Workspace, moved: Mapping[Goal, tuple[str, str]]) -> str:
    """The text, with each link spelled in a way that does not depend on the file that it stands in."""
    parts, done, own = [], 0, {anchor_key(anchor) for anchor, _ in anchors_of(document)}
    for link in links_in(document):
        goal = link.goal(files, document.path)
        if goal and link.start >= done and (link.written[0] != "#" or goal.anchor in own):
            path, anchor = moved.get(goal, goal)
            query = link.written.partition("#")[0].partition("?")[2]
            parts += [document.text[done : link.start], f"{path}?{query}#{anchor_key(anchor)}".encode().hex()]
            done = link.end
    return "".join([*parts, document.text[done:]])


def _tight(text: str) -> str:
    """With single spaces, and none beside a Chinese character, where a line may be wrapped anywhere."""
    return re.sub(r" (?=[\u2e80-\u9fff\uff00-\uffef])|(?<=[\u2e80-\u9fff\uff00-\uffef]) ", "", " ".join(text.split()))


def _tokens(text: str) -> list[Token]:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING, "inline_definitions": True})
    return parser.enable("table").disable(["inline", "text_join"]).parse(text)


class _Reader:
    """Walks through a text once, keeping the containers that are open."""

    def __init__(self, lines: list[str], asides: set[str]) -> None:
        # Some of `lines` are blanked for the parser.
        self.written, self.lines, self.text, self.asides = lines, list(lines), "\n".join(lines), asides
        self.closed_names = {name.lower() for name in re.findall(r"</([\w:-]+)\s*>", self.text)}
        self.found: list[Statement] = []
        self.open: list[Container] = []
        # Tags and marked blocks, which need not nest with the others, each with its name.
        self.tags: list[tuple[str, Container]] = []
        self.definitions: dict[str, tuple[str, int]] = {}
        # For each depth of list, the number last written there and which step that was.
        self.steps: dict[int, tuple[int, int]] = {}
        self.is_item_new = False
        # The containers of the item that code or a table at the margin would belong to.
        self.item: list[Container] = []

    def read(self) -> list[Statement]:
        apart = self._lines_apart()
        tokens = _tokens("\n".join(self.lines))
        for at, token in enumerate(tokens):
            while apart and token.map and apart[-1][0] <= token.map[0]:
                self._read_apart(*apart.pop())
            self._read_token(token, tokens[at + 1 : at + 4])
        while apart:
            self._read_apart(*apart.pop())
        return [self._with_definitions(statement) for statement in self.found]

    def _lines_apart(self) -> list[tuple[int, str]]:
        """Takes out footnotes and lines that only hold a tag, which the parser would join to their neighbours."""
        maps = [t.map for t in _tokens(self.text) if t.type == "fence" or t.content.startswith("<!--")]
        literal = {at for span in maps if span for at in range(*span)}
        apart, at, done = [], 0, 0
        for match in re.finditer(f"{_TAG_LINE}|{_FOOTNOTE[4:]}", self.text):
            at, done = at + self.text.count("\n", done, match.start()), match.start()
            if at not in literal:
                apart.append((at + 1, match[0]))
                self.lines[at : at + match[0].count("\n") + 1] = [""] * (match[0].count("\n") + 1)
        return apart[::-1]

    def _read_apart(self, line: int, text: str) -> None:
        if text.startswith("["):
            self._define(text, line)
            return
        self._follow_tags(text, line)
        is_void = re.match(rf"<({'|'.join(_VOID_TAGS)})\b", text)
        if text[1] != "/" and not is_void and not (self.tags and self.tags[-1][1].line == line):
            # Never closed, so it holds all that follows.
            self.tags.append(("", Container(_tight(text), line)))
        self.found.append(Statement(_tight(text), line, (), tuple(self.open) if is_void else ()))

    def _read_token(self, token: Token, following: list[Token]) -> None:
        kind, (top, bottom) = token.type, token.map or (0, 0)
        line, written = top + 1, "\n".join(self.lines[top:bottom])
        if kind == "list_item_open":
            self.open.append(Container(self._step(token), line))
            self.is_item_new = True
        elif kind == "blockquote_open":
            self.open.append(Container(">", line))
        elif kind in ("list_item_close", "blockquote_close", "table_close"):
            at = max(at for at, container in enumerate(self.open) if container.rank == _BLOCK)
            is_leading = self.open[at].text.startswith("step ") or self.open[at].text.rstrip("*_").endswith((":", "："))
            self.item = self.open[at : at + 1] if kind == "list_item_close" and is_leading else self.item
            self.is_item_new = False
            del self.open[at:]
        elif kind == "table_open":
            header = f"{self.item[0].text if self.item and not token.level else ''} {self._row(top)}"
            self.open.append(Container(header, line))
        elif kind == "tr_open":
            self._say(self._row(top), line)
        elif kind in ("fence", "code_block"):
            code = dedent("\n".join(text.rstrip() for text in token.content.split("\n"))).strip("\n")
            self._say(f"```{token.info.strip()}\n{code}\n```", line, [] if token.level else self.item)
        elif kind == "heading_open":
            self._introduce(_tight(following[0].content), line, _HEADING - int(token.tag[1]))
        elif kind == "paragraph_open":
            text = _tight(following[0].content)
            after = following[-1].map[0] if following[-1].type == "paragraph_open" and following[-1].map else 0
            is_next = after and not any(line.strip() for line in self.written[bottom:after])
            is_before_text = is_next and text.rstrip("*_ ").endswith((":", "："))
            is_label = is_before_text or re.fullmatch(r"\*\*[^*]*[^*.!。！]\*\*[:：]?", text)
            self._introduce(text, line, _LABEL if is_label else _LEAD_IN)
        elif kind == "definition":
            self._define(written[written.index("[") :], line)
        elif kind == "html_block":
            self._read_html(token.content, line)
        elif kind == "hr":
            self._close(_LABEL)

    def _step(self, item: Token) -> str:
        """A list may be written with one number throughout."""
        number, (last, step) = int(item.info or -1), self.steps.get(item.level, (-1, 0))
        self.steps = {level: known for level, known in self.steps.items() if level < item.level}
        self.steps[item.level] = number, step + 1 if number == last else number
        return f"step {self.steps[item.level][1]}" if item.info else ""

    def _row(self, at: int) -> str:
        row = self.lines[at].strip(" \t>").removeprefix("|").removesuffix("|")
        return "|".join(map(_tight, row.split("|")))

    def _introduce(self, text: str, line: int, rank: int) -> None:
        if self.is_item_new or not text:
            self._say(text, line)
        elif text in self.asides and rank in (_LEAD_IN, _LABEL, _HEADING - 1):
            self.found.append(Statement(text, line, (), tuple(tag for _, tag in self.tags)))
        else:
            self._close(rank)
            self._say(text, line)
            self.open.append(Container(text, line, rank))
            depth = 2 * sum(container.rank == _BLOCK for container in self.open)
            self.steps, self.item = {level: known for level, known in self.steps.items() if level < depth}, []
        self._follow_tags(text, line)

    def _read_html(self, text: str, line: int) -> None:
        if not re.fullmatch(r"(?s)\s*<!--((?!-->).)*-->\s*", text):
            self._say(dedent(text).strip() if "<pre" in text else _tight(text), line)
            self._follow_tags(text, line)
            return
        # A comment may speak of what is above it or below it.
        self.found.append(Statement(_tight(text), line, (), ()))
        ending = r"(?i)<!--(?:\s*/|[^>\n]{0,80}(?:(?<![a-z])end(?![a-z])|结束))"
        if re.match(ending, text.strip()):
            self._close_tag("<!--")
        elif re.search(r"(?i)(?<![a-z])(?:begin|start)(?![a-z])|开始", text[:80]):
            if any(re.search(ending, later) for later in self.lines[line:] if "<!--" in later):
                self.tags.append(("<!--", Container(_tight(text), line)))

    def _follow_tags(self, text: str, line: int) -> None:
        text = re.sub(r"`[^`]*`", lambda code: code[0].replace("<", "&lt;"), text)
        for tag in re.finditer(_TAG, text):
            name = tag[2].lower()
            if tag[1]:
                self._close_tag(name)
            elif name in self.closed_names and len(self.tags) < limits.NESTING:
                if name == "summary" and self.tags:
                    summary = _tight(text[tag.end() :].partition("</summary>")[0])
                    outer, details = self.tags.pop()
                    self.tags.append((outer, details._replace(text=f"{details.text} {summary}")))
                self.tags.append((name, Container(_tight(tag[0]), line)))

    def _close_tag(self, name: str) -> None:
        if starts := [at for at, (opened, _) in enumerate(self.tags) if opened == name]:
            line = self.tags[starts[-1]][1].line
            del self.tags[starts[-1] :]
            self.open = [container for container in self.open if container.line <= line or container.rank == _BLOCK]

    def _close(self, rank: int) -> None:
        # Only a heading reaches out of a tag.
        floor = self.tags[-1][1].line if self.tags and rank <= _LABEL else 0
        while self.open and self.open[-1].rank <= rank and self.open[-1].line >= floor:
            self.open.pop()

    def _say(self, text: str, line: int, inside: Iterable[Container] = ()) -> None:
        containers = sorted([*self.open, *inside, *(tag for _, tag in self.tags)], key=lambda c: c.line)
        if text:
            self.found.append(Statement(text, line, (), tuple(c for c in containers if c.text)))
        if self.is_item_new:
            self.open[-1] = self.open[-1]._replace(text=f"{self.open[-1].text} {text}".lstrip())
            self.is_item_new = False

    def _define(self, text: str, line: int) -> None:
        """A definition holds wherever it stands, and the first of a label wins."""
        label, _, meaning = text[1:].partition("]:")
        self.definitions.setdefault(label_key(label), (_tight(meaning), line))
        self.found.append(Statement(f"{label_key(label)}: {_tight(meaning)}", line, (), ()))

    def _with_definitions(self, statement: Statement) -> Statement:
        uses: list[int] = []

        def spelled_out(match: re.Match[str]) -> str:
            if not (definition := self.definitions.get(label_key(match[1] or ""))):
                return match[0]
            uses.append(definition[1])
            return f"{match[0]}{{{definition[0]}}}"

        text = re.sub(r"```[\s\S]*|`[^`]*`|\[([^\[\]]+)\](?!\()", spelled_out, statement.text)
        return statement._replace(text=text, uses=tuple(uses))
