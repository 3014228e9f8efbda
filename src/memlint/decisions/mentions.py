"""Where a statement names a tool or another thing, as opposed to using the same letters, and whether it advises it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from memlint.decisions.logs import is_in_log
from memlint.decisions.search import ascii_words, statements_with
from memlint.findings import Place
from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import CODE, HEADER, HEADING, ROW, Block
from memlint.markdown.document import Document
from memlint.project.rivals import COMMANDS, EVERYDAY, INSTALLS, is_manager, known_tools, spellings
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, clause_around, plays, roles_in, skip, words_of
from memlint.text.sentences import sentence_at, sentences_in
from memlint.text.stance import ASSERTED, PLANNED, Stance, stance_of
from memlint.view.repo import Repo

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
_DRAWINGS = ("mermaid", "plantuml", "diff")
_VERBS = frozenset("make express click request echo lint".split())
_MOST_IN_A_STATEMENT = 50
# A sentence or label with one of these speaks of a change or an exception.
_ASIDE = frozenset(
    {role.GONE, role.QUIT, role.REPLACE, role.BECOME, role.FAVOUR, role.OLD, role.UNDECIDED, role.EXCEPT}
)


class Mention(NamedTuple):
    document: Document
    statement: Block
    start: int
    end: int
    sentence: Words
    # The position of its word in the sentence.
    at: int
    # What follows the name in its code, as words. None in prose.
    arguments: list[str] | None = None

    @property
    def place(self) -> Place:
        return self.document.place(self.start, self.end)

    @property
    def stance(self) -> Stance:
        return stance_of(self.document, self.start, self.end)

    @property
    def is_advice(self) -> bool:
        """Whether the text tells the reader to use it, or says that the project does."""
        if self.statement.kind in (HEADING, HEADER) or not is_asserted(self.stance):
            return False
        return not _is_discussed(self.sentence, self.at) and is_in_force(self.document, self.statement)

    def is_for_users(self, repo: Repo) -> bool:
        """Whether it installs the repository's own package, or with pip any package, which is as often a tool."""
        verb, *packages = self.arguments or [""]
        if verb not in INSTALLS or not packages:
            return False
        if self.document.text.startswith("pip", self.start) and not self.document.text.startswith("pipenv", self.start):
            return {"-r", "-e", "."}.isdisjoint(packages)
        return any(
            (repo.manifests.data(path) or {}).get("name") in packages for path in repo.manifests.named("package.json")
        )


def is_asserted(stance: Stance) -> bool:
    """ "Write tests with X" suggests of a file that it is yet to be made, but of a tool nothing of the kind."""
    is_made_with = stance.kind == PLANNED and not stance.is_plain and role.MAKE in roles_in(words_of(stance.cue))
    return stance.kind == ASSERTED or is_made_with


def is_in_force(document: Document, statement: Block) -> bool:
    """False in a log, and under a label such as "Legacy", "Exceptions" or "Migrating from X"."""
    return not any(map(_sets_aside, document.ancestry(statement))) and not is_in_log(document, statement)


def is_for_the_project(arguments: list[str]) -> bool:
    """Whether a package manager with these arguments works on the project."""
    return _NOT_FOR_THE_PROJECT.isdisjoint(arguments[:3])


def mentions_of_tool(document: Document, tool: str) -> list[Mention]:
    names = spellings(tool)
    statements = statements_with(document, {ascii_words(name)[0] for name in names})
    return [mention for each in statements for name in names for mention in mentions_in(document, each, name)]


def mentions_in(document: Document, statement: Block, name: str) -> Iterator[Mention]:
    text = statement.text
    if statement.kind == CODE and (text.startswith(("│", "├", "└")) or document.language_of(statement) in _DRAWINGS):
        return
    for start, end in _spans(text, name):
        if statement.kind != ROW and _is_in_pattern(text, start, end):
            continue
        sentence, at = sentence_at(statement, statement.start + start)
        arguments = None
        if at < 0 or sentence[at].end <= statement.start + start:
            # An address is no word. Only a host or a part of an address names what it leads to.
            is_meant = "." in name and "://" in text[:start].rpartition(" ")[2] + name and "<!--" not in text[:start]
            sentence, at = (sentence, max(at, 0)) if sentence else (words_of("link", statement.start), 0)
        elif role.CODE_WORD in sentence[at].roles:
            before = text[max(sentence[at].start - statement.start, start - 200) : start]
            after = text[end : min(sentence[at].end - statement.start, end + 200)]
            arguments = re.split(r"&&|[;|]", after)[0].split()
            is_meant = _is_meant_in_code(name, text[start:end], before, after, arguments)
        else:
            is_meant = statement.kind != CODE and _is_meant_in_prose(name, text[start:end], sentence, at)
        # How the project's users install it is no choice of the project.
        if is_meant and not (is_manager(name.lower()) and role.USERS in roles_in(sentence[:at])):
            yield Mention(document, statement, statement.start + start, statement.start + end, sentence, at, arguments)


@lru_cache(maxsize=256)
def _sets_aside(block: Block) -> bool:
    is_label = (block.kind == HEADING and block.level > 1) or block.kind == CODE or is_lead_in(block)
    roles = roles_in((sentences_in(block) or [()])[-1]) if is_label else frozenset()
    return bool(roles & _ASIDE) or (role.MOVE in roles and bool(roles & {role.FROM, role.TO}))


def _is_discussed(sentence: Words, at: int) -> bool:
    """Whether the sentence only speaks of the name: as an exception, in a comparison, or as something to get rid of."""
    start, end = clause_around(sentence, at)
    reason = next((to for to in range(at, len(sentence)) if plays(sentence, to, role.REASON)), len(sentence))
    own = [word for word in sentence[:reason] if word is not sentence[at]]
    before, after = roles_in(sentence[start:at]), roles_in(sentence[at + 1 : end])
    if roles_in(own) & {*_ASIDE, role.OVERRIDE} or (before | after) & {role.LIKE, role.CUT, role.BAD}:
        return True
    if (
        role.UNDO in before
        or sentence[-1].key in ("?", "？")
        or (sentence[0].key == "only" and at > 1 and not plays(sentence, 1, role.USE))
    ):
        return True
    if plays(sentence, start, role.IF) and sentence[start].text.isascii():
        return True
    if any(word.key in ("may", "might", "could", "would", "考虑", "可能", "计划") for word in sentence[:at]):
        return True
    is_chosen = role.USE in before and not any(word.key in ("that", "which") for word in sentence[start:at])
    is_move = role.MOVE in before | after and bool((before | after) & {role.FROM, role.TO})
    is_past = role.PAST in before or plays(sentence, at + 1, role.PAST)
    return not is_chosen and (
        is_move or is_past or bool(after & {role.UNDO, role.NOT}) or plays(sentence, start - 1, role.REASON)
    )


def _spans(text: str, name: str) -> Iterator[tuple[int, int]]:
    """Whole names: `npm` is not in `pnpm`, nor `utils` in `utils-v2` or in `src/utils`."""
    lower = text.lower()
    lower = (lower if len(lower) == len(text) else text).replace("\n", " ")
    key, start = name.lower(), -1
    for _ in range(_MOST_IN_A_STATEMENT):
        if (start := lower.find(key, start + 1)) < 0:
            return
        end = start + len(key)
        before = lower[max(0, start - 2) : start].removesuffix("./").removesuffix("//")[-1:]
        # A function may be called on an object: `db.fetch_all`.
        is_member = name.isidentifier() and ("_" in name or not (name.islower() or name.istitle()))
        is_joined = (_is_part(before, "_-/@" if is_member else "_-/@.") and _is_part(key[0], "_-")) or (
            before == key[0] and key.isascii()
        )
        # The route `/api/` is not each route below it.
        is_joined |= key[0] == "/" and _is_part(lower[end : end + 1], "")
        # The host `example.com` is not `example.com.cn`.
        is_joined |= (
            "." in key and lower[end : end + 1] == "." and _is_part(lower[end + 1 : end + 2], "") and "://" in lower
        )
        if not is_joined and not (_is_part(lower[end : end + 1], "_-") and key[-1] != "/" and key.isascii()):
            yield start, end


def _is_in_pattern(text: str, start: int, end: int) -> bool:
    """Whether it opens one alternative of a regular expression. A shell's pipe has spaces around it."""
    follows_bar = re.fullmatch(r"[^\s|]\|", text[max(0, start - 2) : start])
    return bool(follows_bar or re.match(r"(?: [\w-]+)?\|[^\s|]", text[end : end + 40]))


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
        return is_first and after[:1] in ("", " ") and is_for_the_project(arguments)
    if key in known_tools() and key not in EVERYDAY:
        return True
    if written != name and not (written.islower() and (key in known_tools() or (arguments and arguments[0] != "="))):
        return False
    is_called = after.startswith(("(", "."))
    return is_called or (not name.islower() and written == name) or is_first or previous[0] in _INVOKERS


def _is_registry(sentence: Words, at: int) -> bool:
    """As in "the npm package", "npm OIDC", "on npm" and "publish via npm"."""
    clause = sentence[slice(*clause_around(sentence, at))]
    is_publishing = any(
        word.key.startswith(("publish", "releas", "distribut")) or "发布" in word.key for word in clause
    )
    return (
        is_publishing or plays(sentence, at + 1, role.NAMESAKE, role.NAME) or plays(sentence, at - 1, role.TO, role.IN)
    )


def _is_meant_in_prose(name: str, written: str, sentence: Words, at: int) -> bool:
    key, word = name.lower(), sentence[at]
    if is_manager(key) and _is_registry(sentence, at):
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
