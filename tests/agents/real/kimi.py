"""What Kimi Code loads."""

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of


def observe(stage):
    with serve([Call("Read", {"path": stage.touched})] if stage.touched else []) as mock:
        variables = {
            "KIMI_MODEL_API_KEY": API_KEY,
            "KIMI_MODEL_BASE_URL": f"{mock.url}/v1",
            "KIMI_MODEL_NAME": "mock",
            "KIMI_MODEL_PROVIDER_TYPE": "openai",
            "KIMI_CODE_NO_AUTO_UPDATE": "1",
            "KIMI_DISABLE_TELEMETRY": "1",
        }
        request = stage.last_request(mock, ["--prompt", PROMPT], variables)
    return stage.by_first_line(text_of(request["messages"]))
