"""Answers the editor's messages, and decides when to check again."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from memlint import __version__
from memlint.engine.request import Request
from memlint.errors import UsageError
from memlint.findings import Finding
from memlint.lsp.diagnostics import Translator
from memlint.lsp.repository import Repository
from memlint.secrets import mask
from memlint.workspace.git import find_root
from memlint.workspace.paths import from_system, is_within

# Seconds to wait before a check: enough to take in the keystrokes that came during the last one, the events of a
# checkout, and a pause in typing.
_AFTER_EDIT, _AFTER_FILE_EVENT, _AFTER_PAUSE = 0.003, 0.1, 1.0
_EVERY_FILE = types.FileOperationRegistrationOptions([types.FileOperationFilter(types.FileOperationPattern("**/*"))])


class Server(LanguageServer):
    def __init__(self, request_for: Callable[[str], Request]) -> None:
        # pygls applies partial edits by Python's idea of a line, which a form feed ends. Whole texts need no lines.
        super().__init__("memlint", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        # pygls logs a message that it fails on, with the document's text in it.
        logging.disable()
        self._request_for = request_for
        self._repositories: dict[str, Repository] = {}
        self._findings: dict[Repository, tuple[Finding, ...]] = {}
        self._published: dict[Repository, dict[str, list[types.Diagnostic]]] = {}
        self._told: dict[Repository, set[str]] = {}
        self._due: dict[Repository, asyncio.TimerHandle] = {}
        self._edited: set[str] = set()
        self._is_watching = False
        self._pause: asyncio.TimerHandle | None = None
        handlers: list[tuple[str, Callable[[Any], Any], object]] = [
            (types.INITIALIZED, self._start, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._changed, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (types.TEXT_DOCUMENT_CODE_ACTION, self._fixes, types.CodeActionOptions([types.CodeActionKind.QuickFix])),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._watched, None),
            (types.WORKSPACE_DID_CREATE_FILES, lambda params: self._touched(f.uri for f in params.files), _EVERY_FILE),
            (types.WORKSPACE_DID_DELETE_FILES, lambda params: self._removed(f.uri for f in params.files), _EVERY_FILE),
            (types.WORKSPACE_DID_RENAME_FILES, self._renamed, _EVERY_FILE),
        ]
        for method, handler, options in handlers:
            # pygls sets attributes on a handler, which a bound method cannot take.
            self.feature(method, options)(lambda params, handler=handler: handler(params))

    def report_server_error(self, error: Exception, source: object) -> None:
        """The error's own text may quote a file."""
        self._show(f"this is a bug in memlint, please report it: {type(error).__name__}")

    def _show(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"memlint: {mask(message)}"))

    # What the editor says.

    def _start(self, params: types.InitializedParams) -> None:
        capabilities = self.client_capabilities.workspace
        watching = capabilities and capabilities.did_change_watched_files
        self._is_watching = bool(watching and watching.dynamic_registration)
        if self._is_watching:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([watch]))
        for root in filter(None, map(find_root, self._folders())):
            self._check_soon(self._repository_at(from_system(root)), _AFTER_FILE_EVENT)

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if (file := _real_path(document.uri)) and (root := self._root_of(file)):
            repository = self._repository_at(root)
            repository.open(document.uri, file, document.text)
            self._edited.add(document.uri)
            self._check_soon(repository, _AFTER_EDIT)

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if repository := self._holder_of(uri):
            repository.edit(uri, self.workspace.get_text_document(uri).source)
            self._edited.add(uri)
            self._check_soon(repository, _AFTER_EDIT)
            # This editor tells of no change on disk, so look for one when that delays no keystroke.
            if not self._is_watching:
                if self._pause:
                    self._pause.cancel()
                self._pause = asyncio.get_running_loop().call_later(_AFTER_PAUSE, self._touched, [uri])

    def _saved(self, params: types.DidSaveTextDocumentParams) -> None:
        if repository := self._holder_of(params.text_document.uri):
            repository.discard_edits(params.text_document.uri)
            self._check_soon(repository, _AFTER_EDIT)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if repository := self._holder_of(uri := params.text_document.uri):
            repository.discard_edits(uri)
            del repository.buffers[uri]
            self._check_soon(repository, _AFTER_FILE_EVENT)

    def _watched(self, params: types.DidChangeWatchedFilesParams) -> None:
        uris = (change.uri for change in params.changes)
        self._touched(uri for uri in uris if "/.git/" not in uri or uri.endswith(("/HEAD", "/index")))

    def _renamed(self, params: types.RenameFilesParams) -> None:
        self._removed(file.old_uri for file in params.files)
        self._touched(file.new_uri for file in params.files)

    def _removed(self, uris: Iterable[str]) -> None:
        """Each is a file or a folder."""
        removed = list(uris)
        for repository in self._repositories.values():
            for uri in repository.buffers:
                if any(is_within(uri, gone.rstrip("/")) for gone in removed):
                    repository.discard_edits(uri)
        self._touched(removed)

    def _touched(self, uris: Iterable[str]) -> None:
        files = list(filter(None, map(_real_path, uris)))
        for root, repository in self._repositories.items():
            if any(is_within(file, root) for file in files):
                repository.refresh()
                # A build writes files for minutes on end, so a check that is due is not put off.
                if repository not in self._due:
                    self._check_soon(repository, _AFTER_FILE_EVENT)

    def _fixes(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (repository := self._holder_of(params.text_document.uri)):
            return []
        # A fix for an older text would land in the wrong place.
        if repository in self._due:
            self._check(repository)
        path, first, last = repository.buffers[params.text_document.uri][0], params.range.start, params.range.end
        translator = Translator(repository, self.workspace.position_codec)
        here = (
            finding
            for finding in self._findings.get(repository, ())
            if finding.place.path == path
            and finding.place.line <= last.line + 1
            and finding.place.end_line > first.line
        )
        return list(filter(None, map(translator.quick_fix, here)))

    # Which repository a file belongs to.

    def _folders(self) -> list[str]:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        return list(filter(None, map(_real_path, uris)))

    def _root_of(self, file: str) -> str | None:
        """Outside git it is the editor's folder. A lone file has no project to be checked against."""
        root = find_root(os.path.dirname(file))
        return from_system(root) if root else next((top for top in self._folders() if is_within(file, top)), None)

    def _repository_at(self, root: str) -> Repository:
        if root not in self._repositories:
            self._repositories[root] = Repository(root, self._request_for)
        return self._repositories[root]

    def _holder_of(self, uri: str) -> Repository | None:
        return next((repository for repository in self._repositories.values() if uri in repository.buffers), None)

    # Checking.

    def _check_soon(self, repository: Repository, seconds: float) -> None:
        if repository in self._due:
            self._due[repository].cancel()
        self._due[repository] = asyncio.get_running_loop().call_later(seconds, self._check, repository)

    def _check(self, repository: Repository) -> None:
        self._due.pop(repository).cancel()
        findings: tuple[Finding, ...] = ()
        try:
            report = repository.report()
            findings, problems = report.findings, {*report.failures, *report.notes}
        except (UsageError, OSError) as error:
            problems = {str(error)}
        except Exception as error:
            problems = {f"this is a bug in memlint, please report it: {type(error).__name__}"}
        # Each is told once, and not at every keystroke.
        for problem in sorted(problems - self._told.get(repository, set())):
            self._show(problem)
        self._told[repository], self._findings[repository] = problems, findings
        self._publish(repository)

    def _publish(self, repository: Repository) -> None:
        """For closed files too, since an edit or a deletion breaks what other files say."""
        translator = Translator(repository, self.workspace.position_codec)
        before, now = self._published.get(repository, {}), dict[str, list[types.Diagnostic]]()
        for finding in self._findings[repository]:
            for uri in repository.uris_of(finding.place.path):
                now.setdefault(uri, []).append(translator.diagnostic(finding))
        edited = self._edited.intersection(repository.buffers)
        for uri in sorted({*edited, *before, *now}, key=lambda uri: uri not in edited):
            if uri in edited or before.get(uri) != now.get(uri):
                version = self.workspace.get_text_document(uri).version if uri in repository.buffers else None
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, now.get(uri, []), version))
        self._edited -= edited
        self._published[repository] = now


def _real_path(uri: str) -> str | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return from_system(os.path.realpath(path)) if path else None
