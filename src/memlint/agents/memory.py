"""Where agents cut the index of their memory."""

from bisect import bisect_right

from memlint.agents import claude_text
from memlint.agents.caps import estimate_tokens
from memlint.agents.context import Cut
from memlint.agents.reader import Reader
from memlint.markdown.document import Document


def memory_cut(reader: Reader, agent: str, index: Document) -> Cut | None:
    if f"{agent}-memory-lines" in reader.caps:
        return claude_text.cut(index, reader.caps[f"{agent}-memory-characters"], reader.caps[f"{agent}-memory-lines"])
    if agent != "codex":
        return None
    tokens, text = reader.caps["codex-memory-tokens"], index.text
    kept = bisect_right(range(len(text) + 1), tokens, key=lambda end: estimate_tokens(text[:end])) - 1
    verified = "codex-memory-tokens" not in reader.unverified
    return Cut(kept, len(text), f"about {tokens:,} tokens", verified) if text[kept:].strip() else None
