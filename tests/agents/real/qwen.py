"""What Qwen Code loads."""

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of


def observe(stage):
    with serve([Call("read_file", {"file_path": stage.touched})] if stage.touched else []) as mock:
        variables = {
            "OPENAI_API_KEY": API_KEY,
            "OPENAI_BASE_URL": f"{mock.url}/v1",
            "OPENAI_MODEL": "mock",
            "QWEN_CODE_NO_RELAUNCH": "true",
            "QWEN_USAGE_STATISTICS_ENABLED": "false",
        }
        stage.output(["--auth-type", "openai", "--prompt", PROMPT], variables)
    # A request that sums the session up for its memory may follow.
    return stage.by_first_line(text_of(mock.requests[len(mock.calls)]["messages"]))
