"""Acts as an editor, through pytest-lsp's client. It has one file open at a time."""

from __future__ import annotations

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types
from pytest_lsp import LanguageClient, client_capabilities, make_test_lsp_client

IRTEXT_LSP = (str(Path(sys.executable).with_name("irtext")), "lsp")

_PATIENCE = 60
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class Editor:
    """It counts positions in its own way, so that it can judge the server's."""

    def __init__(self, client: LanguageClient, folder: Path, encoding: str) -> None:
        self.client, self.folder = client, folder
        self._codec, self._unit = _CODECS[encoding]
        self.text, self.uri, self.version = "", "", 0

    def position(self, offset: int) -> types.Position:
        lines = re.split(r"\r\n?|\n", self.text[:offset])
        units = len(lines[-1].encode(self._codec, "surrogatepass")) // self._unit
        return types.Position(len(lines) - 1, units)

    def offset(self, position: types.Position) -> int:
        start = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.text))][position.line]
        data = self.text[start : start + position.character].encode(self._codec, "surrogatepass")
        before = data[: position.character * self._unit].decode(self._codec, "surrogatepass")
        return start + len(before)

    def span(self, place: types.Range) -> tuple[int, int]:
        return self.offset(place.start), self.offset(place.end)

    def text_in(self, place: types.Range) -> str:
        return self.text[slice(*self.span(place))]

    def applied(self, edits: Iterable[types.TextEdit]) -> str:
        text = self.text
        for (start, end), new in sorted((self.span(e.range), e.new_text) for e in edits)[::-1]:
            text = text[:start] + new + text[end:]
        return text

    async def open(self, text: str, name: str = "file.mlir") -> Sequence[types.Diagnostic]:
        if self.uri:
            closing = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(self.uri))
            self.client.text_document_did_close(closing)
            await self.diagnostics()
        self.text, self.uri = text, (self.folder / name).as_uri()
        item = types.TextDocumentItem(self.uri, "mlir", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics()

    def edit(self, start: int, end: int, new: str) -> None:
        place = types.Range(self.position(start), self.position(end))
        self.text, self.version = self.text[:start] + new + self.text[end:], self.version + 1
        file = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangePartial(place, new)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    async def diagnostics(self) -> Sequence[types.Diagnostic]:
        """The next that the server publishes for the text as it is now."""
        while True:
            arrival = self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            published: types.PublishDiagnosticsParams = await asyncio.wait_for(arrival, _PATIENCE)
            if published.version in (self.version, None):
                return published.diagnostics

    async def ask(self, method: str, offset: int | None = None, **more: Any) -> Any:
        """`method` is what follows `textDocument/`."""
        method = f"textDocument/{method}"
        if offset is not None:
            more["position"] = self.position(offset)
        make: Any = types.METHOD_TO_TYPES[method][2]
        params = make(text_document=types.TextDocumentIdentifier(self.uri), **more)
        reply = self.client.protocol.send_request_async(method, params)  # type: ignore[no-untyped-call]
        return await asyncio.wait_for(reply, _PATIENCE)


@asynccontextmanager
async def editing(
    folder: Path, command: Sequence[str] = IRTEXT_LSP, encoding: str = "utf-16", **process: Any
) -> AsyncIterator[Editor]:
    """Start a server with `folder` as its workspace. `process` may have its `cwd` and `env`."""
    client, capabilities = make_test_lsp_client(), client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
    await client.start_io(*command, **process)
    try:
        await client.initialize_session(
            types.InitializeParams(capabilities, root_uri=folder.as_uri())
        )
        yield Editor(client, folder, encoding)
    finally:
        await client.shutdown_session()
        await client.stop()  # type: ignore[no-untyped-call]
