"""What the user asked of a run."""

from typing import NamedTuple


class Request(NamedTuple):
    root: str
    # As YYYY-MM-DD.
    today: str
    tracked: bool = False
    user: bool = False
    hints: bool = False
    since: str | None = None
    cache: bool = True
    baseline: bool = True
    # Judge the index, which implies `tracked`.
    staged: bool = False
    # The absolute path of a config to use in place of the repository's.
    config: str | None = None
