"""An instruction file is too long.

Every line is paid for in every session. A file over `max` lines is reported, and one over 200 lines, which is what
Claude Code's documentation advises, gets a hint. A skill may have 500 lines. Imported documents and memory are not held
to this budget. A file that is generated, pinned by a lock file or archived gets a hint.

Bad:

    ==> memlint.toml <==
    rules.budget-lines.max = 3
    ==> AGENTS.md <==
    # Shop
    Store money as cents.
    To release, tag the commit.
    Then publish the package.

Good:

    ==> memlint.toml <==
    rules.budget-lines.max = 3
    ==> AGENTS.md <==
    # Shop
    Store money as cents.
    To release, follow `docs/release.md`.
    ==> docs/release.md <==
    Tag the commit, then publish the package.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, roles

from ._sections import largest_sections

ID = "budget-lines"
LEVEL = WARNING
OPTIONS = {
    "max": {"type": "integer", "minimum": 1, "default": 300, "description": "Lines in an instruction file or a rule."},
    "skill-max": {"type": "integer", "minimum": 1, "default": 500, "description": "Lines in a `SKILL.md`."},
}
EXPLAINS = ("budget-wrapper",)
_ADVISED = 200


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.with_role(roles.INSTRUCTIONS, roles.RULE, roles.SKILL):
        most = options("skill-max" if source.role == roles.SKILL else "max", source.path)
        lines = len(source.document.lines)
        # A team that has chosen its own budget needs no advice.
        limit = most if lines > most or most != OPTIONS["max"]["default"] or source.role == roles.SKILL else _ADVISED
        if lines > limit:
            yield Finding(
                source.document.line_place(limit + 1),
                f"the file has {lines:,} lines, over the {'budget of' if limit == most else 'advised'} {limit:,}",
                largest_sections(source.document),
                doubtful=limit != most or bool(source.not_edited),
                reason=source.not_edited or "the file is within its budget" * (limit != most),
                subject="",
                size=lines,
            )
