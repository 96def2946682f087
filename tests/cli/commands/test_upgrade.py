import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from irtext.cli.main import run

OLD = b'\xef\xbb\xbf// caf\xe9\r\n#e = #sparse_tensor.encoding<{ lvlTypes = ["dense"] }>\r\n// end'
NEW = OLD.replace(b'lvlTypes = ["dense"]', b"map = (d0) -> (d0 : dense)")
PADDING = b"\n// padding" * 2000


def command(*arguments, setup=""):
    program = f"{setup}\nfrom irtext.cli.main import main; main()"
    return [sys.executable, "-B", "-c", program, "upgrade", *arguments]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.mlir").write_bytes(OLD)
    return tmp_path / "a.mlir"


def test_a_file_keeps_its_other_bytes_and_its_mode(file, capsys):
    file.chmod(0o751)
    assert run(["upgrade", str(file), str(file.parent)]) == 0
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (NEW, 0o751)
    assert capsys.readouterr() == (f"{file}: upgraded\n", "1 file upgraded, 0 unchanged\n")


def test_an_excluded_file_is_left_alone(file):
    assert run(["upgrade", str(file.parent), "--exclude", "a.*"]) == 0
    assert file.read_bytes() == OLD


def test_a_second_run_does_not_touch_the_file(file):
    run(["upgrade", str(file)])
    inode = file.stat().st_ino
    assert run(["upgrade", "--check", str(file)]) == run(["upgrade", str(file)]) == 0
    assert file.stat().st_ino == inode


def test_check_only_sets_the_status(file):
    assert run(["upgrade", "--check", str(file)]) == 1
    assert file.read_bytes() == OLD


def test_diff_shows_the_exact_bytes_and_writes_nothing(file, capsysbinary):
    assert run(["upgrade", "--diff", str(file)]) == 0
    first, old, last = OLD.split(b"\n")
    new = NEW.split(b"\n")[1]
    lines = capsysbinary.readouterr().out.split(b"\n")[3:-1]
    assert lines == [
        b" " + first,
        b"-" + old,
        b"+" + new,
        b" " + last,
        b"\\ No newline at end of file",
    ]
    assert file.read_bytes() == OLD


@pytest.mark.parametrize(
    ("rest", "status"), [(b"// CHECK: lvlTypes", 1), (b"sparse_tensor.tensor", 1)]
)
def test_only_remaining_code_fails_the_run(file, capsys, rest, status):
    file.write_bytes(OLD + b"\n" + rest)
    assert run(["upgrade", str(file)]) == status
    assert capsys.readouterr().err.startswith(f"{file}:4:")
    assert file.read_bytes() == NEW + b"\n" + rest


ATOMIC = '%0 = "memref.atomic_rmw"(%x, %m) {kind = 2 : i64} : (i8, memref<i8>) -> i8'
OLD_KIND = f"func @f(%x: i8, %m: memref<i8>) {{\n  {ATOMIC}\n  return\n}}\n"


def test_a_chunk_whose_meaning_is_in_doubt_fails_every_run_until_a_release_is_named(file):
    file.write_text(OLD_KIND)
    assert run(["upgrade", str(file)]) == run(["upgrade", str(file)]) == 1
    assert file.read_text() == OLD_KIND
    assert run(["upgrade", "--from", "14", str(file)]) == 0
    assert "kind = 3" in file.read_text()


@pytest.mark.parametrize(("flags", "kind"), [([], "kind = 3"), (["--from", "22"], "kind = 2")])
def test_the_setting_names_the_release_unless_the_flag_does(file, flags, kind):
    file.write_text(OLD_KIND)
    file.with_name("irtext.toml").write_text("from = 14")
    assert run(["upgrade", *flags, str(file)]) == 0
    assert run(["upgrade", *flags, "--check", str(file)]) == 0
    assert kind in file.read_text()


@pytest.mark.parametrize(("flags", "settings"), [(["--from", "0"], ""), ([], "from = '16'")])
def test_a_wrong_release_stops_the_run(file, capsys, flags, settings):
    file.with_name("irtext.toml").write_text(settings)
    assert run(["upgrade", *flags, str(file)]) == 1
    assert "from 13 to 22" in capsys.readouterr().err
    assert file.read_bytes() == OLD


def test_a_bad_file_does_not_stop_the_others(file, capsys):
    assert run(["upgrade", str(file.with_name("missing.mlir")), str(file)]) == 1
    assert capsys.readouterr().err.endswith("1 file upgraded, 0 unchanged, 1 failed\n")
    assert file.read_bytes() == NEW


def limit_file_size():
    """A write past the limit stops short and then fails, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def test_a_full_disk_leaves_the_file_wholly_old(file):
    large = file.with_name("0.mlir")
    large.write_bytes(OLD + PADDING)
    done = subprocess.run(command(file.parent), preexec_fn=limit_file_size, capture_output=True)
    assert done.returncode == 1
    assert b"cannot write output file" in done.stderr
    assert (large.read_bytes(), file.read_bytes()) == (OLD + PADDING, NEW)
    assert sorted(os.listdir(file.parent)) == ["0.mlir", "a.mlir"]


def test_dying_in_the_middle_of_a_write_leaves_the_file_wholly_old(file):
    large = file.with_name("b.mlir")
    large.write_bytes(OLD + PADDING)
    run(["upgrade", "--check", str(file)])  # so that no cache needs writing
    die_at_the_limit = "import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)"
    done = subprocess.run(command(file.parent, setup=die_at_the_limit), preexec_fn=limit_file_size)
    assert done.returncode == -signal.SIGXFSZ
    assert (file.read_bytes(), large.read_bytes()) == (NEW, OLD + PADDING)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_stopping_a_run_leaves_whole_files_and_no_workers(tmp_path, stop):
    padding = b"\na.b %x : i8" * 300
    files = [tmp_path / f"{number:03}.mlir" for number in range(200)]
    for each in files:
        each.write_bytes(OLD + padding)
    with subprocess.Popen(command("--jobs", "2", tmp_path), stderr=subprocess.PIPE) as process:
        while files[0].read_bytes().startswith(OLD) and process.poll() is None:
            time.sleep(0.002)
        process.send_signal(stop)
        # The pipe ends only when the workers, which share it, have gone too.
        _, errors = process.communicate(timeout=30)
    assert b"Traceback" not in errors
    assert {each.read_bytes() for each in files} == {OLD + padding, NEW + padding}


@pytest.mark.parametrize(("flag", "notes"), [("--cse", 1), ("--split-input-file", 0)])
def test_a_changed_test_of_a_pass_comes_with_one_reminder_to_run_it(flag, notes, tmp_path, capsys):
    test = tmp_path / "test.mlir"
    test.write_text(f"// RUN: my-opt {flag} %s | FileCheck %s\n" * 2 + "func private @f()\n")
    for expected in (notes, 0):
        assert run(["upgrade", str(test)]) == 0
        assert capsys.readouterr().err.count("so run the test") == expected
