"""What a string's spelling alone tells: whether it can be a path, and what kind of file it names."""

from memlint.workspace.paths import name_of, suffix_of

LONGEST_PATH = 400
SOURCE_SUFFIXES = frozenset(
    """astro bash bat c cc cjs clj cpp cs cts dart erb erl ex exs go h hpp hs java jl js jsx kt kts lua m mjs ml mts php
    pl proto ps1 py pyi r rake rb rs scala sh sql svelte swift tf ts tsx vue zig zsh""".split()
)
PAGE_SUFFIXES = frozenset("adoc markdown md mdc mdx rst".split())
_DATA_SUFFIXES = frozenset(
    """cfg cmake conf csproj css csv dockerfile example gif gql gradle graphql hbs hcl htm html ico ini ipynb j2 jpeg
    jpg json json5 jsonc jsonl less lock mk mod nix pdf plist png prisma properties sass scss sln svg tmpl toml tpl txt
    webp xaml xcodeproj xml yaml yml""".split()
)
_KNOWN_SUFFIXES = SOURCE_SUFFIXES | PAGE_SUFFIXES | _DATA_SUFFIXES
FILE_NAMES = frozenset("Dockerfile Gemfile Justfile LICENSE Makefile Procfile Rakefile justfile".split())
_LIBRARIES = frozenset(
    """alpine anime backbone chart d3 day ember express highlight moment nest next node nuxt p5 pdf pixi react solid
    three video vue xterm""".split()
)
# What tools make on each machine, whether or not a repository ignores it.
_MADE_BY_TOOLS = frozenset(
    """.cache .env .git .next .venv __pycache__ build coverage dist generated logs node_modules out target temp tmp
    vendor venv""".split()
)
# Folders that start out empty, and git keeps no empty folder.
_OFTEN_EMPTY = frozenset("archive archived backup backups cache downloads output uploads".split())
# The parts of a name that compilers and bundlers give.
_BUILT_MARKS = (".d.ts", ".d.mts", ".g.dart", ".freezed.dart", ".pb.go", "_pb2.py", "generated.", ".min.", "bundle.js")
_NOT_IN_PATHS = frozenset(" \t\n\"'`=;|&!?^%:\\#→，。：；、（）•│├└─")


def path_in(text: str) -> str:
    """The path that the text starts with, less a line number, a symbol or an anchor; "" if it cannot be one."""
    path = text.partition(":")[0].partition("#")[0]
    if (
        not path.strip("./*")
        or len(path) > LONGEST_PATH
        or not _NOT_IN_PATHS.isdisjoint(path)
        or path[0] in "~$-@+"
        or "//" in text
        or ("(" in path and ")/" not in path)
    ):
        return ""
    # A version is no file, although a folder may be named after one.
    is_dotted = "." in path[:-1] and not path.lstrip("v").partition(".")[0].isdigit()
    return path if "/" in path or is_dotted or is_file_name(path) else ""


def is_file_name(path: str) -> bool:
    """Whether the last segment ends as the names of files do."""
    name, suffix = name_of(path), suffix_of(path)
    if suffix == "js" and name[:-3].lower() in _LIBRARIES and (name == path or name[0].isupper()):
        return False
    return name in FILE_NAMES or (suffix in _KNOWN_SUFFIXES and name.endswith(suffix))


def is_authored(path: str) -> bool:
    """Whether a project writes such a file itself. Settings and data are as often a tool's, or made at run time."""
    return suffix_of(path) in SOURCE_SUFFIXES or suffix_of(path) in PAGE_SUFFIXES


def is_glob(path: str) -> bool:
    return "*" in path or "{" in path


def is_bare(path: str) -> bool:
    """Whether it is one name, with no folder before it."""
    return "/" not in path.removeprefix("./").rstrip("/")


def is_plain(path: str) -> bool:
    """Whether it needs no quoting in a command, a pattern or a settings file."""
    return all(mark.isalnum() or mark in "_-./@+" for mark in path)


def is_personal_file(path: str) -> bool:
    """Whether each developer makes their own, as with `.env` and `settings.local.json`."""
    name = name_of(path)
    if name.endswith(("example", "sample", "template")):
        return False
    return name.startswith(".env") or ".local" in name or name.endswith((".pem", ".key"))


def is_made_by_tools(path: str) -> bool:
    name = name_of(path.rstrip("/"))
    if is_personal_file(path) or name in _OFTEN_EMPTY or any(mark in name for mark in _BUILT_MARKS):
        return True
    return not _MADE_BY_TOOLS.isdisjoint(path.split("/"))


def is_tool_convention(path: str) -> bool:
    """Whether it is a place that a tool would look in, such as `.cursor/mcp.json`. Text names those in general."""
    folder, _, name = path.rstrip("/").partition("/")
    if not folder.startswith(".") or not folder.strip("."):
        return False
    if "*" in name:
        return not name.startswith("workflows/")
    return "/" not in name and suffix_of(name) in ("", "json", "jsonc", "toml", "yaml", "yml")


def unescaped(target: str) -> str:
    """A link's target as the path that it means."""
    if "%" not in target:
        return target.replace("\\_", "_")
    from urllib.parse import unquote

    return unquote(target)
