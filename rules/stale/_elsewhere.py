"""What the instructions place in another repository, or call optional."""

from memlint.agents.roles import IMPORTED, INSTRUCTIONS, RULE
from memlint.api import Repo, is_outside
from memlint.text.presence import DOUBTED, presence_here

from ._lookup import Lookup
from ._mentions import TARGET, Missing, named_in
from ._setting import Setting

# A statement without one of these is not read.
_SIGNS = ("repo", "project", " its ", "exist", "present", "missing", "absent", "仓库", "项目", "存在")


def is_elsewhere(repo: Repo, missing: Missing) -> bool:
    """Said once of a path, it holds in every file, and for all else in the same missing folder."""
    gap = repo.shared(Lookup).gap(missing.base, missing.named.written)
    return missing.named.form != TARGET and gap in repo.shared(_gaps)


def _gaps(repo: Repo) -> set[str]:
    lookup, gaps = repo.shared(Lookup), set()
    for source in repo.with_role(INSTRUCTIONS, RULE, IMPORTED):
        document, setting = source.document, Setting(source.document)
        for block in () if is_outside(source.path) else document.blocks:
            if "/" in block.text and any(map(block.text.lower().__contains__, _SIGNS)):
                for named in named_in(document, block):
                    gap = lookup.gap(source.folder, named.written)
                    is_open = gap and gap not in gaps and not repo.files.exists(gap)
                    if is_open and setting.presence(block, named.start, named.end, presence_here) == DOUBTED:
                        gaps.add(gap)
    return gaps
