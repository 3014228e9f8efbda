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
