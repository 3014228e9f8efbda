"""Faults in the front matter of skills, by the Agent Skills specification and by what Claude Code does."""

import re
from collections.abc import Iterator, Mapping

from memlint.agents import claude_text
from memlint.api import Document, Finding, Place, clip
from memlint.markdown import front_matter

from ._rule_front import key_place, tolerated

_LONGEST = {"name": 64, "description": 1_024, "compatibility": 500}
_CLAUDE_LISTING = 1_536


def skill_faults(document: Document, folder_name: str, for_claude: bool) -> Iterator[Finding]:
    """Claude Code forgives most of what the specification forbids, so those faults only hint for its skills."""
    read = claude_text.front_matter(document)
    if read.fault and document.front_matter and document.front_matter.fault:
        place = document.line_place(document.line_at(read.fault_at))
        message = f"the front matter is not YAML ({read.fault}), so the skill loses its description"
        yield Finding(place, message, "put the value in quotes", subject="yaml")
        return
    if document.front_matter and document.front_matter.fault:
        yield tolerated(document)
    fields = document.front_matter.fields or read.fields if document.front_matter else {}
    texts = {key: value.text for key, value in fields.items() if value.kind == front_matter.TEXT and value.text.strip()}
    if missing := [f"`{key}`" for key in ("name", "description") if key not in texts]:
        message = f"the skill has no {' and no '.join(missing)}"
        advice = "agents choose a skill by its description; add the front matter"
        yield Finding(Place(document.path), message, advice, doubtful=for_claude or "description" in texts)
    name = texts.get("name", folder_name)
    if "name" in texts and (name != folder_name or not re.fullmatch(r"[^\W_A-Z]+(?:-[^\W_A-Z]+)*", name)):
        message = f"the name must be the folder's, `{clip(folder_name)}`, in lower-case letters, digits and hyphens"
        yield Finding(key_place(document, "name"), message, "rename one of them", doubtful=True)
    yield from _lengths(document, texts, for_claude)
    yield from _cut_short(document, for_claude)


def _lengths(document: Document, texts: Mapping[str, str], for_claude: bool) -> Iterator[Finding]:
    listed = len(texts.get("description", "")) + len(texts.get("when_to_use", ""))
    if for_claude and listed > _CLAUDE_LISTING:
        message = f"Claude Code cuts the description, which has {listed:,} characters, at {_CLAUDE_LISTING:,}"
        yield Finding(key_place(document, "description"), message, "move the detail into the body", size=listed)
        return
    for key, most in _LONGEST.items():
        if (length := len(texts.get(key, "").strip())) > most:
            message = f"`{key}` has {length:,} characters, and the Agent Skills specification allows {most:,}"
            is_doubtful = for_claude or key != "description"
            yield Finding(key_place(document, key), message, "shorten it", doubtful=is_doubtful, size=length)


def _cut_short(document: Document, for_claude: bool) -> Iterator[Finding]:
    value = document.loose_front_matter.fields.get("description") if document.loose_front_matter else None
    written = document.text[value.start : value.end] if value else ""
    # `# ` is a comment that is meant; `#12` is part of a sentence.
    comment = r"|(?<= )#(?=\S)" if written[:1] not in "\"'" else ""
    if value and (mark := re.search(("---" if for_claude else "(?!)") + comment, written)):
        place = document.place(value.start + mark.start(), value.end)
        advice = "remove the dashes" if mark[0] == "---" else "put the description in quotes"
        yield Finding(place, f"the description ends at `{mark[0]}`, and the rest is lost", advice)
