"""A file, folder or link anchor that is said to exist does not.

An agent that is sent to a missing file searches for it, or makes it anew. Paths are read from code spans, links, prose,
tables and drawn trees, and tried from the root, the file's folder, the folders that the text names, and the folder that
the other entries of a list share.

A path is reported only on evidence that it is meant to be in this repository: it is a link, it starts in a folder that
exists, or its neighbours exist. One that the text calls gone, planned, optional, an example or another repository's is
a hint at most, as are a build's output and a folder in a rule that names no file of this project. One that git ignores
is never reported. In a memory only links are checked. `--fix` mends letter case and renames that git shows.

Bad:

    ==> AGENTS.md <==
    Prices are set in `src/price.py`.
    ==> src/tariff.py <==
    RATE = 3

Good:

    ==> AGENTS.md <==
    Prices are set in `src/tariff.py`.
    ==> src/tariff.py <==
    RATE = 3
"""

from collections.abc import Iterator

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, MEMORY, RULE, SKILL
from memlint.api import WARNING, Finding, Options, Repo, Source, folder_of, is_outside, name_of
from memlint.references.path_shapes import LONGEST_PATH, is_file_name

from ._claims import Claims
from ._elsewhere import is_elsewhere
from ._links import Links
from ._lookup import Lookup
from ._mentions import ENTRY, TARGET, Missing, Named, named_in
from ._repairs import Repairs
from ._setting import Setting
from ._trees import is_tree, missing_in_tree

ID = "stale-path"
LEVEL = WARNING
# With this many dead paths, and four for each live one, a file is taken to be about another project.
_MANY = 6
# What lies in these folders speaks of the project as it will be or once was.
_OTHER_TIMES = frozenset("archive archived drafts future planned proposals".split())
# Files of these names are in any project.
_COMMON_STEMS = frozenset("agents app changelog claude index license main package readme tsconfig".split())


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.with_role(INSTRUCTIONS, RULE, IMPORTED, SKILL, MEMORY):
        # A person's own instructions speak of every project that they work on.
        if (source.role == MEMORY or not is_outside(source.path)) and not _is_plainly_sound(repo, source):
            yield from _findings(repo, source)


def _is_plainly_sound(repo: Repo, source: Source) -> bool:
    """The cheap way out: no links or drawings, and each word that may be a path leads somewhere."""
    text, prefix = source.document.text, f"{source.folder}/" if source.folder else ""
    if "](" in text or "]:" in text or "├" in text or "└" in text:
        return False
    paths = (word.rstrip(".,").strip("`") for word in set(text.split()) if "/" in word or "." in word[:-1])
    return all(len(path) <= LONGEST_PATH and repo.files.is_file(prefix + path) for path in paths)


def _findings(repo: Repo, source: Source) -> list[Finding]:
    document, lookup, setting = source.document, repo.shared(Lookup), Setting(source.document)
    imports = repo.shared(_imports).get(source.path, set())
    paths = [
        named for block in document.blocks for named in named_in(document, block) if named.start - 1 not in imports
    ]
    faults = [repo.shared(Links).check(source, setting, named) for named in paths if named.form == TARGET]
    if source.role == SKILL:
        faults += Claims(lookup, source, setting, [named for named in paths if "/" in named.written]).missing()
    elif source.role != MEMORY:
        faults += Claims(lookup, source, setting, paths).missing()
        for block in filter(is_tree, document.blocks):
            faults += missing_in_tree(lookup, source, setting, block)
    missing = [fault for fault in faults if isinstance(fault, Missing)]
    if source.role == SKILL and missing:
        knows_us = any(named.written.count("/") > 1 and repo.files.is_file(named.written) for named in paths)
        missing = [fault for fault in missing if _concerns_us(repo, source, fault, knows_us)]
    # A tool's own notes, in its own folder, describe what it makes in any project.
    is_a_tools = source.role == INSTRUCTIONS and source.folder.startswith(".") and source.folder[:7] != ".github"
    is_aside = is_a_tools or not _OTHER_TIMES.isdisjoint(source.folder.lower().split("/"))
    # The folders of a template say where things would go.
    is_template = source.role == RULE and bool(missing) and _may_be_template(lookup, source, paths)
    missing = [
        fault._replace(doubtful=True)
        if fault.doubtful or is_aside or (is_template and _is_plain_folder(fault.named)) or is_elsewhere(repo, fault)
        else fault
        for fault in missing
    ]
    missing.sort(key=lambda fault: fault.named.start)
    findings = [repo.shared(Repairs).finding(source, fault) for fault in missing]
    dead = [at for at, fault in enumerate(missing) if not fault.doubtful and fault.named.form != ENTRY]
    if len(dead) >= _MANY and len(dead) >= 4 * len(_live_names(lookup, paths)):
        first = findings[dead[0]]
        findings[dead[0]] = first._replace(
            message=f"{first.message}, nor do {len(dead) - 1:,} more paths: the file seems to describe another project",
            help="rewrite the file for this repository, or delete it",
        )
    return findings + [fault for fault in faults if isinstance(fault, Finding)]


def _live_names(lookup: Lookup, paths: list[Named]) -> set[str]:
    """The names of files that the repository has somewhere."""
    names = {name_of(named.written.removeprefix("mdc:")) for named in paths}
    return {name for name in names if is_file_name(name) and lookup.bases_of(name)}


def _may_be_template(lookup: Lookup, source: Source, paths: list[Named]) -> bool:
    """It gives the agent a persona, as published rules do, or names no file that is this project's own."""
    if any(persona in source.document.lower for persona in ("you are an expert", "you are a senior")):
        return True
    return all(name.partition(".")[0].lower() in _COMMON_STEMS for name in _live_names(lookup, paths))


def _is_plain_folder(named: Named) -> bool:
    return named.form != TARGET and not is_file_name(named.written)


def _imports(repo: Repo) -> dict[str, set[int]]:
    """Where an `@` starts an import, by file. The import rules judge those."""
    starts: dict[str, set[int]] = {}
    for context in repo.contexts:
        for found in context.imports:
            starts.setdefault(found.importer.path, set()).add(found.mention.start)
    return starts


def _concerns_us(repo: Repo, source: Source, missing: Missing, knows_us: bool) -> bool:
    """A skill is often written for any project. A path deep into this one counts only if it names a real file too."""
    own, parent = folder_of(source.path), folder_of(repo.files.join(missing.base, missing.named.written))
    if missing.doubtful:
        return False
    if missing.named.form == TARGET:
        return True
    is_deep = missing.named.written.removeprefix("./").rstrip("/").count("/") > 2
    return repo.files.is_folder(parent) and (parent.startswith(f"{own}/") or (is_deep and knows_us))
