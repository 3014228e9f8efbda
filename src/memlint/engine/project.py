"""A repository with its config, ready to be checked as it is or as it would be."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from memlint.engine.baseline import entry_of, new_findings, read_baseline
from memlint.engine.checking import Checked, check, view
from memlint.engine.config import Config, load_config
from memlint.engine.redaction import concealer, published
from memlint.engine.request import Request
from memlint.engine.rules import built_in
from memlint.findings import Finding, Report
from memlint.markdown.document import Memo
from memlint.view.repo import Repo
from memlint.workspace import commits
from memlint.workspace.opening import at_commit, for_writing, own_files, start_opening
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
        memo, files = memo or _memo_in_memory(), open_files()
        return cls(request, files, load_config(own_files(files), memo), memo)

    @property
    def own_files(self) -> Workspace:
        return own_files(self.files)

    def view(self, files: Workspace) -> Repo:
        return view(files, self.config, self.request.today, self.memo)

    def check(self, files: Workspace) -> Checked:
        return check(files, self.config, self.request, self.memo)

    def report(self, checked: Checked) -> Report:
        reader = checked.repo.reader
        recorded = read_baseline(self.own_files) if self.request.baseline else []
        # Each is asked about all findings, or one old finding would excuse two.
        recent, shown = set(map(id, self.new_since(checked))), published(checked.findings, reader)
        unrecorded = set(map(id, new_findings(shown, recorded)))
        findings = [s for f, s in zip(checked.findings, shown, strict=True) if id(f) in recent and id(s) in unrecorded]
        failures = tuple(map(concealer(reader), checked.failures))
        return Report(tuple(findings), len(checked.repo.sources), len(checked.findings) - len(findings), failures)

    def new_since(self, checked: Checked) -> list[Finding]:
        """Without `--since`, all of them. The merge base is checked with today's config."""
        findings = checked.findings
        if self.request.since is None:
            return findings
        base = commits.merge_base(self.files, self.request.since)
        if not findings:
            return findings
        with at_commit(self.files, base) as files:
            before = self.check(files)
            known = {value for source in before.repo.sources for value in source.document.secret_values}
        moved = commits.renames_since(self.files, base)
        old = [entry._replace(path=moved.get(entry.path) or entry.path) for entry in map(entry_of, before.findings)]
        # An entry tells only the kind of a secret, so it would excuse a new key put in an old one's place.
        leaking = {
            source.path for source in checked.repo.sources if not known.issuperset(source.document.secret_values)
        }
        return new_findings(findings, (e for e in old if not (e.rule.startswith("secret-") and e.path in leaking)))


def _memo_in_memory() -> Memo:
    """So that a file is parsed once, however many states of the repository are checked."""
    facts: dict[tuple[str, bytes], Any] = {}

    def memo(fact: str, content: bytes, compute: Callable[[], Any]) -> Any:
        if (fact, content) not in facts:
            facts[fact, content] = compute()
        return facts[fact, content]

    return memo
