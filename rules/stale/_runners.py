"""Reads a command line as a call of a script, target or task."""

from collections.abc import Callable
from typing import NamedTuple

from memlint.project.justfiles import just_recipes
from memlint.project.makefiles import make_targets
from memlint.project.manifests import Manifests
from memlint.project.mise import mise_tasks
from memlint.project.scripts import package_scripts, python_scripts
from memlint.project.taskfiles import taskfile_tasks
from memlint.project.tasks import Tasks
from memlint.references.shell import ShellWord


class Runner(NamedTuple):
    noun: str
    manifests: tuple[str, ...]
    read: Callable[[Manifests, str], Tasks]
    # The options that name a folder, and those that take no value. Past any other, the name cannot be told.
    folder_options: str
    switches: str


NODE = Runner(
    "script",
    ("package.json",),
    package_scripts,
    "-C --dir --prefix --cwd",
    "-s --silent -r --recursive --parallel --stream --workspaces -ws --workspace-root --bun --watch --hot",
)
MAKE = Runner("target", ("Makefile", "makefile", "GNUmakefile"), make_targets, "-C --directory", "-s -B -k -n -j")
PYTHON = Runner("script", ("pyproject.toml",), python_scripts, "--directory --project", "--frozen --locked --no-sync")
_TASKFILES = tuple(f"{t}askfile{dist}.{end}" for t in "Tt" for dist in ("", ".dist") for end in ("yml", "yaml"))
RUNNERS = {
    **dict.fromkeys(["npm", "pnpm", "yarn", "bun"], NODE),
    **dict.fromkeys(["uv", "poetry"], PYTHON),
    "make": MAKE,
    "just": Runner("recipe", ("justfile", "Justfile", ".justfile"), just_recipes, "", "-q"),
    "task": Runner("task", _TASKFILES, taskfile_tasks, "-d --dir", "-s -v -f -p -w"),
    "mise": Runner("task", ("mise.toml", ".mise.toml"), mise_tasks, "-C --cd", "-q"),
}
# These run a name only after `run`.
_NEED_RUN = frozenset({"npm", "uv", "poetry", "mise"})
_FILTERS = frozenset({"--filter", "-F", "--workspace", "-w"})
_BUILT_IN = frozenset(
    """add approve-builds audit autoclean bin c cache cat-file cat-index catalog check ci completion config constraints
    create dedupe deploy dlx doctor env exec explain fetch find-hash global help i ignored-builds import info init
    install install-test it la licenses link list ll ln login logout ls node npm outdated owner pack patch patch-commit
    patch-remove plugin pm policies prune publish rb rebuild remove repl rm root search self-update server set setup
    stage store tag team un uninstall unlink unplug up update upgrade upgrade-interactive version versions view whoami
    why workspace workspaces x""".split()
)


class Call(NamedTuple):
    runner: Runner
    name: ShellWord
    # The folder or the workspace that an option selects.
    folder: str = ""
    package: str = ""
    # Whether a dependency's program of that name would run too.
    runs_programs: bool = False


def calls_of(words: list[ShellWord]) -> list[Call]:
    program = words[0].text
    if program not in RUNNERS:
        return []
    runner, rest = RUNNERS[program], iter(words[1:])
    folder = package = ""
    said_run = False
    if any(word.text == "--if-present" for word in words):
        return []
    for word in rest:
        text = word.text
        option, has_value, value = text.partition("=")
        if text in runner.switches.split() or (program, text) == ("pnpm", "-w") or text.rstrip("0123456789") == "-j":
            continue
        if option in runner.folder_options.split():
            folder = value if has_value else next(rest, word).text
        elif (runner is NODE and option in _FILTERS) or (program, text) == ("yarn", "workspace"):
            package = (value if has_value else next(rest, word).text).strip("'\"")
        elif text.startswith("-"):
            return []
        elif text in ("run", "run-script") and not said_run and (runner is NODE or program in _NEED_RUN):
            said_run = True
        elif not has_value and not text.isdecimal():
            if not said_run and _is_built_in(program, text):
                return []
            later = [other.text for other in rest]
            # make takes options after the name as well.
            if runner is MAKE and any(other.startswith("-") for other in later):
                return []
            only_scripts = program == "npm" or (program == "pnpm" and said_run) or runner not in (NODE, PYTHON)
            names = [word, *(_more_targets(words[len(words) - len(later) :]) if runner is MAKE else ())]
            return [Call(runner, name, folder, package, not only_scripts) for name in names]
    return []


def _is_built_in(program: str, word: str) -> bool:
    if program in _NEED_RUN:
        return (program, word) != ("npm", "test")
    return RUNNERS[program] is NODE and (word in _BUILT_IN or (program == "bun" and word in ("test", "build")))


def _more_targets(words: list[ShellWord]) -> list[ShellWord]:
    """Anything but names and settings makes the rest of the line a remark."""
    names = [word for word in words if "=" not in word.text]
    is_plain = all(word.text[0].islower() and word.text.isascii() for word in names)
    return names if is_plain and len(names) < 3 else []
