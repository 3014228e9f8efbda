"""A stand-in on loopback for four model APIs. It asks for the given tool calls, one a turn, and then says "ok"."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

API_KEY = "made-up-key"


class Call(NamedTuple):
    tool: str
    # Text, for a tool that takes no JSON.
    arguments: dict | str


class Mock(NamedTuple):
    url: str
    calls: tuple[Call, ...]
    # The turns of the conversation, without side requests such as one for a title.
    requests: list[dict]
    # The paths that were asked for below `/servers/`, where a case's MCP servers are.
    visited: list[str]


@contextmanager
def serve(calls):
    waiting, requests, visited = list(calls), [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            visited.append(self.path)
            self.send_error(404)

        def do_POST(self):
            if self.path.startswith("/servers/"):
                self.do_GET()
                return
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            api, call = _APIS.get(self.path.partition("?")[0].rpartition("/")[2], _gemini), None
            if api is _responses or (body.get("tools") and (api is not _messages or body.get("stream"))):
                requests.append(body)
                call = waiting.pop(0) if waiting else None
            data = "".join(map(_event, api(call, f"turn_{len(requests)}"))).encode()
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield Mock(f"http://127.0.0.1:{server.server_port}", tuple(calls), requests, visited)
        finally:
            server.shutdown()


def _event(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


def _messages(call, turn):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "ok"}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{turn}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": turn, "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(call, turn):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "ok"}]}
    if call and isinstance(call.arguments, str):
        item = {"type": "custom_tool_call", "call_id": turn, "name": call.tool, "input": call.arguments}
    elif call:
        item = {"type": "function_call", "call_id": turn, "name": call.tool, "arguments": json.dumps(call.arguments)}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": turn}},
    ]


def _chat(call, turn):
    delta = {"role": "assistant", "content": "ok"}
    if call:
        function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
        delta = {
            "role": "assistant",
            "tool_calls": [{"index": 0, "id": turn, "type": "function", "function": function}],
        }
    head = {"id": turn, "object": "chat.completion.chunk", "created": 0, "model": "mock"}
    steps = [(delta, None), ({}, "tool_calls" if call else "stop")]
    return [
        *({**head, "choices": [{"index": 0, "delta": step, "finish_reason": end}]} for step, end in steps),
        "[DONE]",
    ]


def _gemini(call, turn):
    part = {"functionCall": {"name": call.tool, "args": call.arguments}} if call else {"text": "ok"}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


_APIS = {"messages": _messages, "responses": _responses, "completions": _chat}
