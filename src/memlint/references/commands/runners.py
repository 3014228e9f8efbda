"""Reads a command line as a call of a script, target or task."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from memlint.project.justfiles import just_recipes
from memlint.project.makefiles import make_targets
from memlint.project.manifests import Manifests
from memlint.project.mise import MISE_CONFIGS, mise_tasks
from memlint.project.scripts import package_scripts, python_scripts
from memlint.project.taskfiles import taskfile_tasks
from memlint.project.tasks import Tasks
from memlint.references.shell import ShellWord


class Runner(NamedTuple):
    """One kind of manifest."""

    noun: str
    manifests: tuple[str, ...]
    read: Callable[[Manifests, str], Tasks]
    # Globs for other files that may define its names.
    parts: tuple[str, ...] = ()


NODE = Runner("script", ("package.json",), package_scripts)
DENO = Runner("task", ("deno.json",), package_scripts)
COMPOSER = Runner("script", ("composer.json",), package_scripts)
PYTHON = Runner("script", ("pyproject.toml",), python_scripts)
MAKE = Runner("target", ("Makefile", "makefile", "GNUmakefile"), make_targets, ("*.mk", "*.make", "Makefile.*"))
JUST = Runner("recipe", ("justfile", "Justfile", ".justfile", "JUSTFILE"), just_recipes, ("*.just",))
_TASKFILES = tuple(f"{t}askfile{dist}.{end}" for t in "Tt" for dist in ("", ".dist") for end in ("yml", "yaml"))
TASK = Runner("task", _TASKFILES, taskfile_tasks)
MISE = Runner("task", MISE_CONFIGS[::-1], mise_tasks, ("*mise-tasks/**", "*mise/**", "*mise.*.toml"))

# What runs if no manifest defines the name: nothing; a dependency's program or a file; or maybe something else, so
# that only history can tell that a script was meant.
NOTHING, PROGRAM, UNKNOWN = range(3)


class Program(NamedTuple):
    runner: Runner
    # The subcommands that take a name, and what else may run under that name.
    run_words: str = ""
    after_run: int = NOTHING
    # The same for a name with no subcommand before it; None if that never runs a script.
    bare: int | None = NOTHING
    # Its own subcommands, which no script overrides.
    built_in: str = ""
    # The options that name a folder, and those that take no value. Past any other, the name cannot be told.
    folder_options: str = ""
    switches: str = ""


_NODE_OPTIONS = (
    "-C --dir --prefix --cwd",
    "-s --silent -r --recursive --parallel --stream --workspaces -ws --workspace-root --bun --watch --hot",
)
_PNPM = """add approve-builds audit bin c cache cat-file cat-index ci completion config create dedupe deploy dlx doctor
    env exec fetch find-hash help i ignored-builds import init install install-test it la licenses link list ll ln login
    logout ls outdated owner pack patch patch-commit patch-remove prune publish rb rebuild remove rm root search
    self-update server setup store un uninstall unlink up update upgrade version view whoami why"""
_YARN = """access add audit autoclean bin cache check config constraints create dedupe dlx exec explain global help
    import info init install licenses link list login logout node npm outdated owner pack patch patch-commit plugin
    policies publish rebuild remove search set stage tag team unlink unplug up upgrade upgrade-interactive version
    versions why workspaces"""
_BUN = """a add audit build c ci create deploy exec feedback help i info init install link list outdated patch pm
    publish remove repl rm test unlink update upgrade why x"""
_MISE = """activate cache config doctor edit env exec fmt generate i install link lock ls outdated plugins prepare prune
    search set settings shell sync tasks tool trust uninstall up upgrade use version watch where which x"""
_UV_OPTIONS = "--directory --project -C", "--frozen --locked --no-sync --all-extras --dev -q"
PROGRAMS = {
    "npm": Program(NODE, "run run-script", NOTHING, None, "", *_NODE_OPTIONS),
    "pnpm": Program(NODE, "run run-script", NOTHING, PROGRAM, _PNPM, *_NODE_OPTIONS),
    "yarn": Program(NODE, "run", PROGRAM, PROGRAM, _YARN, *_NODE_OPTIONS),
    "bun": Program(NODE, "run", PROGRAM, PROGRAM, _BUN, *_NODE_OPTIONS),
    "deno": Program(DENO, "task", UNKNOWN, None, "", "--cwd", "-q"),
    "composer": Program(COMPOSER, "run run-script", NOTHING, UNKNOWN, "", "-d --working-dir", "-q -n"),
    "uv": Program(PYTHON, "run", PROGRAM, None, "", *_UV_OPTIONS),
    "poetry": Program(PYTHON, "run", PROGRAM, None, "", *_UV_OPTIONS),
    "pdm": Program(PYTHON, "run", UNKNOWN, UNKNOWN),
    "rye": Program(PYTHON, "run", UNKNOWN, None),
    "poe": Program(PYTHON, bare=UNKNOWN),
    "make": Program(MAKE, folder_options="-C --directory", switches="-s -B -k -n -j --silent --no-print-directory"),
    "just": Program(JUST, switches="-q --yes"),
    "task": Program(TASK, folder_options="-d --dir", switches="-s -v -f -p -w --silent --force --watch"),
    "mise": Program(MISE, "run r", NOTHING, UNKNOWN, _MISE, "-C --cd", "-q"),
}
_FILTERS = ("--filter", "-F", "--workspace", "-w")
# npm runs these scripts without `run`.
_LIFECYCLE = ("start", "stop", "test")
# Newer releases have these built in, and prefer a script. `run env` prints the environment.
_FALLBACKS = {"pnpm": ("clean", "purge"), "bun": ("lint", "fmt")}


class Call(NamedTuple):
    program: str
    name: ShellWord
    otherwise: int
    # The folder or the workspace that an option selects.
    folder: ShellWord | None = None
    package: ShellWord | None = None


def calls_of(words: list[ShellWord]) -> Iterator[Call]:
    name = words[0].text
    if name not in PROGRAMS or any(word.text == "--if-present" for word in words):
        return
    program, rest = PROGRAMS[name], iter(words[1:])
    folder = package = None
    said_run = False
    for word in rest:
        text = word.text
        option, has_value, value = text.partition("=")
        if text in program.switches.split() or (name, text) == ("pnpm", "-w") or text.rstrip("0123456789") == "-j":
            continue
        if option in program.folder_options.split():
            folder = ShellWord(value, word.end - len(value)) if has_value else next(rest, word)
        elif (program.runner is NODE and option in _FILTERS) or (name, text) == ("yarn", "workspace"):
            package = ShellWord(value, word.end - len(value)) if has_value else next(rest, word)
        elif text.startswith("-"):
            return
        elif text in program.run_words.split() and not said_run:
            said_run = True
        elif not has_value and not text.isdecimal():
            later = list(rest)
            if program.runner is PYTHON and said_run and text == "poe":
                yield from calls_of([word, *later])
            elif program.runner is MAKE:
                # make takes options after the name as well.
                if not any(other.text.startswith("-") for other in later):
                    yield from (Call(name, target, NOTHING, folder) for target in (word, *_more_targets(later)))
            elif (otherwise := _otherwise(name, text, said_run)) is not None:
                # npm takes its options after the name as well, so any package may be meant.
                is_moved = name == "npm" and any(other.text.partition("=")[0] in _FILTERS for other in later)
                yield Call(name, word, otherwise, folder, later[0] if is_moved else package)
            return


def _otherwise(name: str, script: str, said_run: bool) -> int | None:
    """None if the word is not looked up as a script."""
    program = PROGRAMS[name]
    if said_run:
        return UNKNOWN if program.runner is NODE and script in ("env", "restart") else program.after_run
    if script in program.built_in.split():
        return None
    if name in ("npm", "pnpm") and script in _LIFECYCLE:
        return NOTHING
    return UNKNOWN if script in _FALLBACKS.get(name, ()) else program.bare


def _more_targets(words: list[ShellWord]) -> list[ShellWord]:
    """Anything but names and settings makes the rest of the line a remark."""
    names = [word for word in words if "=" not in word.text]
    is_plain = all(word.text[0].islower() and word.text.isascii() for word in names)
    return names if is_plain and len(names) < 3 else []
