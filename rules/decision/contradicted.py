"""An instruction names a tool or library that the repository has dropped or replaced.

An agent that is told to run `npm install` in a pnpm project writes a second lock file. A package manager, test runner,
linter, formatter, framework or library is reported only if no manifest, lock file, config file, CI workflow or task
runner in scope shows it, and one of them has a rival. Python, JavaScript, Go, Rust, Java and Ruby are covered. Global
installs, publishing, prohibitions, examples and regular expressions choose nothing. It is a hint if the tool is one of
several options, or if the file names the right tool too and never runs the other. Each file gets one finding for each
tool.

A `packageManager` field outweighs an old lock file, another package or a step in CI, if the file gives the old install
command and never names the new tool. So does CI that installs from only one of two lock files.

Any other dependency is reported if git shows that it left a manifest after the line was written, and no code names it.

Bad:

    ==> AGENTS.md <==
    Install the dependencies with `npm install`.
    ==> package.json <==
    {"packageManager": "pnpm@9.12.0"}

Good:

    ==> AGENTS.md <==
    Install the dependencies with `pnpm install`.
    ==> package.json <==
    {"packageManager": "pnpm@9.12.0"}
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Place, Related, Repo, clip, decisions, references

ID = "decision-contradicted"
LEVEL = WARNING
_MOST_RELATED = 4


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    replaced, dropped = list(_replaced(repo)), list(references.dropped_dependencies(repo))
    # One cause, one finding. That about the rival says what to write instead, unless it is only a guess.
    proven = {_cause(finding) for finding in dropped if not finding.doubtful}
    replaced = [finding for finding in replaced if not finding.doubtful or _cause(finding) not in proven]
    reported = set(map(_cause, replaced))
    changed = {_cause(finding) for finding in dropped if finding.caused_by_change}
    yield from (finding._replace(caused_by_change=_cause(finding) in changed) for finding in replaced)
    yield from (finding for finding in dropped if _cause(finding) not in reported)


def _cause(finding: Finding) -> tuple[str, str | None]:
    return finding.place.path, finding.subject


def _replaced(repo: Repo) -> Iterator[Finding]:
    for tool in decisions.replaced_tools(repo):
        first, *others = tool.places
        yield Finding(
            first,
            f"this names `{tool.name}`, but the repository's {tool.job} is `{tool.rival}`",
            f"name `{tool.rival}` here, as `{clip(tool.evidence)}` does",
            (
                Related(Place(tool.evidence), f"shows `{tool.rival}`"),
                *(Related(place, "also named here") for place in others[:_MOST_RELATED]),
            ),
            doubtful=bool(tool.doubt),
            subject=tool.name,
            reason=tool.doubt,
        )
