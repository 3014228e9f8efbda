"""Tells the files that a team does not edit: generated, pinned by a lock file, or archived."""

import re
from functools import cached_property

from memlint.agents.reader import Reader
from memlint.agents.roles import FileRole
from memlint.markdown.document import Document
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_outside, name_of

GENERATED, PINNED, ARCHIVED = "the file is generated", "a lock file pins the file", "the file is archived"
_ARCHIVES = frozenset({"archive", "archived", "archives", "归档", "歸檔"})
_SKILL_LOCKS = ("skills-lock.json", ".agents/.skill-lock.json", ".clawhub/lock.json")
_NOTICE_CHARACTERS = 600
_MADE = r"generated|synced from|copied from|built from|生成"
_HANDS_OFF = (
    r"(?:do not|don't|never|not be) (?:hand.|manually |directly )?(?:edit|modif)|be overwritten"
    r"|(?:请勿|請勿|不要|禁止)(?:手[动動工]|直接)?(?:编辑|編輯|修改)"
)


class Upkeep:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._files = reader, reader.files

    def why_not_edited(self, document: Document, file_role: FileRole) -> str:
        """One of the reasons above, or "" for a file of the team's own."""
        if file_role.bundle and not file_role.published and self._is_pinned(file_role.folder, file_role.bundle):
            return PINNED
        if _has_notice(document) or globs.covers(self._marked_generated, document.path):
            return GENERATED
        # A skill may be called "archive".
        above = folder_of(file_role.bundle or ("" if is_outside(document.path) else document.path))
        return ARCHIVED if any(part.strip("._") in _ARCHIVES for part in above.lower().split("/")) else ""

    def _is_pinned(self, folder: str, skill: str) -> bool:
        locks = [self._files.join(folder, name) for name in _SKILL_LOCKS]
        entries = self._reader.setting(locks, "skills", name_of(skill))
        return any(isinstance(entry, dict) and entry.get("sourceType") != "local" for entry in entries)

    @cached_property
    def _marked_generated(self) -> list[str]:
        """The patterns that `.gitattributes` marks as generated or vendored."""
        rows = map(str.split, (self._files.read(".gitattributes") or b"").decode(errors="replace").splitlines())
        marks = {"linguist-generated", "linguist-generated=true"}
        return [row[0] for row in rows if marks.intersection(row[1:]) and not row[0].startswith("#")]


def _has_notice(document: Document) -> bool:
    """A notice at the top about the whole file. One about a marked section leaves the rest to the team."""
    top = document.text[: document.body_start + _NOTICE_CHARACTERS].lower()
    if not any(word in top for word in _MADE.split("|")):
        return False
    if re.search(r"(?m)^\s*generated_?by:|@generated\b", top[: document.body_start] or top[:100]):
        return True
    opening = re.sub(r"\A\s*# .*\n", "", top[document.body_start :]).lstrip().partition("\n\n")[0]
    notice = " ".join(opening.split())
    if re.search(r"\b(?:begin|start|section|block|between|below this)\b|:(?:begin|start)|_start", notice):
        return False
    if re.match(r"<!-- *(?:this file (?:is|was) )?(?:auto.?|automatically )?generated (?:by|from)", notice):
        return True
    is_about_itself = notice.startswith(("<!--", "# ", ">")) or re.search(
        "this (?:file|document)|[本此]文[件档]", notice
    )
    return bool(is_about_itself and re.search(_MADE, notice) and re.search(_HANDS_OFF, notice))
