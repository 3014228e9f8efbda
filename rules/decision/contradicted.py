"""An instruction names a tool that the repository has replaced with a rival.

An agent that is told to run `npm install` in a pnpm project writes a second lock file. A package manager, test runner,
linter, formatter, framework or library is reported only if no manifest, lock file, config file, CI workflow or task
runner in scope shows it, and one of them has a rival. Python, JavaScript, Go, Rust, Java and Ruby are covered. Global
installs, publishing, prohibitions and examples choose nothing. Each file gets one finding for each tool.

Bad:

    ==> AGENTS.md <==
    Install the dependencies with `npm install`.
    ==> package.json <==
    {"packageManager": "pnpm@9.12.0"}

Good:

    ==> AGENTS.md <==
    Install the dependencies with `pnpm install`.
    ==> package.json <==
    {"packageManager": "pnpm@9.12.0"}
"""

from collections.abc import Iterator

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.api import (
    WARNING,
    Block,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    Source,
    clip,
    folder_of,
    is_outside,
    is_within,
)
from memlint.markdown.blocks import ROW
from memlint.project.rivals import COMMANDS, PACKAGE_MANAGER, Job, jobs_by_tool
from memlint.project.toolset import Toolset
from memlint.text import cue_roles as role
from memlint.text.cue_words import plays, roles_in, skip
from memlint.text.reading import Reading, letters_of
from memlint.text.stance import RECOMMENDS

from ._mentions import Mention, is_shell, may_name, mentions, spellings
from ._readings import readings

ID = "decision-contradicted"
LEVEL = WARNING
_MOST_RELATED = 4
# A file that names this many tools for one job advises on each, and chooses none.
_SURVEYED = 3
_SCRIPT_VERBS = ("run", "test", "start")
_RUNNERS = ("npx", "bunx", "run", "exec", "-m", "pnpm", "yarn", "&&", "$")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    toolset, jobs = Toolset(repo.manifests), jobs_by_tool()
    tools = {_anchor(name): COMMANDS.get(name, name) for name in [*jobs, *COMMANDS]}
    anchors = frozenset(tools)
    named = [
        (source, reading, {tools[word] for word in anchors & reading.vocabulary})
        for source, reading in repo.shared(readings)
        if source.role in (INSTRUCTIONS, RULE, IMPORTED) and not is_outside(source.path)
    ]
    all_named = {tool for *_, each in named for tool in each}
    for source, reading, each in named:
        for tool in sorted(tool for tool in each if may_name(reading, tool)):
            job = jobs[tool][0]
            rival, evidence = toolset.rival_of(tool, job, source.folder) or ("", "")
            found = _recommendations(reading, tool, job) if rival else []
            if found := [pair for pair in found if not _installs_own_package(repo, pair[0])]:
                chosen = [mention for mention, is_chosen in found if is_chosen]
                # npm runs the scripts of any project, so next to the right installer it may be meant.
                only_runs = tool == "npm" and all((one.arguments or [""])[0] in _SCRIPT_VERBS for one in chosen)
                is_harmless = only_runs and rival in all_named and not evidence.endswith("package.json")
                is_survey = job.name != PACKAGE_MANAGER and len(each & job.tools.keys()) >= _SURVEYED
                places = [source.document.place(one.start, one.end) for one in chosen or [one for one, _ in found]]
                yield Finding(
                    places[0],
                    f"this names `{tool}`, but the repository's {job.name} is `{rival}`",
                    f"name `{rival}` here, as `{clip(evidence)}` does",
                    (
                        Related(Place(evidence), f"shows `{rival}`"),
                        *(Related(place, "also named here") for place in places[1 : 1 + _MOST_RELATED]),
                    ),
                    doubtful=not chosen or is_harmless or is_survey or _may_speak_of_another(source, evidence, job),
                    subject=tool,
                )


def _installs_own_package(repo: Repo, mention: Mention) -> bool:
    """That is a line for the package's users."""
    verb, *packages = mention.arguments or [""]
    paths = repo.manifests.named("package.json") if packages and verb in ("install", "i", "add") else []
    return any((repo.manifests.data(path) or {}).get("name") in packages for path in paths)


def _anchor(name: str) -> bytes:
    return letters_of(name).split()[0]


def _may_speak_of_another(source: Source, evidence: str, job: Job) -> bool:
    """A README is for users, who have their own tools, and a rule may be for another package than the rival's."""
    package = folder_of(evidence)
    is_elsewhere = source.role == RULE and not is_within(source.folder, package) and job.name != PACKAGE_MANAGER
    return "readme" in source.path.lower() or (
        is_elsewhere and not any(package in glob for glob in source.scope.patterns)
    )


def _recommendations(reading: Reading, tool: str, job: Job) -> list[tuple[Mention, bool]]:
    """Each with whether it chooses the tool."""
    names = spellings(tool)
    return [
        (mention, _chooses(reading, statement, mention, job))
        for statement in reading.holding(map(_anchor, names))
        for name in names
        for mention in mentions(reading, statement, name)
        if mention.stance == RECOMMENDS and not _offers_others(reading, statement, tool, job)
    ]


def _offers_others(reading: Reading, statement: Block, tool: str, job: Job) -> bool:
    """A list of options or examples chooses none of them."""
    if any(role.EXAMPLE in reading.roles(block) for block in (statement, *reading.lead_ins(statement)[:1])):
        return True
    words = letters_of(statement.text).split()
    has_rival = any(rival.encode() in words for rival in job.tools if rival != tool)
    return role.IF in roles_in(reading.words(statement)[:1]) or (has_rival and job.name == PACKAGE_MANAGER)


def _chooses(reading: Reading, statement: Block, mention: Mention, job: Job) -> bool:
    """It is run, or stated to be what the project uses."""
    sentence, at = mention.sentence, mention.at
    if plays(sentence, at - 1, role.OR) or plays(sentence, at + 1, role.OR):
        return False
    if mention.arguments is not None:
        before = reading.document.text[sentence[at].start : mention.start].split()
        if job.name.endswith(("framework", "library")) and mention.arguments:
            return False
        is_run = not before or before[-1] in _RUNNERS or before[-1] == "./"
        if mention.arguments or before:
            return is_run and is_shell(reading, statement)
    # A row that opens with the tool describes it, as one of many.
    if statement.kind == ROW and sentence[0].key == sentence[at].key:
        return False
    lead = skip(sentence, at - 1, role.FILLER, step=-1)
    is_labelled = plays(sentence, lead, role.LABEL_END) and not plays(sentence, lead - 1, role.CODE_WORD)
    is_value = is_labelled and not plays(sentence, at + 1, role.WORD)
    return is_value or plays(sentence, lead, role.USE) or (at == 0 and plays(sentence, 1, role.FOR, role.BE))
