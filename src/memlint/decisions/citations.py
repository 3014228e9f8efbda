"""Citations of decision records that no longer hold, by path or by number."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, MEMORY, NOTE, RULE
from memlint.decisions import screening
from memlint.decisions.search import cached_by_content
from memlint.decisions.status import RETIRED, Status, retirement_of, status_of, statuses_in
from memlint.findings import Place
from memlint.markdown.blocks import HEADING, PARAGRAPH, ROW, Block, cells_of
from memlint.markdown.document import Document
from memlint.markdown.inlines import CODE_SPAN
from memlint.text import cue_roles as role
from memlint.text.cue_words import roles_in
from memlint.text.sentences import sentence_at, sentences_in, words_in
from memlint.text.stance import ASSERTED, EXAMPLE, stance_of
from memlint.view.repo import Repo, Source
from memlint.workspace.paths import folder_of, is_within, name_of

_PREFIX = r"(ADRs?|adrs?|DEC|DR?)(?:[- _]?#?|s? \[)"
_NUMBERS = r"\d{1,4}(?:(?:/|, | and | ?、)\d{3,4})*+"
_CITATION = rf"(?a)(?<![\w./@-])(?:([\w./-]{{0,300}}\w\.mdx?)\b|{_PREFIX}({_NUMBERS})(?![\w-]|\.\d))"
_RECORD_FOLDER = r"(?i)(?:^|/)\.?(?:adrs?|(?:architecture-)?decisions|decision-records|决策记录)/"
_NUMBERED_FILE = r"(?i)(adr[-_ ]?)?(\d{1,4})(?![-_]\d\d[-_]\d\d)(?:[-_. ].*)?\.mdx?$"
_ALWAYS_LOADED = (INSTRUCTIONS, RULE, IMPORTED)


class Record(NamedTuple):
    """A file, or with `retirement` or `is_in_log` one section or row of a log."""

    path: str
    # As it is written, with its leading zeros.
    number: str = ""
    is_in_log: bool = False
    retirement: Status | None = None


class RetiredCitation(NamedTuple):
    place: Place
    # The record's path, followed by its number if it is one of many in a log.
    record: str
    status: Place
    # Why it is only a guess, or "".
    doubt: str


def citations_of_retired(repo: Repo, sources: list[Source]) -> Iterator[RetiredCitation]:
    records = _Records(repo)
    for source in sources:
        document, seen = source.document, set()
        for start, end, number_start in () if screening.is_log_file(document) else _citations(document):
            written = document.text[start:end]
            record = records.numbered(source, written, document.text[number_start:end]) if number_start else None
            record = record if number_start else records.at_path(source, written)
            retired = records.retirement(record) if record and record.path != source.path else None
            statement = document.statement_at(start) if retired else None
            if not (record and retired and statement) or (record, statement.start) in seen:
                continue
            seen.add((record, statement.start))
            target, status = retired
            # An index of records lists the retired ones on purpose.
            is_index = folder_of(source.path) != "" and is_within(record.path, folder_of(source.path))
            is_listed = _opens_entry(statement, start, end)
            if (is_index and (is_listed or re.search(_RECORD_FOLDER, source.path))) or (
                not number_start and _is_archived(written)
            ):
                continue
            if _is_followed(document, statement, start, end) and not _names_successor(
                statement, record, target, status
            ):
                name = f"{record.path} ({record.number})" if record.is_in_log else record.path
                place = target.line_place(target.line_at(status.start))
                yield RetiredCitation(document.place(start, end), name, place, _doubt(source, is_listed))


class _Records:
    def __init__(self, repo: Repo) -> None:
        self._repo, self._files = repo, repo.files
        self.retirement = cache(self._retirement)

    def at_path(self, source: Source, written: str) -> Record | None:
        paths = (self._files.join(base, written.lstrip("/")) for base in (folder_of(source.path), source.folder, ""))
        path = next((path for path in paths if path in self._files.listing), None)
        if path is None:
            number = re.match(_NUMBERED_FILE, written)
            namesakes = self._by_number.get(("adr", int(number[2])), ()) if number else ()
            return next((record for record in namesakes if name_of(record.path) == written), None)
        number = re.match(_NUMBERED_FILE, name_of(path))
        # Skills and commands link to much else, and need not be read through for this.
        return Record(path, number[2] if number else "") if number or source.role in _ALWAYS_LOADED else None

    def numbered(self, source: Source, written: str, number: str) -> Record | None:
        """The nearest record with the number. None if a live one shares it."""
        records = self._by_number.get((_series(written), int(number)), [])
        # An imported skill cites its own ADR-001 where the repository has 0001.
        is_unpadded = not number.startswith("0") and source.role in _ALWAYS_LOADED
        records = [record for record in records if is_unpadded or record.number == number]
        near = [record for record in records if is_within(source.folder, _home(record.path))]
        nearest = max((_home(record.path) for record in near), key=len, default=None)
        records = [record for record in near if _home(record.path) == nearest] or records
        return records[0] if records and all(map(self.retirement, records)) else None

    def _retirement(self, record: Record) -> tuple[Document, Status] | None:
        document = None if "template" in name_of(record.path).lower() else self._repo.document(record.path)
        if not document or not (record.is_in_log or screening.may_be_retired(document)):
            return None
        is_record = bool(record.number or re.search(_RECORD_FOLDER, record.path))
        status = record.retirement if record.is_in_log else retirement_of(document, is_record)
        return (document, status) if status else None

    @cached_property
    def _by_number(self) -> dict[tuple[str, int], list[Record]]:
        found = defaultdict(list)
        fragments = ("adr", "ADR", "Adr", "ecision", "DECISION", "决策")
        paths = {path for fragment in fragments for path in self._files.listing.containing(fragment)}
        for path in sorted(path for path in paths if path.endswith((".md", ".mdx")) and not self._repo.is_sample(path)):
            if number := re.match(_NUMBERED_FILE, name_of(path)):
                if number[1] or re.search(_RECORD_FOLDER, path):
                    found["adr", int(number[2])].append(Record(path, number[2]))
            elif _is_log(name_of(path)) and (log := self._repo.document(path)):
                for start, number_start, end, status in _logged(log):
                    number_text = log.text[number_start:end]
                    record = Record(path, number_text, True, status and Status(*status))
                    found[_series(log.text[start:number_start]), int(number_text)].append(record)
        return found


@cached_by_content
def _citations(document: Document) -> list[tuple[int, int, int]]:
    """The span of each path or number in prose, and where its digits start if it is a number."""
    found = []
    for statement in document.statements:
        for cited in re.finditer(_CITATION, statement.text) if statement.kind in (PARAGRAPH, ROW, HEADING) else ():
            start = statement.start + cited.start()
            inlines = document.inlines(statement)[:100]
            if cited[1]:
                found.append((start, statement.start + cited.end(), 0))
            # In code a number is a sample argument, and in the label of a link the target says which record is meant.
            elif not any(
                each.outer_start <= start < each.outer_end and (each.kind == CODE_SPAN or ".md" in each.text)
                for each in inlines
            ):
                base = statement.start + cited.start(3)
                found += [(start, base + each.end(), base + each.start()) for each in re.finditer(r"\d+", cited[3])]
    return found


@cached_by_content
def _logged(log: Document) -> list[tuple[int, int, int, tuple[str, int, int, int] | None]]:
    """For each numbered section or row: where its prefix and its digits start and end, and what retires it."""
    statuses = {status.section: status for status in reversed(list(statuses_in(log)))}
    found = []
    for block in log.blocks:
        number = re.match(rf"[|*\[ ]*(?:{_PREFIX}|(?<=\| )#?)(\d{{1,4}})(?![\w-])", block.text)
        if number and block.kind in (HEADING, ROW):
            cells = [
                cell for cell in cells_of(block)[1:20] if status_of(words_in(cell)) == RETIRED and len(cell.text) < 60
            ]
            status = Status(RETIRED, cells[0].start, cells[0].end) if cells else statuses.get(block.position)
            spans = (block.start + at for at in (max(0, number.start(1)), *number.span(2)))
            found.append((*spans, tuple(status) if status and status.kind == RETIRED else None))
    return found  # type: ignore[return-value]


def _is_log(name: str) -> bool:
    return screening.is_log_name(name) or name.lower() in ("adr.md", "adrs.md")


def _series(written: str) -> str:
    """Records that are numbered D-001 are not those numbered ADR-001."""
    prefix = re.match("[A-Z]+", written)
    return prefix[0].lower() if prefix and not prefix[0].startswith("ADR") else "adr"


def _home(path: str) -> str:
    """The folder that a record speaks for: `pkg` for `pkg/docs/adr/archive/1.md`."""
    return re.split(rf"(?:^|/)(?:\.\w+|docs?|architecture)/|{_RECORD_FOLDER[4:]}", folder_of(path) + "/")[0].rstrip("/")


def _is_archived(written: str) -> bool:
    return re.search(r"(?i)archive|superseded|deprecated|retired|history|legacy", written) is not None


def _opens_entry(statement: Block, start: int, end: int) -> bool:
    """Whether it is the label of a list item, row or heading, as in a catalogue."""
    before, after = statement.text[: start - statement.start], statement.text[end - statement.start :]
    is_first = re.fullmatch(r"[|*`\d\s]*(?:\[[^\]]*\]\(|\[[*`]*)?", before[:400]) is not None
    is_label = re.match(r"[`*]*+(?:\]\([^)]*+)?[)\]`*]*+\s*(?:[-—–:：|(（_]|$)", after[:400]) is not None
    return is_first and is_label and (statement.starts_item or statement.kind != PARAGRAPH)


def _is_followed(document: Document, statement: Block, start: int, end: int) -> bool:
    """False if the text calls the record old, gives it as an example, or asks about it."""
    sentence, sentences = sentence_at(statement, start)[0], sentences_in(statement)
    if not sentence or any(word.key in ("?", "？", "kept", "rejected") for word in sentence):
        return False
    # Sentences refer to one another, so the word for the past need not stand in this one.
    at = sentences.index(sentence)
    near = roles_in([word for each in sentences[max(0, at - 1) : at + 2] for word in each])
    if near & {role.OLD, role.CHANGELOG} or roles_in(words_in(statement)) & {role.GONE, role.REPLACE}:
        return False
    stance = stance_of(document, start, end)
    return stance.kind == ASSERTED or not (stance.is_plain or stance.kind == EXAMPLE)


def _names_successor(statement: Block, record: Record, target: Document, status: Status) -> bool:
    successors = re.findall(
        r"(?<![\d-])0*(\d{1,4})(?![\d]|-\d)|(?<=[A-Za-z]-)0*(\d{1,4})", target.text[status.start : status.end]
    )
    numbers = {"".join(groups) for groups in successors} - {record.number.lstrip("0")}
    cited = re.findall(rf"(?:{_PREFIX}0*|(?<!\d)0+|/)(\d{{1,4}})(?!\d)", statement.text)
    files = re.findall(r"[\w.-]+\.md", target.text[status.start : status.end])
    return any(number in numbers for _, number in cited) or any(name in statement.text for name in files)


def _doubt(source: Source, is_listed: bool) -> str:
    if source.role in (MEMORY, NOTE):
        return "a memory tells what was true once"
    if source.published:
        return "a published skill may cite another project's records"
    return "the line may be an entry of a catalogue" if is_listed else source.not_edited
