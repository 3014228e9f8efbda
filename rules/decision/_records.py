"""Links from instructions to decision records that no longer hold."""

import re
from collections.abc import Iterator
from functools import cache

from memlint.api import Block, Document, Finding, Related, Repo, Source, clip, folder_of, name_of
from memlint.markdown.inlines import LINK
from memlint.text import cue_roles as role
from memlint.text.cue_words import Words, plays, roles_in, skip, words_of
from memlint.text.reading import Reading, letters_of
from memlint.text.stance import RECOMMENDS, stance_at, word_at

from ._readings import readings

_TARGET = r"(?a)(?<![\w./@-])(?:([\w./-]{0,300}\w\.mdx?)\b|(?:ADR|adr)[- ]?(\d{1,4})\b(?![-/]))"
_RECORD_FOLDERS = ("adr", "adrs", "decisions", "decision-records", "architecture-decisions")
_STATUS_CUES = (
    frozenset(b"superseded superceded deprecated obsolete retired replaced withdrawn abandoned".split()),
    ("弃", "废", "取代", "替代", "过时"),
)
_RECORD_NOUNS = frozenset("adr decision record document doc guide page spec rfc plan 文档 决策 方案 记录".split())
# A record gives its status at the top, or under a heading of its own.
_TOP_CHARACTERS = 1500


def superseded_records(repo: Repo) -> Iterator[Finding]:
    status_of = cache(lambda path: _status(repo, path))
    numbered = cache(lambda: _numbered(repo))
    for source, reading in repo.shared(readings):
        for statement in reading.holding((b"md", b"mdx", b"adr")):
            seen = {source.path}
            for target in re.finditer(_TARGET, statement.text):
                path = _resolved(repo, source, target[1]) if target[1] else numbered().get(int(target[2]))
                if path and path not in seen and (status := status_of(path)):
                    seen.add(path)
                    start, end = statement.start + target.start(), statement.start + target.end()
                    if _is_followed(reading, statement, start):
                        yield Finding(
                            source.document.place(start, end),
                            f"`{clip(path)}` no longer holds, but this still points to it",
                            "point to the record that replaces it, or remove the reference",
                            (status,),
                            subject=path,
                        )


def _resolved(repo: Repo, source: Source, written: str) -> str | None:
    paths = (repo.files.join(base, written.lstrip("/")) for base in (folder_of(source.path), source.folder, ""))
    return next((path for path in paths if path in repo.files.listing), None)


def _numbered(repo: Repo) -> dict[int, str | None]:
    """Records by number; None where two share one."""
    found: dict[int, str | None] = {}
    for path in {path for folder in _RECORD_FOLDERS for path in repo.files.listing.containing(f"{folder}/")}:
        number = re.match(r"(?i)(?:adr[-_]?)?(\d{1,4})[-_.]", name_of(path))
        if number and name_of(folder_of(path)) in _RECORD_FOLDERS:
            found[int(number[1])] = None if int(number[1]) in found else path
    return found


def _is_followed(reading: Reading, statement: Block, offset: int) -> bool:
    """A link is judged where its label stands."""
    links = (inline for inline in reading.document.inlines(statement) if inline.kind == LINK)
    offset = next((link.outer_start for link in links if link.start <= offset < link.end), offset)
    word = next((word for word in reading.words(statement) if word.end > offset), None)
    is_cited_as_past = any(word.key in ("history", "历史") for word in reading.words(statement))
    if not word or is_cited_as_past or reading.roles(statement) & {role.GONE, role.REPLACE}:
        return False
    return stance_at(reading, statement, *word_at(reading, statement, word.start)) == RECOMMENDS


def _status(repo: Repo, path: str) -> Related | None:
    # Most linked documents are no records, and their first bytes show it without a parse.
    text = (repo.files.read(path) or b"")[: _TOP_CHARACTERS * 4].decode("utf-8", "replace")
    words, marks = _STATUS_CUES
    if words.isdisjoint(letters_of(text).split()) and (text.isascii() or not any(mark in text for mark in marks)):
        return None
    document = repo.document(path)
    line = _status_line(document) if document else 0
    return Related(document.line_place(line), "its status") if document and line else None


def _status_line(document: Document) -> int:
    is_announced, has_sections = False, False
    for number, line in enumerate(document.text[: _TOP_CHARACTERS * 2].split("\n"), 1):
        is_heading = line.startswith("#")
        lower = line.lower()
        if not line.strip(" -|:") or not (is_announced or not has_sections or "status" in lower or "状态" in lower):
            continue
        words = words_of(line.replace("_by", " by").replace("-by", " by").replace("`", "").replace("|", ":"))
        first = skip(words, 0, role.LABEL_END, role.OPENER, role.BAD)
        if plays(words, first, role.STATUS):
            first = skip(words, first + 1, role.LABEL_END, role.OPENER, role.BAD)
            if first < len(words):
                return number if _is_verdict(words, first) else 0
            is_announced = True
        elif is_announced:
            return number if _is_verdict(words, first) else 0
        elif not has_sections and _is_banner(words, first, is_heading):
            return number
        has_sections = has_sections or line.startswith("##")
    return 0


def _is_verdict(words: Words, first: int) -> bool:
    """The status itself, not "accepted, supersedes 2" or "partly superseded"."""
    at = skip(words, first, role.FILLER, role.BE)
    if plays(words, first, role.STRIKE):
        return role.GONE in roles_in(words)
    if (at > first and words[at - 1].key in ("被", "由")) or plays(words, at, role.BY):
        return role.REPLACE in roles_in(words[at:])
    is_passive = plays(words, at, role.REPLACE) and (plays(words, at + 1, role.BY) or at + 1 == len(words))
    return plays(words, at, role.GONE) or (is_passive and words[at].key[-1] != "s")


def _is_banner(words: Words, first: int, is_heading: bool) -> bool:
    if is_heading:
        marked = [at for at in range(len(words)) if plays(words, at - 1, role.OPENER, role.LABEL_END) or at == 0]
        ends = [skip(words, at, role.BE) + 1 for at in marked if _is_verdict(words, at)]
        return any(end == len(words) or plays(words, end, role.CLOSER, role.LABEL_END, role.BY) for end in ends)
    if first < len(words) and words[first].key in ("this", "本", "此", "该"):
        said = next((at for at in range(first, min(first + 5, len(words))) if plays(words, at, role.BE)), -1)
        nouns = {word.key for word in words[first:said]}
        return said > 0 and _is_verdict(words, said) and not nouns.isdisjoint(_RECORD_NOUNS)
    after = skip(words, first, role.BE) + 1
    is_complete = after == len(words) or plays(words, after, role.BY, role.STOP, role.LABEL_END, role.PAUSE)
    is_empty_field = any(word.key in ("null", "none", "n/a", "false", ":", "-", "]") for word in words[-1:])
    return _is_verdict(words, first) and is_complete and not is_empty_field
