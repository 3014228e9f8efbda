"""Where a statement names a tool or another thing, as opposed to using the same letters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memlint.api import Block
from memlint.markdown.blocks import CODE
from memlint.project.rivals import COMMANDS, EVERYDAY, PACKAGE_MANAGER, SYNONYMS, jobs_by_tool, known_tools
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in, skip
from memlint.text.reading import Reading
from memlint.text.stance import stance_at, word_at

# What stands before a tool's name where code runs, installs or imports it.
_INVOKERS = frozenset(
    "npx bunx uvx pnpm yarn bun dlx exec run -m -D --dev --save-dev add install i import from require sudo time".split()
)
# With these a package manager is a client of the registry, or installs for the whole machine.
_NOT_FOR_THE_PROJECT = frozenset(
    """-g --global global publish pack view info login whoami version --version -v dist-tag link unlink create init dlx
    x tool config audit search deprecate pip python""".split()
)
_REMOVERS = frozenset("grep rg uninstall remove rm".split())
_SHELLS = ("", "sh", "bash", "zsh", "shell", "console", "powershell", "pwsh", "fish", "cmd")
_DRAWINGS = ("mermaid", "plantuml", "diff")
_VERBS = frozenset("make express click request echo lint".split())
_MOST_IN_A_STATEMENT = 50


class Mention(NamedTuple):
    start: int
    end: int
    stance: str
    sentence: Words
    # The position of its word in the sentence.
    at: int
    # What follows the name in its code, as words; None in prose.
    arguments: list[str] | None


def mentions(reading: Reading, statement: Block, name: str) -> Iterator[Mention]:
    if statement.kind == CODE and (
        statement.text.startswith(("│", "├", "└")) or reading.document.language_of(statement) in _DRAWINGS
    ):
        return
    for start, end in _spans(statement.text, name):
        sentence, at = word_at(reading, statement, statement.start + start)
        if at < 0:
            continue
        word, arguments = sentence[at], None
        if role.CODE_WORD in word.roles:
            before = statement.text[max(word.start - statement.start, start - 200) : start]
            after = statement.text[end : min(word.end - statement.start, end + 200)]
            arguments = re.split(r"&&|[;|]", after)[0].split()
            is_meant = _is_meant_in_code(name, statement.text[start:end], before, after, arguments)
        else:
            is_meant = statement.kind != CODE and _is_meant_in_prose(name, statement.text[start:end], sentence, at)
        # How the project's users install it is no choice of the project.
        if is_meant and not (is_manager(name.lower()) and role.USERS in roles_in(sentence[:at])):
            stance = stance_at(reading, statement, sentence, at)
            yield Mention(statement.start + start, statement.start + end, stance, sentence, at, arguments)


def is_passed(statement: Block, mention: Mention) -> bool:
    """Whether it is a variable between the brackets of a call, where each function has its own names."""
    start = mention.start - statement.start
    name, before = statement.text[start : mention.end - statement.start], statement.text[max(0, start - 200) : start]
    is_variable = name.isidentifier() and name[0].islower() and name.lower() not in known_tools()
    is_called = statement.text.startswith(("(", "."), start + len(name))
    return is_variable and not is_called and "(" in before and bool(re.search(r"(?a)\w\([^()`]*$", before))


def may_name(reading: Reading, tool: str) -> bool:
    """False if a tool's name is an everyday word and nothing in the file sets it off as a name."""
    text = reading.document.text
    if tool not in EVERYDAY or not text.isascii() or tool.title() in text:
        return True
    return any(
        lead + tool in text for lead in ("`", "\n", ": ", "Use ", "use ", "with ", "run ", "npx ", "-m ", "import ")
    )


def spellings(tool: str) -> list[str]:
    synonyms = [name for names in SYNONYMS if tool in names for name in names]
    library = [tool.removesuffix(".js")] if tool.removesuffix(".js") in known_tools() else []
    commands = [command for command, meant in COMMANDS.items() if meant == tool]
    return list(dict.fromkeys([tool, *synonyms, *library, *commands]))


def is_manager(name: str) -> bool:
    return any(job.name == PACKAGE_MANAGER for job in jobs_by_tool().get(COMMANDS.get(name, name), ()))


def is_shell(reading: Reading, statement: Block) -> bool:
    return statement.kind != CODE or reading.document.language_of(statement) in _SHELLS


def _spans(text: str, name: str) -> Iterator[tuple[int, int]]:
    """Whole names: `npm` is not in `pnpm`, nor `utils` in `utils-v2` or in `src/utils`."""
    lower = text.lower()
    lower = (lower if len(lower) == len(text) else text).replace("\n", " ")
    key, start = name.lower(), -1
    for _ in range(_MOST_IN_A_STATEMENT):
        if (start := lower.find(key, start + 1)) < 0:
            return
        end = start + len(key)
        before = lower[max(0, start - 2) : start].removesuffix("./")[-1:]
        # A function may be called on an object: `db.fetch_all`.
        is_member = name.isidentifier() and ("_" in name or not (name.islower() or name.istitle()))
        is_joined = (_is_part(before, "_-/@" if is_member else "_-/@.") and _is_part(key[0], "_-")) or (
            before == key[0] and key.isascii()
        )
        # The route `/api/` is not each route below it.
        is_joined |= key[0] == "/" and _is_part(lower[end : end + 1], "")
        if not is_joined and not (_is_part(lower[end : end + 1], "_-") and key[-1] != "/" and key.isascii()):
            yield start, end


def _is_part(character: str, marks: str) -> bool:
    return bool(character) and character.isascii() and (character.isalnum() or character in marks)


def _is_meant_in_code(name: str, written: str, before: str, after: str, arguments: list[str]) -> bool:
    key = name.lower()
    if not _REMOVERS.isdisjoint(before.split()):
        return False
    if key not in known_tools() and key not in COMMANDS and not key.isalpha():
        return written == name
    previous = before.rstrip("\"'( ").split()[-1:]
    is_first = not previous or previous[0].endswith(("&", ";", "|", "$", ">", "./", "-m", "sudo")) or "=" in previous[0]
    if is_manager(key):
        return is_first and after[:1] in ("", " ") and _NOT_FOR_THE_PROJECT.isdisjoint(arguments[:3])
    if key in known_tools() and key not in EVERYDAY:
        return True
    if written != name and not (written.islower() and (key in known_tools() or (arguments and arguments[0] != "="))):
        return False
    is_called = after.startswith(("(", "."))
    return is_called or (not name.islower() and written == name) or is_first or previous[0] in _INVOKERS


def _is_meant_in_prose(name: str, written: str, sentence: Words, at: int) -> bool:
    key, word = name.lower(), sentence[at]
    if is_manager(key) and (plays(sentence, at + 1, role.NAMESAKE) or plays(sentence, at - 1, role.TO, role.IN)):
        return False
    if not key.isascii() or " " in key:
        return True
    if not key.isalpha():
        return written == name or key in known_tools() or name[0].isupper()
    if word.key.removesuffix(".js") != key:
        return "/" in word.key and key in known_tools() and written[0].isupper()
    if key in known_tools() and key not in EVERYDAY:
        return True
    if any(near.text[:1] >= "\u3000" for near in sentence[max(0, at - 1) : at + 2]) or word.key != key:
        return True
    if not written.islower() and (written == name or name.islower()) and (at > 0 or not written.istitle()):
        return key in known_tools() or written == name or plays(sentence, at - 1, role.USE)
    # An everyday word is a name where it is the whole object of a verb of use.
    ends = (*CLAUSE_ENDS, role.FOR, role.TO, role.IN, role.LINKER, role.AND, role.BY)
    if at == 0:
        is_subject = plays(sentence, 1, role.WORD, role.USE) and sentence[1].key.endswith("s") and key not in _VERBS
        is_topic = len(sentence) == 1 or plays(sentence, 1, *CLAUSE_ENDS, role.FOR, role.BE, role.AND)
        return (written == name or key in known_tools()) and (is_subject or is_topic)
    if plays(sentence, at + 1, role.KIND) and plays(sentence, skip(sentence, at - 1, role.FILLER, step=-1), role.USE):
        return True
    is_object = plays(sentence, at - 1, role.USE, role.LABEL_END) and (name.islower() or key in known_tools())
    return is_object and (at + 1 == len(sentence) or plays(sentence, at + 1, *ends))
