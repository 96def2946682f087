"""Which function answers each message of the protocol."""

from __future__ import annotations

import gc
import logging
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from irtext.diagnostics import Error
from irtext.lsp import completion, diagnostics, hover, markup, navigation, outline
from irtext.lsp.documents import Document, Part
from irtext.lsp.isolation import Quarantine
from irtext.lsp.server import Server
from irtext.settings import SettingsFinder
from irtext.syntax.recursion import room_to_nest

_WATCHED = ("**/irtext.toml", "**/pyproject.toml", "**/*.json")
_ends_in_a_value = re.compile(r"%[\w$.]*+\Z").search
_ACTIONS_WITH_EDITS = "text_document.code_action.code_action_literal_support"


def serve(
    new_finder: Callable[[], SettingsFinder], quarantine: Quarantine, output: BinaryIO
) -> int:
    server = Server(new_finder, quarantine)
    _follow_the_workspace(server)
    _follow_the_files(server)
    _answer_requests(server)
    gc.freeze()  # the protocol's classes are many, and need not be walked again and again
    gc.set_threshold(50_000, 2, 2)  # an analysis sets a collection off, but a hover does not
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    with room_to_nest(), redirect_stdout(sys.stderr):  # what a plug-in prints is no message
        server.start_io(sys.stdin.buffer, output)
    return 0 if server.was_shut_down else 1


def _is_no_refusal(entry: logging.LogRecord) -> bool:
    """pygls would log one with a traceback."""
    return not (entry.exc_info and type(entry.exc_info[1]) is JsonRpcException)


def _follow_the_workspace(server: Server) -> None:
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def quarantine_folders(_: Any) -> None:
        uris = filter(None, [server.workspace.root_uri, *server.workspace.folders])
        for folder in filter(None, map(to_fs_path, uris)):
            server.quarantine.add(folder)

    @server.feature(types.INITIALIZE)
    def initialize(params: Any) -> None:
        quarantine_folders(params)
        if not server.capability(_ACTIONS_WITH_EDITS):  # such a client knows no kinds of action
            del server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION]

    @server.feature(types.INITIALIZED)
    def watch_settings(_: Any) -> None:
        if server.capability("workspace.did_change_watched_files.dynamic_registration"):
            watchers = list(map(types.FileSystemWatcher, _WATCHED))
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            wish = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([wish]))

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def read_settings_again(_: Any) -> None:
        for document in server.documents.values():
            server.refresh(document)

    @server.feature(types.SHUTDOWN)
    def shut_down(_: Any) -> None:
        server.was_shut_down = True


def _follow_the_files(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        if document := server.documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.text = document.text.edited(getattr(change, "range", None), change.text)
            document.version = params.text_document.version
            server.refresh(document)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.close(params.text_document.uri)


def _is_local(method: str, text: str, offset: int) -> bool:
    """Whether a request needs no more than the function at the cursor, and what that names."""
    if method in (types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_DEFINITION):
        return True
    is_on_a_value = _ends_in_a_value(text, max(offset - 200, 0), offset)
    return bool(is_on_a_value) and method != types.TEXT_DOCUMENT_RENAME


def _answer_requests(server: Server) -> None:
    def on_file(method: str, answer: Callable[[Document, Any], Any], options: Any = None) -> None:
        @server.feature(method, options)
        def handle(params: Any) -> Any:
            document = server.documents.get(params.text_document.uri)
            if document is None:
                return None
            try:
                with document.context.in_force():
                    return answer(document, params)
            except Error as refusal:
                raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None

    def at_cursor(method: str, answer: Callable[..., Any], options: Any = None) -> None:
        def locate(document: Document, params: Any) -> Any:
            offset = document.text.offset(params.position)
            place = document.part_at(offset, is_local=_is_local(method, document.text.text, offset))
            return answer(*place, params) if place else None

        on_file(method, locate, options)

    def listing(method: str, items: Callable[[Document], Iterable[Any]]) -> None:
        on_file(method, lambda document, _: list(items(document)))

    def describe(part: Part, offset: int, _: Any) -> types.Hover | None:
        if not (found := hover.describe(part.reading, offset)):
            return None
        formats = server.capability("text_document.hover.content_format") or ()
        return types.Hover(markup.content(found[1], formats), part.range(*found[0]))

    def complete(part: Part, offset: int, _: Any) -> types.CompletionList:
        snippets = server.capability("text_document.completion.completion_item.snippet_support")
        found = completion.complete(part, offset, with_snippets=bool(snippets))
        if not server.capability("text_document.completion.completion_item_kind.value_set"):
            for item in found.items:
                if item.kind == types.CompletionItemKind.Constant:  # the first protocol lacks it
                    item.kind = types.CompletionItemKind.Value
        return found

    def symbols(document: Document) -> Iterable[Any]:
        if server.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
            return outline.symbols(document)
        return outline.flattened(outline.symbols(document), document.uri)

    def references(part: Part, offset: int, params: types.ReferenceParams) -> Any:
        with_definition = params.context.include_declaration
        return navigation.references(part, offset, with_definition=with_definition)

    def rename(part: Part, offset: int, params: types.RenameParams) -> types.WorkspaceEdit:
        return navigation.rename(part, offset, params.new_name)

    def fix(document: Document, params: types.CodeActionParams) -> list[types.CodeAction]:
        if not server.capability(_ACTIONS_WITH_EDITS):
            return []
        is_wanted = types.CodeActionKind.QuickFix in (params.context.only or ["quickfix"])
        return list(diagnostics.quick_fixes(document, params.range)) if is_wanted else []

    triggers = types.CompletionOptions(completion.TRIGGERS)
    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    at_cursor(types.TEXT_DOCUMENT_HOVER, describe)
    at_cursor(types.TEXT_DOCUMENT_COMPLETION, complete, triggers)
    at_cursor(types.TEXT_DOCUMENT_DEFINITION, lambda part, at, _: navigation.definition(part, at))
    at_cursor(types.TEXT_DOCUMENT_REFERENCES, references)
    at_cursor(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, lambda p, at, _: navigation.highlights(p, at))
    at_cursor(types.TEXT_DOCUMENT_PREPARE_RENAME, lambda p, at, _: navigation.prepare_rename(p, at))
    at_cursor(types.TEXT_DOCUMENT_RENAME, rename)
    on_file(types.TEXT_DOCUMENT_CODE_ACTION, fix, kinds)
    listing(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)
    listing(types.TEXT_DOCUMENT_FOLDING_RANGE, outline.folds)
    listing(types.TEXT_DOCUMENT_FORMATTING, outline.formatting)
