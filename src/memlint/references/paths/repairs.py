"""Says where a missing path went, and rewrites it where that is sure."""

from memlint.findings import Edit
from memlint.references.paths.lookup import Missing, tail_of
from memlint.references.paths.mentions import ENTRY, TARGET, Mention
from memlint.references.paths.spelling import is_bare, is_file_name
from memlint.workspace.paths import folder_of, name_of, relative_to


def edits_for(missing: Missing, old: str, new: str) -> tuple[Edit, ...]:
    """The edits that turn the mention of path `old` into one of `new`; none if that would not fit where it stands."""
    mention, document = missing.mention, missing.mention.reference.document
    text = _respelled(missing, old, new)
    if not text or _records_move(mention, text):
        return ()
    start = mention.reference.start
    return *_label_edits(mention, text, old, new), Edit(document.place(start, start + len(mention.written)), text)


def _respelled(missing: Missing, old: str, new: str) -> str | None:
    """The new path from the same folder and with the same marks."""
    written, form = missing.mention.written, missing.mention.form
    tail = tail_of(written)
    is_tail = "../" not in written and (old == tail or old.endswith(f"/{tail}"))
    text = relative_to(new, old.removesuffix(tail).rstrip("/") if is_tail else missing.base)
    if form == TARGET:
        text = text.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    elif form == ENTRY:
        # In a drawing, a move to another folder means moving the line.
        if folder_of(text).lower() != folder_of(tail).lower():
            return None
    elif is_bare(written) and not written.startswith("./") and name_of(new) != tail:
        text = name_of(new)
    elif text.startswith("../") and not written.startswith("../"):
        text = new
    if any(mark.isspace() or mark in "`|\"'$;&<>" for mark in text):
        return None
    prefix = "./" if written.startswith("./") and not text.startswith("../") else ""
    return prefix + text + "/" * written.endswith("/")


def _records_move(mention: Mention, new_text: str) -> bool:
    """Whether the statement has the new path too. It then tells of the move, in whatever words."""
    statement = mention.reference.statement
    return statement is not None and tail_of(new_text) in statement.text.replace(mention.written, " ")


def _label_edits(mention: Mention, text: str, old: str, new: str) -> list[Edit]:
    """A link's label follows if it repeats the target, or is the old path or file name."""
    document, start = mention.reference.document, mention.reference.start
    labels = {name_of(old): name_of(new), old: new, mention.written: text} if mention.form == TARGET else {}
    before = document.text[max(0, start - max(map(len, labels), default=0) - 10) : start]
    opening = before.removesuffix("mdc:").removesuffix("](").rstrip("`")
    end = start - len(before) + len(opening)
    return [
        Edit(document.place(end - len(label), end), now)
        for label, now in labels.items()
        if is_file_name(label) or label == mention.written
        if label != now and opening.endswith((f"[{label}", f"[`{label}"))
    ]
