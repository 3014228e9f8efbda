"""An import pulls a file of secrets into the prompt.

Agents pay no heed to `.gitignore`, so `@.env` sends every value to the model. It is reported on every machine, whether
or not the file is there.

Bad:

    ==> .gitignore <==
    .env
    ==> CLAUDE.md <==
    The settings are in @.env

Good:

    ==> .gitignore <==
    .env
    ==> CLAUDE.md <==
    The settings are in `.env`; never print it.
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Repo, import_attempts, is_secret_file

ID = "secret-import"
LEVEL = ERROR
EXPLAINS_ON_LINE = ("import-missing", "import-uncommitted", "import-outside", "import-accidental")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for attempt in import_attempts(repo):
        if not attempt.would_send or not (found := attempt.found):
            continue
        # Prose such as `@config.key` names no file unless there is one, or its name is a dot file's or ignored.
        is_file = "/." in f"/{found.target}" or repo.files.may_exist(found.target)
        if is_file and any(map(is_secret_file, (found.target, repo.files.real(found.target)))):
            yield Finding(
                found.place,
                f"this sends all of `{repo.files.shown(found.target)}` to the model",
                "put the name in backticks, or import a sample that holds no real values",
            )
