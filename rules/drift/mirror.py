"""A generated mirror, or a block between begin and end markers, differs from its source or twin.

A mirror is a file whose opening notice names the file that it is generated from. A marked block is compared with the
file that its begin marker names, or else with the block of the same name in another agent's file for the same folder.
A generated summary or translation is no mirror. It is a hint where the source is a template, with marks such as
`{{NAME}}` that the mirror has filled in, and where two blocks of one name are long and written apart, or only call
commands in each agent's way (`/plan`, `$plan`). With `--user`, so is any block that differs between the agents' files
in the home folder.

`--fix` brings a copy up to date if it names its source and holds nothing of its own: it only lacks some lines, or it is
what its source was at the last commit.

Bad:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    - Never log card numbers.
    ==> CLAUDE.md <==
    <!-- Generated from AGENTS.md. Do not edit. -->
    - Store money as cents.
    - Keep times in UTC.

Good:

    ==> AGENTS.md <==
    - Store money as cents.
    - Keep times in UTC.
    - Never log card numbers.
    ==> CLAUDE.md <==
    <!-- Generated from AGENTS.md. Do not edit. -->
    - Store money as cents.
    - Keep times in UTC.
    - Never log card numbers.
"""

from collections.abc import Iterator

from memlint.api import ERROR, Finding, Options, Repo, clip, drift

ID = "drift-mirror"
LEVEL = ERROR
EXPLAINS = ("load-shadowed", "drift-conflict", "drift-copy")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source, block, differences, is_generated, fix, doubt in drift.stale_mirrors(repo):
        block = clip(block, 40)
        what = f"the block `{block}` differs from" if block else "this mirror differs from its source"
        advice = "generate it again"
        if not is_generated:
            advice = "run the tool that writes this block for both files, or copy the right one over the other"
        elif differences.has_own and not fix:
            advice = f"put what should stay into {source}, then {advice}"
        yield Finding(
            differences.place,
            f"{what} {repo.files.shown(source)} in {differences.summary}",
            advice,
            differences.related,
            doubtful=bool(doubt),
            reason=doubt,
            fix=fix,
            subject=f"{source} {block}" if block else source,
            size=differences.size,
        )
