"""What a run should have read and did not, and what it read that others do not have."""

from collections.abc import Iterator

from memlint.agents.registry import AGENTS
from memlint.engine import baseline, config_sources
from memlint.engine.config import Config
from memlint.engine.request import Request
from memlint.findings import HINT, Finding
from memlint.view.discovery import included
from memlint.view.repo import Repo
from memlint.wording import series
from memlint.workspace import git
from memlint.workspace.git_stores import Index
from memlint.workspace.paths import is_outside
from memlint.workspace.tree import Workspace

# What these rules report may be disproved by a file that they could not read, such as a workflow that uses a tool.
_NEED_EVERY_FILE = (
    *("decision-", "import-inert", "load-misnamed", "load-shadowed", "memory-orphan"),
    *("policy-section", "stale-name", "stale-version", "suppression-unused"),
)


def despite_unfetched(findings: list[Finding], files: Workspace, with_hints: bool) -> list[Finding]:
    """The findings that stand although a partial clone lacks files. It must fail only where a full one does."""
    if not files.unfetched:
        return findings
    reason = "this partial clone lacks files that may disprove it"
    judged = (
        f._replace(severity=HINT, doubtful=True, reason=reason) if f.rule.startswith(_NEED_EVERY_FILE) else f
        for f in findings
        if files.unfetched.isdisjoint(f.paths)
    )
    return [finding for finding in judged if with_hints or finding.severity != HINT]


def failures(config: Config, repo: Repo) -> Iterator[str]:
    """Were this only a note, moving a folder would end its checks unseen: a passing hook's output is hidden."""
    if config.own_include:
        yield from (f"{config.names[-1]}: {fault}; correct it or remove it" for fault in _unmatched(repo))


def notes(request: Request, config: Config, repo: Repo, findings: list[Finding]) -> Iterator[str]:
    files = repo.files
    if not config.own_include:
        # A shared config cannot know the folders of each repository.
        yield from _unmatched(repo)
    if files.unfetched:
        names = series(sorted(files.unfetched))
        yield f"not checked, since this partial clone has not fetched them: {names}; rules that need them only hint"
    reported = {finding.place.path for finding in findings}
    for why, paths in _unread(repo):
        if unnamed := sorted(set(map(files.shown, paths)) - reported):
            yield f"not checked, {why}: {series(unnamed)}"
    for name in () if request.config else config_sources.passed_over(files, config.names):
        yield f"the settings in {name} were not used; move them to {config_sources.FILE_NAME}, or list it in `extends`"
    if request.tracked:
        yield from _untracked(request, config, files)
    if isinstance(files.store, Index):
        failing = sorted({f.place.path for f in findings if f.severity != HINT})
        if edited := list(filter(files.store.has_unstaged_edits, failing)):
            yield f"the findings are in what is staged; `git add` stages your later edits to {series(edited)}"


def _unread(repo: Repo) -> Iterator[tuple[str, list[str]]]:
    """Rules only hint at some of these, such as a skill's script, and hints are not shown by default."""
    files = repo.files
    unreadable = [source.path for source in repo.sources if source.document.garbled or source.document.too_large]
    yield "being UTF-16, binary or too large", unreadable
    if files.home is None:
        folders = [folder for agent in repo.agents for folder in AGENTS[agent].folders]
        inside = (files.join(folder, name) for folder in folders for name in files.listing.children(folder))
        links = (path for path in (*repo.file_roles, *folders, *inside) if files.link_target(path) is not None)
        leaving = [path for path in links if is_outside(files.real(path)) and not repo.is_excluded(path)]
        yield "being linked from outside the repository", leaving


def _unmatched(repo: Repo) -> Iterator[str]:
    which = "that git tracks" if repo.files.listed_only else "that is not ignored"
    for pattern in repo.selection.include:
        if not any(included(repo.files, pattern)):
            yield f"`{pattern}` in `include` matches no file {which}"


def _untracked(request: Request, config: Config, files: Workspace) -> Iterator[str]:
    """A file given with `--config` is wanted, wherever it is."""
    own = [] if request.config else [config_sources.FILE_NAME, *config.names]
    for name in dict.fromkeys(own + [baseline.FILE_NAME] * request.baseline):
        if not is_outside(name) and files.is_untracked_file(name):
            effect = "so it was not used" if request.staged else "so a commit and CI are checked without it"
            yield f"git does not track {name}, {effect}; `git add` it"
    if names := [name for name in config.names if not request.staged and name in own and files.is_tracked(name)]:
        for name in git.fields(files.store.git(("diff", "--name-only", "-z", "--", *names))):
            yield f"{name} has edits that are not staged, so a commit and CI are checked without them"
