"""A command runs a script, target or task that nothing defines.

An agent runs the command as written, and then guesses. Commands are read from code spans and shell blocks: the scripts
of npm, pnpm, yarn, bun, uv and poetry, the targets of make, just, Task and mise, and script files.

A name that any manifest in the repository defines is accepted, unless an option such as `--filter` or `-C` selects one.
Nothing is reported where a manifest does not parse, or where only running it would tell its names. A command that is
said to run in another repository, or in a folder that is not here, is a hint at most.

Bad:

    ==> AGENTS.md <==
    Run `make precheck` before each commit.
    ==> Makefile <==
    verify: ; ruff check

Good:

    ==> AGENTS.md <==
    Run `make verify` before each commit.
    ==> Makefile <==
    verify: ; ruff check
"""

from collections.abc import Iterator
from functools import cache, partial

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.api import WARNING, Block, Document, Finding, Options, Place, Repo, Source, clip, is_outside
from memlint.markdown.blocks import CODE, FENCE, PROSE, lines_of
from memlint.markdown.inlines import CODE_SPAN
from memlint.references.path_shapes import has_filler, is_file_name, is_made_by_tools, is_stand_in
from memlint.references.shell import SHELL_LANGUAGES, ShellWord, shell_commands
from memlint.text.presence import ABSENT, TO_COME, UNSTATED, presence_of_command

from ._definitions import Definitions
from ._elsewhere import is_elsewhere
from ._lookup import Lookup, homes_of
from ._mentions import SPAN, Missing, Named, named_in
from ._repairs import Repairs
from ._runners import RUNNERS, Call, calls_of
from ._script_files import FILE_PROGRAMS, file_needed_by
from ._setting import NOT_HERE, Setting

ID = "stale-command"
LEVEL = WARNING
_MAKERS = frozenset("clone create curl init mkdir new ssh touch wget".split())
_PROGRAMS = _MAKERS.union(RUNNERS, FILE_PROGRAMS)
_PLACING = (" in", " from", " inside", " within", "在", "进入")
_NOT_IN_NAMES = frozenset("*/<>[{$,'\"")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    sources = (source for source in repo.with_role(INSTRUCTIONS, RULE, IMPORTED) if not is_outside(source.path))
    faults = [fault for source in sources for fault in _faults(repo, source)]
    # Where a command is run is often said only once.
    away = {finding.message for finding, runs_away in faults if runs_away}
    for finding, _ in faults:
        yield finding._replace(doubtful=True) if finding.message in away else finding
    for path in repo.manifests.broken:
        message = "this manifest does not parse, so no instruction was checked against it"
        yield Finding(Place(path), message, "mend its syntax", doubtful=True)


def _faults(repo: Repo, source: Source) -> Iterator[tuple[Finding, bool]]:
    """Each finding, and whether its command is said to run in a folder that is not here."""
    setting = Setting(source.document)
    sends_away = cache(partial(_names_missing_folder, repo, source))
    for block, words, folder in _commands(repo, source):
        if file := file_needed_by(words):
            found = [_missing_file(repo, source, setting, Named(file.text, file.start, SPAN, block), folder)]
        else:
            found = [_undefined(repo, source, call, folder) for call in calls_of(words)]
        for finding in filter(None, found):
            presence = setting.presence(block, words[0].start, words[-1].end, presence_of_command)
            if presence not in (ABSENT, TO_COME) and not _is_sentence(source.document, block, words):
                is_unreal = presence != UNSTATED or setting.is_introduced_as(block, *NOT_HERE)
                runs_away = any(sends_away(near.position) for near in (block, *setting.introductions(block)))
                yield finding._replace(doubtful=finding.doubtful or is_unreal), runs_away


def _names_missing_folder(repo: Repo, source: Source, position: int) -> bool:
    """Whether the block says "in" or "from" a folder that the repository does not have."""
    block, lookup = source.document.blocks[position], repo.shared(Lookup)
    for named in named_in(source.document, block):
        at, written = named.start - block.start, named.written
        is_place = f" {block.text[max(0, at - 16) : at]}".lower().rstrip("`*_ ").removesuffix(" the").endswith(_PLACING)
        is_folder = not (is_file_name(written) or is_made_by_tools(written) or is_stand_in(written))
        if is_place and is_folder and named.form == SPAN and written[0] != "/":
            if not (any(lookup.holds(home, written) for home in homes_of(source)) or lookup.is_anywhere(written)):
                return True
    return False


def _pieces(document: Document) -> Iterator[list[tuple[Block, str, int]]]:
    """The lines of each shell block, and each code span with a space in it."""
    for block in document.blocks:
        if block.kind == FENCE:
            if document.language_of(block) in SHELL_LANGUAGES and "├" not in block.text:
                yield [(line, line.text, line.start) for line in lines_of(block, CODE)]
        elif "`" in block.text and block.kind in PROSE and " " in "".join(block.text.split("`")[1::2]):
            for span in document.inlines(block):
                if span.kind == CODE_SPAN and " " in span.text:
                    yield [(block, span.text, span.start)]


def _commands(repo: Repo, source: Source) -> Iterator[tuple[Block, list[ShellWord], str]]:
    """Each command with the folder that it runs in. Past one that leaves the repository or makes files, none."""
    for piece in _pieces(source.document):
        folder: str | None = source.folder
        goes_on = False
        for block, text, start in piece:
            if "<<" in text:
                break
            may_matter = "/" in text or not _PROGRAMS.isdisjoint(text.replace("(", " ").split())
            for words in shell_commands(text, start)[goes_on:] if may_matter else ():
                if folder is not None:
                    yield block, words, folder
                if words[0].text in ("cd", "pushd") and len(words) > 1:
                    paths = [repo.files.join(base, words[1].text) for base in (folder or "", source.folder, "")]
                    folder = next((p for p in paths if not is_outside(p) and repo.files.is_folder(p)), None)
                elif words[0].text in _MAKERS or (len(words) > 2 and words[1].text in _MAKERS):
                    folder = None
            goes_on = text.endswith("\\")


def _is_sentence(document: Document, block: Block, words: list[ShellWord]) -> bool:
    """A block with no language may hold English that starts with "make" or "just"."""
    is_plain = block.kind == CODE and not document.language_of(block)
    return is_plain and words[0].text in ("make", "just", "task") and sum(word.text.isalpha() for word in words) > 2


def _missing_file(repo: Repo, source: Source, setting: Setting, named: Named, folder: str) -> Finding | None:
    lookup, written = repo.shared(Lookup), named.written
    bases = dict.fromkeys([folder, *homes_of(source)])
    if any(lookup.holds(base, written) for base in bases) or is_stand_in(written) or is_made_by_tools(written):
        return None
    if lookup.is_anywhere(written) or any(lookup.may_hold(base, written) for base in bases):
        return None
    first, has_folder, _ = written.removeprefix("./").rstrip("/").partition("/")
    base = next((base for base in bases if repo.files.is_folder(repo.files.join(base, first))), None)
    if not is_file_name(written) and base is None and not first.startswith("script"):
        return None
    # One plain word, as in `python app.py`, often stands for the reader's own file.
    is_vague = not has_folder and first.rpartition(".")[0].isalpha() and not written.endswith((".sh", ".txt"))
    doubtful = is_vague or setting.is_introduced_as(named.block, "example", "hypothetical", "recipe")
    missing = Missing(named, folder if base is None else base, doubtful)
    return repo.shared(Repairs).finding(source, missing._replace(doubtful=doubtful or is_elsewhere(repo, missing)))


def _undefined(repo: Repo, source: Source, call: Call, folder: str) -> Finding | None:
    name, noun = call.name.text, call.runner.noun
    if not (name.isascii() and name[0].isalpha() and name[-1].isalnum()) or not _NOT_IN_NAMES.isdisjoint(name):
        return None
    fault = repo.shared(Definitions).undefined(call, folder)
    if not fault or has_filler(name) or name in (noun, "command", "name"):
        return None
    owner = f"`{fault.manifest}` has no" if fault.manifest else f"no `{call.runner.manifests[0]}` has a"
    return Finding(
        source.document.place(call.name.start, call.name.end),
        f"{owner} {noun} `{clip(name)}`",
        f"did you mean `{clip(fault.likely)}`?" if fault.likely else f"name a {noun} that exists, or define this one",
        doubtful=fault.doubtful,
    )
