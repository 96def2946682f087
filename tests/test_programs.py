import os
import select
import sys

import pytest

from irtext import Error
from irtext.programs import TimedOut, find_program, run_program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell scripts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, version=0):
        (path := tmp_path / name).write_text(f"#!/bin/sh\necho LLVM version {version}.1.0")
        path.chmod(0o755)
        return str(path)

    return install


def test_the_newest_release_is_found_with_or_without_a_suffix(install):
    install("llc-9"), install("llc-helper"), install("llc", 19)
    assert install("llc-22") == find_program("llc")
    assert install("llc", 23) == find_program("llc")
    assert find_program("llc", given="llc-9").endswith("llc-9")


def test_a_missing_program_is_an_error(install):
    with pytest.raises(Error, match=r"llc is not on the PATH \(install it\)"):
        find_program("llc", hint="install it")
    with pytest.raises(Error, match="cannot run 'llc': No such file"):
        run_program(["llc"])


def test_arguments_and_input_reach_the_program_as_they_are():
    done = run_program(["sh", "-c", 'cat; echo "$0" >&2', "$HOME; *"], stdin=b"\xff\r\n")
    assert (done.stdout, done.stderr) == (b"\xff\r\n", b"$HOME; *\n")


def test_a_failure_quotes_the_program():
    command = ["sh", "-c", "echo no such pass >&2; exit 3"]
    with pytest.raises(Error, match="'sh' failed with status 3\nnote: no such pass"):
        run_program(command)
    assert run_program(command, check=False).returncode == 3
    with pytest.raises(Error, match="ended by signal 9"):
        run_program(["sh", "-c", "kill -9 $$"])


def test_a_program_out_of_time_is_killed_with_its_children(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as held_by_the_child:
        with pytest.raises(TimedOut, match="stopped after 1 s"):
            run_program(["sh", "-c", 'sleep 60 >"$0" & wait', str(pipe)], seconds=1)
        assert select.select([held_by_the_child], [], [], 20)[0]
        assert held_by_the_child.read() == b""
