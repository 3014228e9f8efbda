"""Whether an instruction chooses a tool that the repository has replaced, or only names it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents.roles import RULE
from memlint.decisions.mentions import Mention, is_for_the_project, mentions_of_tool
from memlint.decisions.screening import tools_named
from memlint.decisions.search import ascii_words
from memlint.findings import Place
from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import CODE, ROW
from memlint.project.rivals import INSTALLS, PACKAGE_MANAGER, RUNS, Job, jobs_by_tool
from memlint.project.toolset import Replacement
from memlint.references.shell import SHELL_LANGUAGES
from memlint.text import cue_roles as role
from memlint.text.cue_words import clause_around, plays, roles_in, skip
from memlint.text.sentences import words_in
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import folder_of, is_within, name_of

# A file that names this many tools for one job advises on each, and chooses none.
_SURVEYED = 3
_RUNNERS = ("npx", "bunx", "run", "exec", "-m", "pnpm", "yarn", "&&", "$", "./")


class ReplacedTool(NamedTuple):
    name: str
    job: str
    # Where one file names it.
    places: list[Place]
    rival: str
    # The path of a file that shows the rival.
    evidence: str
    # Why it is only a guess, or "".
    doubt: str


def replaced_in(repo: Repo, source: Source, tool: str, replacement: Replacement) -> Iterator[ReplacedTool]:
    job, named = jobs_by_tool()[tool][0], tools_named(source.document)
    advised = [
        mention
        for mention in mentions_of_tool(source.document, tool)
        if mention.is_advice and not _offers_others(mention, tool, job) and not mention.is_for_users(repo)
        if not _is_about(mention, replacement.leftovers)
        if not (job.name == PACKAGE_MANAGER and _introduces_other_use(mention, tool))
    ]
    chosen = [mention for mention in advised if _chooses(mention, job)]
    # A package manager shares its name with a registry or a runtime.
    if not (chosen if job.name == PACKAGE_MANAGER else advised):
        return
    verbs = {(mention.arguments or [""])[0] for mention in chosen}
    package = folder_of(replacement.evidence)
    is_for_other_package = source.role == RULE and job.name != PACKAGE_MANAGER and not is_within(source.folder, package)
    # pnpm and Yarn do not run where the manifest names another manager, but they do in a package that names them.
    homes = {name_of(folder_of(path)).lower() for path in replacement.leftovers if folder_of(path) != package}
    has_own_package = any(home in source.document.lower for home in homes - {"", "workflows"})
    is_refused = tool in ("pnpm", "yarn") and replacement.is_pinned and not has_own_package
    is_unaware = replacement.rival not in named and not verbs.isdisjoint(INSTALLS)
    doubts = {
        source.not_edited: source.not_edited,
        "the text names it but may not choose it": not chosen,
        "npm runs the scripts of any project, and the file names the right installer too": (
            tool == "npm" and verbs <= set(RUNS) and replacement.rival in named and not replacement.is_pinned
        ),
        "the file names the right tool too, and never runs this one": (
            replacement.rival in named and not any(map(_is_run, chosen))
        ),
        "the repository still has traces of it": replacement.leftovers and not is_refused and not is_unaware,
        "the file surveys several tools": job.name != PACKAGE_MANAGER and len(job.tools.keys() & named) >= _SURVEYED,
        "a README is for users, who have their own tools": "readme" in source.path.lower(),
        "the rule may be for another package": (
            is_for_other_package and not any(package in glob for glob in source.scope.patterns)
        ),
    }
    places = [mention.place for mention in chosen or advised]
    doubt = next((doubt for doubt, applies in doubts.items() if applies), "")
    yield ReplacedTool(tool, job.name, places, replacement.rival, replacement.evidence, doubt)


def _is_about(mention: Mention, paths: tuple[str, ...]) -> bool:
    """Whether its block, or what introduces it, names the folder of one of the files."""
    folders = {name_of(folder_of(path)).lower() for path in paths} - {"", "workflows"}
    blocks = (mention.document.blocks[mention.statement.position], *mention.document.ancestry(mention.statement))
    return any(folder in block.text.lower() for folder in folders for block in blocks)


def _offers_others(mention: Mention, tool: str, job: Job) -> bool:
    """A list of options or examples chooses none of them."""
    words = words_in(mention.statement)
    has_rival = job.name == PACKAGE_MANAGER and not (job.tools.keys() - {tool}).isdisjoint(
        ascii_words(mention.statement.text)
    )
    return has_rival or plays(words, 0, role.IF) or role.EXAMPLE in roles_in(words)


def _introduces_other_use(mention: Mention, tool: str) -> bool:
    """Whether it only announces commands that choose nothing, as in "Get it with npm: `npm install -g x`"."""
    at = mention.statement.position
    blocks = mention.document.blocks[at : at + 1 + is_lead_in(mention.statement)]
    commands = re.findall(rf"(?m)(?:`|^[ $]*)(?:sudo )?{tool} ([^`\n]+)", "\n".join(block.text for block in blocks))
    return not mention.arguments and bool(commands) and not any(is_for_the_project(each.split()) for each in commands)


def _is_one_of_several(mention: Mention, job: Job) -> bool:
    """Whether it stands in a list with "or", or in one of three tools for its job."""
    sentence, at = mention.sentence, mention.at
    end = at
    while plays(sentence, end + 1, role.PAUSE, role.AND) and not plays(sentence, end + 2, role.OR, role.AND, role.NOT):
        end += 2
    is_open = plays(sentence, skip(sentence, end + 1, role.PAUSE), role.OR) or plays(sentence, at - 1, role.OR)
    return is_open or len(job.tools.keys() & {word.key for word in sentence[at : end + 4]}) >= _SURVEYED


def _code_before(mention: Mention) -> list[str]:
    """The words before the name in its code."""
    return mention.document.text[mention.sentence[mention.at].start : mention.start].split()


def _is_run(mention: Mention) -> bool:
    return mention.arguments is not None and bool(
        mention.arguments or _code_before(mention) or mention.statement.kind == CODE
    )


def _chooses(mention: Mention, job: Job) -> bool:
    """Whether it is run, or stated to be what the project uses."""
    document, statement, sentence, at = mention.document, mention.statement, mention.sentence, mention.at
    if _is_one_of_several(mention, job):
        return False
    if mention.arguments is not None:
        before = _code_before(mention)
        if job.name.endswith(("framework", "library")) and mention.arguments:
            return False
        if mention.arguments or before:
            is_shell = statement.kind != CODE or document.language_of(statement) in SHELL_LANGUAGES
            return is_shell and (not before or before[-1] in _RUNNERS)
    # A row that opens with the tool describes it, as one of many.
    if statement.kind == ROW and sentence[0].key == sentence[at].key:
        return False
    lead = skip(sentence, at - 1, role.FILLER, step=-1)
    if plays(sentence, lead, role.LABEL_END) and not plays(sentence, lead - 1, role.CODE_WORD):
        # After a label for another job, as in "DB: Bun", it is a namesake.
        label = roles_in(sentence[clause_around(sentence, max(0, lead - 1))[0] : lead])
        return not plays(sentence, at + 1, role.WORD) and (job.name != PACKAGE_MANAGER or role.NEUTRAL in label)
    return plays(sentence, lead, role.USE) or (at == 0 and plays(sentence, 1, role.FOR, role.BE))
