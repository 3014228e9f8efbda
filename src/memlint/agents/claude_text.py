"""How Claude Code reads the text of one file: what it sends, what it takes for an import, and where it cuts."""

import re
from collections.abc import Iterator

from memlint import limits
from memlint.agents.context import Cut, Mention
from memlint.markdown.at_signs import at_signs
from memlint.markdown.blocks import COMMENT, HEADER, HEADING, PARAGRAPH, ROW, Block
from memlint.markdown.document import Document, with_text
from memlint.markdown.front_matter import FrontMatter, parse_yaml
from memlint.markdown.outline import outline

EXTENSIONS = frozenset(
    """md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv ini cfg conf config properties env html
    htm css scss sass less js mjs cjs jsx ts mts cts tsx vue svelte astro py pyi pyw rb erb rake go rs java kt kts scala
    sbt gradle c h cc cpp cxx hpp hxx cs swift dart php pl pm lua r ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f
    f90 f95 for sh bash zsh fish ps1 bat cmd sql graphql gql proto cmake make makefile lock log diff patch hbs ejs pug
    jade""".split()
) | {""}
_PATH = r"@((?:[^\s\\]|\\ )+)"
# Unlike CommonMark, the agent's parser allows `_` in the name of a tag.
_ODD_TAG = r"</?[A-Za-z][A-Za-z0-9-]*+_[\w-]*+(?: [^<>\n]*+|/)?>"


def front_extent(document: Document) -> tuple[int, int, int]:
    """Where the front matter starts and ends, and where the body starts. It ends at any `---`, even inside a value."""
    text = document.text
    opening = text.startswith("---") and re.match(r"---[ \t]*\n", text)
    end = text.find("---", opening.end()) if opening else -1
    if not opening or end < 0:
        return 0, 0, 0
    rest = text[end + 3 : end + 200].partition("\n")[0]
    return opening.end(), end, min(len(text), end + 3 + (0 if rest.strip() else len(rest) + 1))


def front_matter(document: Document) -> FrontMatter:
    """Bad YAML gets a second try, with odd values quoted and tabs replaced; positions are then only near."""
    start, end, _ = front_extent(document)
    source = document.text[start:end]
    strict = (document.body_start > end >= document.body_start - 4 and document.front_matter) or parse_yaml(
        source, start
    )
    if not strict.fault or len(source) > limits.FRONT_MATTER_CHARACTERS:
        return strict
    mended = re.sub(r"(?m)^([A-Za-z_-]+: +)(\S.*)$", _quoted, re.sub(r"(?m)^\t+", lambda m: "  " * len(m[0]), source))
    second = parse_yaml(mended, start)
    return strict if second.fault else second


def _quoted(line: re.Match[str]) -> str:
    value = line[2].rstrip()
    is_safe = (value[0] in "\"'" and value[-1] == value[0]) or not re.search(r"[{}\[\]*&#!|>%@`]|: ", value)
    is_list = value[0] + value[-1] == "[]" and not parse_yaml(line[0], 0).fault
    return line[0] if is_safe or is_list else "{}'{}'".format(line[1], value.replace("'", "''"))


def _blocks(document: Document) -> tuple[Block, ...]:
    body = front_extent(document)[2]
    if document.has_bom and document.text.startswith(("```", "~~~", "<", "- ")):
        # The BOM hides the mark that opens the first block. If that is a fence, all fences are inside out.
        return with_text(outline("x" + document.text[1:], 0)[0], document.text)
    return document.blocks if body == document.body_start else with_text(outline(document.text, body)[0], document.text)


def sent_lines(document: Document) -> list[tuple[int, str]]:
    """The numbered lines that are left without front matter, top-level comments and blank ends."""
    body = front_extent(document)[2]
    first = document.line_at(body)
    lines = dict(enumerate(document.text[body:].split("\n"), first))
    for block in _blocks(document) if "<!--" in document.text else ():
        if block.kind == COMMENT and block.closed and not block.depth and not block.quoted:
            rest, number = _without_comments(block.text).strip(), block.line
            while number <= block.end_line or (not rest and not lines.get(number, "end").strip()):
                lines.pop(number, None)
                number += 1
            if rest:
                lines[block.end_line] = rest
    kept = sorted(lines.items())
    filled = [at for at, (_, line) in enumerate(kept) if line.strip()]
    return kept[filled[0] : filled[-1] + 1] if filled else []


def sent_text(document: Document) -> str:
    if "<!--" not in document.text:
        return document.text[front_extent(document)[2] :].strip()
    return "\n".join(line for _, line in sent_lines(document)).strip()


def _without_comments(text: str) -> str:
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda comment: " " * len(comment[0]), text)


def cut(document: Document, characters: int, lines: int | None = None) -> Cut | None:
    """At a line end if there is one. Characters are UTF-16 code units, and a carriage return is one."""
    if len(document.data) <= characters and (lines is None or len(document.lines) <= lines):
        return None
    # Taking comments out also turns every line end into a line feed.
    line_ends = re.findall(rb"\r\n?|\n", document.data) if "<!--" not in document.text else []
    sent = sent_lines(document)
    used = len(sent[0][1].lstrip()) - len(sent[0][1]) if sent else 0
    for count, (number, line) in enumerate(sent):
        start, end = document.line_start(number), len(document.text)
        if count == lines:
            return Cut(start, end, f"{lines:,} lines")
        used += len((line.rstrip() if count == len(sent) - 1 else line).encode("utf-16-le")) // 2
        if used > characters:
            kept = 0 if count else len(line.encode("utf-16-le")[: characters * 2].decode("utf-16-le", "ignore"))
            return Cut(start + kept, end, f"{characters:,} characters")
        used += len(line_ends[number - 1]) if number <= len(line_ends) else 1
    return None


def mentions(document: Document) -> list[Mention]:
    found: dict[tuple[int, str], Mention] = {}
    for block in _outside_odd_tags(document):
        if "@" in block.text:
            for offset, written in _candidates(block):
                if path := _path_of(written):
                    start = block.start + offset
                    end = start + 1 + len(path.replace(" ", "\\ "))
                    found.setdefault((start, path), Mention(start, end, path))
    return list(found.values())


def _outside_odd_tags(document: Document) -> Iterator[Block]:
    """Such a tag, alone on its line, opens an HTML block, which runs to the next blank line."""
    hidden_to = 0
    for block in _blocks(document):
        if block.start < hidden_to:
            continue
        if block.kind == PARAGRAPH and block.text[:1] == "<" and re.match(_ODD_TAG + r"[ \t]*+(?:\n|\Z)", block.text):
            blank = re.compile(r"\n[ \t]*+\n").search(document.text, block.start)
            hidden_to = blank.start() if blank else len(document.text)
        else:
            yield block


def _candidates(block: Block) -> Iterator[tuple[int, str]]:
    text = block.text
    is_prose = block.kind in (PARAGRAPH, HEADING, HEADER, ROW)
    if is_prose and "<" in text and "_" in text:
        text = re.sub(_ODD_TAG, lambda tag: tag[0].replace("_", "-"), text)
    # A list item is scanned as raw text before it is parsed, and so is what follows a comment.
    if (is_prose and block.depth and block.kind != HEADING) or block.kind == COMMENT:
        raw = _without_comments(text) if block.kind == COMMENT else text
        yield from ((match.start(), match[1]) for match in re.finditer(r"(?<!\S)" + _PATH, raw))
    # The inline parse is slow, and an `@` that follows a letter or opens a code span cannot count.
    if is_prose and re.search(r"(?<![A-Za-z0-9])(?<!^`)(?<![ (]`)@|`@[^`]*+\Z", text):
        path = re.compile(_PATH)
        for sign in at_signs(text):
            if sign.starts_word and (match := path.match(text, sign.offset, sign.run_end)):
                yield sign.offset, match[1]


def _path_of(written: str) -> str:
    whole = written.partition("#")[0].replace("\\ ", " ")
    unbalanced = {closer: whole.count(closer) - whole.count(opener) for opener, closer in ("()", "[]", "{}")}
    end = len(whole)
    while end and (whole[end - 1] in ".,;:!?" or unbalanced.get(whole[end - 1], 0) > 0):
        end -= 1
        if whole[end] in unbalanced:
            unbalanced[whole[end]] -= 1
    path = whole[:end]
    if path != whole and not path.lower().endswith(".md"):
        return ""
    return path if re.match(r"[A-Za-z0-9._-]|~/|/.", path) else ""
