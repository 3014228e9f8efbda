"""Where this copy of memlint came from, so that the hook and the workflow can install the same."""

import json
import re
from importlib.metadata import distributions
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from memlint.workspace.commits import published_at


class Origin(NamedTuple):
    url: str
    rev: str

    @property
    def action(self) -> str | None:
        """What follows `uses:`, if it is on GitHub."""
        place = re.fullmatch(r"(?:\w+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?", self.url)
        return place and f"{place[1]}@{self.rev}"

    @property
    def requirement(self) -> str:
        url = self.url if "://" in self.url else "ssh://" + self.url.replace(":", "/", 1)
        return f"git+{url}@{self.rev}"


def installed_from() -> Origin | None:
    """None unless it is an address that other machines can reach."""
    records = [found.read_text("direct_url.json") for found in distributions(name="agent-memlint")]
    record = json.loads(next(filter(None, records), "{}"))
    url, rev = record.get("url", ""), record.get("vcs_info", {}).get("commit_id")
    if "dir_info" in record:
        url, rev = published_at(url2pathname(urlsplit(url).path)) or ("", None)
    is_remote = re.match(r"(?:https?|ssh|git)://|[\w.-]+@[\w.-]+:", url)
    return Origin(without_login(url), rev) if is_remote and rev else None


def without_login(url: str) -> str:
    """An address can hold a token, which must not be written to a shared file."""
    return re.sub(r"^(https?://)[^/]*@", r"\1", url)
