"""Which retirement holds for a file, and the mentions there that go against it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from memlint.agents.roles import LINKED, MEMORY, NOTE, SKILL
from memlint.agents.scopes import MATCHING
from memlint.decisions.mentions import Mention, mentions_in
from memlint.decisions.recorded import MAY_BE_NAMESAKE, Entry
from memlint.decisions.search import ascii_words, simplified, statements_with, stem
from memlint.findings import Place
from memlint.markdown.blocks import ROW, Block
from memlint.project.rivals import MANY_PURPOSED, displaced_by, known_tools, spellings
from memlint.text import cue_roles as role
from memlint.text.cue_words import Word, Words, clause_around, plays, roles_in, skip
from memlint.text.sentences import sentence_at, words_in
from memlint.view.repo import Repo, Retired, Source
from memlint.workspace import globs
from memlint.workspace.paths import is_outside, is_within


class RetiredMention(NamedTuple):
    place: Place
    name: str
    successor: str
    # Where it was retired. None for an entry of the config, which may give a `reason`.
    decision: Place | None
    reason: str
    # Why it is only a guess, or "".
    doubt: str


class _Decision(NamedTuple):
    name: str
    source: Source
    entry: Entry

    @property
    def successor(self) -> str:
        return self.source.document.text[slice(*self.entry.other)]

    def binds(self, other: Source) -> bool:
        source = self.source
        if source.path == other.path:
            return True
        if source.role == SKILL or (
            is_outside(source.path) != is_outside(other.path) and source.role not in (MEMORY, NOTE)
        ):
            return False
        if source.scope.when == MATCHING:
            return source.scope.patterns == other.scope.patterns and source.folder == other.folder
        return source.folder == other.folder or is_within(other.folder, source.folder)


def mentions_of_retired(repo: Repo, recording: list[tuple[Source, list[Entry]]]) -> Iterator[RetiredMention]:
    log: dict[str, list[_Decision]] = defaultdict(list)
    for source, entries in recording:
        for decision in _decisions_in(_at_home(repo, source), entries):
            log[decision.name.lower()].append(decision)
    configured: dict[str, list[Retired]] = defaultdict(list)
    for entry in repo.selection.retired:
        configured[entry.name.lower()].append(entry)
    keys = [*configured, *(key for key, each in log.items() if any(one.entry.is_retired for one in each))]
    by_anchor = _by_anchor(list(filter(str.strip, dict.fromkeys(keys))))
    for source in repo.texts if by_anchor else ():
        source, rulings = _at_home(repo, source), dict[str, Retired | _Decision | None]()
        found: dict[tuple[str, int], RetiredMention] = {}
        excepted = set()
        for statement in statements_with(source.document, by_anchor):
            for key, spelling in _candidates(statement, by_anchor):
                if key not in rulings:
                    rulings[key] = _configured(configured.get(key, []), source) or _ruling(log.get(key, []), source)
                if not (ruling := rulings[key]) or _records_it(ruling, source, statement):
                    continue
                for mention in mentions_in(source.document, statement, ruling.name if spelling == key else spelling):
                    # A nested file that states an exception has made it for its folder.
                    is_nested = isinstance(ruling, _Decision) and ruling.source.folder != source.folder
                    if is_nested and role.EXCEPT in roles_in(mention.sentence):
                        excepted.add(key)
                    elif (key, statement.start) not in found and (against := _judged(repo, ruling, source, mention)):
                        found[key, statement.start] = against
        yield from (mention for (key, _), mention in found.items() if key not in excepted)


def _decisions_in(source: Source, entries: list[Entry]) -> Iterator[_Decision]:
    for entry in entries:
        name = source.document.text[slice(*entry.name)].strip()
        yield _Decision(name.removesuffix("()") or name, source, entry)
        for rival in displaced_by(name.lower()) if entry.is_switch else ():
            yield _Decision(rival, source, entry._replace(is_retired=True, other=entry.name))


def _at_home(repo: Repo, source: Source) -> Source:
    """Memory and a linked log speak for the nearest folder above them that has instructions."""
    if source.role not in (MEMORY, NOTE, LINKED):
        return source
    above = [] if is_outside(source.path) else globs.steps(source.path)
    return source._replace(folder=next((at for at in reversed(above) if at in repo.shared(_instructed)), ""))


def _instructed(repo: Repo) -> set[str]:
    return {source.folder for source in repo.instructions}


def _by_anchor(keys: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Each spelling of each name, under its rarest word, or under its first two characters if it has no ASCII word."""
    spelled = [(key, spelling, ascii_words(spelling)) for key in keys for spelling in spellings(key)]
    counts = Counter(word for *_, words in spelled for word in words)
    found = defaultdict(list)
    for key, spelling, words in spelled:
        found[min(words, key=lambda word: (counts[word], -len(word)), default=simplified(key[:2]))].append(
            (key, spelling)
        )
    return dict(found)


def _candidates(statement: Block, by_anchor: dict[str, list[tuple[str, str]]]) -> Iterator[tuple[str, str]]:
    wide = "" if statement.text.isascii() else simplified(statement.text)
    for anchor in dict.fromkeys([*ascii_words(statement.text), *wide, *map(str.__add__, wide, wide[1:])]):
        yield from by_anchor.get(anchor, ())


def _configured(entries: list[Retired], source: Source) -> Retired | None:
    covering = (entry for entry in entries if not entry.files or globs.covers(entry.files, source.path))
    return None if is_outside(source.path) else next(covering, None)


def _ruling(history: list[_Decision], source: Source) -> _Decision | None:
    """The retirement that holds for a file, unless a later or nearer decision takes the thing up again."""
    binding = [decision for decision in history if decision.binds(source)]
    retiring = [decision for decision in binding if decision.entry.is_retired]
    last = max(retiring, key=lambda decision: (decision.entry.day, not decision.entry.doubt), default=None)
    return None if not last or any(_undoes(one, last) for one in binding if not one.entry.is_retired) else last


def _undoes(taken_up: _Decision, retired: _Decision) -> bool:
    one, other = taken_up.entry, retired.entry
    if taken_up.source.folder != retired.source.folder:
        return len(taken_up.source.folder) > len(retired.source.folder)
    if one.day and other.day and one.day != other.day:
        return one.day > other.day
    if one.is_return != other.is_return:
        return one.is_return
    # What merely records a choice is older than its retirement, while a switch may be newer.
    return bool(taken_up.successor) and (taken_up.source.path != retired.source.path or one.name > other.name)


def _records_it(ruling: Retired | _Decision, source: Source, statement: Block) -> bool:
    is_own = isinstance(ruling, _Decision) and ruling.source.path == source.path
    return is_own and isinstance(ruling, _Decision) and statement.start <= ruling.entry.name[0] < statement.end


def _judged(repo: Repo, ruling: Retired | _Decision, source: Source, mention: Mention) -> RetiredMention | None:
    successor = ruling.replacement if isinstance(ruling, Retired) else ruling.successor
    if _is_beside_successor(ruling.name.lower(), successor.lower(), mention) or not mention.is_advice:
        return None
    if isinstance(ruling, Retired):
        return RetiredMention(mention.place, ruling.name, successor, None, ruling.reason, "")
    is_ordered = plays(mention.sentence, skip(mention.sentence, mention.at - 1, role.FILLER, step=-1), role.USE)
    doubt = "" if is_ordered and ruling.entry.doubt == MAY_BE_NAMESAKE else ruling.entry.doubt
    doubt = doubt or source.not_edited or _why_it_may_not_apply(repo, ruling, source, mention)
    return RetiredMention(
        mention.place, ruling.name, successor, ruling.source.document.place(*ruling.entry.name), "", doubt
    )


def _is_beside_successor(name: str, successor: str, mention: Mention) -> bool:
    """Part of the new name, a step that installs it, or one of two things that are compared."""
    statement, sentence, at = mention.statement, mention.sentence, mention.at
    text, start = statement.text.lower(), mention.start - statement.start
    if not successor:
        return False
    if (inside := successor.find(name)) >= 0:
        return start >= inside and text.startswith(successor, start - inside)
    if statement.kind == ROW:
        return successor in text or successor in mention.document.blocks[statement.parent].text.lower()
    if mention.arguments is not None and successor in sentence[at].key.split():
        return True
    is_chosen = plays(sentence, at - 1, role.USE, role.LABEL_END) and not plays(sentence, at + 1, role.OR)
    return not is_chosen and not mention.arguments and any(word.key == successor for word in sentence)


def _why_it_may_not_apply(repo: Repo, decision: _Decision, source: Source, mention: Mention) -> str:
    if decision.source.role == SKILL:
        return "a skill that names a retirement is as a rule teaching the move"
    if source.role in (MEMORY, NOTE):
        return "a memory tells what was true once"
    if mention.is_for_users(repo):
        return "the command may be for those who use the project"
    if not decision.successor and decision.name.lower() not in known_tools() and _is_told_of(mention):
        return "the sentence may only tell what it once did"
    if _is_argument(mention):
        return "each function has its own names for its arguments"
    document, start = decision.source.document, decision.entry.name[0]
    statement = document.statement_at(start)
    assert statement
    around = [
        word for block in (mention.statement, *mention.document.ancestry(mention.statement)) for word in words_in(block)
    ]
    keys = {word.key for word in around}
    if not keys.isdisjoint(_excepted(words_in(statement)) - {decision.name.lower(), decision.successor.lower()}):
        return "the decision makes an exception"
    said = _without_reason(sentence_at(statement, start)[0], decision.entry)
    labels = [word for block in document.ancestry(statement) if block.level != 1 for word in words_in(block)[:8]]
    parts = {word.key for word in [*said, *labels] if role.PART in word.roles}
    parts |= {word.key for at, word in enumerate(said) if word.key == "new" and plays(said, at - 1, role.FOR, role.IN)}
    if parts and parts.isdisjoint(keys):
        return "the decision is for one part of the project or one environment"
    paths = [
        word.text
        for at, word in enumerate(said)
        if "/" in word.text and (at < 3 or plays(said, at - 1, role.IN, role.FOR))
    ]
    for folder in (repo.files.join(decision.source.folder, path) for path in paths if not path.startswith(("/", "."))):
        if (
            repo.files.is_folder(folder)
            and not is_within(source.folder, folder)
            and not any(folder in key for key in keys)
        ):
            return f"the decision is for `{folder}`"
    purpose = _stems(said) if decision.name.lower() in MANY_PURPOSED else set()
    return "the decision may be for another purpose" * bool(purpose and purpose.isdisjoint(_stems(around)))


def _without_reason(sentence: Words, entry: Entry) -> list[Word]:
    """The words that may limit a decision: not its names, nor what follows "because" or "but"."""
    ends = (word.start for word in sentence if role.REASON in word.roles or word.key in ("but", "但", "但是"))
    end = next((start for start in ends if start > entry.name[0]), sentence[-1].end if sentence else 0)
    spans = (entry.name, entry.other)
    return [word for word in sentence if word.start < end and not any(a <= word.start < b for a, b in spans)]


def _excepted(words: Words) -> set[str]:
    at = next((at for at in range(len(words)) if plays(words, at, role.EXCEPT)), None)
    clause = () if at is None else words[slice(*clause_around(words, at))]
    return {word.key for word in clause if word.roles & {role.WORD, role.AREA, role.CODE_WORD}}


def _stems(words: Words) -> set[str]:
    """Enough of each noun and verb to match its other forms. In Chinese, each pair of characters."""
    keys = [word.key for word in words if word.roles & {role.WORD, role.NEUTRAL, role.KIND, role.AREA}]
    pairs = {key[at : at + 2] for key in keys if not key.isascii() for at in range(len(key) - 1)}
    return pairs | {stem(key) for key in keys if key.isascii()}


def _is_told_of(mention: Mention) -> bool:
    """Whether it is the subject of an inner clause, as in "that is how `x` came to fail"."""
    sentence, at = mention.sentence, mention.at
    openers = ("how", "why", "when", "where", "that", "what", "after", "before", "until", "since", "once", "while")
    return 0 < at < len(sentence) - 1 and sentence[at - 1].key in openers and not mention.arguments


def _is_argument(mention: Mention) -> bool:
    """Whether it is a variable between the brackets of a call."""
    text = mention.document.text
    name, before = (
        text[mention.start : mention.end],
        text[max(mention.statement.start, mention.start - 200) : mention.start],
    )
    is_variable = name.isidentifier() and name[0].islower() and name.lower() not in known_tools()
    return is_variable and not text.startswith(("(", "."), mention.end) and bool(re.search(r"(?a)\w\([^()`]*$", before))
