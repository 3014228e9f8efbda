"""Whether source code defines a name, going by the forms that mainstream languages share."""

import re

from memlint.workspace.paths import name_of, suffix_of

FUNCTION, TYPE, CONSTANT, MEMBER = "function", "type", "constant", "member"
VARIABLE, ENVIRONMENT, FLAG, SLASH_COMMAND = "variable", "environment variable", "flag", "command"

_CODE = frozenset(
    """astro bash c cc cjs clj cljs cpp cs cts cxx dart erl ex exs fs go gradle groovy h hh hpp hs java jl js jsx kt kts
    lua m mjs ml mm mts nim php pl pm prisma proto ps1 py pyi r rake rb rs scala sh sol sql svelte swift ts tsx vue zig
    zsh""".split()
)
# What lies there is somebody else's, or made up for a test.
_FOREIGN_FOLDERS = frozenset(
    """__fixtures__ __mocks__ __snapshots__ dist fixture fixtures node_modules testdata third-party third_party vendor
    vendored""".split()
)
_SAMPLE_FOLDERS = frozenset("__tests__ demo demos docs e2e example examples samples spec test tests".split())
_LONGEST_LINE = 400

# In each pattern `@@` stands for the name. A line is tried against them in order.
_MODIFIERS = r"(?:(?:export|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|readonly|declare) +)"
_NOT_A_TYPE = r"(?!(?:return|await|new|throw|else|yield|case|raise|assert|if|while|go|defer|try|print|echo|not|with)\b)"
_FORMS = (
    (FUNCTION, r"\b(?:defp?|defmacro|defn-?|function\*?|fn|func|fun|sub|proc|rpc|macro_rules!) +(?:[\w.<>]+[.: ])?@@"),
    (FUNCTION, r"^func +\([^)]*\) *@@"),
    (TYPE, r"\b(?:class|interface|struct|enum|trait|object|record|protocol|actor|union|typealias|defmodule) +@@"),
    (TYPE, rf"^\s*{_MODIFIERS}*(?:type|module|namespace|model|message|contract) +@@(?! *,| *$| +as\b)"),
    (TYPE, r"^\s*(?:typedef\b.*[ *]|\} *)@@ *;|^\s*module +@@ *$"),
    (TYPE, r"(?i:\bcreate +(?:\w+ +){0,2}(?:table|index|view|function|trigger) +(?:if not exists +)?)\W?(?:\w+\.)?@@"),
    # A function as a value, at any depth: `const a = () =>`, `a = useCallback(`, `window.a = function`.
    (FUNCTION, r"(?:\b(?:const|let|var) +|^\s*(?:\w+\.)+)@@[^=(]*= *(?:async\b|function\b|useCallback\b|\(.*=>)"),
    # A method or a shell function: `async a(b): C {`, `a() {`.
    (FUNCTION, rf"^\s*{_MODIFIERS}*(?:(?:async|get|set|override) +)*@@ *(?:<[^(]*>)?\([^()'\"]*\) *(?::[^;=]+)?\{{ *$"),
    (FUNCTION, rf"^\s*(?:{_MODIFIERS}|async +)+@@ *[(<]"),
    (CONSTANT, r"^\s*# *define +@@"),
    (VARIABLE, rf"^(?:\s*{_MODIFIERS}+|)(?:const|let|var|val|static|local)(?: +(?:val|mut))? +\$?@@"),
    (VARIABLE, r"^(?:export +|readonly +)?@@ *(?::[^=]+)?=(?!=)"),
    (MEMBER, r"^\s*(?:self|this|cls)\.@@ *(?::[^=]+)?=(?!=)"),
    (MEMBER, rf"^\s*{_MODIFIERS}+(?:[\w.<>\[\],?]+ +){{0,4}}\$?@@[?!]? *[:=;{{]"),
)
_C_FUNCTION = rf"^\s*{_NOT_A_TYPE}(?:[\w:<>\[\],.?]+[ *&]+){{1,6}}(?:\w+::)?@@ *(?:<[\w, ]+>)?\("
_ENUM_MEMBER = r"^\s+@@ *(?:= *[\w\"' <.-]+|\([\w\"', .<>:]*\))? *[,;]? *$"
_BY_LANGUAGE = {
    "c cc cpp cs cxx dart groovy h hh hpp java m mm": ((FUNCTION, _C_FUNCTION),),
    "go": ((MEMBER, r"^\t@@ +(?:[\w.*\[\]]+ *)?(?:= |`|//|$)"), (FUNCTION, r"^\t@@\(\w+ [\w.*\[]")),
    "rs": ((MEMBER, r"^    (?=[A-Z])@@ *(?:[,{]|\([\w:<>#\[\] ,]+\),)"), (MEMBER, r"^    @@: [\w&<>:, ]+,$")),
    "py pyi": ((MEMBER, r"^(?:    |\t)@@: [\w.\[\]|, \"]+(?:= .*[^,])?$"),),
    "ts tsx mts cts": ((MEMBER, r"^\s+@@\??: [^=]*;$"), (FUNCTION, r"^\s+@@\??\([^'\"]*\): [^=]*;$")),
    "kt kts scala swift": ((MEMBER, r"^ {2,4}(?:\w+ +)*(?:val|var|let|case) +@@"),),
    "rb rake": ((MEMBER, r"^\s*(?:attr_\w+|scope|has_many|has_one|belongs_to) +:@@"),),
    "proto prisma": ((MEMBER, r"^\s+(?:[\w.<>, ]+ )?@@ +(?:= \d|[A-Z])"),),
}
_CONSTANT = r"^\s*(?:[\w<>\[\]]+ +){0,5}@@ *(?::[^=]+)?=(?!=)"
_ENVIRONMENT_READ = r"(?i:env)[\w.:!]{0,12}[(\[.= ]{1,3}[\"']?@@|\$\{@@:?[-=?]"
_FLAG = (
    r"(?i:add_?argument|addoption|option|flag|arg|\bon)\w*(?:<\w+>)?[(:] *(?:[\"'`]-\w[\"'`, ]+)?[\"'`]?--@@"
    r"|(?:[Ff]lags?(?:\(\))?|fs)\.\w+\((?:&[\w.]+, *)?\"@@\"|\blong *[=(] *\"@@\""
    r"|^\s*(?:-\w *\| *)?--@@(?:=\*)?[|)]|^\s*[\"']--@@[\"'],$|(?:===? *|case +|includes\()[\"']--@@[\"']"
)
# clap and Typer make `--dry-run` of a field or a parameter `dry_run`.
_FIELD_AS_FLAG = r"#\[(?:arg|clap)\([^]]{0,300}\blong\b(?! *=)[^]]{0,300}\]\s*(?:pub )?@@:|\b@@: .{0,80}typer\.Option\("
_SLASH_COMMAND = r"\bcase +[\"']/?@@[\"']|(?i:command)\w*[(:=] *[\"']/?@@[\"']"


def is_source(path: str) -> bool:
    """Whether it is a file in which the repository may define names of its own."""
    *folders, name = path.split("/")
    is_program = "." not in name and folders[-1:] in (["bin"], ["script"], ["scripts"])
    is_code = suffix_of(name) in _CODE or is_program or _is_env_file(name)
    return is_code and ".min." not in name and _FOREIGN_FOLDERS.isdisjoint(folders)


def _is_env_file(path: str) -> bool:
    return name_of(path).startswith(".env") or path.endswith("env.example")


def is_sample_code(path: str) -> bool:
    """A test or an example, where a name may be made up."""
    *folders, name = path.lower().split("/")
    is_test = name.startswith("test_") or any(mark in name for mark in (".test.", ".spec.", "_test.", "_spec."))
    return is_test or not _SAMPLE_FOLDERS.isdisjoint(folders)


def definition_in(path: str, text: str, name: str, mentioned_as: str = "") -> str:
    """What a file, or some lines of it, define the name as; "" if they only use it.

    `mentioned_as` is FLAG or SLASH_COMMAND for a name that was written after `--` or `/`.
    """
    if mentioned_as == FLAG and "_" in name:
        return FLAG if name in text and re.search(_FIELD_AS_FLAG.replace("@@", re.escape(name)), text) else ""
    lines = [line.rstrip() for line in text.split("\n") if name in line and len(line) < _LONGEST_LINE]
    if _is_env_file(path):
        return ENVIRONMENT if any(line.lstrip("# ").startswith(f"{name}=") for line in lines) else ""
    # A test's helpers are real. Deeper in it stand made-up data, and mocks of what a library defines.
    if is_sample_code(path) and suffix_of(path) not in ("cs", "java", "kt", "php", "rb", "swift"):
        lines = [line for line in lines if not line[0].isspace() or "env" in line.lower() or "def " in line]
    # With one stand-in for every name, each pattern is compiled once.
    stand_in = "Name_0" if name[0].isupper() else "name_0"
    whole = rf"(?<![\w]){re.escape(name)}(?![\w{'-' * bool(mentioned_as)}])"
    lines = [re.sub(whole, stand_in, line) for line in lines if not is_comment(line)]
    for kind, form in _forms(suffix_of(path), name, mentioned_as) if lines else ():
        if any(re.search(form.replace("@@", r"[Nn]ame_0\b"), line) for line in lines):
            return CONSTANT if kind in (VARIABLE, MEMBER) and name.isupper() else kind
    return ""


def _forms(suffix: str, name: str, mentioned_as: str) -> list[tuple[str, str]]:
    if mentioned_as:
        return [(mentioned_as, _FLAG if mentioned_as == FLAG else _SLASH_COMMAND)]
    forms = [*_FORMS, *(form for suffixes, own in _BY_LANGUAGE.items() if suffix in suffixes.split() for form in own)]
    if name.isupper():
        forms = [(ENVIRONMENT, _ENVIRONMENT_READ), *forms, (CONSTANT, _CONSTANT)]
    # Elsewhere a line with a lone name is as likely to be part of an import.
    return [*forms, (MEMBER, _ENUM_MEMBER)] if suffix in ("cs", "java", "kt", "c", "h") and name[0].isupper() else forms


def is_comment(line: str) -> bool:
    """Whether a line of any source or config file is a comment as a whole."""
    text = line.lstrip()
    return text.startswith(("//", "/*", "* ", "# ", "##", "-- ", "<!--", "; ")) and not text.startswith("# define")
