import io
import os
import resource
import subprocess
import sys
from subprocess import PIPE

import pytest

from irtext.cli.streams import secure_standard_streams

COMMAND = [sys.executable, "-B", "-m", "irtext.cli.opt"]
UNBUFFERED = os.environ | {"PYTHONUNBUFFERED": "1"}
LARGE = b'module attributes {a.b = "' + b"x" * 300_000 + b'"} {\n}\n\n'


def without(descriptor, *arguments, data=LARGE):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=data,
        capture_output=True,
        preexec_fn=lambda: os.close(descriptor),
    )


def test_a_short_write_fails_the_run(tmp_path):
    with open(tmp_path / "out", "wb") as out:
        done = subprocess.run(
            COMMAND,
            input=LARGE,
            stdout=out,
            stderr=PIPE,
            env=UNBUFFERED,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        )
    assert done.returncode == 1
    assert done.stderr == b"error: cannot write to standard output: File too large\n"


def test_non_blocking_pipes_carry_all_the_text():
    def stop_blocking():
        os.set_blocking(0, False)
        os.set_blocking(1, False)

    done = subprocess.run(
        COMMAND, input=LARGE, capture_output=True, env=UNBUFFERED, preexec_fn=stop_blocking
    )
    assert (done.returncode, done.stdout) == (0, LARGE)


def test_dev_stdout_appends_to_a_log(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"earlier\n")
    with open(log, "ab") as out:
        subprocess.run([*COMMAND, "-o", "/dev/stdout"], input=LARGE, stdout=out, check=True)
    assert log.read_bytes() == b"earlier\n" + LARGE


@pytest.mark.parametrize(
    ("descriptor", "action"), [(0, b"read standard input"), (1, b"write to standard output")]
)
def test_a_closed_stream_is_named(descriptor, action):
    done = without(descriptor, data=b"")
    assert (done.returncode, done.stderr) == (1, b"error: cannot %b: it is closed\n" % action)


def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path):
    assert without(1, "-o", tmp_path / "out").returncode == 0
    assert (tmp_path / "out").read_bytes() == LARGE


def test_messages_for_a_closed_stream_stay_out_of_the_output():
    done = without(2, data=b"broken")
    assert (done.returncode, done.stdout) == (1, b"")


def test_a_console_of_windows_keeps_its_own_streams(monkeypatch):
    class Console(io.TextIOWrapper):
        def isatty(self):
            return True

    consoles = {name: Console(io.BytesIO()) for name in ("stdin", "stdout", "stderr")}
    with monkeypatch.context() as patch:
        for name, value in (consoles | {"platform": "win32"}).items():
            patch.setattr(sys, name, value)
        secure_standard_streams()
        assert {name: getattr(sys, name) for name in consoles} == consoles
