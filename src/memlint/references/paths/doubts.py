"""The reasons, particular to paths, why a dead one may be no fault."""

import re
from collections.abc import Iterator

from memlint.references.paths import surroundings
from memlint.references.paths.evidence import is_for_things_to_come
from memlint.references.paths.lookup import Lookup, Missing, tail_of
from memlint.references.paths.mentions import ARGUMENT, RUN, TARGET, Mention
from memlint.references.paths.spelling import (
    PAGE_SUFFIXES,
    SOURCE_SUFFIXES,
    is_authored,
    is_bare,
    is_file_name,
    is_glob,
    is_made_by_tools,
    is_tool_convention,
)
from memlint.references.verdicts import ALWAYS_LOADED, BINDING, STRONG, WEAK, DeadReference
from memlint.view.repo import Repo
from memlint.workspace.paths import folder_of, is_within, name_of, suffix_of

RENAMED = "it was renamed"
# How far back the line that opens a list is sought, in blocks.
_LIST_LENGTH = 50
_Found = tuple[Missing, DeadReference]


def with_doubts(repo: Repo, found: list[_Found]) -> Iterator[_Found]:
    """A link is nearly beyond doubt, and a file that git saw renamed is not one that a program makes."""
    if not found:
        return
    from memlint.text.stance import ASSERTED, ELSEWHERE, PLANNED

    lookup = repo.shared(Lookup)
    stances = [dead.reference.stance for _, dead in found]
    gaps = [lookup.first_missing(missing.base, missing.written) for missing, _ in found]
    # What one line calls planned or another project's is so on every line, with all else in the same missing folder.
    # What only history or `--hints` brings to light has no say, or a run without them would report more.
    excused = {
        gap
        for (_, dead), stance, gap in zip(found, stances, gaps, strict=True)
        if dead.evidence and dead.source.role in ALWAYS_LOADED
        if stance.is_plain and stance.kind in (PLANNED, ELSEWHERE)
    }
    names = [
        _other_skill(dead, gap) or _removed_data_folder(repo, missing, dead) or _name_in_code(lookup, missing, dead)
        for (missing, dead), gap in zip(found, gaps, strict=True)
    ]
    in_code = _in_code(repo, {name for name in names if name})
    for (missing, dead), stance, gap, name in zip(found, stances, gaps, names, strict=True):
        written, doubt = missing.written, ""
        if name in in_code:
            doubt = "the code names it, so it may be made at run time"
        elif around := _doubt_from_surroundings(lookup, missing, dead):
            doubt = around
        elif missing.mention.form != TARGET:
            if is_made_by_tools(written) and not is_authored(written) and dead.event != RENAMED:
                doubt = "tools make paths of that name"
            elif is_bare(written) and "*" in written:
                doubt = "a pattern with no folder says how files are named, and needs no match"
            elif _is_only_emptied(repo, missing, dead):
                doubt = "the folder held only documents, and the text says what is to go there"
            elif dead.source.role not in ALWAYS_LOADED and _is_in_any_project(missing, dead):
                doubt = "any project may have such a path, and the text may speak of the reader's"
            elif is_bare(written) and dead.event != RENAMED and _is_under_outside_folder(repo, missing.mention):
                doubt = "the text before it names a folder outside the repository"
            elif is_bare(written) and stance.kind != ASSERTED and not _is_being_renamed(dead):
                doubt = "it has no folder, and the text may not mean a file that is there now"
        is_excused = missing.mention.form != TARGET and gap in excused
        is_excused = is_excused or (dead.evidence >= STRONG and _may_be_meant_otherwise(lookup, missing, dead))
        evidence = min(dead.evidence, WEAK) if is_excused else dead.evidence
        yield missing, dead._replace(doubt=doubt, evidence=evidence, stance=stance)


def _doubt_from_surroundings(lookup: Lookup, missing: Missing, dead: DeadReference) -> str:
    mention = missing.mention
    if surroundings.has_live_spelling(lookup, missing):
        return "the text also gives the right spelling"
    if surroundings.is_title(mention):
        return "the title seems to be the file's own former name"
    # The change under review shows what the line meant.
    if dead.removal and dead.removal.is_new:
        return ""
    if mention.form != RUN and surroundings.is_in_named_folder(lookup, missing):
        return "it is there in a folder that the text names"
    if not dead.evidence and dead.event != RENAMED and surroundings.is_output(mention):
        return "a command seems to write it"
    return ""


def _may_be_meant_otherwise(lookup: Lookup, missing: Missing, dead: DeadReference) -> bool:
    """What weakens a guess, but not history's proof."""
    source, mention = dead.source, missing.mention
    return (
        surroundings.is_of_other_skill(source, mention)
        or surroundings.has_live_alternative(lookup, source, mention)
        or (mention.form != TARGET and surroundings.is_in_unlisted_folder(lookup, source, mention))
    )


def _is_under_outside_folder(repo: Repo, mention: Mention) -> bool:
    """Whether it is an entry of a list that follows a folder such as `~/.shop/` or `/var/lib/shop/`."""
    if mention.slot < 0 or not mention.block.depth:
        return False
    earlier = mention.reference.document.blocks[max(0, mention.position - _LIST_LENGTH) : mention.position]
    opening = next((block.text for block in reversed(earlier) if block.depth < mention.block.depth), "")
    tops = re.findall(r"`(~|/[\w.-]+)/[\w./-]+/`", opening)
    return any(not repo.files.is_folder(top.lstrip("/")) for top in tops)


def _is_only_emptied(repo: Repo, missing: Missing, dead: DeadReference) -> bool:
    """As a folder of plans or open tasks is from time to time. Git then drops it, but the instruction stays true."""
    if not (dead.removal and missing.written.endswith("/")) or dead.evidence > WEAK:
        return False
    if not is_for_things_to_come(missing.mention):
        return False
    before, folder = repo.history.before(dead.removal).listing, dead.removal.paths[0]
    # To move its last documents into a folder that was there already, such as an archive, is no rename.
    if dead.event == RENAMED and not before.has_folder(repo.history.renamed(folder) or ""):
        return False
    return all(suffix_of(path) in PAGE_SUFFIXES for path in before.under(folder))


def _is_being_renamed(dead: DeadReference) -> bool:
    """Even an example is then worth keeping in step, and `--fix` does that."""
    return dead.event == RENAMED and dead.removal is not None and dead.removal.is_new


def _is_in_any_project(missing: Missing, dead: DeadReference) -> bool:
    """Skills and guides name settings and arguments that this repository may have had by chance."""
    written, bundle = missing.written, dead.source.bundle
    if dead.evidence == BINDING or (dead.removal and bundle and is_within(dead.removal.paths[0], bundle)):
        return False
    if is_authored(written):
        return is_bare(written) and (dead.source.published or missing.mention.form == ARGUMENT)
    return is_bare(written) or is_tool_convention(written) or dead.source.published


def _other_skill(dead: DeadReference, gap: str) -> str:
    """The name of the missing skill that a skill points into. A script may install it. One word says too little."""
    bundle = dead.source.bundle
    is_beside = bundle and not dead.removal and folder_of(gap) == folder_of(bundle) and not is_file_name(gap)
    return name_of(gap) if is_beside and "-" in name_of(gap) else ""


def _removed_data_folder(repo: Repo, missing: Missing, dead: DeadReference) -> str:
    """How code would spell a removed folder that it may make. Its bare name would be found by chance."""
    written = tail_of(missing.written)
    if not dead.removal or dead.event == RENAMED or missing.mention.form in (TARGET, RUN) or is_glob(written):
        return ""
    # History must not lower what a shallow clone would report.
    if is_file_name(written) or not is_bare(written) or dead.evidence > WEAK:
        return ""
    held = repo.history.before(dead.removal).listing.under(dead.removal.paths[0])
    # Source that was removed long ago from another place may have had the name by chance.
    is_namesake = not dead.removal.is_new and folder_of(dead.removal.paths[0].rstrip("/")) != missing.base
    return f"./{written}" if held and (is_namesake or not any(map(is_authored, held))) else ""


def _name_in_code(lookup: Lookup, missing: Missing, dead: DeadReference) -> str:
    """What to look for in the code, if the path would be reported and a program might make it."""
    written = tail_of(missing.written)
    if missing.mention.form in (TARGET, RUN) or dead.event == RENAMED or is_glob(written):
        return ""
    if not is_file_name(written):
        # One word would be found by chance.
        return written if dead.evidence >= STRONG and not dead.removal and not is_bare(written) else ""
    may_be_written = not is_authored(written) if dead.removal else suffix_of(written) not in SOURCE_SUFFIXES
    if not may_be_written or not (dead.removal or dead.evidence >= STRONG):
        return ""
    # No program writes a workflow or a template.
    if ".github/workflows/" in (dead.removal.paths[0] if dead.removal else written) or written.endswith(".example"):
        return ""
    return written if lookup.bases_of(name_of(written)) else name_of(written)


def _in_code(repo: Repo, names: set[str]) -> set[str]:
    """Only git searches the code."""
    return names - repo.history.absent(names, packages=True) if names and repo.files.tracked else set()
