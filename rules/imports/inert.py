"""The target of an import exists, but as it is written the agent does not load it.

An import needs white space on both sides; Claude Code forgives only ASCII punctuation after `.md`. It also fails with a
space in the path, a first character that is not ASCII, a folder, an extension that the agent skips (`.mdc` and `.mdx`
among them), or a place inside an HTML block. To mention a file without importing it, put it in backticks. `--fix` adds
the missing space.

Bad:

    ==> CLAUDE.md <==
    请先读 @docs/style.md。
    ==> docs/style.md <==
    金额一律以整数分保存。

Good:

    ==> CLAUDE.md <==
    请先读 @docs/style.md 。
    ==> docs/style.md <==
    金额一律以整数分保存。
"""

import re
from collections.abc import Iterator

from memlint.api import (
    ERROR,
    Edit,
    Finding,
    ImportAttempt,
    Options,
    Repo,
    clip,
    is_secret_file,
    outcomes,
    relative_to,
    roles,
    suffix_of,
)

from ._attempts import in_prose

ID = "import-inert"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("stale-path", "import-accidental")
_FAILURES = (outcomes.MISSING, outcomes.NOT_A_FILE, outcomes.EXTENSION)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported = set()
    for attempt in in_prose(repo):
        key = attempt.document.path, attempt.start
        if key in reported or (attempt.found and attempt.found.outcome not in _FAILURES) or attempt.rest[0] in "/~":
            continue
        meant = attempt.intended_target
        if not meant or is_secret_file(meant.path) or not _is_path(attempt, meant):
            continue
        if not attempt.gets_anyway(meant.path):
            reported.add(key)
            yield _finding(repo, attempt, meant)


def _is_path(attempt: ImportAttempt, meant: ImportAttempt.Target) -> bool:
    """A bare word is a handle or a tag, even if the repository has something of that name."""
    written = attempt.rest[: meant.length]
    return attempt.stands_alone or "/" in written or bool(suffix_of(written)) or written.isupper()


def _finding(repo: Repo, attempt: ImportAttempt, meant: ImportAttempt.Target) -> Finding:
    place, suffix = attempt.place(meant.length), suffix_of(meant.path)
    fix, reason, block = None, attempt.doubt, attempt.block
    assert block
    if repo.files.is_folder(meant.path):
        cause, advice = "it is a folder", "import each file in it, or put the path in backticks"
        # In a sentence, a folder of code is only pointed at.
        has_documents = any(name.endswith(".md") and name != "README.md" for name in repo.files.children(meant.path))
        reason = reason or "the folder may only be pointed at" * (not (attempt.stands_alone or has_documents))
    elif attempt.skips_extension_of(meant.path):
        cause, advice = f"it skips `.{suffix}` files", "import a `.md` file, or put the path in backticks"
    elif attempt.agent == "claude" and (attempt.is_in_html or re.match(r"</?\w+>[ \t]*\n", block.text)):
        cause, advice = "it is inside an HTML block", "leave a blank line after the tag above it"
    else:
        cause, advice, fix = _spelling(attempt, meant)
    # Importing code costs its whole text in every session, which is not for a fix to decide.
    is_cheap = meant.path.lower().endswith(roles.PROSE_SUFFIXES) or len(repo.files.read(meant.path) or b"") < 8_192
    message = f"{attempt.title} does not load `{clip(repo.files.shown(meant.path), 200)}`: {cause}"
    return Finding(
        place,
        message,
        advice,
        doubtful=bool(reason),
        reason=reason,
        fix=(Edit(place, fix),) if fix and is_cheap else (),
    )


def _spelling(attempt: ImportAttempt, meant: ImportAttempt.Target) -> tuple[str, str, str | None]:
    """The cause, the help and the repaired text."""
    written, after = attempt.rest[: meant.length], attempt.rest[meant.length :].partition(" ")[0]
    before = attempt.document.text[
        max(attempt.block.start if attempt.block else 0, attempt.start - 1) : attempt.start
    ].strip()
    path = relative_to(meant.path, attempt.base)
    right = attempt.spelled("./" + path if written.startswith("./") else path)
    is_forgiven = attempt.agent == "claude" and re.fullmatch(r"(?i).*\.md[.,;:!?)\]}]*(#.*)?", written + after)
    attached = "" if is_forgiven else after.strip()
    if " " in path and attempt.agent != "claude":
        return "its path has a space", "rename the file", None
    if before or attached:
        cause = f"`{clip(attached, 12)}` is taken for part of the name" if attached else f"the `@` follows `{before}`"
        # A line number, a possessive, a quote or emphasis would be spoilt by a space.
        is_plain = not re.match(r"[:#]\w|['\"*_~>]", attached) and before not in tuple("'\"*_~<[")
        repaired = " " * bool(before) + right + " " * bool(attached)
        return (
            cause,
            "put a space on both sides of the import, or the path in backticks",
            repaired if is_plain else None,
        )
    if right != "@" + written:
        return "it does not understand this spelling of the path", f"write `{right}`", right
    if attempt.start == 0 and attempt.document.has_bom:
        return "a byte order mark comes right before it", "put a blank line first", "\n" + right
    if "__" in written or "*" in written:
        return "Markdown takes part of the path for emphasis", "put the import in a list item", None
    return "an unmatched backtick or other markup hides it", "close the markup that is open before it", None
