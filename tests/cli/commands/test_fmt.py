import subprocess
import sys

import pytest

from irtext.cli.main import run

MESSY, TIDY = b"\xef\xbb\xbf  module{}// caf\xe9\r\n", b"\xef\xbb\xbfmodule {}// caf\xe9\r\n"
COMMAND = [sys.executable, "-c", "from irtext.cli.main import main; main()", "fmt"]


@pytest.mark.parametrize(
    ("flags", "status", "content", "output"),
    [
        ([], 0, TIDY, b"a.mlir: formatted"),
        (["--check"], 1, MESSY, b"a.mlir: would be formatted"),
        (["--diff"], 0, MESSY, b"+" + TIDY),
    ],
)
def test_only_a_plain_run_writes(tmp_path, capfdbinary, flags, status, content, output):
    (tmp_path / "a.mlir").write_bytes(MESSY)
    assert run(["fmt", *flags, str(tmp_path)]) == status
    assert (tmp_path / "a.mlir").read_bytes() == content
    assert output in capfdbinary.readouterr().out


def test_a_file_with_a_fault_is_left_and_the_others_are_formatted(tmp_path, capsys):
    (tmp_path / "a.mlir").write_bytes(MESSY + b"// -----\nmodule {")
    (tmp_path / "b.mlir").write_bytes(MESSY)
    assert run(["fmt", str(tmp_path)]) == 1
    assert "a.mlir:3:9: error: expected '}'" in capsys.readouterr().err
    assert (tmp_path / "a.mlir").read_bytes().startswith(MESSY)
    assert (tmp_path / "b.mlir").read_bytes() == TIDY


@pytest.mark.parametrize(("text", "status", "output"), [(MESSY, 0, TIDY), (b"module {", 1, b"")])
def test_standard_input_goes_to_standard_output(text, status, output):
    result = subprocess.run([*COMMAND, "-"], input=text, capture_output=True)
    assert (result.returncode, result.stdout) == (status, output)
