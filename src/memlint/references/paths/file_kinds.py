"""What the kind of file makes of a dead path: which ones bind a skill or a link, and which need no look at all."""

from memlint.agents.roles import BUNDLED, INSTRUCTIONS, MEMORY, NOTE, SKILL
from memlint.references.paths.evidence import is_pointed_to
from memlint.references.paths.lookup import Missing, tail_of
from memlint.references.paths.mentions import BUNDLED_FILE, ENTRY, REMARK, RUN, SPAN, TARGET, WORD, Mention
from memlint.references.paths.spelling import is_bare, is_file_name, is_glob
from memlint.references.verdicts import BINDING, NONE, STRONG, WEAK, counts_only_new
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import folder_of, is_within, name_of, suffix_of

# Where skills keep their documents.
_BUNDLE_FOLDERS = ("reference/", "references/", "resources/")
_OUTPUT_FOLDERS = frozenset({"assets", "template", "templates"})
_SAMPLE_FOLDERS = frozenset({"example", "examples", "sample", "samples"})


def mentions_that_count(repo: Repo, source: Source, mentions: list[Mention]) -> list[Mention]:
    """Less those that could give only a hint which this run would not show."""
    if not counts_only_new(repo, source):
        return mentions
    return [
        mention
        for mention in mentions
        if mention.form == TARGET or _may_be_shipped(repo, source, mention) or _may_be_deleted(repo, mention)
    ]


def may_count(repo: Repo, source: Source) -> bool:
    """False for a file that need not even be parsed."""
    if not counts_only_new(repo, source) or source.bundle is not None or source.role == MEMORY:
        return True
    return repo.history.deletes_files or (bool(source.linked_from) and repo.history.is_changed(source.path))


def evidence_in(repo: Repo, source: Source, missing: Missing) -> int:
    if missing.evidence == STRONG and _is_binding(repo, source, missing):
        return BINDING
    if counts_only_new(repo, source) or source.role in (MEMORY, NOTE):
        return NONE
    # A tool's own notes, in its own hidden folder, describe what it makes in any project.
    is_a_tools = source.role == INSTRUCTIONS and source.folder.startswith(".") and source.folder[:7] != ".github"
    return min(missing.evidence, WEAK) if is_a_tools else missing.evidence


def _may_be_deleted(repo: Repo, mention: Mention) -> bool:
    if not repo.history.deletes_files:
        return False
    name = name_of(tail_of(mention.written))
    is_inexact = (
        mention.form in (ENTRY, REMARK) or is_glob(mention.written) or (mention.form == SPAN and "." not in name)
    )
    return is_inexact or repo.history.was_deleted(name, only_new=True)


def _may_be_shipped(repo: Repo, source: Source, mention: Mention) -> bool:
    """A quick test that lets through all that `_is_shipped` may accept."""
    written, bundle = mention.written.removeprefix("./"), source.bundle
    if bundle is None or mention.form not in (SPAN, WORD) or not is_file_name(written):
        return bundle is not None and mention.form in (RUN, BUNDLED_FILE)
    if is_bare(written):
        return mention.slot >= 0
    first = repo.files.join(bundle, written.partition("/")[0])
    return written.startswith((f"{bundle}/", *_BUNDLE_FOLDERS)) or repo.files.is_folder(first)


def _is_binding(repo: Repo, source: Source, missing: Missing) -> bool:
    mention = missing.mention
    if _is_template(source) or _may_be_of_other_project(repo, source, missing):
        return False
    if mention.form != TARGET:
        return _may_be_shipped(repo, source, mention) and _is_shipped(repo, source, missing)
    if source.role in (SKILL, MEMORY):
        return True
    path = repo.files.join(missing.base, missing.written)
    if source.bundle is not None and is_within(path, source.bundle) and not mention.written.startswith("../../"):
        return True
    return bool(source.linked_from) and repo.history.is_new_line(source.document, mention.reference.line)


def _is_template(source: Source) -> bool:
    """Whether a skill writes its output from this file. The paths in it start from wherever that is put."""
    if source.role != BUNDLED:
        return False
    *folders, name = source.path.removeprefix(f"{source.bundle}/").lower().split("/")
    return not _OUTPUT_FOLDERS.isdisjoint(folders) or any(mark in name for mark in ("template", ".tmpl", ".tpl"))


def _may_be_of_other_project(repo: Repo, source: Source, missing: Missing) -> bool:
    """A skill's documents are often samples. A path is the skill's own if it ships files of that type beside it."""
    if source.role != BUNDLED:
        return False
    if not _SAMPLE_FOLDERS.isdisjoint(source.path.removeprefix(f"{source.bundle}/").lower().split("/")):
        return True
    if missing.mention.form == BUNDLED_FILE:
        return False
    path = repo.files.join(missing.base, missing.written)
    siblings = repo.files.listing.children(folder_of(path)) if is_within(path, source.bundle or "") else ()
    return suffix_of(path) not in map(suffix_of, siblings)


def _is_shipped(repo: Repo, source: Source, missing: Missing) -> bool:
    """Whether a skill or a plugin uses it as a file of its own."""
    mention, written, bundle = missing.mention, tail_of(missing.written), source.bundle or ""
    if mention.form == BUNDLED_FILE:
        return True
    parent = folder_of(repo.files.join(missing.base, missing.written))
    is_own = parent != bundle and is_within(parent, bundle) and repo.files.is_folder(parent)
    if mention.form == RUN:
        # It may also name its own folder wrongly.
        return is_own or (bool(folder_of(bundle)) and written.startswith(f"{folder_of(bundle)}/"))
    if is_own and mention.slot >= 0:
        return True
    return (is_own or (written.startswith(_BUNDLE_FOLDERS) and written.endswith(".md"))) and is_pointed_to(mention)
