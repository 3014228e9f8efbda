"""What Claude Code loads, read from the line that it puts above each file."""

import json
import os
import re
from pathlib import Path

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of

# Files that are loaded on demand have no label in brackets.
_HEADER = re.compile(r"^(?:.*?: )?Contents of (/.+?)(?: \([^\n]*\))?:$", re.MULTILINE)
# In auto memory, in a file loaded on demand, and in a nested AGENTS.md.
_CUT_NOTICE = re.compile("Only part of it was loaded|Only the start of this|</persisted-output>")


def converse(stage, calls, *options):
    with serve(calls) as mock:
        variables = {
            "ANTHROPIC_API_KEY": API_KEY,
            "ANTHROPIC_BASE_URL": mock.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        request = stage.last_request(mock, ["-p", PROMPT, *options], variables)
    assert '"is_error": true' not in json.dumps(request["messages"]), text_of(request["messages"])[-1500:]
    return request


def offered(stage):
    return text_of(converse(stage, [Call("Read", {"file_path": str(stage.root / "repo/.git/HEAD")})]))


def observe(stage):
    request = converse(stage, [Call("Read", {"file_path": stage.touched})] if stage.touched else [])
    pieces = _HEADER.split(text_of([request.get("system"), request["messages"]]))
    sections = [(_as_reached(Path(path), stage), body) for path, body in zip(pieces[1::2], pieces[2::2], strict=True)]
    return stage.named([path for path, _ in sections], [path for path, body in sections if _CUT_NOTICE.search(body)])


def _as_reached(path, stage):
    """The agent prints a linked rule under its real path; cases name it by the link."""
    if "/.claude/rules/" not in str(path):
        for link in stage.case.get("symlinks", {}):
            target = Path(os.path.realpath(stage.root / link))
            if path.is_relative_to(target):
                route = stage.root / link / path.relative_to(target)
                if "/.claude/rules/" in str(route) and route.suffix == ".md":
                    return route
    return path
