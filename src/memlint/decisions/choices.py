"""What the files of one folder choose (a tool for a job, a setting, or yes or no to an act), and where they differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterator
from typing import NamedTuple

from memlint.agents.scopes import MATCHING
from memlint.decisions import screening
from memlint.decisions.act_numbers import statements_on
from memlint.decisions.mentions import Mention, is_asserted, is_in_force, mentions_of_tool
from memlint.decisions.search import statements_at
from memlint.decisions.settings import act_in, setting_in
from memlint.findings import Finding, Place, Related
from memlint.markdown.ancestry import is_lead_in
from memlint.markdown.blocks import CODE, HEADER, HEADING, Block
from memlint.markdown.document import Document
from memlint.project.rivals import EXCLUSIVE_JOBS, INSTALLS, PACKAGE_MANAGER, RUNS, jobs_by_tool
from memlint.text import cue_roles as role
from memlint.text.cue_words import CLAUSE_ENDS, Words, plays, roles_in, skip
from memlint.text.sentences import sentences_in, words_in
from memlint.text.stance import FORBIDDEN, stance_of
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import name_of

# A command that runs a script shows less than one that installs: npm runs the scripts of any project.
_WORDS, _INSTALL, _SCRIPT = "words", "install", "script"
_GRAMMAR = frozenset(
    {role.FILLER, role.BE, role.USE, role.MUST, role.NOT, role.NEUTRAL, role.WHOLE, role.FOR, role.TO, role.IN, role.BY}
    | {role.OF, role.AND, role.LINKER, role.NOW, role.GOOD, *CLAUSE_ENDS}
)


class Choice(NamedTuple):
    fact: str
    # The words that narrow it. Only choices that agree on these can conflict.
    scope: frozenset[str]
    value: str
    source: Source
    place: Place
    shown_by: str = _WORDS
    # The rivals that its sentence forbids, spelled as values.
    bans: frozenset[str] = frozenset()


class Conflict(NamedTuple):
    """The edit is needed at `later`: it comes second, or is a command that goes against a stated choice."""

    earlier: Choice
    later: Choice

    def finding(self, advice: str) -> Finding:
        earlier, later = self
        where = (
            f"line {earlier.place.line}"
            if earlier.source is later.source
            else f"`{clip(name_of(earlier.source.path))}`"
        )
        return Finding(
            later.place,
            f"on {later.fact}, this says {later.value} but {where} says {earlier.value}",
            advice,
            (Related(earlier.place, f"says {earlier.value}"),),
            subject=later.fact,
        )


def conflicts_in(
    repo: Repo, group: list[Source], must_agree: Callable[[Source, Source], bool], across_agents: bool
) -> Iterator[Conflict]:
    """The first conflict on each fact for each pair of files."""
    known = repo.shared(_known_choices)
    if group[0].path not in known:
        known[group[0].path] = _choices_by_fact(repo, group)
    for made in known[group[0].path]:
        if across_agents:
            made = _settled([choice for choice in made if choice.shown_by != _SCRIPT])
        # Statements come before commands, and of equal choices in one file the first stands for all.
        firsts: dict[object, Choice] = {}
        for choice in sorted(made, key=lambda choice: not across_agents and choice.shown_by != _WORDS):
            firsts.setdefault((choice.source.path, choice.value, choice.shown_by, choice.bans), choice)
        by_value: dict[str, list[Choice]] = defaultdict(list)
        seen = set()
        for later in firsts.values():
            rivals = (one for value, each in by_value.items() if value != later.value for one in each)
            firm = (one for one in rivals if _is_firm(one, later, across_agents))
            fitting = (one for one in firm if _is_for_same_files(one.source, later.source))
            earlier = next((one for one in fitting if must_agree(one.source, later.source)), None)
            by_value[later.value].append(later)
            if earlier and (pair := (earlier.source.path, later.source.path)) not in seen:
                seen.add(pair)
                yield Conflict(earlier, later)


def _is_firm(one: Choice, later: Choice, across_agents: bool) -> bool:
    """Within what one agent loads, a command conflicts only with a ban, and is then not reported across agents too."""
    is_banned = any(a.shown_by != _WORDS and a.value in b.bans for a, b in ((one, later), (later, one)))
    if across_agents:
        return not (is_banned and one.source.agents & later.source.agents)
    return is_banned or later.shown_by == _WORDS


def _settled(made: list[Choice]) -> list[Choice]:
    """Less those of a file that makes several."""
    counts = Counter(path for path, _ in {(choice.source.path, choice.value) for choice in made})
    return [choice for choice in made if counts[choice.source.path] == 1]


def _known_choices(repo: Repo) -> dict[str, list[list[Choice]]]:
    """By the first path of each group, since two rules ask."""
    return {}


def _is_for_same_files(one: Source, other: Source) -> bool:
    """A rule for some files may choose differently, as a nested file may."""
    return one.scope.when == other.scope.when and (
        one.scope.when != MATCHING or one.scope.patterns == other.scope.patterns
    )


def _choices_by_fact(repo: Repo, group: list[Source]) -> list[list[Choice]]:
    tools, settings, acts = screening.disputes([source.document for source in group])
    found: dict[tuple[str, frozenset[str]], list[Choice]] = defaultdict(list)
    for source in group:
        made = (
            *_tools(repo, source, tools),
            *_settings(source, settings),
            *_acts(source, acts),
        )
        for choice in sorted(made, key=lambda choice: choice.place[:3]):
            found[choice.fact if choice.value not in ("yes", "no") else "", choice.scope].append(choice)
    return [made for made in found.values() if len({choice.value for choice in made}) > 1]


def _tools(repo: Repo, source: Source, disputed: Collection[str]) -> Iterator[Choice]:
    by_statement: dict[tuple[Block, str, str], list[tuple[str, Mention]]] = defaultdict(list)
    for tool in (tool for tool in screening.tools_named(source.document) if tool in disputed):
        for job in (job for job in jobs_by_tool()[tool] if job.name in EXCLUSIVE_JOBS):
            for mention in mentions_of_tool(source.document, tool):
                by_statement[mention.statement, job.ecosystem, job.name].append((tool, mention))
    for (statement, ecosystem, job_name), named in by_statement.items():
        advised = [(tool, mention) for tool, mention in named if mention.is_advice]
        if len({tool for tool, _ in advised}) != 1 or _is_hedged(source.document, statement):
            continue
        tool, mention = advised[0]
        sentence, at = mention.sentence, mention.at
        if not mention.arguments:
            lead = skip(sentence, at - 1, role.FILLER, step=-1)
            shown_by = _WORDS * plays(sentence, lead, role.USE, role.LABEL_END, role.BE)
            scope = _qualifiers(sentence, {at}) | _areas(source.document, statement)
        else:
            is_ours = job_name == PACKAGE_MANAGER and not mention.is_for_users(repo)
            shown_by, scope = _kind_of_command(mention) * is_ours, _places(mention)
        if shown_by:
            bans = frozenset(f"`{rival}`" for rival, other in named if _bans(other))
            scope = scope - {ecosystem} | {f"({ecosystem})"}
            yield Choice(f"the {job_name}", scope, f"`{tool}`", source, mention.place, shown_by, bans)


def _kind_of_command(mention: Mention) -> str:
    verb, *rest = mention.arguments or [""]
    if "cd " in mention.document.blocks[mention.statement.position].text or "--prefix" in rest:
        return ""
    return _INSTALL if verb in INSTALLS else _SCRIPT * (verb in RUNS)


def _places(mention: Mention) -> frozenset[str]:
    """The parts of the project that a command is for. Other words around it only say what it does."""
    blocks = [block for block in mention.document.ancestry(mention.statement) if block.level != 1]
    return frozenset(
        word.key
        for words in (mention.sentence, *map(words_in, blocks))
        for at, word in enumerate(words)
        if role.AREA in word.roles
        or ("/" in word.key and " " not in word.key)
        or (role.WORD in word.roles and plays(words, skip(words, at - 1, role.FILLER, step=-1), role.IN, role.FOR))
    )


def _bans(mention: Mention) -> bool:
    """Whether it forbids the tool or its installing, wherever."""
    is_whole = not mention.arguments or mention.arguments[0] in INSTALLS
    rest = [word for word in mention.sentence[mention.at + 1 :] if word.key not in jobs_by_tool()]
    return is_whole and mention.stance.kind == FORBIDDEN and not plays(rest, 0, role.IN, role.FOR)


def _settings(source: Source, disputed: Container[str]) -> Iterator[Choice]:
    document = source.document
    for name, start in screening.possible_settings(document):
        for statement in statements_at(document, [start] if name in disputed else []):
            for sentence in sentences_in(statement):
                if setting := setting_in(sentence, name):
                    value, at, taken = setting
                    mention = Mention(document, statement, sentence[at].start, sentence[at].end, sentence, at)
                    is_said = mention.is_advice or (value == "none" and _opening_stance(document, statement) is None)
                    if is_said and not _is_hedged(document, statement):
                        place = document.place(sentence[min(taken)].start, sentence[max(taken)].end)
                        yield Choice(
                            name, _qualifiers(sentence, taken) | _areas(document, statement), value, source, place
                        )


def _acts(source: Source, disputed: Collection[int]) -> Iterator[Choice]:
    document = source.document
    for statement in statements_on(document, disputed):
        label = _opening_stance(document, statement)
        if label not in (None, FORBIDDEN) or _is_hedged(document, statement):
            continue
        for number, sentence in enumerate(sentences_in(statement)):
            act = act_in(sentence)
            # Without "always", a later sentence is a step of what the one before it began.
            if (
                not act
                or not (act.is_banned or act.is_demanded or number == 0)
                or (label and (number or act.is_demanded))
            ):
                continue
            text = document.text[act.words[0].start : act.words[-1].end].lower().replace("*", "").replace("`", "")
            verb = "use " * any(word.key.startswith("us") for word in sentence if word.start < act.words[0].start)
            scope = _areas(document, statement, bool(label)) | {f"({act.key})"}
            place = document.place(statement.start if number == 0 else sentence[0].start, sentence[-1].end)
            yield Choice(f'"{clip(verb + text, 60)}"', scope, "no" if act.is_banned or label else "yes", source, place)


def _opening_stance(document: Document, statement: Block) -> str | None:
    """What the labels above make of a whole statement: None if it stands as it is written."""
    stance = stance_of(document, statement.start, statement.start + 1)
    if not is_in_force(document, statement):
        return "aside"
    if is_asserted(stance) or any(word.key == stance.cue for word in words_in(statement)):
        return None
    return stance.kind if stance.is_plain or stance.kind != FORBIDDEN else "unclear"


def _qualifiers(sentence: Words, taken: Container[int]) -> frozenset[str]:
    """The words that say more than the choice itself, up to a reason or a rejected option."""
    found: set[str] = set()
    has_chosen = False
    for at, word in enumerate(sentence):
        has_chosen = has_chosen or at in taken
        if has_chosen and at not in taken and plays(sentence, at, role.REASON, role.NOT):
            break
        if at not in taken and _GRAMMAR.isdisjoint(word.roles) and word.key not in jobs_by_tool():
            found.add(word.key)
    return frozenset(found)


def _areas(document: Document, statement: Block, is_under_ban: bool = False) -> frozenset[str]:
    """The parts of the project, and the occasions, that the headings and lead-ins confine a statement to."""
    found: set[str] = set()
    for block in document.ancestry(statement):
        words = words_in(block)
        if block.level == 1 or block.kind == HEADER or block.text.startswith("@"):
            continue
        if block.kind != HEADING or role.IF in roles_in(words) or plays(words, 0, role.FOR, role.IN):
            found |= _qualifiers([word for word in words if not (is_under_ban and role.BAD in word.roles)], ())
        else:
            found |= {word.key for word in words if word.roles & {role.AREA, role.CODE_WORD} or "/" in word.key}
    return frozenset(found)


def _is_hedged(document: Document, statement: Block) -> bool:
    words = words_in(statement)
    # An entry that opens with a name in code describes that thing.
    if statement.kind != CODE and plays(words, 0, role.CODE_WORD) and plays(words, 1, role.LABEL_END):
        return True
    labels = [block for block in document.ancestry(statement) if block.kind == HEADING or is_lead_in(block)]
    if any(roles_in(words_in(block)) & {role.OVERRIDE, role.EXAMPLE} for block in (statement, *labels)):
        return True
    # "Use X or Y" chooses neither, while "never X or Y" bans both.
    first_ban = next((at for at, word in enumerate(words) if role.NOT in word.roles), len(words))
    return role.OR in roles_in(words[:first_ban]) or bool(roles_in(words) & {role.EXCEPT, role.MAYBE})
