import os
import signal
import subprocess
import sys
import time

import pytest

import irtext
from irtext.cli import main

TEXT = """\
func.func @f(%x: f32) {
  %a = arith.negf %x : f32
  %b = math.sqrt %a : f32
  return
}
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.mlir").write_text(TEXT)
    (tmp_path / "tmp").mkdir()
    return tmp_path


def start(script, *options):
    program = [sys.executable, "-c", "from irtext.cli.main import main; main()"]
    arguments = ["reduce", "in.mlir", "-o", "out.mlir", *options, "--", "sh", "-c", script, "{}"]
    environment = {**os.environ, "TMPDIR": os.path.abspath("tmp")}
    return subprocess.Popen([*program, *arguments], stderr=subprocess.PIPE, env=environment)


def assert_nothing_is_left(folder):
    pids = (folder / "pids").read_text().split()
    assert pids
    assert [pid for pid in pids if os.path.exists(f"/proc/{pid}")] == []
    assert list((folder / "tmp").iterdir()) == []
    assert (folder / "in.mlir").read_text() == TEXT


@linux_only
def test_children_and_their_files_do_not_outlive_the_run(folder):
    children = "sleep 60 & echo $! >> pids; setsid sleep 60 >&- 2>&- & echo $! >> pids; mktemp"
    process = start(f'{children}; ! grep -q sqrt "$0"')
    assert b"Done after" in process.communicate()[1]
    assert process.returncode == 0
    assert "negf" not in (folder / "out.mlir").read_text()
    assert_nothing_is_left(folder)


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_best_so_far(folder, number):
    process = start('cmp -s "$0" in.mlir && exit 1; echo $$ >> pids; exec sleep 60')
    while process.poll() is None and not ((folder / "pids").exists() and os.path.getsize("pids")):
        time.sleep(0.01)
    process.send_signal(number)
    assert b"Stopped after" in process.communicate()[1]
    assert process.returncode == 128 + number
    assert (folder / "out.mlir").read_text() == TEXT
    assert_nothing_is_left(folder)


@linux_only
def test_a_hang_is_a_fault_with_a_timeout(folder):
    process = start('echo $$ >> pids; ! grep -q sqrt "$0" || exec sleep 60', "--timeout", "0.4")
    assert b"runs out of time" in process.communicate()[1]
    assert irtext.parse_file("out.mlir")
    assert "negf" not in (folder / "out.mlir").read_text()
    assert_nothing_is_left(folder)


@pytest.mark.parametrize(
    "arguments",
    [
        ["reduce", "in.mlir", "-o", "link.mlir", "--", "false"],
        ["extract", "in.mlir", "-o", "link.mlir", "--line", "2"],
    ],
)
def test_the_input_cannot_be_the_output(folder, capsys, arguments):
    (folder / "link.mlir").symlink_to("in.mlir")
    assert main.run(arguments) == 1
    assert "is the input" in capsys.readouterr().err
    assert (folder / "in.mlir").read_text() == TEXT


def test_an_original_that_does_not_fail_writes_nothing(folder):
    process = start("true")
    assert b"does not fail on the original" in process.communicate()[1]
    assert process.returncode == 1
    assert not (folder / "out.mlir").exists()


def test_of_chunks_that_define_the_same_names_the_failing_one_is_reduced(folder):
    chunks = [f"!t = f32\n{each}" for each in (TEXT.replace("math.sqrt", "math.exp"), TEXT)]
    (folder / "in.mlir").write_text("// -----\n".join(chunks))
    command = [sys.executable, "-Sc", "import sys; sys.exit('sqrt' in sys.stdin.read())"]
    assert main.run(["reduce", "in.mlir", "-o", "out.mlir", "-j1", "--", *command]) == 0
    ops = irtext.parse_file("out.mlir").walk()
    assert [op.name for op in ops if op.dialect in ("math", "arith")] == ["math.sqrt"]


def test_the_input_in_the_command_is_noticed_under_another_spelling(capsys):
    assert main.run(["reduce", "in.mlir", "-o", "out.mlir", "--", "false", "./in.mlir"]) == 1
    assert "write {} in its place" in capsys.readouterr().err
