"""The agent cuts the file, and the rest never reaches the model.

Codex shares 32 KiB among the `AGENTS.md` files from the root down to where it starts, so a nested file can be cut
although each fits alone. Claude Code reads 200 lines or 25,000 characters of a `MEMORY.md`. `[limits]` in the config
overrides any such number. A limit that is not confirmed gives a hint, and so does a file that is generated, pinned by
a lock file or archived.

Bad:

    ==> .codex/config.toml <==
    project_doc_max_bytes = 40
    ==> AGENTS.md <==
    Store money as cents.
    ==> billing/AGENTS.md <==
    Round tax up.
    Never log card numbers.

Good:

    ==> .codex/config.toml <==
    project_doc_max_bytes = 80
    ==> AGENTS.md <==
    Store money as cents.
    ==> billing/AGENTS.md <==
    Round tax up.
    Never log card numbers.
"""

from collections.abc import Iterator

from memlint.api import (
    AGENTS,
    ERROR,
    Context,
    Document,
    Finding,
    Options,
    Place,
    Related,
    Repo,
    is_outside,
    memory_cut,
    name_of,
    outcomes,
    roles,
)

from ._sections import sections_between

ID = "budget-truncated"
LEVEL = ERROR
EXPLAINS = ("budget-bytes", "budget-context", "budget-lines", "budget-wrapper")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    worst: dict[str, Finding] = {}
    for finding in sorted([*_in_sessions(repo), *_in_memory(repo)], key=lambda found: (found.doubtful, -found.size)):
        worst.setdefault(finding.place.path, finding)
    for path, finding in worst.items():
        reason = repo.by_path[path].not_edited if path in repo.by_path else ""
        yield finding._replace(doubtful=True, reason=reason) if reason else finding


def _in_sessions(repo: Repo) -> Iterator[Finding]:
    for session in repo.contexts:
        cuts = [(file.document, file.cut) for file in session.loaded if file.cut]
        is_chain_cut = bool(cuts) and session.budget is not None
        # Once a file is cut, those that get nothing have the same cause.
        for skip in session.skipped if not is_chain_cut else ():
            if skip.cause == outcomes.STARVED and (document := repo.document(skip.path)) and session.budget != 0:
                limit = "the total" if session.budget is None else f"{session.budget:,} bytes"
                cuts.append((document, outcomes.Cut(0, len(document.text), limit)))
        for document, cut in cuts:
            if not document.too_large and (session.agent != "claude" or name_of(document.path) != "MEMORY.md"):
                yield _finding(session.agent, document, cut, _sharing(session, document))


def _in_memory(repo: Repo) -> Iterator[Finding]:
    owners = {source.path: source.owner for source in repo.with_role(roles.MEMORY) if source.owner}
    owners |= {source.path: "claude" for source in repo.with_role(roles.MEMORY) if "claude" in source.agents}
    for path, agent in owners.items():
        document = repo.by_path[path].document
        is_sent = name_of(path) == ("memory_summary.md" if agent == "codex" else "MEMORY.md")
        if is_sent and (cut := memory_cut(repo.reader, agent, document)):
            advice = "keep the index to one short line for each note, and move the rest into the notes"
            yield _finding(agent, document, cut, (), advice)


def _sharing(session: Context, document: Document) -> tuple[Related, ...]:
    earlier = [file for file in session.loaded if file.document is not document and not is_outside(file.path)]
    takers = earlier if session.budget is not None else []
    return tuple(Related(Place(f.document.path), f"uses {len(f.document.data):,} bytes of the limit") for f in takers)


def _finding(
    agent: str, document: Document, cut: outcomes.Cut, related: tuple[Related, ...], advice: str = ""
) -> Finding:
    lost = document.text[cut.start : cut.end]
    start = cut.start + len(lost) - len(lost.lstrip("\n"))
    first, last = document.line_at(start), document.line_at(max(start, cut.start + len(lost.rstrip()) - 1))
    lines = f"line {first:,} is" if first == last else f"lines {first:,} to {last:,} are"
    sections = sections_between(document, start, cut.end)
    advice = advice or f"shorten {'it or the files before it' if related else 'the file'}, as `memlint split` can"
    return Finding(
        document.place(start, max(start, document.line_start(first) + len(document.lines[first - 1]))),
        f"{AGENTS[agent].title} {'stops' if cut.verified else 'may stop'} at {cut.limit}, so {lines} lost",
        f"{advice}; lost: {sections}" if sections else advice,
        related,
        doubtful=not cut.verified,
        reason="" if cut.verified else "the limit is not confirmed",
        subject="",
        size=len(lost),
    )
