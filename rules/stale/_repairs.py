"""Says where a missing path went, and rewrites it where that is certain."""

from memlint.api import (
    Document,
    Edit,
    Finding,
    Repo,
    Source,
    clip,
    folder_of,
    is_outside,
    name_of,
    nearest,
    relative_to,
)

from ._links import decoded
from ._lookup import Lookup, homes_of
from ._mentions import ENTRY, TARGET, Missing, Named

# Past this many names in a folder, a guess at the one that was meant costs too much.
_NAMES_COMPARED = 300


class Repairs:
    """Get it through `repo.shared`."""

    def __init__(self, repo: Repo) -> None:
        self.repo, self.files, self.lookup = repo, repo.files, repo.shared(Lookup)

    def finding(self, source: Source, missing: Missing) -> Finding:
        named, base = missing.named, missing.base
        written = decoded(named.written) if named.form == TARGET else named.written
        path, place = self.files.join(base, written), source.document.place(named.start, named.end)
        is_glob = "*" in written or "{" in written
        where = f" in `{clip(base)}/`" if base not in homes_of(source) else ""
        message = f"`{clip(written)}` {'matches nothing' if is_glob else 'does not exist'}{where}"
        finding = Finding(place, message, "correct the path, or remove the mention", doubtful=missing.doubtful)
        if is_glob or is_outside(path):
            return finding
        if now := self.lookup.in_other_case(path):
            finding = finding._replace(help=f"the letter case differs: it is `{clip(now)}`")
        # A hint is not worth a call to git.
        elif not missing.doubtful and (now := self.repo.history.renamed(path)):
            finding = finding._replace(help=f"it was renamed to `{clip(now)}`")
        else:
            likely = None if missing.doubtful else self._likely(path)
            return finding._replace(help=f"did you mean `{clip(likely)}`?") if likely else finding
        text = _restyled(missing, now)
        if not text:
            return finding
        starts = [*_label_start(source.document, named), named.start]
        edits = (Edit(source.document.place(start, start + len(named.written)), text) for start in starts)
        return finding._replace(fix=tuple(edits))

    def _likely(self, path: str) -> str | None:
        """The only namesake, or a name in the same folder that is nearly the same."""
        name, folder = name_of(path), folder_of(path)
        bases = self.lookup.bases_of(name)
        if len(bases) == 1 and bases[0] != folder:
            return self.files.join(bases[0], name)
        names = self.files.listing.spellings_in(folder)
        if len(names) > _NAMES_COMPARED:
            return None
        # The comparison is slow to load, so it is kept for names that start or end alike.
        akin = [
            other for other in names.values() if other != name and (other[:4] == name[:4] or other[-9:] == name[-9:])
        ]
        likely = nearest(name, akin, 0.82) if akin else None
        return likely and self.files.join(folder, likely)


def _label_start(document: Document, named: Named) -> list[int]:
    """Where a link's label repeats its target, if it does."""
    before = document.text[max(0, named.start - len(named.written) - 10) : named.start]
    label = before.removesuffix("mdc:").removesuffix("](").rstrip("`")
    is_repeated = named.form == TARGET and label.endswith((f"[{named.written}", f"[`{named.written}"))
    return [named.start - len(before) + len(label) - len(named.written)] if is_repeated else []


def _restyled(missing: Missing, path: str) -> str | None:
    """The new path from the same base and with the same marks. None if it would not fit where the old one stands."""
    named = missing.named
    text = relative_to(path, missing.base)
    if named.form == TARGET:
        text = text.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    leaves_base = text.startswith("../") and named.form != TARGET and not named.written.startswith("../")
    # In a drawing, a move to another folder means moving the line.
    is_misdrawn = named.form == ENTRY and folder_of(text).lower() != folder_of(named.written.rstrip("/")).lower()
    if leaves_base or is_misdrawn or any(mark.isspace() or mark in "`|" for mark in text):
        return None
    prefix = "./" if named.written.startswith("./") and not text.startswith("../") else ""
    return prefix + text + "/" * named.written.endswith("/")
