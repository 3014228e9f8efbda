"""Reading the value that stands at a position."""

import re

from memlint.secrets.source import Source

CLOSERS = {"`": "`", '"': '"', "'": "'", "“": "”", "‘": "’", "「": "」"}
LONGEST = 256
BARE = r"[!#-&(-_a-{}~]{0,256}"  # printable ASCII, without quotes and the bar
# A quote or a bar with more of the word straight after it, as in `it's` or the shell's `'it'\''s'`.
TAIL = r"(?:(?:['\"\\]{1,4}|\\?\|)[!#-&*+@-Z^_a-z0-9][!#-&*+.@-Z^_a-z0-9-]{0,64}){1,8}"
PHRASE = r"([`\"'])([!#-&(-_a-~]{1,64}(?: [!#-&(-_a-~]{1,64}){1,5})\1"


def literal_at(source: Source, at: int) -> tuple[int, int]:
    """The span of a quoted or bare word, without its quotes or the punctuation after it. Empty if there is none."""
    text = source.text
    if text.startswith(('`"', "`'", '\\"'), at):
        at += 1
    if closer := CLOSERS.get(text[at : at + 1]):
        end = text.find(closer, at + 1, at + LONGEST)
        value = text[at + 1 : max(end, at)].removesuffix("\\")
        is_word = len(value.split()) == 1 == len(value.split(" "))
        return (at + 1, with_tail(source, at + 1 + len(value))) if is_word else (at, at)
    match = re.compile(BARE).match(text, at)
    value = match[0] if match else ""
    if value.endswith("...") or text.startswith("…", at + len(value)):
        return at, at
    # The next setting of a connection string or a query, or a closing tag.
    value = re.split(r"[;&,][A-Za-z_ ]+=|;[A-Z][a-z]+$|</", value, maxsplit=1)[0]
    value = value.rstrip(".,;:)]}\\").removesuffix("**")
    return at, with_tail(source, at + len(value)) if value else at


def phrase_at(source: Source, at: int) -> tuple[int, int]:
    """The span of a few quoted words, as a passphrase has. Empty if there are none."""
    phrase = re.compile(PHRASE).match(source.text, at)
    return phrase.span(2) if phrase else (at, at)


def with_tail(source: Source, end: int) -> int:
    """Where a value ends that goes on after a quote or a bar."""
    text = source.text
    if not text.startswith(("'", '"', "|", "\\|", "\\'", '\\"'), end):
        return end
    # In a table's row, a bar that is not escaped ends the cell.
    if text[end] == "|" and source.before(end).lstrip("> ").startswith("|"):
        return end
    tail = re.compile(TAIL).match(text, end)
    return end + len(tail[0].rstrip(".")) if tail else end
