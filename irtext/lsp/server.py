"""Keeps the open files, and publishes their diagnostics once the typing pauses."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from irtext import __version__
from irtext.lsp.diagnostics import diagnostics, with_notes_inline
from irtext.lsp.documents import Document
from irtext.lsp.isolation import Quarantine
from irtext.lsp.text import Text
from irtext.settings import Settings, SettingsFinder

_PAUSE = 0.05
"""In seconds. Edits that arrive during an analysis are also taken together."""


class _Protocol(LanguageServerProtocol):
    def handle_message(self, message: Any) -> None:
        """pygls would serve what comes too early, and never answer what comes too late."""
        method = getattr(message, "method", None)
        if not method or not (refusal := self._refusal_of(method)):
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=refusal.to_response_error())

    def _refusal_of(self, method: str) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self._shutdown:
            return JsonRpcInvalidRequest("the server has been shut down")
        if self._workspace is None and method != types.INITIALIZE:
            return JsonRpcServerNotInitialized("the server has not been initialized")
        if self._workspace is not None and method == types.INITIALIZE:
            return JsonRpcInvalidRequest("the server has been initialized already")
        return None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> Iterator[Any]:
        """`Text` applies the edits, so pygls need not keep a second copy up to date."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Server(LanguageServer):
    def __init__(self, new_finder: Callable[[], SettingsFinder], quarantine: Quarantine) -> None:
        super().__init__("irtext", __version__, protocol_cls=_Protocol)
        self.quarantine = quarantine
        self.documents: dict[str, Document] = {}
        self.was_shut_down = False
        self._new_finder = new_finder
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def capability(self, path: str) -> Any:
        """What the client has declared under a dotted name, or None."""
        found: object = self.client_capabilities
        for key in path.split("."):
            found = getattr(found, key, None)
        return found

    def open(self, item: types.TextDocumentItem) -> None:
        text = Text(item.text, self.workspace.position_encoding or "utf-16")
        settings = partial(self._settings_of, item.uri)
        self.documents[item.uri] = document = Document(item.uri, text, item.version, settings)
        self.refresh(document)

    def close(self, uri: str) -> None:
        self._cancel(uri)
        self.documents.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def refresh(self, document: Document) -> None:
        document.invalidate()
        self._cancel(document.uri)
        loop = asyncio.get_running_loop()
        self._timers[document.uri] = loop.call_later(_PAUSE, self._publish, document)

    def _cancel(self, uri: str) -> None:
        if timer := self._timers.pop(uri, None):
            timer.cancel()

    def _publish(self, document: Document) -> None:
        links_notes = self.capability("text_document.publish_diagnostics.related_information")
        found = [each if links_notes else with_notes_inline(each) for each in diagnostics(document)]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, document.version)
        )

    def _settings_of(self, uri: str) -> Settings:
        """They are read anew each time. A file without a path has those of the workspace."""
        path = to_fs_path(uri) or self.workspace.root_path or "-"
        return self._new_finder().of(path)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """No pop-up: pygls logs it, and a request gets an error as its reply."""
