"""Names sections in messages."""

from memlint.api import Document, clip, count, series


def largest_sections(document: Document, by_bytes: bool = False) -> str:
    """Advice that names the largest sections at the highest level that has several."""
    levels = sorted(heading.level for heading in document.headings)
    level = levels[1] if len(levels) > 1 else 0
    tops = [heading for heading in document.headings if heading.level <= level]
    ends = [heading.line for heading in tops[1:]] + [len(document.lines) + 1]

    def size(line: int, end: int) -> int:
        return (
            len(document.text[document.line_start(line) : document.line_start(end)].encode())
            if by_bytes
            else end - line
        )

    sizes = sorted(((size(top.line, end), top.text) for top, end in zip(tops, ends, strict=False)), key=lambda s: -s[0])
    named = [f'"{clip(title, 40)}" ({count(amount, "byte" if by_bytes else "line")})' for amount, title in sizes[:3]]
    advice = "move detail to files that the agent reads when it needs them"
    return f"{advice}; the largest sections are {series(named)}" if named else advice


def sections_between(document: Document, start: int, end: int) -> str:
    """The sections that lie in the stretch, wholly or in part; "" if the document has none."""
    before = [heading for heading in document.headings if heading.end <= start]
    inside = [heading for heading in document.headings if start < heading.end and heading.start < end]
    names = [f'"{clip(heading.text, 40)}"' for heading in inside]
    reaches_back = not inside or document.text[start : document.line_start(inside[0].line)].strip()
    return series([f'the rest of "{clip(before[-1].text, 40)}"', *names] if before and reaches_back else names, 6)
