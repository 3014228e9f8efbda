"""What OpenCode loads, read from the line that it puts above each file."""

import json
import re
from pathlib import Path

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of

_MARKER = re.compile(r"^Instructions from: (.+)$", re.MULTILINE)
_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")


def observe(stage):
    with serve([Call("read", {"filePath": stage.touched})] if stage.touched else []) as mock:
        options = {"baseURL": f"{mock.url}/v1", "apiKey": API_KEY}
        config = {
            "provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}},
            "enabled_providers": ["mock"],
            "share": "disabled",
            "snapshot": False,
        }
        variables = {f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF}
        variables |= {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "npm_config_offline": "true"}
        arguments = ["run", "--pure", "--title", "case", "--model", "mock/mock", PROMPT]
        prompt = text_of(stage.last_request(mock, arguments, variables)["messages"])
    return stage.answer([Path(path) for path in _MARKER.findall(prompt)], prompt)
