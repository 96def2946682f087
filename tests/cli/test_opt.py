import os
import pty
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

COMMAND = [sys.executable, "-m", "irtext.cli.opt"]
MODULE = b"module @a {\n}\n\n"
CHUNKS = "module @a {}\n// -----\nbroken\n// -----\n\nmodule @b {}\n// CUT\nmodule @c {}\n"


def irtext_opt(data, *arguments, **environment):
    return subprocess.run(
        [*COMMAND, *arguments], input=data, capture_output=True, env=os.environ | environment
    )


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (CHUNKS, ["--split-input-file"]),
        (CHUNKS, ["--split-input-file=// CUT", "--output-split-marker=// NEXT"]),
        (CHUNKS, ["--split-input-file", "--verify-diagnostics=only-expected"]),
        (CHUNKS, ["--split-input-file", "--mlir-print-debuginfo", "--verify-roundtrip"]),
        (CHUNKS, ["-split-input-file", "-mlir-print-local-scope", "-mlir-print-op-generic"]),
        ("// expected-error @below {{absent}}\nmodule {}", ["--verify-diagnostics"]),
        ("func.func private @f()", ["--no-implicit-module"]),
        ("module {}\nmodule {}", ["--no-implicit-module"]),
        ("\n// ----- func.func private @f()", ["--split-input-file", "--mlir-print-debuginfo"]),
        ("", []),
        ("", ["--split-input-file"]),
    ],
)
def test_output_and_status_equal_those_of_mlir_opt(mlir_opt, text, flags):
    ours, theirs = irtext_opt(text.encode(), *flags), mlir_opt(text, *flags)
    assert (ours.stdout.decode(), ours.returncode) == (theirs.stdout, theirs.returncode)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfmodule @a {\r\n\t}",
        b"// \xe9\xff\nmodule @a {}\n",
        "// 疎行列\nmodule @a {}\n".encode(),
    ],
)
def test_files_as_people_save_them_print_like_clean_ones(tmp_path, data):
    path = tmp_path / "my kérnel.mlir"
    path.write_bytes(data)
    done = irtext_opt(b"", path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (done.stdout, done.stderr) == (MODULE, b"")


def test_an_error_is_shown_in_an_ascii_locale():
    done = irtext_opt("“a”".encode(), LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert done.stderr.startswith(b"<stdin>:1:1: error: unexpected character")


def test_only_a_successful_run_replaces_the_output_file(tmp_path):
    path = tmp_path / "out.mlir"
    path.write_bytes(b"old")
    assert irtext_opt(CHUNKS.encode(), "--split-input-file", "-o", path).returncode == 1
    assert path.read_bytes() == b"old"
    assert irtext_opt(MODULE, "-o", path).returncode == 0
    assert path.read_bytes() == MODULE


def test_diagnostics_are_coloured_on_a_terminal_only():
    terminal, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run(COMMAND, input=b"broken", stderr=device, env=environment)
    shown = os.read(terminal, 4096)
    os.close(terminal)
    os.close(device)
    assert b"\x1b[" in shown
    assert b"\x1b[" not in irtext_opt(b"broken").stderr


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        _, errors = process.communicate(MODULE)
    assert (process.returncode, errors) == (141, b"")


def test_ctrl_c_ends_quietly():
    def restore_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(COMMAND, stdin=PIPE, stderr=PIPE, preexec_fn=restore_ctrl_c) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(b" " * 2**21)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"")


def test_a_bug_is_reported_without_a_traceback():
    script = "from irtext.cli.process import run_and_exit; run_and_exit(lambda _: 1 / 0)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("error: internal error: ZeroDivisionError")


def test_start_up_imports_nothing_heavy():
    trace = irtext_opt(MODULE, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "irtext.cli.opt_flags" in imported
    assert not imported & {"argparse", "rich", "numpy"}
