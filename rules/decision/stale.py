"""An instruction recommends what a decision has retired.

An agent follows the instruction and never weighs it against the log. A decision is any statement, in English or
Chinese, that something is deprecated, replaced, dropped or migrated from; a struck-out choice; an item or row marked as
deprecated; or a `[[retired]]` entry of the config. It holds in the folder of its file and below, until a later decision
takes the thing up again. A link to a decision record whose status is superseded is reported too.

The log itself, prohibitions, migration notes, stated exceptions, proposals and bad examples are not reported. If a
decision names one purpose, one part of the project or one environment, any other use is a hint. So is a name that is
passed to a call, and an identifier that was renamed outside a decision log.

Bad:

    ==> AGENTS.md <==
    ## Style
    - Format dates with moment.
    ## Decisions
    - 2026-02-10: Replaced moment with date-fns.

Good:

    ==> AGENTS.md <==
    ## Style
    - Format dates with date-fns.
    ## Decisions
    - 2026-02-10: Replaced moment with date-fns.
"""

from collections import defaultdict
from collections.abc import Iterator

from memlint.agents.roles import SKILL
from memlint.api import WARNING, Block, Finding, Options, Related, Repo, Source, clip, is_within
from memlint.markdown.blocks import ROW
from memlint.project.rivals import MANY_PURPOSED
from memlint.text import cue_roles as role
from memlint.text.cue_words import plays
from memlint.text.reading import Reading, letters_of
from memlint.text.stance import EXEMPTS, RECOMMENDS

from ._limits import limits_of
from ._log import Decision, decisions, ruling, scoped, stems
from ._mentions import Mention, is_passed, mentions, spellings
from ._records import superseded_records

ID = "decision-stale"
LEVEL = WARNING
EXPLAINS_ON_LINE = ("decision-contradicted", "decision-conflict")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    yield from superseded_records(repo)
    log = repo.shared(decisions)
    # Each name is looked up by its longest word, or by its first two characters if it has no Latin word.
    by_anchor: dict[bytes | str, list[tuple[str, str]]] = defaultdict(list)
    for key in log:
        for spelling in spellings(key):
            by_anchor[max(letters_of(spelling).split(), key=len, default=None) or key[:2]].append((key, spelling))
    for source, reading in repo.shared(scoped) if log else ():
        yield from _check_file(source, reading, log, by_anchor)


def _check_file(
    source: Source,
    reading: Reading,
    log: dict[str, list[Decision]],
    by_anchor: dict[bytes | str, list[tuple[str, str]]],
) -> Iterator[Finding]:
    words = [word for word in reading.vocabulary if word in by_anchor]
    has_pairs = any(isinstance(anchor, str) for anchor in by_anchor)
    pairs = [pair for pair in _pairs(source.document.text) if pair in by_anchor] if has_pairs else []
    rulings: dict[str, Decision | None] = {}
    found: dict[tuple[str, int], Finding] = {}
    exempt: set[str] = set()
    for statement in reading.holding(words, pairs):
        anchors: list[bytes | str] = [
            *letters_of(statement.text).split(),
            *(_pairs(statement.text) if pairs else ()),
        ]
        for key, spelling in (entry for anchor in dict.fromkeys(anchors) for entry in by_anchor.get(anchor, ())):
            decision = rulings[key] if key in rulings else rulings.setdefault(key, ruling(log[key], source))
            if not decision or _records_it(decision, source, statement):
                continue
            for mention in mentions(reading, statement, decision.name if spelling == key else spelling):
                if mention.stance == EXEMPTS and decision.source and decision.source.folder != source.folder:
                    exempt.add(key)
                elif mention.stance == RECOMMENDS and not _is_beside_successor(decision, reading, statement, mention):
                    is_doubtful = not _is_certain(decision, source, reading, statement, mention)
                    found.setdefault((key, statement.start), _finding(decision, source, mention, is_doubtful))
    # A nested file that states an exception has made it for its folder.
    yield from (finding for (key, _), finding in found.items() if key not in exempt)


def _pairs(text: str) -> list[str]:
    return list(dict.fromkeys(map(str.__add__, text, text[1:])))


def _records_it(decision: Decision, source: Source, statement: Block) -> bool:
    place = decision.place
    return place is not None and decision.source is source and statement.line <= place.line <= statement.end_line


def _is_beside_successor(decision: Decision, reading: Reading, statement: Block, mention: Mention) -> bool:
    """Part of the new name, a step that installs it, or one of two things that are compared."""
    successor, sentence, at = decision.successor.lower(), mention.sentence, mention.at
    if not successor:
        return False
    text, start = statement.text.lower(), mention.start - statement.start
    inside = successor.find(decision.name.lower())
    if inside >= 0:
        return start >= inside and text.startswith(successor, start - inside)
    if statement.kind == ROW:
        return successor in text or successor in reading.document.blocks[statement.parent].text.lower()
    if mention.arguments is not None and successor in sentence[at].key.split():
        return True
    is_chosen = plays(sentence, at - 1, role.USE, role.LABEL_END) and not plays(sentence, at + 1, role.OR)
    return not is_chosen and not mention.arguments and any(word.key == successor for word in sentence)


def _is_certain(decision: Decision, source: Source, reading: Reading, statement: Block, mention: Mention) -> bool:
    if not decision.is_firm or (decision.source and is_passed(statement, mention)):
        return False
    if decision.limits and decision.limits.isdisjoint(limits_of(reading, statement, mention.sentence)):
        return False
    return _is_same_matter(decision, source, reading, statement)


def _is_same_matter(decision: Decision, source: Source, reading: Reading, statement: Block) -> bool:
    words = [word for block in (statement, *reading.above(statement)) for word in reading.words(block)]
    # A skill that names a retirement is as a rule teaching the move.
    if decision.source and decision.source.role == SKILL:
        return False
    if decision.folder and not is_within(source.folder, decision.folder):
        return any(decision.folder in word.text for word in words)
    if any(word.key in decision.spared and word.key != decision.name.lower() for word in words):
        return False
    areas = {word.key for word in words if role.PART in word.roles}
    if decision.areas and areas and areas.isdisjoint(decision.areas):
        return False
    is_narrow = decision.name.lower() in MANY_PURPOSED and decision.purpose
    return not is_narrow or not decision.purpose.isdisjoint(stems(words))


def _finding(decision: Decision, source: Source, mention: Mention, is_doubtful: bool) -> Finding:
    name, successor = clip(decision.name), clip(decision.successor)
    by = "" if decision.place else " by the config"
    advice = f"name `{successor}` here" if successor else "remove or rewrite this instruction"
    return Finding(
        source.document.place(mention.start, mention.end),
        f"`{name}` was retired{by}{f' in favour of `{successor}`' * bool(successor)}, but this still recommends it",
        f"{advice} ({clip(decision.reason)})" if decision.reason else f"{advice}, or say that it is an exception",
        (Related(decision.place, "retired here"),) if decision.place else (),
        doubtful=is_doubtful,
    )
