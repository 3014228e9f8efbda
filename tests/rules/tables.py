"""Tables of wordings, written one case to a line."""


def rows(table):
    """A row is a line, `¦` divides its cells and `⏎` is a line end."""
    return [tuple(cell.strip().replace("⏎", "\n") for cell in line.split("¦")) for line in table.strip().split("\n")]
