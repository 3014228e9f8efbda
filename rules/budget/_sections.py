"""Names sections in messages."""

from collections.abc import Iterator

from memlint.api import Document, clip, count, series


def largest_sections(document: Document, by_bytes: bool = False) -> str:
    """Advice that names the largest sections."""
    texts = {(start, title): document.text[start:end] for title, start, end in _sections(document)}
    sizes = {key: len(text.encode()) if by_bytes else len(text.splitlines()) for key, text in texts.items()}
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:3]
    named = [f'"{clip(key[1], 40)}" ({count(sizes[key], "byte" if by_bytes else "line")})' for key in largest]
    if not named:
        return "give the detail headings, and `memlint split` can move it to files that the agent reads when needed"
    return f"`memlint split` can move sections to files that the agent reads when needed; largest: {series(named)}"


def _sections(document: Document) -> Iterator[tuple[str, int, int]]:
    """The outermost ones, with their offsets. The title heads none, and one that is most of the file is taken apart."""
    headings = [heading for heading in document.headings if not heading.depth and not heading.quoted]
    done = 0
    for at, heading in enumerate(headings):
        if (start := document.line_start(heading.line)) >= done:
            after = next((n for n in range(at + 1, len(headings)) if headings[n].level <= heading.level), len(headings))
            end = document.line_start(headings[after].line) if after < len(headings) else len(document.text)
            is_title = heading == document.headings[0] and _has_title(document)
            if not is_title and not (after > at + 1 and end - start > len(document.text) * 2 / 3):
                yield heading.text, start, end
                done = end


def sections_between(document: Document, start: int, end: int) -> str:
    """The sections that lie in the stretch, wholly or in part; "" if the document has none."""
    headings = document.headings[_has_title(document) :]
    before = [heading for heading in headings if heading.end <= start]
    inside = [heading for heading in headings if start < heading.end and heading.start < end]
    names = [f'"{clip(heading.text, 40)}"' for heading in inside]
    reaches_back = not inside or document.text[start : document.line_start(inside[0].line)].strip()
    return series([f'the rest of "{clip(before[-1].text, 40)}"', *names] if before and reaches_back else names, 6)


def _has_title(document: Document) -> bool:
    """Whether the first heading outranks the next, or is the only one."""
    levels = [heading.level for heading in document.headings]
    return bool(levels) and (min(levels[1:], default=7) > levels[0] or levels[:2] == [1, 2])
