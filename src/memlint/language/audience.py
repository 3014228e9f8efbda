"""Which statements are substance for every agent, and which are about the file itself or for one agent alone."""

from memlint.language.sameness import AGENT_NAMES, sentences_of, words_of
from memlint.markdown.blocks import CODE, HEADER, HEADING, HTML, Block
from memlint.markdown.document import Document

# Cues are in lower case, and match anywhere in a text whose white space is single spaces.
_FILE_NAMES = ("agents.md", "agent.md", "claude.md", "gemini.md", "qwen.md", "copilot-instructions", ".cursorrules")
_THIS_FILE = (
    *("this file", "this document", "this guide", "these instructions", "these guidelines", "these notes"),
    *("本文件", "本文档", "此文件", "此文档", "该文件", "这个文件", "本指南", "这份"),
)
_GUIDES = (
    *("guid", "instruct", "context", "notes for", "rules for", "read by", "is for", "helps", "tells", "onboard"),
    *("指导", "指引", "指南", "说明", "参考", "上下文", "阅读", "读取"),
)
_OPENINGS = ("guid", "instructions", "notes for", "context for", "project instructions", "repository guid", "you are")
_READERS = AGENT_NAMES | {"agent", "agents", "ai", "assistant", "assistants", "llm", "llms"}
_CHINESE_READERS = ("助手", "智能体", "代理")
_KEPT_ALIKE = (
    *("sync", "identical", "mirror", "same update", "same change", "same content", "copy of", "duplicate"),
    *("update both", "edit both", "generated from", "同步", "一致", "镜像", "副本", "相同", "生成"),
)
_FEATURES = (
    *("subagent", "sub-agent", "plan mode", "slash command", "todowrite", "ultrathink", "askuserquestion", "task tool"),
    *("apply_patch", "/compact", "/clear", "子代理", "子智能体", "计划模式", "规划模式", "斜杠命令"),
)
_PRODUCTS = ("claude code", "codex cli", "gemini cli", "copilot chat", "copilot cli")
_ADDRESSES = (
    *("{} only", "{}-only", "{}-specific", "{} specific", "for {}", "in {},", "you are {}", "using {}", ".{}/"),
    *("({})", "{} 专", "{}专", "仅 {}", "仅限 {}", "仅{}", "仅限{}", "如果你是 {}", "在 {} 中"),
)
_POINTS = (
    *_THIS_FILE,
    *(
        "that file",
        "source of truth",
        "canonical",
        "authoritative",
        "duplicate",
        " there",
        " here",
        "唯一",
        "为准",
        "这里",
    ),
)
_EVERYDAY_NAMES = frozenset({"cursor"})
_TITLE_BLOCKS, _INTRO_BLOCKS, _LONGEST_NOTE = 3, 6, 600


def plain_text(text: str) -> str:
    """As cues are written."""
    return " ".join(text[:_LONGEST_NOTE].lower().replace("*", "").replace("`", "").split())


def has_cue(plain: str, cues: tuple[str, ...]) -> bool:
    return any(map(plain.__contains__, cues))


def title_of(document: Document) -> Block | None:
    """A first-level heading at the top."""
    first = document.headings[0] if document.headings else None
    return first if first and first.level == 1 and first.position < _TITLE_BLOCKS else None


def substance_of(document: Document) -> list[Block]:
    """The statements without headings, rules of tables, tags and imports. A heading over nothing is a statement."""
    heads = {block.section for block in document.blocks}
    return [
        statement
        for statement in document.statements
        if statement.kind != HEADER
        and (statement.kind != HEADING or (statement.position not in heads and statement != document.statements[0]))
        and not _is_markup(statement)
    ]


def _is_markup(statement: Block) -> bool:
    text = statement.text
    if statement.kind == HTML:
        return text.startswith("<") and text.find(">") == len(text) - 1
    return is_import_list(statement) or (len(text) < 5 and not words_of(text))


def is_import_list(statement: Block) -> bool:
    text = statement.text
    return text[:1] == "@" and statement.kind != CODE and all(word[0] == "@" for word in text.split())


def is_upkeep_note(text: str) -> bool:
    """It says that instruction files are kept alike."""
    plain = plain_text(text)
    return has_cue(plain, _FILE_NAMES) and has_cue(plain, _KEPT_ALIKE)


def is_about_file(sentence: str, statement: Block) -> bool:
    """An opening line that says whom the file is for, or a note on its upkeep."""
    if statement.kind == CODE:
        return False
    if is_upkeep_note(statement.text if statement.position < _INTRO_BLOCKS else sentence):
        return True
    if statement.position >= _INTRO_BLOCKS or statement.depth:
        return False
    plain = plain_text(sentence)
    has_reader = not _READERS.isdisjoint(words_of(plain)) or has_cue(plain, _CHINESE_READERS)
    if has_cue(plain, _THIS_FILE):
        return has_reader or has_cue(plain, _GUIDES)
    return has_reader and (plain.startswith(_OPENINGS) or (not plain.isascii() and has_cue(plain, _GUIDES)))


def is_boilerplate(statement: Block) -> bool:
    return all(is_about_file(sentence, statement) for sentence in sentences_of(statement.text))


def is_pointer(statement: Block, name: str) -> bool:
    """In a file that refers to the file `name`: whether the statement is a part of that reference."""
    return name in statement.text or (not statement.depth and has_cue(plain_text(statement.text), _POINTS))


def is_for_one_agent(statement: Block) -> bool:
    """It addresses an agent by name, or speaks of what only some agents have."""
    plain = plain_text(statement.text)
    if has_cue(plain, _FEATURES) or has_cue(plain, _PRODUCTS):
        return True
    for name in AGENT_NAMES.intersection(words_of(plain)):
        if name in _EVERYDAY_NAMES and name.title() not in statement.text and f".{name}/" not in plain:
            continue
        if statement.kind == HEADING and name not in _EVERYDAY_NAMES:
            return True
        labels = (f"{name}:", f"{name}：", f"{name} rules", f"{name} notes")
        if plain == name or plain.startswith(labels) or any(form.format(name) in plain for form in _ADDRESSES):
            return True
    return False


def one_agent_sections(document: Document) -> dict[int, int]:
    """For each heading that is or comes under one for a single agent, the position of that one."""
    found: dict[int, int] = {}
    title = title_of(document)
    for heading in document.headings:
        if heading.section in found:
            found[heading.position] = found[heading.section]
        elif heading != title and is_for_one_agent(heading):
            found[heading.position] = heading.position
    return found
