"""Files as people save them, through every command and the library."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import irtext

OPT = ("opt", "--allow-unregistered-dialect")
COMMANDS = [OPT, ("main", "check"), ("main", "upgrade", "--diff"), ("main", "explain")]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

CLEAN = """\
// 疎行列, مصفوفة
#csr = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, // rows
                   j : compressed)
}>
func.func private @f(tensor<4x4xf32, #csr>, !x.pair<i1,
i2>)
  attributes {name = "матрица", note = #x.y<first,
second>}
"""
VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "tabs": CLEAN.replace("  ", "\t"),
    "no final newline": CLEAN.rstrip(),
    "stray bytes": CLEAN.replace("rows", "r\udce9\udcffws"),
}


def command_line(command, path):
    module, *arguments = command
    return [sys.executable, "-c", f"from irtext.cli.{module} import main; main()", *arguments, path]


def run(command, path, **streams):
    streams = streams or {"capture_output": True}
    environment = os.environ | ASCII_LOCALE | {"NO_COLOR": "1"}
    return subprocess.run(command_line(command, path), env=environment, **streams)


def saved(folder, text, name="my kérnel.mlir"):
    (folder / name).write_bytes(text.encode("utf-8", "surrogateescape"))
    return folder / name


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_library_reads_a_variant_like_the_clean_text(tmp_path, variant):
    expected = str(irtext.parse(CLEAN, allow_unregistered=True))
    text = VARIANTS[variant]
    assert str(irtext.parse(text, allow_unregistered=True)) == expected
    assert str(irtext.parse_file(saved(tmp_path, text), allow_unregistered=True)) == expected


@pytest.mark.parametrize("command", COMMANDS, ids=str)
def test_a_command_reads_all_variants_at_once_like_the_clean_file(tmp_path, command):
    clean = run(command, saved(tmp_path, CLEAN))
    messy = VARIANTS["stray bytes"].rstrip().replace("\n", "\r\n").replace("  ", "\t")
    done = run(command, saved(tmp_path, "\ufeff" + messy))
    assert (done.returncode, done.stdout, done.stderr) == (0, clean.stdout, clean.stderr)


def test_an_empty_file_is_an_empty_module(tmp_path):
    assert run(OPT, saved(tmp_path, "")).stdout == b"module {\n}\n\n"
    assert run(("main", "check"), saved(tmp_path, "")).returncode == 0


def test_expectations_are_read_from_crlf_lines(tmp_path):
    text = "// expected-error @below {{unknown}}\r\nbroken\r\n// -----\r\nmodule {}\r\n"
    command = (*OPT, "--split-input-file", "--verify-diagnostics")
    assert run(command, saved(tmp_path, text)).returncode == 0
    assert run(command, saved(tmp_path, text.replace("broken", ""))).returncode == 1


@pytest.mark.parametrize("command", COMMANDS[:3], ids=str)
@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"BC\xc0\xde", b"bitcode"), ("module {}".encode("utf-16"), b"UTF-16"), (None, b"No such")],
)
def test_a_file_that_is_not_text_gets_one_line(tmp_path, command, content, cause):
    if content:
        (tmp_path / "a.mlir").write_bytes(content)
    done = run(command, tmp_path / "a.mlir")
    assert done.returncode == 1
    assert cause in (done.stdout + done.stderr).splitlines()[0]


def test_an_unreadable_file_names_the_cause(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:  # a file's mode does not stop root
        patch.setattr("builtins.open", refuse)
        with pytest.raises(irtext.Error, match=r"cannot open input file .*: Permission denied$"):
            irtext.parse_file(tmp_path / "a.mlir")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("module attributes {a.b = “c”} {}", "left double quotation mark"),
        ("module\xa0{}", "no-break space"),
        ("%0 = tensor.extract_slice %t[0,\xa00] [1, 1] [1, 1]", "no-break space"),
    ],
)
def test_a_pasted_character_is_named(text, cause):
    with pytest.raises(irtext.Error) as refusal:
        irtext.parse(text)
    assert refusal.value.diagnostics[0].message.endswith(cause)


def test_check_shows_an_excerpt_that_the_locale_cannot_encode(tmp_path):
    done = run(("main", "check"), saved(tmp_path, "module attributes {a.b = “c”} {}"))
    assert b"quotation mark" in done.stdout
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("command", "ending"), [(OPT, ""), (OPT, "("), (("main", "check"), "("), (COMMANDS[3], "")]
)
def test_control_characters_never_reach_a_terminal(tmp_path, command, ending):
    text = CLEAN.replace("i2>)", f"\x1bc\x07\x9b>){ending}")
    terminal, device = pty.openpty()
    run(command, saved(tmp_path, text, "\x1bc.mlir"), stdout=device, stderr=device)
    os.close(device)
    shown = b""
    with suppress(OSError):  # which is how a terminal says that it has no more
        while piece := os.read(terminal, 4096):
            shown += piece
    os.close(terminal)
    assert shown
    assert not any(control in shown for control in (b"\x1bc", b"\x07", b"\xc2\x9b"))


def test_control_characters_are_kept_in_a_pipe(tmp_path):
    assert b"#x.y<\x07>" in run(OPT, saved(tmp_path, '"x.y"() {a = #x.y<\x07>} : () -> ()')).stdout


@pytest.mark.parametrize("command", [("main", "check"), ("main", "explain")], ids=str)
def test_a_closed_pipe_ends_quietly(tmp_path, command):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(command, saved(tmp_path, CLEAN), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_check_quietly(tmp_path):
    def restore_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    os.mkfifo(tmp_path / "slow.mlir")
    line = command_line(("main", "check"), tmp_path / "slow.mlir")
    with (
        subprocess.Popen(line, stderr=subprocess.PIPE, preexec_fn=restore_ctrl_c) as process,
        open(tmp_path / "slow.mlir", "wb"),  # returns once the command has opened it too
    ):
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (None, b"")
    assert process.returncode == 130
