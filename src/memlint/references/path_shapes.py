"""What a string's spelling alone tells: whether it can be a path, a file's name, or a stand-in for one."""

import re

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
_FILE_NAMES = frozenset("Dockerfile Gemfile Justfile LICENSE Makefile Procfile Rakefile justfile".split())
_LIBRARIES = frozenset(
    """alpine anime backbone chart d3 day ember express highlight moment nest next node nuxt p5 pdf pixi react solid
    three video vue xterm""".split()
)
# Words that make a name a stand-in wherever they are in it, at its start, at its end, and as the whole of it.
_FILLERS = frozenset(
    """foo bar baz qux xxx xxxx xx yyy zzz xyz abc nnn nnnn nn yyyy your specific
    featureid issueid storyid taskid ticketid""".split()
)
_FILLER_STARTS = frozenset("some new feature".split())
_FILLER_ENDS = frozenset("case feature n x".split())
_FILLER_NAMES = frozenset(
    """a b x y z n name file filename folder dir path something whatever example feature module component package
    entity""".split()
)
# What tools make on each machine, whether or not a repository ignores it.
_MADE_BY_TOOLS = frozenset(
    """.cache .env .git .next .venv __pycache__ build coverage dist logs node_modules out target temp tmp vendor
    venv""".split()
)
# Folders that start out empty, and git keeps no empty folder.
_OFTEN_EMPTY = frozenset("archive archived backup backups cache downloads output uploads".split())
# Words of a file's name, and endings, that compilers and bundlers give.
_BUILT_WORDS = frozenset("bundle chunk generated min".split())
_BUILT_ENDINGS = (".d.ts", ".d.mts", ".g.dart", ".freezed.dart", ".pb.go", "_pb2.py", "_generated.go")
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
    return path if "/" in path or is_file_name(path) else ""


def is_file_name(path: str) -> bool:
    """Whether the last segment ends as the names of files do."""
    name, suffix = name_of(path), suffix_of(path)
    if suffix == "js" and name[:-3].lower() in _LIBRARIES and (name == path or name[0].isupper()):
        return False
    return name in _FILE_NAMES or (suffix in _KNOWN_SUFFIXES and name.endswith(suffix))


def is_stand_in(path: str) -> bool:
    """Whether it shows how things are named, as `src/<name>.py` and `docs/my-page.md` do."""
    if any(mark in path for mark in ("<", ">", "[", "$", "...", "…", "path/to")):
        return True
    # Braces with no choice in them, and `**` as part of a name, are no glob.
    if any("," not in rest.partition("}")[0] for rest in path.split("{")[1:]) or "**." in path:
        return True
    return any(map(_is_stand_in_segment, path.split("/")))


def has_filler(name: str) -> bool:
    """Whether a word of the name stands for any word."""
    words = name_words(name)
    is_labelled = len(words) > 1 and (words[0] == "my" or "name" in words[1:])
    return is_labelled or not _FILLERS.isdisjoint(words) or "YYYY" in name


def _is_stand_in_segment(segment: str) -> bool:
    # A version with a gap in it, as in the name of a tag.
    if ".x" in segment.lower() and re.fullmatch(r"(?i)v?\d+(?:\.\d+)?(?:\.x)+", segment):
        return True
    if segment.startswith("script."):
        return True
    stem = segment.partition(".")[0]
    own = [word for word in name_words(stem) if word not in ("test", "spec")]
    # The first of a series, such as `task-1`.
    if len(own) == 1 and stem[-2:] in ("-1", "-2", "_1", "_2"):
        return True
    if len(own) > 1 and (own[0] in _FILLER_STARTS or own[-1] in _FILLER_ENDS):
        return True
    return has_filler(segment) or (len(own) == 1 and own[0] in _FILLER_NAMES and segment != "package.json")


def is_made_by_tools(path: str) -> bool:
    name = name_of(path)
    is_local = ".local" in name or (name.startswith(".env") and not name.endswith(("example", "sample", "template")))
    is_local = is_local or name.startswith(("temp.", "tmp.")) or name.endswith((".pem", ".key"))
    return is_local or name_of(path.rstrip("/")) in _OFTEN_EMPTY or not _MADE_BY_TOOLS.isdisjoint(path.split("/"))


def is_tool_convention(path: str) -> bool:
    """Whether it is a place that a tool would look in, such as `.cursor/mcp.json`. Text names those in general."""
    folder, _, name = path.rstrip("/").partition("/")
    if not folder.startswith(".") or not folder.strip("."):
        return False
    if "*" in name:
        return not name.startswith("workflows/")
    return folder != ".github" and "/" not in name and suffix_of(name) in ("", "json", "jsonc", "toml")


def is_build_output(path: str) -> bool:
    """Whether the name is one that a build gives, although a person may write such a file too."""
    *words, suffix = name_of(path).split(".")
    is_bundled = suffix in ("js", "mjs", "css") and not _BUILT_WORDS.isdisjoint(words)
    return is_bundled or path.endswith(_BUILT_ENDINGS) or "generated" in path.split("/")


def name_words(name: str) -> list[str]:
    """`HTTPClient_test` as `http`, `client` and `test`."""
    return [word.lower() for word in re.findall("[A-Z]?[a-z][a-z0-9]*|[A-Z]+(?![a-z])", name)]
