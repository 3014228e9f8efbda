"""Finds the dead paths in prose and code, and weighs what the present tree shows about each."""

from memlint.references.paths.lookup import Lookup, Missing, homes_of, tail_of
from memlint.references.paths.mentions import BUNDLED_FILE, SAMPLE, SPAN, WORD, Mention
from memlint.references.paths.siblings import SiblingPaths, Siblings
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
from memlint.references.shell import folder_after
from memlint.references.verdicts import NONE, STRONG, WEAK
from memlint.text.stance import ASSERTED
from memlint.view.repo import Source
from memlint.workspace.paths import folder_of, is_within, name_of, suffix_of


class ProsePaths:
    """The paths of one file that are not in a link or a tree."""

    def __init__(self, lookup: Lookup, source: Source, mentions: list[Mention]) -> None:
        self._lookup, self._files, self._source, self._homes = lookup, lookup.files, source, homes_of(source)
        self._siblings = SiblingPaths(lookup, source, mentions)

    def missing(self, mention: Mention) -> Missing | None:
        if mention.written.startswith("/"):
            return self._from_root(mention.narrowed(1, len(mention.written)))
        written, lookup = mention.written, self._lookup
        # In source code, a lone name is as likely to be made up, or the end of an expression.
        if (mention.form == SAMPLE and is_bare(written)) or any(lookup.holds(home, written) for home in self._homes):
            return None
        nearby = self._siblings.nearby(mention.block)
        if any(lookup.holds(base, written) for base in nearby):
            return None
        if lookup.is_anywhere(written):
            return self._moved_away(mention, nearby)
        if written.startswith("../"):
            return self._above(mention)
        anchor, evidence = self._anchor(mention, nearby), NONE
        base = self._homes[0] if anchor is None else anchor
        if mention.form == BUNDLED_FILE:
            evidence = STRONG
        elif mention.form in (SPAN, WORD):
            siblings = self._siblings.of(mention)
            base = siblings.base if anchor is None and siblings.sharing else base
            evidence = self._evidence(mention, anchor, siblings)
        if any(lookup.may_hold(start, written) for start in dict.fromkeys([*self._homes, *nearby, base])):
            return None
        is_claimed = evidence and not is_placeholder(written) and not is_made_by_tools(written)
        return Missing(mention, base, evidence if is_claimed else NONE, (tail_of(written),))

    def missing_in_command(self, mention: Mention) -> Missing | None:
        """A file that a command runs. After a `cd` that leads nowhere, nothing is known."""
        written, lookup, text = mention.written, self._lookup, self._source.document.text
        folder = folder_after(self._files, self._source.folder, [text[start:end] for start, end in mention.folders])
        bases = dict.fromkeys([folder or "", *self._homes])
        if folder is None or any(lookup.holds(base, written) or lookup.may_hold(base, written) for base in bases):
            return None
        if lookup.is_anywhere(written):
            patterns = (f"/{self._files.join(folder, written)}",)
            return None if is_bare(written) else Missing(mention, folder, NONE, patterns)
        first = tail_of(written).partition("/")[0]
        base = next((base for base in bases if self._files.is_folder(self._files.join(base, first))), None)
        is_file = is_file_name(written) or base is not None or first.startswith("script")
        # One plain word, as in `python app.py`, often stands for the reader's own file.
        is_vague = is_bare(written) and first.rpartition(".")[0].isalpha() and not written.endswith((".sh", ".txt"))
        is_claimed = is_file and not is_placeholder(written) and not is_made_by_tools(written)
        evidence = NONE if not is_claimed else WEAK if is_vague else STRONG
        return Missing(mention, folder if base is None else base, evidence, (tail_of(written),))

    def _from_root(self, mention: Mention) -> Missing | None:
        """Most of these are routes, slash commands and system paths."""
        written, lookup = mention.written, self._lookup
        if is_bare(written) or any(lookup.holds(at, written) or lookup.may_hold(at, written) for at in self._homes):
            return None
        is_claimed = mention.form in (SPAN, WORD) and is_file_name(written) and not lookup.is_anywhere(written)
        is_claimed = is_claimed and self._files.is_folder(written.partition("/")[0])
        is_claimed = is_claimed and not is_placeholder(written) and not is_made_by_tools(written)
        return Missing(mention, "", STRONG if is_claimed else NONE, self._from_homes(written))

    def _above(self, mention: Mention) -> Missing | None:
        """A path that starts with `..` may be a checkout beside this one, or what an import statement says."""
        written, base, lookup = mention.written, max(self._homes, key=len), self._lookup
        if lookup.may_hold(base, written):
            return None
        tail = tail_of(written)
        is_ours = is_bare(tail) or bool(lookup.bases_of(tail.partition("/")[0]))
        is_claimed = (
            mention.form in (SPAN, WORD) and is_ours and is_file_name(tail) and suffix_of(tail) not in ("js", "h")
        )
        is_claimed = is_claimed and not is_placeholder(tail) and not is_made_by_tools(tail)
        return Missing(mention, base, STRONG if is_claimed else NONE, (f"/{self._files.join(base, written)}",))

    def _moved_away(self, mention: Mention, nearby: list[str]) -> Missing | None:
        """The path leads somewhere, but only from folders that the text gives no reason to start from."""
        written, lookup = mention.written, self._lookup
        if not is_bare(written):
            return Missing(mention, self._homes[0], NONE, self._from_homes(written))
        bases, folder = lookup.bases_of(written), self._source.folder
        if mention.form not in (SPAN, WORD) or not bases:
            return None
        siblings = self._siblings.of(mention)
        is_listed = mention.slot >= 0 and 3 <= siblings.sharing == siblings.number
        scope = (
            siblings.base if is_listed and siblings.base in nearby else self._siblings.folder_above(mention) or folder
        )
        if not scope or any(is_within(base, scope) or base in (*nearby, folder_of(folder)) for base in bases):
            return None
        base = siblings.base if is_listed and is_within(siblings.base, scope) else scope
        if lookup.may_hold(base, written):
            return None
        evidence = STRONG if is_listed and base == siblings.base and not is_placeholder(written) else NONE
        return Missing(mention, base, evidence, (f"/{scope}/**/{tail_of(written)}",))

    def _from_homes(self, written: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f"/{self._files.join(home, written)}" for home in self._homes))

    def _anchor(self, mention: Mention, nearby: list[str]) -> str | None:
        """The folder from which the start of the path exists."""
        path, lookup, files = tail_of(mention.written), self._lookup, self._files
        first, has_more, _ = path.partition("/")
        if is_file_name(path) and (has_more or mention.form == SPAN):
            for home in self._homes:
                if lookup.in_other_case(files.join(home, path)):
                    return home
        if not has_more or is_glob(first):
            return None
        parent = folder_of(path)
        bases = [base for base in (*self._homes, *nearby) if files.is_folder(files.join(base, first))]
        whole = [base for base in bases if files.is_folder(files.join(base, parent))]
        if not whole and (far := lookup.bases_of(parent)) and ("/" in parent or (len(far) == 1 and not bases)):
            whole = far
        return next(iter(whole or bases), None)

    def _evidence(self, mention: Mention, anchor: str | None, siblings: Siblings) -> int:
        written, path = mention.written, tail_of(mention.written)
        is_named_as_path = is_file_name(written) or written.endswith("/")
        # Two files may be joined by a slash that means "or", and so may any two words of prose.
        if is_file_name(folder_of(path)) or not (is_named_as_path or mention.form == SPAN):
            return NONE
        if anchor not in self._homes and self._is_shorthand(mention):
            return NONE
        # A list of folders of which few exist says where things are to go.
        is_plan = written.endswith("/") and mention.slot >= 0 and siblings.number >= 3
        if is_tool_convention(path) or (is_plan and siblings.found * 2 < siblings.number):
            return WEAK
        if anchor is not None:
            return self._evidence_of_anchored(mention, anchor in self._homes, siblings)
        if not is_named_as_path:
            return NONE
        if is_bare(written):
            return self._evidence_of_bare(mention, siblings)
        if (siblings.mostly_exist and (is_authored(path) or mention.slot >= 0)) or _is_pointed_to(mention):
            return STRONG
        return WEAK if is_authored(path) or mention.form == SPAN else NONE

    def _is_shorthand(self, mention: Mention) -> bool:
        """Whether it starts with the name of the repository, of a package without its `src`, or of an import alias."""
        first, _, rest = tail_of(mention.written).partition("/")
        if not rest:
            return False
        is_alias = self._source.document.text.endswith("@", 0, mention.reference.start)
        if is_alias and suffix_of(rest) not in PAGE_SUFFIXES:
            return True
        return ("/" in rest and self._lookup.holds("", rest)) or bool(self._lookup.bases_of(f"{first}/src/{rest}"))

    def _evidence_of_anchored(self, mention: Mention, is_at_home: bool, siblings: Siblings) -> int:
        written = mention.written
        if is_file_name(written):
            # A pattern for all files of a kind also covers those to come.
            return WEAK if "/**/*." in written else STRONG
        if written.endswith("/"):
            return STRONG if (is_at_home and mention.form == SPAN) or siblings.mostly_exist else WEAK
        if siblings.mostly_exist:
            return STRONG
        if not is_at_home:
            return NONE
        # Two words may be a branch or a package, and a package may be followed by a type in it.
        is_deep = tail_of(written).count("/") > 1 or siblings.found
        return STRONG if is_deep and not name_of(written)[:1].isupper() else WEAK

    def _evidence_of_bare(self, mention: Mention, siblings: Siblings) -> int:
        written = mention.written.removeprefix("./")
        is_folder = written.endswith("/")
        # A pattern, or the ending of a name.
        if is_glob(written) or (written[0] in "._" and not is_folder):
            return NONE
        if mention.slot >= 0 and siblings.mostly_exist and siblings.sharing * 3 >= siblings.number * 2:
            return STRONG
        if is_folder:
            is_listed = 0 < siblings.sharing == siblings.number and siblings.base in self._homes
            return NONE if mention.form != SPAN else STRONG if is_listed else WEAK
        if not is_authored(written):
            return NONE
        is_script = mention.written.startswith("./") and written.endswith(".sh")
        if is_script or self._siblings.folder_above(mention) is not None or _is_pointed_to(mention):
            return STRONG
        return NONE if mention.form != SPAN else STRONG if siblings.mostly_exist else WEAK


def _is_pointed_to(mention: Mention) -> bool:
    """Whether it is a page that the text sends the reader to, as a link would."""
    if suffix_of(mention.written) not in PAGE_SUFFIXES:
        return False
    stance = mention.reference.stance
    return stance.kind == ASSERTED and stance.is_plain
