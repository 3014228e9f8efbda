"""What Copilot CLI loads.

Its prompt does not name every file, so a file is known by its first line after any front matter. A tie is settled by
the name in the prompt if there is one, else by `copilot instruction list`.
"""

import html
import json
import re

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, binary_of, first_line, text_of

_MARKER = re.compile(r'<imported_custom_instruction source="(.+)">|Custom instructions from (.+)\. Apply these .*')


def _variables(mock):
    return {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": f"{mock.url}/v1",
        "COPILOT_PROVIDER_API_KEY": API_KEY,
        "COPILOT_MODEL": "mock",
        # The program unpacks itself on its first run; this lets the cases share that.
        "COPILOT_CACHE_HOME": f"{binary_of('copilot')}-cache",
    }


def offered(stage):
    with serve([Call("view", {"path": str(stage.root / "repo")})]) as mock:
        request = stage.last_request(mock, ["--trust-folder", "--prompt", PROMPT], _variables(mock))
    return text_of([request["tools"], [message for message in request["messages"] if message["role"] != "tool"]])


def observe(stage):
    with serve([Call("view", {"path": stage.touched})] if stage.touched else []) as mock:
        request = stage.last_request(mock, ["--trust-folder", "--prompt", PROMPT], _variables(mock))
        listing = json.loads(stage.output(["instruction", "list", "--json"], _variables(mock)))

    case, root = stage
    base = root / ("repo" if case.get("git", True) else case["cwd"])
    # Identical files are sent once and listed as "A + B"; the first name stands for them.
    listed = [base / entry["sourcePath"].split(" + ")[0] for entry in listing]
    by_line = {}
    for path in (root / name for name in [*case["files"], *case.get("symlinks", {})]):
        if path.is_file() and (line := first_line(path)):
            by_line.setdefault(line, []).append(path)

    instructions = html.unescape(text_of([m.get("content") for m in request["messages"] if m["role"] != "tool"]))
    loaded, named = [], None
    for line in (line.strip("\ufeff \t\r") for line in instructions.split("\n")):
        if marker := _MARKER.fullmatch(line):
            named = base / (marker[1] or marker[2])
        elif paths := by_line.get(line):
            if len(paths) == 1:
                named = paths[0]
            elif named not in paths:
                named = next(path for path in listed if path in paths)
                listed.remove(named)
            loaded.append(named)
            named = None
    return stage.answer(loaded, html.unescape(text_of(request["messages"])))
