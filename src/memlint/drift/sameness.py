"""Whether a statement is said elsewhere, whatever its formatting and wrapping."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from memlint.markdown.blocks import CODE, Block

AGENT_NAMES = frozenset(
    "aider claude cline codex copilot cursor gemini junie kimi kiro opencode qwen roo windsurf".split()
)
# What changes when a copy is adapted to another agent: its name and the names of its files.
_NAMES = AGENT_NAMES | frozenset(
    """agent agents assistant assistants clinerules cursorrules instructions llm md mdc vs vscode windsurfrules
    you""".split()
)
# The others count only next to a name, as in "GitHub Copilot CLI".
_NAMING_WORDS = _NAMES | frozenset("ai anthropic cli code coding github google openai rules".split())
_CHINESE_NAMES = ("ai编程助手", "ai助手", "编程助手", "助手", "智能体", "你")
# Next to these, a name is that of a product which the project uses, and so a fact.
_PRODUCT_WORDS = frozenset("api model models provider providers sdk 模 商".split())
_PRODUCT_BEFORE = r"(?:\b(?:api|models?|providers?|sdk)|模 型|[供应] 商)(?: (?:is|are|=|defaults to|是|为|使|用))*$"
_PRODUCT_AFTER = r"(?:(?:as|is|our|default|作|为|是|默|认) )*(?:(?:api|models?|providers?|sdk)\b|模 型)"
_NEAR = 6
_IDLE_WORDS = frozenset("a an and please the 请 的".split())
_SPELLINGS = (
    *(("’", "'"), ("can't", "cannot"), ("won't", "will not"), ("n't", " not"), ("'re", " are"), ("it's", "it is")),
    *(("<->", " "), ("->", " "), ("=>", " "), ("<br>", " ")),
)
_TYPOGRAPHY = (("×", "x"), ("→", "->"), ("—", "-"), ("–", "-"), ("…", "..."), ("≤", "<="), ("≥", ">="))
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789<>=+%"
_TO_SPACES = bytes(byte if byte in _KEPT else 32 for byte in range(256))
_ASCII_MARKS = bytes(byte for byte in range(128) if byte not in _KEPT[:36])
_WORD = r"[a-z0-9<>=+%]+|[\u00c0-\u052f]+|[^\W_]|[≠✅❌✓✗]"
_FEW, _SAMPLED, _SPELLINGS_KEPT = 5, 24, 8


@lru_cache(maxsize=4096)
def plain_words(text: str) -> tuple[str, ...]:
    """In lower case and without marks. Each Chinese character is one."""
    if "、" in text[:3] and text[0].isdigit():
        text = text.partition("、")[2]
    if "](" in text:
        text = re.sub(r"\[([^\[\]]{0,300}+)\]\(([^()\s]{0,500}+)\)", _link_as_words, text)
    text = (re.sub(r"<!--[^<>]{0,500}>", " ", text) if "<!--" in text else text).lower()
    if ">" in text or "'" in text or not text.isascii():
        for written, meant in _TYPOGRAPHY + _SPELLINGS:
            text = text.replace(written, meant)
    words = text.encode().translate(_TO_SPACES).decode().split() if text.isascii() else re.findall(_WORD, text)
    return tuple([word for word in words if word not in _IDLE_WORDS])


def likeness(first: str, second: str) -> float:
    """The share of their words that two texts have in common, from 0 to 1."""
    ours, theirs = _word_set(first), _word_set(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


@lru_cache(maxsize=4096)
def _word_set(text: str) -> frozenset[str]:
    return frozenset(plain_words(text))


def _link_as_words(link: re.Match[str]) -> str:
    """The way to a file depends on where the link stands, so only its name counts."""
    label, target = link[1], link[2] if "://" in link[2] else link[2].rstrip("/").rpartition("/")[2]
    return label if target.removeprefix("mdc:") in label else f"{label} {target}"


def gist_of(text: str, any_agent: bool = False) -> str:
    """The same for two spellings of one statement; with `any_agent`, also if they name different agents."""
    if not any_agent:
        return "".join(plain_words(text))
    words: Sequence[str] = plain_words(text)
    if not _NAMES.isdisjoint(words):
        words = _without_readers(words)
    gist = "".join(words)
    for word in () if gist.isascii() else _CHINESE_NAMES:
        gist = gist.replace(word, "")
    return gist


def _without_readers(words: Sequence[str]) -> list[str]:
    kept: list[str] = []
    has_product, end = not _PRODUCT_WORDS.isdisjoint(words), 0
    for run in (list(run) for _, run in groupby(words, _NAMING_WORDS.__contains__)):
        start, end = end, end + len(run)
        if _NAMES.isdisjoint(run):
            kept += run
        elif has_product and not AGENT_NAMES.isdisjoint(run) and "md" not in run:
            before, after = " ".join(words[max(0, start - _NEAR) : start]), " ".join(words[end : end + _NEAR])
            is_last = not after or after[0].isdigit()
            if (is_last and re.search(_PRODUCT_BEFORE, before)) or re.match(_PRODUCT_AFTER, after):
                kept += run
    return kept


def _divisions(text: str) -> list[list[str]]:
    """The ways in which a paragraph may have been broken into items."""
    # The API imports this module on every run, and the lexicon is slow to import.
    from memlint.text.cue_words import split_sentences

    lines = text.split("\n")
    is_wrapped = any(line.lstrip()[:1].islower() for line in lines[1:])
    return [parts for parts in (split_sentences(text), [] if is_wrapped else lines) if len(parts) > 1]


@lru_cache(maxsize=4096)
def _gists(text: str, any_agent: bool) -> list[tuple[str, str]]:
    """Of the whole and of each part. Copies share most of their statements, and so most of this work."""
    parts = [text, *(part for division in _divisions(text) for part in division)]
    return [(gist_of(part, any_agent), part) for part in parts]


class Holdings:
    """The statements that some files hold, indexed only when a plain look-up fails."""

    def __init__(self, statements: Iterable[Block], any_agent: bool = False) -> None:
        self.statements, self._any_agent = list(statements), any_agent
        self._exact = {statement.text: statement for statement in reversed(self.statements)}

    @cached_property
    def _by_gist(self) -> dict[str, list[tuple[str, Block]]]:
        index: dict[str, list[tuple[str, Block]]] = {}
        for text, statement in self._exact.items():
            for gist, part in _gists(text, self._any_agent):
                index.setdefault(gist, []).append((part, statement))
        return index

    def holder(self, statement: Block) -> Block | None:
        """The statement that says the same, or the last of several that say it together."""
        if found := self._exact.get(statement.text) or self.holder_of(statement.text, statement.kind):
            return found
        for parts in _divisions(statement.text):
            holders = [self.holder_of(part, statement.kind) for part in parts]
            if all(holders):
                return holders[-1]
        return None

    def holder_of(self, text: str, kind: str) -> Block | None:
        """Like `holder`, for one sentence."""
        for other, holder in self._by_gist.get(gist_of(text, self._any_agent), ())[:_SPELLINGS_KEPT]:
            if self._keeps_literals(text, kind, other) and self._keeps_literals(other, holder.kind, text):
                return holder
        return None

    def _keeps_literals(self, text: str, kind: str, other: str) -> bool:
        """Marks and letter case do matter in code, in patterns and in numbers, and one picture is not another."""
        literals = [text.partition(" #")[0].removeprefix("$ ")] if kind == CODE else text.split("`")[1::2]
        if self._any_agent:
            literals = [literal for literal in literals if _NAMES.isdisjoint(plain_words(literal))]
        within, pictures = _tight(other), (_pictures(text), _pictures(other))
        are_kept = all(_tight(literal) in within for literal in literals[:50] if literal.isascii())
        return (
            are_kept and _marked_words(text) == _marked_words(other) and (not all(pictures) or len(set(pictures)) == 1)
        )

    @cached_property
    def _letters(self) -> bytes:
        return _letters_of(" ".join(self._exact))

    def may_hold_some(self, statements: Sequence[Block]) -> bool:
        """A quick look at a sample, which spares the index for texts that have next to nothing in common."""
        sample = statements[:: len(statements) // _SAMPLED + 1]
        found = sum(_letters_of(statement.text[:60]) in self._letters for statement in sample)
        return len(sample) <= _FEW or found * 6 >= len(sample)


def _tight(text: str) -> str:
    for written, meant in () if text.isascii() else _TYPOGRAPHY:
        text = text.replace(written, meant)
    return "".join(text.replace('"', "'").replace("\\|", "|").split())


def _marked_words(text: str) -> list[str]:
    """The decimal points, and each wildcard with the marks around it, as in `_*.` and `/**`."""
    if "*" in text:
        # Takes out the stars of emphasis, but not those of a pattern such as `**/a/**`.
        text = re.sub(
            r"(?<![\w/*.-])(\*{1,3})(?![\s*/]|(?<!\*\*)[._])(.{1,300}?)(?<![\s/])\1",
            r"\2",
            text.replace("\\*", "*"),
            flags=re.DOTALL | re.ASCII,
        )
    return re.findall(r"\d\.\d|(?<=\w)[/_.-][/_.*-]{0,9}\*[/_.*-]{0,9}?(?![/_*-])|\*[*/_.-]{0,9}[/_.-](?=\w)", text)


def _pictures(text: str) -> str:
    return (
        ""
        if text.isascii()
        else "".join(c for c in text if "\u2600" <= c < "\u2c00" or "\U0001f000" <= c < "\U00020000")
    )


def _letters_of(text: str) -> bytes:
    for mark in "" if text.isascii() else "，。：；、（）！？“”‘’—–→":
        text = text.replace(mark, "")
    return text.lower().encode(errors="replace").translate(None, _ASCII_MARKS)
