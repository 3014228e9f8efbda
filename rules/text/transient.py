"""An instruction file holds a task note or a pasted conversation.

It is loaded in every session, long after the task is done. Such notes belong in an issue or in memory.

Bad:

    ==> AGENTS.md <==
    - TODO: finish the refund fix tomorrow.

Good:

    ==> AGENTS.md <==
    - Give each `TODO` comment an issue number.
"""

from collections.abc import Iterator

from memlint.api import HINT, Document, Finding, Options, Repo, blocks, paragraphs_with

ID = "text-transient"
LEVEL = HINT
_LABELS = ("todo", "fixme", "wip", "current task", "next session", "note to self", "待办", "当前任务", "临时")
_OPENINGS = tuple(label + colon for label in _LABELS for colon in ":：")
_PHRASES = (
    *("tomorrow", "later today", "this afternoon", "currently working on", "currently debugging", "i left off"),
    *("明天", "今天下午", "正在调试", "正在排查", "稍后继续"),
)
_ASKERS, _ANSWERERS = ("user", "human", "用户"), ("assistant", "claude", "ai", "chatgpt", "codex", "助手")
_EXAMPLES = ("example", "sample", "e.g.", "示例", "例如", "例子")
_FEWEST_TURNS = 3


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        if ".local." not in source.path:
            yield from _task_notes(source.document)
            yield from _conversation(source.document)


def _task_notes(document: Document) -> Iterator[Finding]:
    for statement, prose in paragraphs_with(document, _OPENINGS + _PHRASES):
        unquoted = " ".join(prose.replace("“", '"').replace("”", '"').split('"')[::2])
        if prose.removeprefix("[ ] ").startswith(_OPENINGS) or any(phrase in unquoted for phrase in _PHRASES):
            place = document.place(statement.start, statement.end)
            yield Finding(place, "this looks like a note on one task", "move it to an issue, or remove it")


def _conversation(document: Document) -> Iterator[Finding]:
    if not any(asker in document.lower for asker in _ASKERS):
        return
    turns: dict[int, list[tuple[int, bool]]] = {}
    for block in (block for block in document.blocks if block.kind == blocks.PARAGRAPH):
        for number, line in enumerate(block.text.split("\n"), block.line):
            speaker, colon, _ = line[:20].replace("：", ":").replace("*", "").strip().lower().partition(":")
            if colon and (speaker in _ASKERS or speaker in _ANSWERERS):
                turns.setdefault(block.section, []).append((number, speaker in _ASKERS))
    for section, found in turns.items():
        is_example = section >= 0 and any(cue in document.blocks[section].text.lower() for cue in _EXAMPLES)
        if len(found) >= _FEWEST_TURNS and len({asks for _, asks in found}) == 2 and not is_example:
            message = "this looks like a pasted conversation"
            yield Finding(document.line_place(found[0][0]), message, "keep what it taught as a rule, and remove it")
