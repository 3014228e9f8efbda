"""A rule's scope matches no file.

The rule is then never loaded. A dead pattern beside live ones is reported if it names a folder that is gone, and is
otherwise taken to be there for files yet to come. Each agent's own way of matching is used.

Bad:

    ==> .claude/rules/sql.md <==
    ---
    paths: "db/*.sql"
    ---
    Name every constraint.
    ==> database/schema.sql <==

Good:

    ==> .claude/rules/sql.md <==
    ---
    paths: "database/*.sql"
    ---
    Name every constraint.
    ==> database/schema.sql <==
"""

import re
from collections.abc import Iterator

from memlint.agents.scopes import MATCHING, Scope
from memlint.api import WARNING, Finding, Options, Repo, Source, clip, globs, is_outside, limits

ID = "stale-glob"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.instructions:
        if source.scope.when == MATCHING and source.owner in repo.agents and not is_outside(source.names[0]):
            patterns = [pattern for pattern in source.scope.patterns if not pattern.startswith("!")]
            dead = [pattern for pattern in patterns if not _is_live(repo, source.scope._replace(patterns=(pattern,)))]
            gone = [pattern for pattern in dead if _missing_folder(repo, source.scope.base, pattern)]
            is_whole_scope = len(dead) == len(patterns)
            for pattern in gone or dead[:is_whole_scope]:
                yield _finding(repo, source, pattern, is_whole_scope)


def _is_live(repo: Repo, scope: Scope) -> bool:
    files = repo.files
    for choice in globs.expand_braces(scope.patterns[0]):
        # Cursor's and Windsurf's matching is only documented, so a name at any depth is given the benefit.
        lenient = scope._replace(patterns=(choice,), style="claude" if scope.style == "claude" else "copilot")
        literal = globs.longest_literal(choice.removeprefix("./"))
        exact = files.listing.containing(literal) if literal else files.listing.under(scope.base)
        if any(map(lenient.takes, exact)):
            return True
        if scope.style == "claude" and any(
            lenient._replace(base=scope.base.lower()).takes(p)
            for p in files.listing.in_lower_case.containing(literal.lower())
        ):
            return True
        sample = files.join(scope.base, re.sub(r"\*+|\?", "x", choice.lstrip("/")))
        if files.is_ignored(sample) or files.in_submodule(sample):
            return True
    return False


def _fixed_part(pattern: str) -> str:
    fixed = [step for step in globs.steps(pattern.removeprefix("./").strip("/")) if not set(step) & set("*?[{\\ ")]
    return fixed[-1] if fixed else ""


def _missing_folder(repo: Repo, base: str, pattern: str) -> str | None:
    """Only a folder within one that exists: a list of the usual top folders, such as `src` and `lib`, is no claim."""
    fixed = _fixed_part(pattern)
    has_top = "/" in fixed and repo.files.is_folder(repo.files.join(base, fixed.partition("/")[0]))
    return fixed if has_top and not repo.files.may_exist(repo.files.join(base, fixed)) else None


def _finding(repo: Repo, source: Source, pattern: str, is_whole_scope: bool) -> Finding:
    document, scope = source.document, source.scope
    at = document.text.find(pattern.partition("\n")[0])
    place = document.place(at, at + len(pattern.partition("\n")[0])) if at >= 0 else document.line_place(1)
    fixed = repo.files.join(scope.base, _fixed_part(pattern))
    if not globs.expand_braces(pattern):
        advice = f"it is past the limit of {limits.GLOB_CHARACTERS:,} characters or {limits.BRACE_PATTERNS:,} choices"
    elif scope.style == "claude" and pattern.startswith("./"):
        advice = "Claude Code matches nothing that starts with `./`; leave that out"
    elif len(pattern.split()) > 1:
        advice = "separate patterns with commas"
    elif repo.files.is_folder(repo.files.join(scope.base, pattern.strip("/"))):
        advice = f"write `{clip(pattern.strip('/'))}/**` for the files in that folder"
    elif not repo.files.exists(fixed) and (moved := repo.history.renamed(fixed)):
        advice = f"`{fixed}` was renamed to `{moved}`"
    else:
        advice = "correct the pattern, or remove the rule" if is_whole_scope else "correct the pattern or remove it"
    effect = ", so the rule is never loaded" if is_whole_scope else ""
    # A tool makes its own hidden folder when it first runs.
    hidden = [step for step in pattern.split("/")[:-1] if step[:1] == "." and step.strip(".")]
    is_doubted = repo.shared(_is_template) or not all(map(repo.files.is_folder, hidden))
    return Finding(place, f"`{clip(pattern)}` matches no file{effect}", advice, doubtful=is_doubted)


def _is_template(repo: Repo) -> bool:
    """A repository of nothing but rules and documents holds them for other projects."""
    names = repo.files.listing.names
    return all(name.startswith((".", "LICENSE")) or name.endswith(".md") for name in names) and "README.md" in names
