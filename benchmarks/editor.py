"""The least of an editor: it starts `memlint lsp` and talks to it. The tests use it too."""

import json
import subprocess
import threading
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

Json = dict[str, Any]
_PATIENCE_SECONDS = 120


class Editor:
    def __init__(self, command: Sequence[str], root: Path, capabilities: Json | None = None) -> None:
        self.root = root
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # Every message that the server has sent.
        self.received: list[Json] = []
        self._numbers = count(1)
        self.request("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities or {}})
        self.notify("initialized", {})

    def uri(self, path: str) -> str:
        return (self.root / path).as_uri()

    def notify(self, method: str, params: Json | None, **rest: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **rest}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, params: Json | None) -> Any:
        self.notify(method, params, id=(number := next(self._numbers)))
        return self.wait_for(lambda message: message.get("id") == number)["result"]

    def wait_for(self, is_it: Callable[[Json], bool]) -> Json:
        (deadline := threading.Timer(_PATIENCE_SECONDS, self.process.kill)).start()
        try:
            while headers := dict(
                line.split(b": ") for line in iter(lambda: self.process.stdout.readline().strip(), b"")
            ):
                self.received.append(json.loads(self.process.stdout.read(int(headers[b"Content-Length"]))))
                if is_it(self.received[-1]):
                    return self.received[-1]
        finally:
            deadline.cancel()
        raise EOFError("the server has ended")

    def diagnostics(self, path: str, version: int | None = None) -> list[Json]:
        """The next that are published for the file, or for that version of it."""

        def is_it(message: Json) -> bool:
            params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
            return params.get("uri") == self.uri(path) and version in (None, params.get("version"))

        return self.wait_for(is_it)["params"]["diagnostics"]

    def open(self, path: str, text: str) -> list[Json]:
        document = {"uri": self.uri(path), "version": next(self._numbers), "languageId": "markdown", "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self.diagnostics(path, document["version"])

    def change(self, path: str, text: str) -> list[Json]:
        document = {"uri": self.uri(path), "version": next(self._numbers)}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        return self.diagnostics(path, document["version"])

    def close(self) -> int:
        """The server's exit status."""
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode
