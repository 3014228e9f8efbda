"""An instruction's own end date has passed.

A freeze or a workaround that says "until" a date keeps being obeyed after it, since an agent seldom knows the day. A
month, quarter or year lasts to its last day. A date in code or in a sentence about the past is not reported. One in a
log, or in a sentence that is neither an order nor plainly in the present, is a hint. This is the one rule that reads
the clock; `--today` sets the date.

Bad:

    ==> AGENTS.md <==
    Until 2024-12-31, do not upgrade the payments client.

Good:

    ==> AGENTS.md <==
    Until 2099-12-31, do not upgrade the payments client.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, clip, decisions

ID = "decision-expired"
LEVEL = WARNING


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for source in repo.texts:
        for date in decisions.end_dates(source.document):
            if date.last_day < repo.today:
                doubt = date.doubt or source.not_edited
                yield Finding(
                    date.place,
                    f"this instruction's end date, {clip(source.document.text_at(date.place))}, has passed",
                    "remove the instruction, or give it a new date",
                    doubtful=bool(doubt),
                    reason=doubt,
                )
