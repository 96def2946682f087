"""LLVM IR and HLO are named as such, with the way to convert them."""

import pytest

import irtext
from irtext.cli.main import run

LLVM = "this is LLVM IR, not MLIR", "mlir-translate --import-llvm"
HLO = "this is XLA's HLO text, not MLIR", "StableHLO"
TEXTS = [
    ("; ModuleID = 'a.c'\nsource_filename = \"a.c\"\n", *LLVM),
    ("; RUN: opt %s\r\n\r\n; Function Attrs: nounwind\r\ndefine void @f() {\r\n}\r\n", *LLVM),
    ('target triple = "x86_64-linux-gnu"\n', *LLVM),
    ("%pair = type { i8, i8 }\n", *LLVM),
    ("@count = global i32 0\n", *LLVM),
    ("// dumped\nHloModule jit_f\n\nENTRY main {\n  ROOT x = f32[] parameter(0)\n}\n", *HLO),
]


@pytest.mark.parametrize(("text", "message", "advice"), TEXTS)
def test_the_language_is_named_and_nothing_else_is_reported(
    text, message, advice, tmp_path, capsys
):
    with pytest.raises(irtext.Error, match=message) as caught:
        irtext.parse(text)
    assert advice in caught.value.diagnostics[0].hint

    (tmp_path / "given.mlir").write_text(text)
    assert run(["check", str(tmp_path / "given.mlir")]) == 1
    report = "".join(capsys.readouterr())
    assert message in report
    assert report.count("error:") == 1


def test_bitcode_is_named(tmp_path):
    (tmp_path / "a.bc").write_bytes(b"BC\xc0\xde\x35\x14\0\0")
    with pytest.raises(irtext.Error, match="is LLVM bitcode"):
        irtext.parse_file(tmp_path / "a.bc")


def test_a_semicolon_alone_does_not_make_llvm_ir():
    with pytest.raises(irtext.Error, match="semicolon"):
        irtext.parse("; a comment\nmodule {}")
