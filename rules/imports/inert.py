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

from memlint.agents import claude_text, context
from memlint.agents.registry import AGENTS
from memlint.agents.roles import PROSE_SUFFIXES
from memlint.api import ERROR, Edit, Finding, Options, Repo, clip, relative_to, suffix_of
from memlint.markdown.blocks import HTML
from memlint.secrets import is_secret_file

from ._attempts import Attempt, attempts, loaded_files
from ._intent import Meant, as_import, existing_target

ID = "import-inert"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("stale-path", "import-accidental")
_FAILURES = (context.MISSING, context.NOT_A_FILE, context.EXTENSION)


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    reported = set()
    for attempt in repo.shared(attempts):
        key = attempt.document.path, attempt.start
        if key in reported or (attempt.found and attempt.found.outcome not in _FAILURES) or attempt.rest[0] in "/~":
            continue
        meant = existing_target(repo, attempt)
        if not meant or is_secret_file(meant.target) or not _is_path(attempt, meant):
            continue
        if (attempt.agent, repo.files.real(meant.target)) not in repo.shared(loaded_files):
            reported.add(key)
            yield _finding(repo, attempt, meant)


def _is_path(attempt: Attempt, meant: Meant) -> bool:
    """A bare word is a handle or a tag, even if the repository has something of that name."""
    written = attempt.rest[: meant.length]
    return attempt.stands_alone or "/" in written or bool(suffix_of(written)) or written.isupper()


def _finding(repo: Repo, attempt: Attempt, meant: Meant) -> Finding:
    place, suffix = attempt.place(meant.length), suffix_of(meant.target)
    fix, doubtful = None, AGENTS[attempt.agent].version is None
    if repo.files.is_folder(meant.target):
        cause, advice = "it is a folder", "import each file in it, or put the path in backticks"
        # In a sentence, a folder of code is only pointed at.
        has_documents = any(name.endswith(".md") and name != "README.md" for name in repo.files.children(meant.target))
        doubtful |= not (attempt.stands_alone or has_documents)
    elif attempt.agent == "claude" and suffix not in claude_text.EXTENSIONS:
        cause, advice = f"it skips `.{suffix}` files", "import a `.md` file, or put the path in backticks"
    elif attempt.agent == "claude" and (attempt.block.kind == HTML or re.match(r"</?\w+>[ \t]*\n", attempt.block.text)):
        cause, advice = "it is inside an HTML block", "leave a blank line after the tag above it"
    else:
        cause, advice, fix = _spelling(attempt, meant)
    # Importing code costs its whole text in every session, which is not for a fix to decide.
    is_cheap = meant.target.lower().endswith(PROSE_SUFFIXES) or len(repo.files.read(meant.target) or b"") < 8_192
    message = f"{attempt.title} does not load `{clip(repo.files.shown(meant.target), 200)}`: {cause}"
    return Finding(place, message, advice, doubtful=doubtful, fix=(Edit(place, fix),) if fix and is_cheap else ())


def _spelling(attempt: Attempt, meant: Meant) -> tuple[str, str, str | None]:
    """The cause, the help and the repaired text."""
    written, after = attempt.rest[: meant.length], attempt.rest[meant.length :].partition(" ")[0]
    before = attempt.document.text[max(attempt.block.start, attempt.start - 1) : attempt.start].strip()
    path = relative_to(meant.target, attempt.base)
    right = as_import("./" + path if written.startswith("./") else path, attempt.agent)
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
