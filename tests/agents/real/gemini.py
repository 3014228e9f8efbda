"""What Gemini CLI loads, read from the markers that it puts around each file."""

import json
import re
from pathlib import Path

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of

_MARKER = re.compile(
    r"--- Context from: (?P<top>.+) ---|--- File: (?P<flat>.+) ---"
    r"|<!-- Imported from: (?P<imported>\S+) -->|<!-- End of import from: \S+ -->"
)
# These have no flag or variable, so they are added to the case's user settings.
_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
}


def converse(stage, calls, *options):
    settings = stage.root / "home/.gemini/settings.json"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(json.dumps(_SETTINGS | (json.loads(settings.read_bytes()) if settings.exists() else {})))
    with serve(calls) as mock:
        variables = {
            "GEMINI_API_KEY": API_KEY,
            "GOOGLE_GEMINI_BASE_URL": mock.url,
            "GEMINI_TELEMETRY_ENABLED": "false",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }
        return stage.last_request(mock, ["--model", "gemini-2.5-flash", *options, "--prompt", PROMPT], variables)


def offered(stage):
    # The conversation opens with a list of the project's files, so it is left out.
    request = converse(stage, [Call("list_directory", {"dir_path": "."})])
    return text_of([request["systemInstruction"], request["tools"]])


def observe(stage):
    request = converse(stage, [Call("read_file", {"file_path": stage.touched})] if stage.touched else [])
    prompt = text_of([request["systemInstruction"], request["contents"]])
    loaded, stack = [], []
    for marker in _MARKER.finditer(prompt):
        if marker["top"]:
            stack = [Path(marker["top"])]
            loaded.append(stack[-1])
        elif marker["imported"]:
            stack.append(stack[-1].parent / marker["imported"])
            loaded.append(stack[-1])
        elif not marker["flat"]:
            stack.pop()
        # The flat format labels the top file with its folder.
        elif Path(marker["flat"]) != stack[0].parent:
            loaded.append(Path(marker["flat"]))
    return stage.answer(loaded, prompt)
