"""Finds the patterns in a rule's scope that match no file."""

import re
from collections.abc import Iterator

from memlint import limits
from memlint.agents.scopes import MATCHING, Scope
from memlint.findings import Edit
from memlint.references.paths.doubts import RENAMED
from memlint.references.paths.spelling import is_plain
from memlint.references.reference import PATH, Reference
from memlint.references.verdicts import NONE, STRONG, DeadReference
from memlint.view.repo import Repo, Source
from memlint.wording import clip
from memlint.workspace import globs
from memlint.workspace.paths import is_outside, is_within, relative_to, suffix_of

_DORMANT = "the rule may be waiting for files of a kind that the repository does not have yet"


def dead_patterns(repo: Repo) -> Iterator[DeadReference]:
    for source in repo.instructions:
        if source.scope.when == MATCHING and source.owner in repo.agents and not is_outside(source.names[0]):
            patterns = [pattern for pattern in source.scope.patterns if not pattern.startswith("!")]
            dead = [pattern for pattern in patterns if not _is_live(repo, source.scope._replace(patterns=(pattern,)))]
            gone = [pattern for pattern in dead if _missing_folder(repo, source.scope.base, pattern)]
            is_whole_scope = len(dead) == len(patterns)
            miswritten = [pattern for pattern in dead if is_whole_scope and _spelling_advice(repo, source, pattern)]
            accused = gone or miswritten[:1] or dead[:is_whole_scope]
            for pattern in dead:
                found = _dead(repo, source, pattern, is_whole_scope, STRONG if pattern in accused else NONE)
                if found.evidence and not found.removal and not found.doubt and pattern not in miswritten:
                    is_dormant = _is_for_a_kind(repo, source, pattern) or (
                        not gone and any(_is_for_a_kind(repo, source, other) for other in dead)
                    )
                    found = found._replace(doubt=_DORMANT * is_dormant)
                yield found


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


def _is_for_a_kind(repo: Repo, source: Source, pattern: str) -> bool:
    """As a stock guide does, it names no folder, or one that exists and only file types that the repository lacks."""
    choices = globs.expand_braces(pattern)
    if not any(step.strip("*.") for choice in choices for step in choice.split("/")[:-1]):
        return True
    if not repo.files.exists(repo.files.join(source.scope.base, _fixed_part(pattern))):
        return False
    suffixes = {suffix_of(choice) for choice in choices}
    return all(suffix.isalnum() and not _has_type(repo, suffix) for suffix in suffixes)


def _has_type(repo: Repo, suffix: str) -> bool:
    return any(suffix_of(path) == suffix for path in repo.files.listing.containing(f".{suffix}"))


def _fixed_part(pattern: str) -> str:
    fixed = [step for step in globs.steps(pattern.removeprefix("./").strip("/")) if not set(step) & set("*?[{\\ ")]
    return fixed[-1] if fixed else ""


def _missing_folder(repo: Repo, base: str, pattern: str) -> str | None:
    """Only a folder within one that exists: a list of the usual top folders, such as `src` and `lib`, is no claim."""
    fixed = _fixed_part(pattern)
    # One file's name is often listed in each spelling that a tool accepts.
    if suffix_of(fixed) and pattern.endswith(fixed):
        return None
    has_top = "/" in fixed and repo.files.is_folder(repo.files.join(base, fixed.partition("/")[0]))
    return fixed if has_top and not repo.files.may_exist(repo.files.join(base, fixed)) else None


def _dead(repo: Repo, source: Source, pattern: str, is_whole_scope: bool, evidence: int) -> DeadReference:
    document, base, written = source.document, source.scope.base, pattern.partition("\n")[0]
    start = document.text.find(written)
    start, end = (start, start + len(written)) if start >= 0 else (0, len(document.lines[0]))
    reference = Reference(PATH, document.text[start:end], document, start, end)
    message = f"`{clip(pattern)}` matches no file{', so the rule is never loaded' * is_whole_scope}"
    advice = "correct the pattern, or remove the rule" if is_whole_scope else "correct the pattern or remove it"
    dead = DeadReference(source, reference, message, _spelling_advice(repo, source, pattern) or advice, evidence)
    # Beside a live one, a pattern for all files of a kind, such as `**/*.sql`, covers those to come.
    tail = pattern.removeprefix("./").strip("/")
    if (fixed := _fixed_part(tail.removeprefix("**/"))) or evidence:
        tail = tail if fixed or "/" in tail else f"**/{tail}"
        removal = repo.history.path_removal(document, reference.line, f"/{repo.files.join(base, tail)}")
        dead = dead._replace(removal=removal, event="the last one was removed")
    old = repo.files.join(base, fixed)
    if fixed and (dead.removal or evidence) and not repo.files.exists(old) and (new := repo.history.renamed(old)):
        text = reference.name.replace(fixed, relative_to(new, base), 1)
        fits = is_within(new, base) and reference.name == pattern and is_plain(new)
        fix = (Edit(reference.place, text),) if fits else ()
        return dead._replace(event=RENAMED, help=f"`{clip(old)}` is now `{clip(new)}`", fix=fix)
    return dead if dead.removal or not evidence else dead._replace(doubt=_doubt(repo, pattern))


def _spelling_advice(repo: Repo, source: Source, pattern: str) -> str:
    """How to repair a pattern that fails for the way it is written; "" for any other."""
    if not globs.expand_braces(pattern):
        return f"it is past the limit of {limits.GLOB_CHARACTERS:,} characters or {limits.BRACE_PATTERNS:,} choices"
    if source.scope.style == "claude" and pattern.startswith("./"):
        return "Claude Code matches nothing that starts with `./`; leave that out"
    if len(pattern.split()) > 1:
        return "separate patterns with commas"
    if repo.files.is_folder(repo.files.join(source.scope.base, pattern.strip("/"))):
        return f"write `{clip(pattern.strip('/'))}/**` for the files in that folder"
    return ""


def _doubt(repo: Repo, pattern: str) -> str:
    hidden = [step for step in pattern.split("/")[:-1] if step[:1] == "." and step.strip(".")]
    if not all(map(repo.files.is_folder, hidden)):
        return "a tool makes its own hidden folder when it first runs"
    return "the repository holds nothing but rules and documents" if repo.shared(_is_template) else ""


def _is_template(repo: Repo) -> bool:
    """Such a repository holds its rules for other projects."""
    listing = repo.files.listing
    is_document = (name.startswith((".", "LICENSE")) or name.endswith(".md") for name in listing.under(""))
    return "README.md" in listing and all(is_document)
