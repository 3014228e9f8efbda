"""An ignore comment silences nothing, or names no rule.

A comment that has outlived its finding would hide the next real one. One for a rule that is off is left alone. In a
clone that lacks history, one for a `stale-` or `decision-` rule is only a hint, as a full clone may need it.

Bad:

    ==> CLAUDE.md <==
    <!-- memlint-ignore import-missing: the build writes it -->
    Store money as cents.

Good:

    ==> CLAUDE.md <==
    <!-- memlint-ignore import-missing: the build writes it -->
    @generated/schema.md
"""

from collections.abc import Iterator

from memlint.api import WARNING, Finding, Options, Repo, clip, nearest, suppressions_of

ID = "suppression-unused"
LEVEL = WARNING
_USE_HISTORY = ("stale-", "decision-")


def check(repo: Repo, options: Options) -> Iterator[Finding]:
    """Reports every comment. Only the engine knows what each silenced, and it takes back those that are needed."""
    for source in repo.sources:
        for rule, place, _ in suppressions_of(source.document) if not repo.is_sample(source.path) else ():
            if rule in repo.rule_ids:
                message, advice = f"there is no `{rule}` finding for this comment to silence", "remove the comment"
            else:
                guess = nearest(rule, repo.rule_ids) if rule else None
                message = f"`{clip(rule)}` is not a rule" if rule else "this comment names no rule"
                advice = f"did you mean `{guess}`?" if guess else "write `<!-- memlint-ignore RULE: reason -->`"
            may_be_needed = rule in repo.rule_ids and rule.startswith(_USE_HISTORY) and not repo.history.is_whole
            reason = "a clone with all its history may need it" * may_be_needed
            yield Finding(place, message, advice, doubtful=may_be_needed, subject=rule, reason=reason)
