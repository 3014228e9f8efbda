"""Finds the dead paths that are not in a link or a tree, and the folder that each most likely starts from."""

from functools import cached_property

from memlint.agents.roles import INSTRUCTIONS, RULE
from memlint.references.paths.evidence import Evidence, is_claim
from memlint.references.paths.lookup import Lookup, Missing, homes_of, tail_of
from memlint.references.paths.mentions import ARGUMENT, BUNDLED_FILE, SAMPLE, SPAN, WORD, Mention
from memlint.references.paths.siblings import SiblingPaths
from memlint.references.paths.spelling import is_bare, is_file_name, is_glob, path_in
from memlint.references.paths.surroundings import stated_bases
from memlint.references.shell import folder_after
from memlint.references.verdicts import NONE, STRONG, WEAK
from memlint.view.repo import Source
from memlint.workspace import globs
from memlint.workspace.paths import folder_of, is_within, name_of, suffix_of


class ProsePaths:
    """Those of one file."""

    def __init__(self, lookup: Lookup, source: Source, mentions: list[Mention]) -> None:
        self._lookup, self._files, self._source, self._homes = lookup, lookup.files, source, homes_of(source)
        self._siblings = SiblingPaths(lookup, source, mentions)
        self._evidence = Evidence(lookup, self._homes, self._siblings)

    def missing(self, mention: Mention) -> Missing | None:
        if mention.written.startswith("/"):
            return self._from_root(mention.narrowed(1, len(mention.written)))
        if (gap := mention.written.rfind("/.../")) >= 0:
            return self.missing(mention.narrowed(gap + 5, len(mention.written))._replace(form=ARGUMENT))
        written, lookup = mention.written, self._lookup
        # In source code, a lone name is as likely to be made up, or the end of an expression.
        if not written or (mention.form == SAMPLE and is_bare(written)):
            return None
        if any(lookup.holds(home, written) for home in self._homes):
            return self._lost_part(mention)
        nearby = self._siblings.nearby(mention.block)
        if any(lookup.holds(base, written) for base in (*nearby, *self._stated_bases)):
            return None
        if written.startswith("../"):
            return self._above(mention)
        if lookup.is_anywhere(written):
            return self._moved_away(mention, nearby)
        # A pattern in a sample of settings speaks of its own project, not of one that happens to fit.
        if mention.form == SAMPLE and "*" in written:
            return Missing(mention, self._homes[0], NONE, self._from_homes(written))
        anchor = self._anchor(mention, nearby)
        base, evidence = self._homes[0] if anchor is None else anchor, NONE
        if mention.form in (SPAN, WORD):
            siblings = self._siblings.of(mention)
            base = siblings.base if anchor is None and siblings.sharing else base
        if mention.form in (SPAN, WORD, BUNDLED_FILE) and is_claim(written):
            evidence = STRONG if mention.form == BUNDLED_FILE else self._evidence.of(mention, anchor)
        is_module = (
            anchor is not None and mention.form == SPAN and "." not in name_of(written) and written[-1].isalnum()
        )
        return Missing(
            mention, base, evidence, (tail_of(written), *[f"{tail_of(written)}.*"] * is_module), tuple(nearby)
        )

    def missing_in_command(self, mention: Mention) -> Missing | None:
        """A file that a command runs. After a `cd` that leads nowhere, nothing is known."""
        written, lookup, text = mention.written, self._lookup, self._source.document.text
        folder = folder_after(self._files, self._source.folder, [text[start:end] for start, end in mention.folders])
        bases = dict.fromkeys([folder or "", *self._homes])
        if folder is None or any(lookup.holds(base, written) for base in bases):
            return None
        if lookup.is_anywhere(written) or not path_in(written):
            return Missing(mention, folder, NONE, (self._exactly(folder, written),))
        first = tail_of(written).partition("/")[0]
        base = next((base for base in bases if self._files.is_folder(self._files.join(base, first))), None)
        is_path = is_file_name(written) or base is not None or first.startswith("script")
        # One plain word, as in `python app.py`, often stands for the reader's own file.
        is_vague = is_bare(written) and first.rpartition(".")[0].isalpha() and not written.endswith((".sh", ".txt"))
        evidence = NONE if not (is_path and is_claim(written)) else WEAK if is_vague else STRONG
        return Missing(mention, folder if base is None else base, evidence, (tail_of(written),), (folder,))

    @cached_property
    def _stated_bases(self) -> list[str]:
        stated = stated_bases(self._source.document)
        folders = (self._files.join(home, base) for base in stated for home in self._homes)
        return list(filter(self._files.is_folder, folders))

    def _lost_part(self, mention: Mention) -> Missing | None:
        """The path still leads somewhere, but may once have meant more."""
        written = mention.written
        if "{" in written:
            lost = (choice for choice in globs.expand_braces(written) if not self._lookup.is_anywhere(choice))
            return Missing(mention, self._homes[0], NONE, tuple(map(tail_of, lost)))
        # `api/schema.tsp` reads as a symbol in the module `api/schema.json`, unless it was a file itself.
        is_inexact = suffix_of(written) and not any(
            self._files.exists(self._files.join(h, written)) for h in self._homes
        )
        return (
            Missing(mention, self._homes[0], NONE, self._from_homes(written))
            if is_inexact and "*" not in written
            else None
        )

    def _from_root(self, mention: Mention) -> Missing | None:
        """Most of these are routes, slash commands and system paths."""
        written, lookup = mention.written, self._lookup
        if "/" not in written and not is_file_name(written):
            return None
        if any(lookup.holds(home, written) for home in self._homes):
            return None
        is_ours = is_file_name(written) and self._files.is_folder(written.partition("/")[0])
        is_claimed = is_ours and mention.form in (SPAN, WORD) and is_claim(written) and not lookup.is_anywhere(written)
        return Missing(mention, "", STRONG if is_claimed else NONE, self._from_homes(written))

    def _above(self, mention: Mention) -> Missing | None:
        """A path that starts with `..` may be a checkout beside this one, or what an import statement says."""
        written, lookup, tail = mention.written, self._lookup, tail_of(mention.written)
        if mention.form == SAMPLE and not is_bare(tail) and not lookup.is_anywhere(tail):
            return Missing(mention, "", NONE, (tail,))
        # An agent reads an instruction in the folder that it speaks for, wherever the file is kept.
        base = self._source.folder if self._source.role in (INSTRUCTIONS, RULE) else folder_of(self._source.path)
        is_ours = is_bare(tail) or bool(lookup.bases_of(tail.partition("/")[0]))
        is_file = is_file_name(tail) and suffix_of(tail) not in ("h", "js", "ts", "tsx")
        is_claimed = mention.form in (SPAN, WORD) and is_ours and is_file and is_claim(tail)
        return Missing(mention, base, STRONG if is_claimed else NONE, (self._exactly(base, written),))

    def _moved_away(self, mention: Mention, nearby: list[str]) -> Missing | None:
        """The path leads somewhere, but only from folders that the text gives no reason to start from."""
        written, lookup, folder = mention.written, self._lookup, self._source.folder
        if "/" in written.rstrip("/"):
            return Missing(mention, self._homes[0], NONE, self._from_homes(written))
        if mention.form not in (SPAN, WORD) or not (bases := lookup.bases_of(written)):
            return None
        siblings = self._siblings.of(mention)
        is_listed = mention.slot >= 0 and 3 <= siblings.sharing == siblings.number
        is_named = is_listed and siblings.base in nearby
        scope = siblings.base if is_named else self._siblings.folder_above(mention) or folder
        if not scope or any(is_within(base, scope) or base in (*nearby, folder_of(folder)) for base in bases):
            return None
        is_listed = is_listed and is_within(siblings.base, scope)
        base = siblings.base if is_listed else scope
        evidence = STRONG if is_listed and is_claim(written) else NONE
        return Missing(mention, base, evidence, (f"/{scope}/**/{tail_of(written)}",))

    def _exactly(self, base: str, written: str) -> str:
        return f"/{self._files.join(base, written)}"

    def _from_homes(self, written: str) -> tuple[str, ...]:
        return tuple(self._exactly(home, written) for home in self._homes)

    def _anchor(self, mention: Mention, nearby: list[str]) -> str | None:
        """The folder from which the start of the path exists."""
        path, lookup, files = tail_of(mention.written), self._lookup, self._files
        first, has_more, _ = path.partition("/")
        if is_file_name(path) and has_more:
            for home in self._homes:
                if lookup.in_other_case(files.join(home, path)):
                    return home
        if not has_more or is_glob(first):
            return None
        parent = folder_of(path)
        bases = [base for base in (*self._homes, *nearby) if files.is_folder(files.join(base, first))]
        whole = [base for base in bases if files.is_folder(files.join(base, parent))]
        if not whole and (far := lookup.bases_of(parent)) and ("/" in parent or (len(far) == 1 and not bases)):
            # One skill's `references/` is not another's.
            whole = [base for base in far if self._source.bundle is None or not files.is_file(f"{base}/SKILL.md")]
        return next(iter(whole or bases), None)
