"""How well the present tree shows that a missing path in prose is meant to be in this repository.

This is all that a shallow clone has, and all that can catch a path that was wrong from the start. Only plain structure
is strong: the path starts in a folder that exists, or the other entries of its list exist.
"""

import re

from memlint.agents.roles import NAMED_FILES
from memlint.references.paths.lookup import Lookup, tail_of
from memlint.references.paths.mentions import SPAN, Mention
from memlint.references.paths.siblings import SiblingPaths
from memlint.references.paths.spelling import (
    PAGE_SUFFIXES,
    is_authored,
    is_bare,
    is_file_name,
    is_glob,
    is_made_by_tools,
    is_tool_convention,
)
from memlint.references.placeholders import is_placeholder
from memlint.references.verdicts import NONE, STRONG, WEAK
from memlint.workspace.paths import folder_of, name_of, suffix_of


def is_claim(written: str) -> bool:
    """False for a placeholder, for what tools make, and for two files joined by a slash that means "or"."""
    return not (is_placeholder(written) or is_made_by_tools(written) or is_file_name(folder_of(written.rstrip("/"))))


def is_pointed_to(mention: Mention) -> bool:
    """Whether the words before it send the reader there, as a link would: "see", "is defined in"."""
    from memlint.text.stance import ASSERTED

    stance = mention.reference.stance
    return stance.kind == ASSERTED and stance.is_plain


def is_for_things_to_come(mention: Mention) -> bool:
    """Whether the words about a folder say what is to be put there. Git keeps no empty folder."""
    from memlint.text.stance import tells_what_goes_there

    return tells_what_goes_there(mention.reference.document, mention.reference.start)


class Evidence:
    """For the paths of one file."""

    def __init__(self, lookup: Lookup, homes: tuple[str, ...], siblings: SiblingPaths) -> None:
        self._lookup, self._files, self._homes, self._siblings = lookup, lookup.files, homes, siblings

    def of(self, mention: Mention, anchor: str | None) -> int:
        """`anchor` is the folder from which the start of the path exists, if there is one."""
        written = mention.written
        if self._is_shorthand(mention, anchor):
            return NONE
        if is_tool_convention(tail_of(written)) or (anchor is None and self._starts_with_repository(mention)):
            return WEAK
        if written.endswith("/"):
            evidence = self._of_folder(mention, anchor)
            return WEAK if evidence == STRONG and is_for_things_to_come(mention) else evidence
        if not is_file_name(written):
            return self._of_module(mention, anchor)
        return self._of_bare_file(mention) if is_bare(written) else self._of_file(mention, anchor)

    def _is_shorthand(self, mention: Mention, anchor: str | None) -> bool:
        """Whether it starts with an import alias, the repository's name, or the name of a package without its `src`."""
        first, _, rest = tail_of(mention.written).partition("/")
        reference = mention.reference
        if rest and reference.document.text.endswith("@", 0, reference.start) and suffix_of(rest) not in PAGE_SUFFIXES:
            return True
        if not rest or anchor in self._homes:
            return False
        return ("/" in rest and self._lookup.holds("", rest)) or bool(self._lookup.bases_of(f"{first}/src/{rest}"))

    def _starts_with_repository(self, mention: Mention) -> bool:
        """As `handbook/README.md` does in a text that names `acme/handbook`."""
        first, _, rest = tail_of(mention.written).partition("/")
        text = mention.reference.document.text
        if not rest or f"/{first}" not in text:
            return False
        owners = re.findall(rf"(?:github\.com/|`)([\w-]+)/{re.escape(first)}(?![\w/.-])", text)
        return not all(map(self._lookup.bases_of, owners))

    def _is_listed(self, mention: Mention) -> bool:
        """Whether it opens an item or a cell, and most of the other entries exist."""
        return mention.slot >= 0 and self._siblings.of(mention).mostly_exist

    def _has_parent(self, mention: Mention, anchor: str | None) -> bool:
        parent = folder_of(mention.written.rstrip("/"))
        return anchor is not None and self._files.is_folder(self._files.join(anchor, parent))

    def _of_file(self, mention: Mention, anchor: str | None) -> int:
        written = mention.written
        if "*" in written:
            # A pattern also covers the files to come, and one for data is mostly about what a program writes.
            is_written_by_hand = is_authored(written) or written.startswith(".github/workflows/")
            return STRONG if is_written_by_hand and self._has_parent(mention, anchor) else WEAK
        # Entries that start from many folders may as well start from another repository.
        siblings = self._siblings.of(mention)
        has_one_base = siblings.sharing * 3 >= siblings.found * 2 and (
            siblings.base in self._homes or siblings.sharing > 2
        )
        is_listed = self._is_listed(mention) and (anchor is not None or has_one_base)
        if anchor in self._homes or (anchor is not None and is_authored(written)) or is_listed:
            return STRONG
        if suffix_of(written) in PAGE_SUFFIXES and is_pointed_to(mention):
            return STRONG
        return WEAK if is_authored(written) or mention.form == SPAN else NONE

    def _of_bare_file(self, mention: Mention) -> int:
        name, siblings = tail_of(mention.written), self._siblings.of(mention)
        # A pattern, or the ending of a name.
        if is_glob(name) or name[0] in "._" or not is_authored(name):
            return NONE
        if self._is_listed(mention) and siblings.sharing * 3 >= siblings.number * 2:
            return STRONG
        if (siblings.found or not siblings.number) and self._siblings.folder_above(mention) is not None:
            return STRONG
        is_script = mention.written.startswith("./") and name.endswith(".sh")
        if is_script or (name in NAMED_FILES and is_pointed_to(mention)):
            return STRONG
        return WEAK if mention.form == SPAN else NONE

    def _of_folder(self, mention: Mention, anchor: str | None) -> int:
        """Text often names a folder as the place for things to come, and git keeps no empty folder."""
        written, siblings = mention.written, self._siblings.of(mention)
        if is_bare(written):
            is_beside_others = 0 < siblings.sharing == siblings.number and siblings.base in self._homes
            is_strong = is_beside_others or (self._is_listed(mention) and siblings.base in self._homes)
            return NONE if mention.form != SPAN or is_glob(written) else STRONG if is_strong else WEAK
        if self._is_listed(mention):
            return STRONG
        if anchor is not None and anchor in self._homes and self._has_parent(mention, anchor):
            parent = folder_of(self._files.join(anchor, written))
            is_entry = mention.slot >= 0 and siblings.found * 2 >= siblings.number
            if is_entry or is_pointed_to(mention) or self._siblings.names_others_in(mention, parent):
                return STRONG
        return WEAK if anchor is not None or mention.form == SPAN else NONE

    def _of_module(self, mention: Mention, anchor: str | None) -> int:
        """Words joined by slashes may be a branch or a package, and a package may be followed by a symbol in it."""
        if mention.form != SPAN or anchor not in self._homes:
            return NONE
        is_deep = tail_of(mention.written).count("/") > 1 and self._has_parent(mention, anchor)
        is_strong = is_deep or self._siblings.of(mention).found
        name = name_of(mention.written)
        return STRONG if is_strong and name == name.lower() and "." not in name else WEAK
