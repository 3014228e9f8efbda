"""What the text around a dead path shows: that it starts from another folder, or is not said to be there."""

import re

from memlint.markdown.blocks import CODE, HEADING
from memlint.markdown.document import Document
from memlint.references.paths.lookup import Lookup, Missing, homes_of, tail_of
from memlint.references.paths.mentions import SPAN, TARGET, WORD, Mention
from memlint.references.paths.spelling import is_bare, is_file_name, is_made_by_tools
from memlint.view.repo import Source
from memlint.workspace.paths import name_of

# How many characters on either side of a path are read, and how many folders are tried as its start.
_REACH, _BASES = 600, 20


def stated_bases(document: Document) -> list[str]:
    """The folders that the file says its paths are relative to."""
    phrase = r"(?:[Rr]elative\s+to|[Rr]ooted\s+(?:at|in)|相[对對][于於]?)\s*(?:the\s+)?[`*]*([\w@./-]+)"
    return [tail_of(found.rstrip(".")) for found in re.findall(phrase, document.text, re.ASCII)[:_BASES]]


def is_in_named_folder(lookup: Lookup, missing: Missing) -> bool:
    """Whether the path is there in a package or skill whose name stands beside it or in a label above it."""
    if is_bare(missing.written):
        return False
    mention = missing.mention
    labels = [block.text[:_REACH] for block in mention.reference.document.ancestry(mention.block)]
    text = "\n".join([*_around(mention), *labels])
    names = filter(None, map(name_of, lookup.bases_of(missing.written)[:_BASES]))
    return any(re.search(rf"(?ai)(?<![\w/.-]){re.escape(name)}(?![\w/-]|\.\w)", text) for name in names)


def is_of_other_skill(source: Source, mention: Mention) -> bool:
    """As in "see `reference/type.md` from the web-design skill"."""
    if source.bundle is None:
        return False
    before, after = _around(mention)
    sentence = f"{before.rpartition('. ')[2]} {after.partition('. ')[0]}"
    names = re.findall(r"(?:`([\w-]+)`|\b(\w+(?:-\w+)+))\** (?:skill\b|技能)", sentence)
    return any((quoted or plain) != name_of(source.bundle) for quoted, plain in names)


def is_in_unlisted_folder(lookup: Lookup, source: Source, mention: Mention) -> bool:
    """Whether its item, or the one above, opens with a folder that git does not look into, such as a checkout."""
    document = mention.reference.document
    for block in (mention.block, *document.ancestry(mention.block)[:1]):
        head = re.match(r"[|* ]*`([^`\s]+/)`", block.text[:_REACH])
        if not head or block.start + head.start(1) == mention.reference.start:
            continue
        # What is built is described by its sources.
        if is_bare(head[1]) and is_made_by_tools(head[1]):
            continue
        if head[1].startswith(("~", "../")) or any(lookup.may_hold(home, head[1]) for home in homes_of(source)):
            return not any(lookup.files.listing.has_folder(lookup.files.join(h, head[1])) for h in homes_of(source))
    return False


def has_live_alternative(lookup: Lookup, source: Source, mention: Mention) -> bool:
    """Whether "or" joins it to a file that is there."""
    before, after = _around(mention)
    others = re.findall(r"(?a)([\w./-]+)`?,? ?(?:\bor|或者?) ?`?$", before[-100:])
    others += re.findall(r"(?a)^`?,? ?\(?(?:or\b|或者?) ?`?([\w./-]*\w)", after)
    is_choice = mention.form in (SPAN, WORD)
    return is_choice and any(is_file_name(o) and lookup.holds(home, o) for o in others for home in homes_of(source))


def has_live_spelling(lookup: Lookup, missing: Missing) -> bool:
    """Whether its paragraph also gives it in the letter case that the file has."""
    now = lookup.in_other_case(lookup.files.join(missing.base, missing.written))
    if not now or missing.mention.form == TARGET:
        return False
    return any(now[-len(tail_of(missing.written)) :] in text for text in _around(missing.mention))


def is_title(mention: Mention) -> bool:
    """As `# CLAUDE.md` still is after the file became `AGENTS.md`."""
    block, written = mention.block, mention.written
    is_first = block.kind == HEADING and block.start == mention.reference.document.headings[0].start
    is_page = is_bare(written) and written.endswith(".md") and mention.form != TARGET
    return is_first and is_page and block.text.lstrip("#`* ").startswith(written)


def is_extension(lookup: Lookup, mention: Mention) -> bool:
    """As in "`.vue` files". Before a word such as "files" it needs no file of that type to show it."""
    written = mention.written
    if mention.form not in (SPAN, WORD) or not re.fullmatch(r"\.\w+", written):
        return False
    if re.match(r"[`*]*\s*(?:files\b|extension\b|suffix\b|后缀|扩展名)", _around(mention)[1]):
        return True
    # One such file may be a variant of a hidden file, as `base.eslintrc` is.
    typed = (path for path in lookup.files.listing.containing(written) if path.endswith(written))
    return sum(not name_of(path).startswith(".") for path in typed) > 1


def is_output(mention: Mention) -> bool:
    """Whether a command, or the comment on one, gives it as the place to write to."""
    statement = mention.reference.statement
    before = _around(mention)[0].rpartition("\n")[2]
    if re.search(r"(?: >| --out(?:put|file)?)[ =]$", before) and mention.form not in (SPAN, WORD, TARGET):
        return True
    is_comment = statement is not None and statement.kind == CODE and "# " in before
    return is_comment and before.endswith((" to ", " into ")) and not re.search(r"(?i)\b(?:add|refer)", before)


def _around(mention: Mention) -> tuple[str, str]:
    """The text of its block before and after it."""
    block, reference = mention.block, mention.reference
    start, end = reference.start - block.start, reference.end - block.start
    return block.text[max(0, start - _REACH) : start], block.text[end : end + _REACH]
