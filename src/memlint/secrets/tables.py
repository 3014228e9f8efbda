"""Table cells that hold a single value, with the cells that say what it is."""

from collections.abc import Iterator

WRAPPING = " \t`*\"'"
ILLUSTRATIVE = ("example", "sample", "format", "type", "示例", "格式", "类型")


def labelled_cells(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each value's span, and its labels: the column's header, the row's first cell and the cell to its left."""
    headers: list[str] = []
    above = ""
    offset = 0
    # An escaped bar is part of its cell.
    for line in text.replace("\\|", "\\/").split("\n"):
        if "|" not in line:
            headers = []
        elif not line.strip("|-: \t>"):
            headers = [cell.strip(WRAPPING)[-80:] for cell in above.split("|")]
        elif headers or line.lstrip("> \t").startswith("|"):
            yield from _row(line, offset, headers)
        above = line
        offset += len(line) + 1


def _row(line: str, offset: int, headers: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    first = left = ""
    for column, cell in enumerate(line.split("|")):
        value = cell.strip(WRAPPING)
        header = headers[column] if column < len(headers) else ""
        # A pair such as "admin / value" ends in the value, and a remark in brackets may follow it.
        last = value.partition(" (")[0].partition("（")[0].rpartition(" / ")[2].strip(WRAPPING)
        if len(last) >= 6 and " " not in last and not any(word in header.lower() for word in ILLUSTRATIVE):
            start = offset + cell.rfind(last)
            yield start, start + len(last), [header, first, left]
        left = value[-80:]
        first = first or left
        offset += len(cell) + 1
