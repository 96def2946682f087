import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

from irtext.cli.main import run

NARROW = """\
#e = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), crdWidth = 8 }>
func.func private @f(tensor<300xf32, #e>)
"""
BROKEN = "func.func @f() -> i8 { return %x : i8 }\n"
COMMAND = [sys.executable, "-c", "from irtext.cli.main import main; main()", "check"]


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(files, *flags):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return run(["check", *flags, "."]), capsys.readouterr().out

    return check


def test_every_failing_chunk_of_every_file_is_reported(check):
    expected = "// expected-error @+1 {{undeclared}}\n" + BROKEN
    status, output = check(
        {
            "a.mlir": b"ML\xefR",
            "b/c.mlir": "// -----\n".join([BROKEN, "", expected, BROKEN]),
            "notes.txt": BROKEN,
            ".hidden/d.mlir": BROKEN,
        }
    )
    assert status == 1
    assert "'./a.mlir', byte 4: the data ends" in output
    assert "c.mlir:1:31: error" in output
    assert "c.mlir:7:31: error" in output
    assert output.endswith("3 errors, 0 warnings; 1 chunk with expected-error skipped\n")


def test_a_ruler_in_a_comment_does_not_split_the_file(check):
    text = "!t = i8\n// ------------\nfunc.func private @f(!t)\n"
    assert check({"a.mlir": text}) == (0, "1 file, 1 chunk: 0 errors, 0 warnings\n")


@pytest.mark.parametrize(
    ("flags", "status", "summary"),
    [
        ("", 0, "0 errors, 1 warning"),
        ("--ignore narrow-crd-width", 0, "0 errors, 0 warnings"),
        ("--error repeated-key,narrow-crd-width", 1, "1 error, 0 warnings"),
        ("--error all --ignore narrow-crd-width", 0, "0 errors, 0 warnings"),
        ("--ignore all --error narrow-crd-width", 1, "1 error, 0 warnings"),
        ("--error all", 1, "1 error, 0 warnings"),
    ],
)
def test_a_warning_can_be_ignored_or_made_an_error(check, flags, status, summary):
    found, output = check({"a.mlir": NARROW}, *flags.split())
    assert (found, output.splitlines()[-1]) == (status, f"1 file, 1 chunk: {summary}")


def test_a_misspelt_warning_is_refused(check):
    assert check({"a.mlir": NARROW}, "--ignore", "narrow") == (2, "")


def test_json_has_each_diagnostic_and_the_totals(check):
    status, output = check({"a.mlir": NARROW + "toy.op\n"}, "--format", "json")
    report = json.loads(output)
    assert status == 0
    assert [(d["line"], d["severity"], d["name"]) for d in report["diagnostics"]] == [
        (2, "warning", "narrow-crd-width"),
        (3, "warning", "unknown-op"),
    ]
    assert (report["summary"]["warnings"], report["summary"]["partly_checked"]) == (2, 1)


def test_workers_give_the_same_report_as_one_process(check):
    files = {f"{name}.mlir": NARROW + BROKEN + "// padding\n" * 5000 for name in "abcde"}
    serial = check(files, "--jobs", "1")
    parallel = subprocess.run([*COMMAND, "--jobs", "2", "."], capture_output=True, text=True)
    assert (parallel.returncode, parallel.stdout) == serial


def test_a_terminal_gets_progress_and_no_control_character_of_the_input(tmp_path):
    for name in ("[red]\x1b]0;a\x07.mlir", "b.mlir"):
        (tmp_path / name).write_text(BROKEN.replace("\n", " // \x1b]0;title\x07\n"))
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    shown = b""
    with subprocess.Popen([*COMMAND, tmp_path], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # how Linux ends a terminal's output
            while data := os.read(ours, 4096):
                shown += data
    os.close(ours)
    assert b"Checking" in shown
    assert b"1/2" in shown
    assert b"[red]" in shown
    assert b"\x1b]" not in shown


def test_sarif_places_each_result(check):
    status, output = check({"a b.mlir": NARROW + BROKEN.replace("@f", "@g")}, "--format", "sarif")
    (log,) = json.loads(output)["runs"]
    assert status == 1
    assert [(each["ruleId"], each["level"]) for each in log["results"]] == [
        *(("narrow-crd-width", "warning"), ("invalid-mlir", "error"))
    ]
    assert log["results"][1]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.mlir"},
        "region": {"startLine": 3, "startColumn": 31},
    }


def test_an_annotation_is_one_escaped_line(check):
    _, output = check({"a,%.mlir": "toy.op"}, "--format", "github", "--error", "unknown-op")
    assert output.split("\n")[0] == (
        "::error file=a%2C%25.mlir,line=1,col=1,title=irtext (unknown-op)::"
        "the custom syntax of 'toy.op' is unknown%0Aonly its types and regions are checked"
    )


def test_a_dash_is_standard_input():
    result = subprocess.run([*COMMAND, "-"], input=BROKEN, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stdout.startswith("<stdin>:1:31: error")


def test_a_list_of_names_may_have_spaces(check):
    assert "0 warnings" in check({"a.mlir": NARROW}, "--ignore", "unknown-op, narrow-crd-width")[1]


def test_a_marker_may_end_in_a_carriage_return_alone(check):
    assert check({"a.mlir": "func.func private @f()\r// -----\rfunc.func private @f()\r"})[0] == 0


MISTYPED = "func.func @f(%x: i8) -> i16 { return %x : i8 }\n"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("// Add an expected-error {{...}} here.\n" + BROKEN, 1),
        ("// An expected-error @+1 would do.\n" + BROKEN, 1),
        ("// expected-warning @+1 {{undeclared}}\n" + BROKEN, 1),
        ("// expected-error @+1 {{no such kernel}}\nfunc.func private @g()\n", 0),
        ("// expected-error @+1 {{no such kernel}}\nfunc.func private @g()\n" + MISTYPED, 1),
        ("// expected-error @+1 {{no such kernel}}\n" + BROKEN, 1),
        ("// expected-error @+1 {{failed to legalize operation}}\n" + MISTYPED, 1),
        ("// expected-error @+1 {{the same rule in other words}}\n" + MISTYPED, 0),
        ("// expected-error-re @below {{use of {{.*}} SSA}}\r\n" + BROKEN + MISTYPED, 0),
    ],
)
def test_a_chunk_is_excused_only_if_it_fails_as_it_expects(check, text, status):
    assert check({"a.mlir": text})[0] == status
