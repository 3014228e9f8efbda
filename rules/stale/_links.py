"""Checks the targets of links, and their anchors."""

import re

from memlint.agents.roles import MEMORY
from memlint.api import Document, Finding, Repo, Source, clip, folder_of, is_outside, nearest, suffix_of
from memlint.references.path_shapes import LONGEST_PATH, is_file_name, is_made_by_tools, is_stand_in, name_words
from memlint.text.presence import DOUBTED, presence_of_link

from ._lookup import Lookup, homes_of
from ._mentions import Missing, Named
from ._setting import Setting

# Past this many, a guess at the heading that was meant costs too much.
_HEADINGS_COMPARED = 300


def decoded(written: str) -> str:
    if "%" not in written:
        return written.replace("\\_", "_")
    from urllib.parse import unquote

    return unquote(written)


class Links:
    """Get it through `repo.shared`, so that each page's anchors are worked out once."""

    def __init__(self, repo: Repo) -> None:
        self.repo, self.files, self.lookup = repo, repo.files, repo.shared(Lookup)
        self._anchors: dict[str, dict[str, str]] = {}

    def check(self, source: Source, setting: Setting, link: Named) -> Missing | Finding | None:
        is_cursors = link.written.startswith("mdc:")
        target, _, anchor = link.written.removeprefix("mdc:").partition("#")
        written = re.sub(r"(?::\d+(?:[-:]\d+)?|\?.*)$", "", target) if ":" in target or "?" in target else target
        if len(written) > LONGEST_PATH or ":" in written or written.startswith(("//", "~", "www.")):
            return None
        if not written:
            return self._dead_anchor(source.document, source, link, anchor)
        from_root = written.startswith("/")
        named = link._replace(written=written[from_root:], start=link.start + 4 * is_cursors + from_root)
        path, beside, homes = decoded(named.written), folder_of(source.path), homes_of(source)
        if from_root and (is_outside(source.path) or not self.files.exists(path.partition("/")[0])):
            return None
        base = "" if from_root else source.folder if is_cursors else beside
        # An agent finds a path that is written from the root, although a browser would not.
        for home in dict.fromkeys([base, *homes]):
            if self.lookup.holds(home, path):
                is_page = anchor and suffix_of(path) in ("md", "mdc")
                page = self.repo.document(self.files.join(home, path)) if is_page else None
                return self._dead_anchor(page, source, link, anchor) if page else None
        if source.role == MEMORY and is_outside(self.files.join(base, path)):
            return Missing(named, base, False) if "/" not in path.removeprefix("./") else None
        if self.files.may_exist(self.files.join(base, path)) or is_made_by_tools(path):
            return None
        if not path.startswith("../") and any(self.lookup.may_hold(home, path) for home in homes):
            return None
        if not (is_file_name(path) or "/" in path) or any(mark in path for mark in "<{$…"):
            return None
        if source.role == MEMORY:
            return Missing(named, base, False)
        is_sample = (is_stand_in(path) and path.count("/") < 2) or "path/to" in path
        is_sample |= any(len(word) > 1 and not word.strip("x") for word in name_words(path))
        # Without an extension it may be a page of a site.
        is_vague = not (is_file_name(path) or is_cursors or path.endswith("/"))
        is_doubted = setting.presence(link.block, link.start, link.end + 1, presence_of_link) == DOUBTED
        is_sample |= setting.is_introduced_as(link.block, "planned")
        return Missing(named, base, is_sample or is_vague or is_doubted)

    def _dead_anchor(self, page: Document, source: Source, link: Named, anchor: str) -> Finding | None:
        key = _key(decoded(anchor).removeprefix("user-content-"))
        # Repeated headings are numbered, and a number after `L` is a line.
        if key.strip("l0123456789") in ("", "top") or not page.headings or is_stand_in(anchor):
            return None
        if page.path not in self._anchors:
            self._anchors[page.path] = _anchors_of(page)
        anchors = self._anchors[page.path]
        if key in anchors or key.rstrip("0123456789") in anchors:
            return None
        likely = nearest(anchor, anchors.values()) if len(anchors) <= _HEADINGS_COMPARED else None
        return Finding(
            source.document.place(link.end - len(anchor) - 1, link.end),
            f"{'this file' if page.path == source.path else f'`{self.files.shown(page.path)}`'} "
            f"has no heading for `#{clip(anchor)}`",
            f"did you mean `#{clip(likely)}`?" if likely else "link to a heading that is there, or drop the anchor",
        )


def _key(text: str) -> str:
    """Renderers differ in what they make of spaces and punctuation, and a reader sees past a heading's number."""
    return "".join(filter(str.isalnum, text.lower())).lstrip("0123456789")


def _anchors_of(page: Document) -> dict[str, str]:
    """GitHub's spelling of each anchor, by its key."""
    names = re.findall(r"""(?:\b(?:id|name)=["']?|\{ ?#)([^\s"'>}]+)""", page.text)
    for heading in page.headings:
        shown = re.sub(r"\]\([^()]*\)|<[^<>]*>|\{ ?#[^{}]*\}|&\w+;", "", heading.text)
        names += [heading.text, shown]
    slugs = ("".join(c for c in name.lower().strip() if c.isalnum() or c in " -_").replace(" ", "-") for name in names)
    return {_key(slug): slug for slug in slugs}
