"""Tells a changelog, a plan or a record. It speaks of another time, so it is never stale."""

import re

from memlint.agents.roles import BUNDLED, IMPORTED, LINKED
from memlint.view.repo import Source

_WORDS = (
    r"change.?logs?|changes|history|news|release.?notes|plans?|planning|roadmap|todos?|backlog|proposals?|rfcs?|drafts?"
    r"|adrs?|decisions?|post.?mortems?|retro(?:spective)?s?|journal|(?:work|dev).?log|progress|20\d\d-?[01]\d-?[0-3]\d"
    r"|active.?context|tasks|migration|lessons"
)
_CHINESE_WORDS = "更新日[志誌]|[变變]更|[计計][划劃]|[规規][划劃]|路[线線][图圖]|[决決]策|[记紀記][录錄]|[历歷]史"


def is_record(source: Source) -> bool:
    """It has one of the words in its path, or at the end of its title."""
    if source.role == BUNDLED:
        return "/changelog" in source.path.lower()
    if source.role not in (LINKED, IMPORTED):
        return False
    if re.search(rf"(?i)(?<![a-z])(?:{_WORDS})(?![a-z])|{_CHINESE_WORDS}", source.path):
        return True
    document = source.document
    title = document.text[document.body_start : document.body_start + 200].lstrip().partition("\n")[0]
    return bool(re.match(rf"(?i)#+ (?:ADR.?\d|(?:.* )?(?:{_WORDS})\s*(?:$|:)|.*(?:{_CHINESE_WORDS})$)", title))
