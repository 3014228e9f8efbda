"""One repository as the editor has it: the saved files, with the unsaved buffers over them."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from pygls.uris import from_fs_path

from memlint import limits
from memlint.engine.request import Request
from memlint.engine.session import Session
from memlint.findings import Report
from memlint.markdown.document import normalised
from memlint.workspace.paths import from_system


class Repository:
    """Paths are real ones, from the root, as findings have them."""

    def __init__(self, root: str, request_for: Callable[[str], Request]) -> None:
        self.root, self._request_for = root, request_for
        self._request = request_for(root)
        self._session: Session | None = None
        self._is_outdated = False
        self._unsaved: dict[str, bytes | None] = {}
        # The path and the text of each open buffer, by its URI. Two URIs may lead to one file.
        self.buffers: dict[str, tuple[str, str]] = {}

    def open(self, uri: str, file: str, text: str) -> None:
        path = from_system(os.path.relpath(file, self.root))
        self.buffers[uri] = path, text
        # An editor decodes a GBK or UTF-16 file, and agents do not. Until it is edited, the bytes on disk count.
        self._set(path, text if self.is_utf8(path) else None)
        self.refresh()

    def edit(self, uri: str, text: str) -> None:
        path = self.buffers[uri][0]
        self.buffers[uri] = path, text
        self._set(path, text)

    def discard_edits(self, uri: str) -> None:
        """The buffer was saved or closed, or its file is gone."""
        self._set(self.buffers[uri][0], None)
        self.refresh()

    def refresh(self) -> None:
        self._is_outdated = True

    def report(self) -> Report:
        # The request holds the date, which changes while a server runs.
        if (request := self._request_for(self.root)) != self._request or not self._session:
            self._request, self._session = request, Session(request)
        elif self._is_outdated:
            self._session.refresh()
        self._is_outdated = False
        for path, data in self._unsaved.items():
            self._session.update(path, data)
        self._unsaved = {path: data for path, data in self._unsaved.items() if data is not None}
        return self._session.report()

    def is_utf8(self, path: str) -> bool:
        """Whether the bytes that are checked are. If not, the editor's text has other columns than the findings."""
        data = self._unsaved.get(path) or self._saved(path)
        return data.decode(errors="replace").encode() == data

    def uris_of(self, path: str) -> list[str]:
        """As the editor spells them, if the file is open."""
        opened = [uri for uri, (other, _) in self.buffers.items() if other == path]
        return opened or [from_fs_path(os.path.join(self.root, path))]

    def lines_of(self, path: str) -> list[str]:
        """With their line ends, which are the three that the protocol knows."""
        texts = (text for other, text in self.buffers.values() if other == path)
        text = next(texts, None) or self._saved(path).decode("utf-8-sig", "replace")
        return re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)

    def _set(self, path: str, text: str | None) -> None:
        """A buffer that equals its file is no edit, so that it does not keep the file alive once that is deleted."""
        data = None if text is None else text.encode(errors="replace")
        is_saved = data is None or (bool(data) and normalised(data) == normalised(self._saved(path)))
        self._unsaved[path] = None if is_saved else data

    def _saved(self, path: str) -> bytes:
        whole = os.path.join(self.root, path)
        with suppress(OSError), open(whole if os.path.isfile(whole) else os.devnull, "rb") as file:
            return file.read(limits.FILE_BYTES + 1)
        return b""
