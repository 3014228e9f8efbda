"""Reading the value that stands at a position."""

import re

from memlint.secrets.source import Source

CLOSERS = {"`": "`", '"': '"', "'": "'", "“": "”", "‘": "’", "「": "」"}
LONGEST = 256
BARE = r"[!#-&(-_a-{}~]{0,256}"  # printable ASCII, without quotes and the bar


def literal_at(source: Source, at: int) -> tuple[int, int]:
    """The span of a quoted or bare word, without its quotes or the punctuation after it. Empty if there is none."""
    text = source.text
    if text.startswith(('`"', "`'", '\\"'), at):
        at += 1
    if closer := CLOSERS.get(text[at : at + 1]):
        end = text.find(closer, at + 1, at + LONGEST)
        value = text[at + 1 : max(end, at)].removesuffix("\\")
        return (at + 1, at + 1 + len(value)) if len(value.split()) == 1 == len(value.split(" ")) else (at, at)
    match = re.compile(BARE).match(text, at)
    value = match[0] if match else ""
    if value.endswith("...") or text.startswith("…", at + len(value)):
        return at, at
    # The next setting of a connection string or a query, or a closing tag.
    value = re.split(r"[;&,][A-Za-z_ ]+=|;[A-Z][a-z]+$|</", value, maxsplit=1)[0]
    return at, at + len(value.rstrip(".,;:)]}\\").removesuffix("**"))
