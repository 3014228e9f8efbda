"""A repository with its config, ready to be checked as it is or as it would be."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from memlint.engine import coverage
from memlint.engine.baseline import entry_of, read_baseline, unknown
from memlint.engine.cache import Facts
from memlint.engine.checking import Checked, check, view
from memlint.engine.config import Config, load_config
from memlint.engine.redaction import concealer, published
from memlint.engine.request import Request
from memlint.engine.rules import built_in
from memlint.errors import UsageError
from memlint.findings import HINT, Finding, Report
from memlint.history.notes import NotesInMemory
from memlint.markdown.document import Memo
from memlint.secrets import mask_tokens
from memlint.view.repo import Repo
from memlint.wording import series
from memlint.workspace import commits
from memlint.workspace.opening import for_writing, of_commit, own_files, start_opening
from memlint.workspace.stores import Disk
from memlint.workspace.tree import Workspace


class Project(NamedTuple):
    request: Request
    files: Workspace
    config: Config
    memo: Memo

    @classmethod
    def open(cls, request: Request) -> "Project":
        """With the bytes as they are on the disk, for commands that write them or show their sizes."""
        disk = Disk(request.root)
        open_files = start_opening(disk, tracked_only=request.tracked, staged=request.staged, user=request.user)
        return cls.opened(request, disk, lambda: for_writing(open_files()), None)

    @classmethod
    def opened(cls, request: Request, disk: Disk, open_files: Callable[[], Workspace], memo: Memo | None) -> "Project":
        """Does its slow imports before it waits for git."""
        if memo is None:
            import_module("memlint.markdown.block_parser")
        built_in()
        memo, files = memo or Facts(NotesInMemory()), open_files()
        return cls(request, files, load_config(own_files(files), memo, request.config), memo)

    @property
    def own_files(self) -> Workspace:
        return own_files(self.files)

    def view(self, files: Workspace) -> Repo:
        return view(files, self.config, self.request.today, self.memo)

    def check(self, files: Workspace) -> Checked:
        """The repository as it is, or as it would be after some edits."""
        if self.request.since is None:
            return self._check(files, self.request, None)
        # A hint that the change itself causes is worth a notice, whether or not hints were asked for.
        base = commits.merge_base(self.files, self.request.since)
        checked = self._check(files, self.request._replace(hints=True), base)
        shown = [f for f in checked.findings if self.request.hints or f.severity != HINT or f.caused_by_change]
        return checked._replace(findings=shown)

    def _check(self, files: Workspace, request: Request, base: str | None) -> Checked:
        checked = check(files, self.config, request, self.memo, base)
        return checked._replace(findings=coverage.despite_unfetched(checked.findings, files, request.hints))

    def report(self, checked: Checked) -> Report:
        repo, conceal = checked.repo, concealer(checked.repo.reader)
        recorded = read_baseline(self.own_files) if self.request.baseline else []
        # Each is asked about all findings, or one old finding would excuse two.
        recent, shown = self._unknown_at_base(checked), published(checked.findings, repo.reader)
        findings = [
            _grown(shown[number], size or recent[number], "in the baseline" if size else "at the merge base")
            for number, size in unknown(shown, recorded, repo).items()
            if number in recent
        ]
        failures = (*checked.failures, *coverage.failures(self.config, repo))
        notes = coverage.notes(self.request, self.config, repo, findings)
        return Report(
            tuple(findings),
            len(repo.sources),
            len(shown) - len(findings),
            tuple(map(conceal, failures)),
            tuple(map(conceal, notes)),
            tuple(mask_tokens(repo.files.shown(source.path)) for source in repo.sources),
        )

    def new_since(self, checked: Checked) -> list[Finding]:
        """Without `--since`, all of them."""
        return [checked.findings[number] for number in self._unknown_at_base(checked)]

    def _unknown_at_base(self, checked: Checked) -> dict[int, int]:
        """As `baseline.unknown` gives them. The merge base is checked with today's config."""
        findings = checked.findings
        if self.request.since is None or not findings:
            return dict.fromkeys(range(len(findings)), 0)
        base = commits.merge_base(self.files, self.request.since)
        files = of_commit(self.files, base)
        before = self._check(files, self.request._replace(hints=any(f.severity == HINT for f in findings)), None)
        known = {value for source in before.repo.sources for value in source.document.secret_values}
        # An entry tells only the kind of a secret, so it would excuse a new key put in an old one's place.
        leaking = {s.path for s in checked.repo.sources if not known.issuperset(s.document.secret_values)}
        new = unknown(findings, map(entry_of, before.findings), checked.repo)
        new |= {n: 0 for n, f in enumerate(findings) if f.rule.startswith("secret-") and f.place.path in leaking}
        if new and (lacking := sorted(files.unfetched - checked.repo.files.unfetched)):
            raise UsageError(
                f"--since cannot tell what is new: this partial clone lacks {series(lacking)} at the merge base; "
                f"`git diff --shortstat {base[:12]} HEAD` fetches what is needed"
            )
        return dict(sorted(new.items()))


def _grown(finding: Finding, known_size: int, where: str) -> Finding:
    if not known_size:
        return finding
    return finding._replace(message=f"{finding.message}; it has grown from {known_size:,} {where} to {finding.size:,}")
