"""What Codex loads. Its prompt names no files, so the names come from its app server."""

import json
import re
import threading
from pathlib import Path

from tests.agents.real.mock_model import API_KEY, Call, serve
from tests.agents.real.running import PROMPT, SECONDS, RefusedError, text_of

_BLOCK = re.compile(r"^# AGENTS\.md instructions[^\n]*\n\n<INSTRUCTIONS>\n(.*?)\n</INSTRUCTIONS>", re.M | re.S)
_SEPARATOR = "--- project-doc ---"
_VARIABLES = {"MOCK_KEY": API_KEY}


def converse(stage, calls, *options):
    with serve(calls) as mock:
        # A case that decides on trust itself keeps its decision.
        trust = [] if "trust_level" in str(stage.case["files"]) else ["--trust"]
        arguments = ["exec", *trust, "--ephemeral", "--skip-git-repo-check", *_flags(mock), *options, PROMPT]
        return stage.last_request(mock, arguments, _VARIABLES)


def offered(stage):
    if "hooks" in str(stage.case["files"]):
        approve_hooks(stage)
    return text_of(converse(stage, [Call("exec_command", {"cmd": "sleep 0.3", "login": False})]))


def observe(stage):
    calls = [Call("exec_command", {"cmd": f"cat '{stage.touched}'", "login": False})] if stage.touched else []
    rest = "\n\n".join(_BLOCK.findall(text_of(converse(stage, calls)["input"]))).replace(_SEPARATOR, "", 1)
    sources = _ask(stage, "thread/start", {"ephemeral": True})["instructionSources"]
    loaded, truncated = list(map(Path, sources)), []
    # Every character sent must be explained by a named file, and the reverse.
    for source in loaded:
        text, rest = source.read_bytes().decode(errors="replace").strip(), rest.lstrip()
        if not rest.startswith(text):
            assert rest and text.startswith(rest.rstrip().removesuffix("\ufffd")), f"{source} is named but not sent"
            truncated.append(source)
        rest = rest[len(text) :]
    assert not rest.strip(), f"instructions from no named file: {rest[:200]!r}"
    return stage.named(loaded, truncated)


def approve_hooks(stage):
    """Stores what a user's approval of the project and of its hooks stores."""
    repo, config = str(stage.root / "repo"), stage.root / "home/.codex/config.toml"
    config.parent.mkdir(exist_ok=True)
    text = f'[projects."{repo}"]\ntrust_level = "trusted"\n'
    config.write_text(text)
    for hook in _ask(stage, "hooks/list", {"cwds": [repo]})["data"][0]["hooks"]:
        text += f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n'
    config.write_text(text)


def _flags(mock):
    settings = [
        'model="mock"',
        'model_provider="mock"',
        f'model_providers.mock={{name="mock",base_url="{mock.url}/v1",env_key="MOCK_KEY"}}',
        "analytics.enabled=false",
        "check_for_update_on_startup=false",
        "features.plugins=false",
    ]
    return [word for setting in settings for word in ("-c", setting)]


def _ask(stage, method, parameters):
    """One question to the app server."""
    messages = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "recorder", "version": "0"}}},
        {"method": "initialized"},
        {"id": 2, "method": method, "params": parameters},
    ]
    with serve([]) as mock, stage.start(["app-server", *_flags(mock)], _VARIABLES) as server:
        watchdog = threading.Timer(SECONDS, server.terminate)
        watchdog.start()
        try:
            print(*map(json.dumps, messages), sep="\n", file=server.stdin, flush=True)
            reply = next((message for message in map(json.loads, server.stdout) if message.get("id") == 2), {})
            server.communicate()
        finally:
            watchdog.cancel()
    if "result" not in reply:
        raise RefusedError(reply)
    return reply["result"]
