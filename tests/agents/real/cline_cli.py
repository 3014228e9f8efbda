"""What Cline's CLI loads."""

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, text_of


def observe(stage):
    with serve([Call("read_files", {"files": [{"path": stage.touched}]})] if stage.touched else []) as mock:
        variables = {"CLINE_NO_AUTO_UPDATE": "1", "CLINE_SESSION_BACKEND_MODE": "local"}
        stage.output(
            ["auth", "-p", "openai-compatible", "-k", API_KEY, "-m", "mock", "-b", f"{mock.url}/v1"], variables
        )
        request = stage.last_request(mock, ["--auto-approve", "false", PROMPT], variables)
    return stage.by_first_line(text_of(request["messages"]))
