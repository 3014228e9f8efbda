"""Checks the targets of links, and their anchors."""

import re

from memlint.agents.roles import MEMORY
from memlint.markdown.document import Document
from memlint.references.paths.lookup import Lookup, Missing, homes_of
from memlint.references.paths.mentions import Mention
from memlint.references.paths.spelling import LONGEST_PATH, is_file_name, is_made_by_tools, unescaped
from memlint.references.placeholders import is_placeholder
from memlint.references.verdicts import NONE, STRONG, WEAK, DeadReference
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace.paths import folder_of, is_outside, suffix_of


class Links:
    """Get it through `repo.shared`, so that each page's anchors are worked out once."""

    def __init__(self, repo: Repo) -> None:
        self._repo, self._files, self._lookup = repo, repo.files, repo.shared(Lookup)
        self._anchors: dict[str, set[str]] = {}

    def check(self, source: Source, link: Mention) -> Missing | DeadReference | None:
        """The target if it is missing, or else the anchor if that is."""
        files, lookup = self._files, self._lookup
        is_cursors = link.written.startswith("mdc:")
        target, _, anchor = link.written.removeprefix("mdc:").partition("#")
        written = re.sub(r"(?::\d+(?:[-:]\d+)?|\?.*)$", "", target) if ":" in target or "?" in target else target
        if len(written) > LONGEST_PATH or ":" in written or written.startswith(("//", "~", "www.")):
            return None
        if not written:
            return self._dead_anchor(source.document, source, link, anchor)
        from_root = written.startswith("/")
        mention = link.narrowed(4 * is_cursors + from_root, 4 * is_cursors + len(written))
        path, homes = unescaped(mention.written), homes_of(source)
        if from_root and is_outside(source.path):
            return None
        base = "" if from_root else source.folder if is_cursors else folder_of(source.path)
        # An agent finds a path that is written from the root, although a browser would not.
        starts = list(dict.fromkeys([base, *homes]))
        for start in starts:
            if lookup.holds(start, path):
                # A namesake from the root does not make up for the file that the link itself led to.
                if start != base and self._repo.history.was_deleted(
                    exact := f"/{files.join(base, path)}", only_new=True
                ):
                    return Missing(mention, base, NONE, (exact,))
                is_page = anchor and suffix_of(path) in ("md", "mdc")
                page = self._repo.document(files.join(start, path)) if is_page else None
                return self._dead_anchor(page, source, link, anchor) if page else None
        if source.role == MEMORY and is_outside(files.join(base, path)):
            return Missing(mention, base, STRONG) if "/" not in path.removeprefix("./") else None
        is_route = from_root and not (is_file_name(path) and files.exists(path.partition("/")[0]))
        evidence = NONE if is_route else _evidence(path, is_cursors, source.role == MEMORY)
        return Missing(mention, base, evidence, tuple(f"/{files.join(start, path)}" for start in starts))

    def _dead_anchor(self, page: Document, source: Source, link: Mention, anchor: str) -> DeadReference | None:
        key = _key(unescaped(anchor).removeprefix("user-content-"))
        # Repeated headings are numbered, and a number after `L` is a line.
        if key.strip("l0123456789") in ("", "top") or not page.headings or is_placeholder(anchor):
            return None
        if page.path not in self._anchors:
            self._anchors[page.path] = _anchors_of(page)
        if not self._anchors[page.path].isdisjoint([key, key.rstrip("0123456789")]):
            return None
        holder = "this file" if page.path == source.path else f"`{self._files.shown(page.path)}`"
        return DeadReference(
            source,
            link.narrowed(len(link.written) - len(anchor) - 1, len(link.written)).reference,
            f"{holder} has no heading for `#{clip(anchor)}`",
            "link to a heading that is there, or drop the anchor",
            STRONG,
        )


def _evidence(path: str, is_cursors: bool, is_in_memory: bool) -> int:
    if not (is_file_name(path) or "/" in path) or any(mark in path for mark in "<{$…") or is_made_by_tools(path):
        return NONE
    is_sample = is_placeholder(path) and (path.count("/") < 2 or is_placeholder(folder_of(path)))
    # Without an extension it may be a page of a site.
    is_vague = not (is_file_name(path) or is_cursors or path.endswith("/"))
    return WEAK if (is_sample or is_vague) and not is_in_memory else STRONG


def _key(text: str) -> str:
    """Renderers differ in what they make of spaces and punctuation, and a reader sees past a heading's number."""
    return "".join(filter(str.isalnum, text.lower())).lstrip("0123456789")


def _anchors_of(page: Document) -> set[str]:
    names = re.findall(r"""(?:\b(?:id|name)=["']?|\{ ?#)([^\s"'>}]+)""", page.text)
    for heading in page.headings:
        names += [heading.text, re.sub(r"\]\([^()]*\)|<[^<>]*>|\{ ?#[^{}]*\}|&\w+;", "", heading.text)]
    return set(map(_key, names))
