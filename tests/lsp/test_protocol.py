import json
import re
import subprocess
import sys
from importlib.machinery import PathFinder

import pytest

from irtext.lsp import isolation
from lsp_client import IRTEXT_LSP

FILE = {"textDocument": {"uri": "untitled:a"}}
START, END = {"line": 0, "character": 0}, {"line": 9, "character": 0}
TEXT = "module @m {\nfunc.func @f(%a: f32) {\n%b = arith.ngf %a : f32\nreturn\n}\n}\n"
OPENING = {"textDocument": {"uri": "untitled:a", "languageId": "mlir", "version": 1, "text": TEXT}}
MESSAGES = [
    ("early", "textDocument/foldingRange", FILE),
    ("initialize", "initialize", {"capabilities": {}, "processId": None, "rootUri": None}),
    ("again", "initialize", {"capabilities": {}, "processId": None, "rootUri": None}),
    (None, "textDocument/didOpen", OPENING),
    ("hover", "textDocument/hover", FILE | {"position": {"line": 1, "character": 14}}),
    ("symbols", "textDocument/documentSymbol", FILE),
    (
        "actions",
        "textDocument/codeAction",
        FILE | {"range": {"start": START, "end": END}, "context": {"diagnostics": []}},
    ),
    ("shutdown", "shutdown", None),
    ("late", "textDocument/foldingRange", FILE),
    (None, "exit", None),
]


@pytest.fixture(scope="module")
def replies():
    """To a client that declares no capability at all."""
    messages = [
        {"jsonrpc": "2.0", "id": name, "method": method, "params": params}
        for name, method, params in MESSAGES
    ]
    bodies = [json.dumps({k: v for k, v in each.items() if v}) for each in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    done = subprocess.run(IRTEXT_LSP, input=sent.encode(), capture_output=True, check=True)
    received = map(json.loads, re.split(rb"(?s)Content-Length.*?\r\n\r\n", done.stdout)[1:])
    return {each.get("id"): each for each in received}


def test_a_request_out_of_turn_gets_the_error_of_the_protocol(replies):
    codes = [replies[name]["error"]["code"] for name in ("early", "again", "late")]
    assert codes == [-32002, -32600, -32600]


def test_a_hover_is_plain_text_unless_markdown_is_asked_for(replies):
    contents = replies["hover"]["result"]["contents"]
    assert contents == {"kind": "plaintext", "value": "%a : f32\n\nArgument 0 of func.func"}


def test_symbols_are_flat_unless_a_tree_is_asked_for(replies):
    assert [
        (each["name"], each.get("containerName"), each["location"]["range"]["start"]["line"])
        for each in replies["symbols"]["result"]
    ] == [("@m", None, 0), ("@f", "@m", 1)]


def test_a_client_that_cannot_take_code_actions_gets_none(replies):
    assert replies["initialize"]["result"]["capabilities"]["codeActionProvider"] is True
    assert replies["actions"]["result"] == []


def test_a_python_for_windows_that_lies_in_the_workspace_can_load_its_dlls(tmp_path, monkeypatch):
    folders = [str(tmp_path / "python" / name) for name in ("Lib", "DLLs", "other")]
    with monkeypatch.context() as patch:
        patch.setattr(isolation.os, "__file__", f"{folders[0]}/os.py")
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "meta_path", [PathFinder])
        patch.setattr(sys, "path", search_path := [*folders])
        isolation.Quarantine().add(str(tmp_path))
    assert search_path == folders[:2]
