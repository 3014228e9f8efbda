"""What a statement stands under, and when two such frames clearly mean different things."""

from functools import lru_cache

from memlint.drift.sameness import plain_words
from memlint.markdown.blocks import HEADING, PARAGRAPH, Block
from memlint.markdown.document import Document

# Cues are words with spaces between them, and each Chinese character is a word.
_BANS = (
    *("do not", "must not", "may not", "should not", "not allowed", "not recommended", "not", "never", "cannot"),
    *("do nots", "donts", "avoid", "forbidden", "prohibited", "banned", "disallowed", "denied", "unsafe", "bad"),
    *("禁 止", "严 禁", "不 要", "不 得", "不 可 以", "不 允 许", "不 应 该", "不 推 荐", "不 能", "避 免", "勿"),
)
_ORDERS = (
    *("do s", "do", "dos", "always", "allowed", "permitted", "must", "may", "can", "should", "required", "safe"),
    *("recommended", "good", "允 许", "必 须", "推 荐", "应 该", "可 以", "务 必"),
)
_FILLERS = frozenset(
    "you these this following below are is in on for only environment rules 以 下 这 些 事 项 在 中 环 境".split()
)
# In each line, the places between the bars exclude each other.
_SCOPES = (
    "local locally dev development 本地 开发 | staging 预发 | production prod 生产 线上",
    "backend server api 后端 服务端 | frontend client web ui 前端 客户端",
    "windows | macos mac | linux | ios | android",
)
_LONGEST_FRAME = 200


def is_label(block: Block) -> bool:
    """A paragraph in bold that does the work of a heading."""
    text = block.text.rstrip(":：")
    is_bold = text[:2] == text[-2:] == "**" and text.count("**") == 2
    return block.kind == PARAGRAPH and is_bold and text[-3] not in ".!。！"


def announces(block: Block) -> bool:
    return block.kind == PARAGRAPH and block.text.rstrip("*_").endswith((":", "："))


def number_of(document: Document, block: Block) -> int | None:
    """The number that a list item is written with."""
    if not block.starts_item:
        return None
    marks = document.text[document.line_start(block.line) : block.start].split()
    return int(digits) if marks and (digits := marks[-1][:-1]).isdecimal() and len(digits) < 10 else None


@lru_cache(maxsize=32)
def frames_in(document: Document) -> list[tuple[Block, ...]]:
    """For each block, nearest first: its table header, outer items, the line that announces it, and its headings."""
    blocks, lead = document.blocks, -1
    frames: list[tuple[Block, ...]] = []
    below: dict[int, tuple[Block, ...]] = {-1: ()}
    for block in blocks:
        is_prose = not block.depth and block.kind in (PARAGRAPH, HEADING)
        above = block.parent if block.parent >= 0 else block.section if is_prose or lead < 0 else lead
        if above not in below:
            below[above] = (blocks[above], *frames[above])
        frames.append(below[above])
        if is_prose:
            lead = block.position if announces(block) or is_label(block) else -1
    return frames


@lru_cache(maxsize=1024)
def sense_of(text: str) -> tuple[int, str]:
    """-1 for a ban, 1 for an order or a permission, else 0; and the words that say what it is about."""
    rest, sense = f" {' '.join(plain_words(text[:_LONGEST_FRAME]))} ", 0
    for sign, cues in ((-1, _BANS), (1, _ORDERS)):
        for cue in cues:
            if f" {cue} " in rest:
                rest, sense = rest.replace(f" {cue} ", " "), sense or sign
    return sense, "".join(word for word in rest.split() if word not in _FILLERS)


def are_opposed(first: Block, second: Block) -> bool:
    """One bans what the other orders or allows. A name such as "Patterns" may stand for "Patterns to avoid"."""
    (low, about), (high, other) = sorted((sense_of(first.text), sense_of(second.text)))
    is_negated = announces(first) and announces(second) and len(about) > 0
    is_negated = is_negated and any(word in ("not", "never", "不") for word in plain_words(first.text + second.text))
    return low < 0 and about == other and (high > 0 or (high == 0 and is_negated))


@lru_cache(maxsize=1024)
def scope_of(text: str) -> tuple[int, int] | None:
    """For a frame that only names a place where rules apply, the kind of place and which one it is."""
    about = sense_of(text)[1]
    for kind, line in enumerate(_SCOPES):
        for which, names in enumerate(line.split("|")):
            if about in names.split():
                return kind, which
    return None


def are_rival_scopes(first: Block, second: Block) -> bool:
    ours, theirs = scope_of(first.text), scope_of(second.text)
    return bool(ours and theirs and ours[0] == theirs[0] and ours != theirs)


def is_telling(heading: Block) -> bool:
    """It bans, allows or limits what is under it, so it is more than a name."""
    words = plain_words(heading.text)
    return sense_of(heading.text)[0] != 0 or any(map(scope_of, [heading.text, *words[:_LONGEST_FRAME]]))
