"""The commands take bytecode as they take text."""

import subprocess
import sys
from pathlib import Path

import pytest

import irtext
from irtext.cli import main, opt

NARROW = """
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), crdWidth = 8 }>
func.func private @f(tensor<4x999xf32, #csr>)
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "a.mlir").write_bytes(irtext.to_bytecode(irtext.parse(text)))
        return str(tmp_path / "a.mlir")

    return write


def test_bytecode_goes_through_a_pipe_and_text_imports_none_of_it(sample):
    command = [sys.executable, "-X", "importtime", "-m", "irtext.cli.opt"]
    data = irtext.to_bytecode(irtext.parse(sample))
    from_text, from_bytecode = (
        subprocess.run(command, input=each, capture_output=True) for each in (sample.encode(), data)
    )
    assert from_bytecode.stdout == from_text.stdout != b""
    assert b"bytecode" in from_bytecode.stderr
    assert b"bytecode" not in from_text.stderr


def test_check_lints_the_lines_that_are_printed(written, capsys):
    assert main.run(["check", written(NARROW)]) == 0
    assert "a.mlir:3:24: warning: crdWidth = 8 is too small" in capsys.readouterr().out


def test_check_knows_which_resources_have_data(written, sample, capsys):
    assert main.run(["check", written(sample)]) == 0
    assert "0 errors, 0 warnings" in capsys.readouterr().out
    main.run(["check", written(sample.partition("{-#")[0])])
    assert "the resource 'weights' has no data" in capsys.readouterr().out


def test_explain_finds_types_and_weights(written, sample, capsys):
    assert main.run(["explain", written(NARROW), "--format", "json"]) == 0
    assert "tensor<4x999xf32" in capsys.readouterr().out
    assert main.run(["explain", "--weights", written(sample), "--format", "json"]) == 0
    assert '"name": "weights"' in capsys.readouterr().out


def test_diff_finds_bytecode_equal_to_its_text(written, sample):
    assert main.run(["diff", written(sample), str(Path(__file__).with_name("sample.mlir"))]) == 0


@pytest.mark.parametrize("command", ["fmt", "upgrade"])
def test_the_commands_that_change_text_refuse_it(written, capsys, command):
    path = Path(written(NARROW))
    before = path.read_bytes()
    assert main.run([command, str(path)]) == 1
    assert "is MLIR bytecode, not text" in capsys.readouterr().err
    assert path.read_bytes() == before


def test_several_chunks_are_not_joined_into_one_file(tmp_path, capsys):
    (tmp_path / "a.mlir").write_text("module {}\n// -----\nmodule {}\n")
    flags = ["--split-input-file", "--emit-bytecode", "-o", str(tmp_path / "b")]
    assert opt.run([str(tmp_path / "a.mlir"), *flags]) == 1
    assert "holds one module, but the input has 2 chunks" in capsys.readouterr().err
    assert not (tmp_path / "b").exists()
