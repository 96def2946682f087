"""No op of a bundled dialect is missing, and none lacks a round-trip test."""

import os
import re
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from irtext import Error, parse
from irtext.core.context.registry import find_dialect
from irtext.core.dialect_names import REFERENCE_DIALECTS
from irtext.diagnostics import Source
from irtext.syntax.files import read_text, split_chunks

LIT_TESTS = Path(__file__).parents[2] / "lit_tests"
BUNDLED = sorted(name for name in REFERENCE_DIALECTS if find_spec(f"irtext.dialects.{name}"))
FOLDERS = {
    "builtin": "IR",
    "cf": "Dialect/ControlFlow/IR",
    "dlti": "Dialect/DLTI",
    **dict.fromkeys(["llvm", "nvvm", "rocdl", "xevm"], "Dialect/LLVMIR"),
}


@pytest.fixture(scope="module")
def round_tripped_ops():
    names = set()
    for path in LIT_TESTS.rglob("*.mlir"):
        text = read_text(path)
        if re.search("RUN: *%roundtrip", text):
            for chunk in split_chunks(Source(text)):
                names |= op_names(chunk.text)
    return names


def op_names(text):
    try:
        return {op.name for op in parse(text, allow_unregistered=True).walk()}
    except Error:
        # lit reports a chunk that does not parse. Here it just covers nothing.
        return set()


@pytest.mark.parametrize("name", [*BUNDLED, "sdy", "tm_tensor", "torch_c"])
def test_every_op_is_in_a_round_trip_test(name, round_tripped_ops):
    assert sorted(find_dialect(name).ops.keys() - round_tripped_ops) == []


@pytest.mark.parametrize("name", BUNDLED)
def test_the_ops_are_those_of_mlir(name, reference_tool):
    tblgen = Path(reference_tool("mlir-tblgen-22")).resolve()
    include = tblgen.parents[1] / "include"
    folder = definitions_folder(include / "mlir", name)
    # A few ops are written in C++ alone, so the headers count too.
    declarations = [path.read_text() for path in folder.glob("*Ops.h")] + [
        subprocess.check_output([tblgen, "--gen-op-decls", "-I", include, path], text=True)
        for path in folder.glob("*Ops.td")
    ]
    theirs = re.findall(
        rf'getOperationName\(\) \{{[^"}}]*"({name}\.[\w.]+)"', "".join(declarations)
    )
    dialect = find_dialect(name)
    assert set(dialect.ops) <= set(theirs) if dialect.partial else set(dialect.ops) == set(theirs)


def definitions_folder(root, name):
    if not (root / "IR" / "OpBase.td").exists():
        stop = pytest.fail if os.environ.get("IRTEXT_REQUIRE_REFERENCE") else pytest.skip
        stop("MLIR's op definitions (libmlir-22-dev) are not installed")
    if name in FOLDERS:
        return root / FOLDERS[name]
    folders = {path.name.lower(): path for path in (root / "Dialect").iterdir()}
    return folders[name.replace("_", "")] / "IR"
