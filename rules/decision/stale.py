"""An instruction recommends what a recorded decision has retired, or cites a record that no longer holds.

An agent follows the instruction and never weighs it against the log. A decision counts, in English or Chinese, if it is
recorded as one:

- a dated entry, or one in a section or table of decisions, under a label such as "Deprecated", or in a linked
  `DECISIONS.md`, 决策记录 or memory bank;
- a struck-out choice;
- a sentence that retires one name in backticks for another;
- a `[[retired]]` entry of the config, whose name may also be a phrase or a host.

It holds in the folder of its file and below, until a later decision takes the thing up again. Proposals and declined
options decide nothing. The log itself, prohibitions, migration notes, stated exceptions and bad examples are not
reported. If a decision names one purpose, one part of the project or one environment, any other use is a hint. So is a
variable that was renamed outside a log of decisions, a name with no successor that an inner clause only tells of, and
an arrow that may show a flow of data: one that joins no rivals, has no date and is not listed among decisions.

A record is cited by a link, its path or its number, as in "ADR-0017". It no longer holds if its status begins with a
word such as "superseded" and is not limited to a part. Records are found in folders such as `adr` and `decisions`,
archives included, in files named like `ADR-005-name.md`, and as numbered sections or rows of a log. An index of
records, and a paragraph that names the successor or calls the record old, are not reported.

Bad:

    ==> AGENTS.md <==
    ## Style
    - Format dates with moment.
    ## Decisions
    - 2026-02-10: Replaced moment with date-fns.

Good:

    ==> AGENTS.md <==
    ## Style
    - Format dates with date-fns.
    ## Decisions
    - 2026-02-10: Replaced moment with date-fns.
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Related, Repo, clip, decisions

ID = "decision-stale"
LEVEL = WARNING
EXPLAINS_ON_LINE = ("decision-contradicted", "decision-conflict")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    for citation in decisions.retired_citations(repo):
        yield Finding(
            citation.place,
            f"`{clip(citation.record)}` no longer holds, but this still points to it",
            "point to the record that replaces it, or remove the reference",
            (Related(citation.status, "its status"),),
            doubtful=bool(citation.doubt),
            subject=citation.record,
            reason=citation.doubt,
        )
    for mention in decisions.retired_mentions(repo):
        name, successor = clip(mention.name), clip(mention.successor)
        by = "" if mention.decision else " by the config"
        advice = f"name `{successor}` here" if successor else "remove or rewrite this instruction"
        yield Finding(
            mention.place,
            f"`{name}` was retired{by}{f' in favour of `{successor}`' * bool(successor)}, but this still recommends it",
            f"{advice} ({clip(mention.reason)})" if mention.reason else f"{advice}, or say that it is an exception",
            (Related(mention.decision, "retired here"),) if mention.decision else (),
            doubtful=bool(mention.doubt),
            reason=mention.doubt,
        )
